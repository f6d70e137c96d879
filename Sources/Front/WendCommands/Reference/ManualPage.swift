import WendActions

/// wend(1), made from the commands' pages and option tables.
struct ManualPage {
    var lines: [String] {
        var lines = [
            ".TH WEND 1 \"\" \"wend \(wendVersion)\"", ".SH NAME", "wend \\- " + HelpText.tagline, ".SH SYNOPSIS",
        ]
        lines += WendCommand.commands.flatMap { [".B wend " + $0.page.name, roff($0.page.usage), ".br"] }.filter {
            !$0.isEmpty
        }.dropLast()
        lines += [".SH DESCRIPTION", roff(HelpText.inputs), ".SH COMMANDS"] + WendCommand.commands.flatMap(section)
        lines += [".SH READING OPTIONS", "These are for the commands that read history."]
        for section in ReadingOptions.shared { lines += [".SS " + section.title] + section.entries.flatMap(item) }
        return lines + [".SH EXIT STATUS", "0 when done, 1 when failed, 2 for wrong usage."]
    }

    private func section(for command: any Command.Type) -> [String] {
        let page = command.page
        var lines = [".SS " + page.name, roff(page.summary + ".")]
        lines += page.details.split(separator: "\n").flatMap { [".PP", roff(String($0))] }
        lines += command.ownSections.flatMap(\.entries).flatMap(item)
        if command.readsHistory { lines += [".PP", "See also READING OPTIONS."] }
        return lines
            + page.examples.flatMap { [".PP", roff($0.key + ":"), ".RS", ".EX", roff($0.value), ".EE", ".RE"] }
    }

    private func item(for entry: OptionEntry) -> [String] {
        [".TP", "\\fB\(roff(entry.synopsis))\\fR", roff(entry.help)]
    }

    private func roff(_ text: String) -> String {
        let escapes: [Character: String] = ["\\": "\\e", "-": "\\-", "'": "\\(aq", "`": "\\(ga"]
        return (text.first == "." ? "\\&" : "") + text.map { escapes[$0] ?? String($0) }.joined()
    }
}
