struct Help: Command {
    static let page = CommandPage(
        name: "help", usage: "[COMMAND|\(HelpText.sharedTopic)]", summary: "Show a command's options and examples")

    private var printsManual = false

    static var options: [OptionGroup<Self>] {
        [OptionGroup("Options", [.flag("man", help: "Print the manual page, as roff.") { $0.printsManual = true }])]
    }

    func run(_ operands: [String], in console: Console) throws {
        guard operands.count <= 1 else { throw Self.usageError("name one command") }
        if printsManual { return try console.print(ManualPage().lines) }
        let help = HelpText(width: console.width)
        if operands == [HelpText.sharedTopic] { return try console.print(help.sharedPage) }
        try console.print(try operands.first.map { help.page(of: try WendCommand.command(named: $0)) } ?? help.overview)
    }
}
