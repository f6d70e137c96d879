/// The help, made from the commands' pages and option tables.
struct HelpText {
    let width: Int

    static let tagline = "frees your location history, offline"

    static let inputs = """
        An INPUT is a file, a folder, a zip, tgz, gz or kmz, an archive made by import, or - for standard input. \
        Its content decides the format.
        """

    var overview: [String] {
        var commands = Table()
        for command in WendCommand.commands { commands.add([command.page.name, command.page.summary]) }
        return ["wend \(Self.tagline).", "", "Usage: wend COMMAND [ARGUMENTS]", ""] + commands.lines(indent: "  ") + [
            ""
        ]
            + Self.inputs.wrapped(to: width)
            + ["", "Start here:", "  wend open Timeline.json", "  wend convert Timeline.json -o history.gpx", ""]
            + ["`wend help COMMAND` shows a command's options and examples."]
    }

    func page(of command: any Command.Type) -> [String] {
        let page = command.page
        var lines = ["wend \(page.name): \(page.summary)", "", "Usage: wend \(page.name) \(page.usage)"]
        for paragraph in page.details.split(separator: "\n") { lines += [""] + String(paragraph).wrapped(to: width) }
        if !page.examples.isEmpty { lines += ["", "Examples:"] }
        for (purpose, example) in page.examples { lines += ["  # \(purpose)", "  \(example)"] }
        for section in command.sections {
            lines += ["", section.title + ":"] + section.entries.flatMap(describe)
        }
        return lines
    }

    private func describe(_ entry: OptionEntry) -> [String] {
        let margin = String(repeating: " ", count: 30)
        let text = entry.help.wrapped(to: width - margin.count).map { margin + $0 }
        let name = "  " + entry.synopsis
        guard name.count + 2 <= margin.count, let first = text.first else { return [name] + text }
        return [name + first.dropFirst(name.count)] + text.dropFirst()
    }
}
