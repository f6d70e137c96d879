struct Help: Command {
    static var page: CommandPage {
        CommandPage(name: "help", usage: "[COMMAND]", summary: "Show a command's options and examples")
    }

    static var options: [OptionGroup<Self>] { [] }

    func run(_ operands: [String], in console: Console) throws {
        guard operands.count <= 1 else { throw Self.misuse("name one command") }
        let help = HelpText(width: console.width)
        try console.print(try operands.first.map { help.page(of: try WendCommand.command(named: $0)) } ?? help.overview)
    }
}
