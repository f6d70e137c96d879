import WendModel

struct Completions: Command {
    static let page = CommandPage(
        name: "completions", usage: "SHELL", summary: "Print the completion script for bash, zsh or fish",
        details: "`make install` puts all three in place.",
        examples: ["For this shell only": "source <(wend completions bash)"],
        operandChoices: CompletionScript.allCases.map(\.rawValue))

    static var options: [OptionGroup<Self>] { [] }

    func run(_ operands: [String], in console: Console) throws {
        guard operands.count == 1 else { throw Self.usageError("name one shell") }
        guard let script = CompletionScript(rawValue: operands[0]) else {
            throw Diagnostic.unknown("shell", operands[0], among: Self.page.operandChoices)
        }
        try console.print(script.text)
    }
}
