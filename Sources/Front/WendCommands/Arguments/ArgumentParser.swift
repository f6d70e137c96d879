import WendModel

/// Reads a command's arguments by its option table. Options and operands may come in any order.
struct ArgumentParser<Chosen: Command> {
    private let options = Chosen.options.flatMap(\.options)

    init(for _: Chosen.Type) {}

    /// Applies the options and returns the operands.
    func parse(_ arguments: [String], into command: inout Chosen) throws -> [String] {
        var operands: [String] = []
        var rest = arguments[...]
        while let argument = rest.popFirst() {
            if argument == "--" { return operands + rest }
            guard Self.isOption(argument) else {
                operands.append(argument)
                continue
            }
            let parts = argument.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
            let option = try option(spelled: parts[0])
            let value = try value(for: option.entry, attached: parts.dropFirst().first, rest: &rest)
            do {
                try option.apply(&command, value)
                command.note(option.entry.given(value))
            } catch var problem as Diagnostic where problem.kind == .usage {
                problem.problemMessage = "\(parts[0]): \(problem.problemMessage)"
                throw problem
            }
        }
        return operands
    }

    /// `-` is standard input, and `-33.9,151.2` is a position.
    private static func isOption(_ argument: String) -> Bool {
        guard argument.first == "-", let second = argument.dropFirst().first else { return false }
        return !second.isNumber && second != "."
    }

    private func option(spelled word: String) throws -> Option<Chosen> {
        if let option = options.first(where: { word == "--\($0.entry.name)" || word == $0.entry.short.map { "-\($0)" } }
        ) {
            return option
        }
        let guess = options.map(\.entry.name).closest(to: String(word.drop { $0 == "-" }))
        throw Diagnostic.usage(
            "\(Chosen.page.name) has no option \(word)",
            remedy: guess.map { "did you mean --\($0)?" } ?? "wend help \(Chosen.page.name)")
    }

    private func value(for entry: OptionEntry, attached: String?, rest: inout ArraySlice<String>) throws -> String {
        guard entry.value.placeholder != nil else {
            guard attached == nil else { throw Diagnostic.usage("--\(entry.name) takes no value") }
            return ""
        }
        guard let value = attached ?? (rest.first?.hasPrefix("--") == false ? rest.popFirst() : nil),
            !value.isEmpty || entry.takesEmptyValue
        else {
            throw Diagnostic.usage("--\(entry.name) needs a value", remedy: entry.synopsis)
        }
        return value
    }
}
