import WendIO
import WendModel
import WendTimeline

/// The help, made from the commands' pages and option tables.
struct HelpText {
    let width: Int

    static let tagline = "frees your location history, offline"

    static let inputs = """
        An INPUT is a file, a folder, a zip, tgz, gz or kmz, an archive made by import, or - for standard input. \
        Its content decides the format.
        """

    /// The page of `wend help` that has the options which all readers of history share.
    static let sharedTopic = "inputs"

    /// For `wend` alone. Someone who has `archives` is past the first steps.
    func welcome(archives: [String]) -> [String] {
        let more = "`wend help` lists all that wend can do, such as `wend convert Timeline.json -o history.gpx`."
        let steps = archives.isEmpty ? firstSteps : nextSteps(with: archives)
        return [["wend \(Self.tagline)."], steps, more.wrapped(to: width)].paragraphs
    }

    private var firstSteps: [String] {
        let ways: KeyValuePairs = [
            "Android": "Settings > Location > Location services > Timeline > Export Timeline data",
            "iPhone": "Google Maps > your picture > Your Timeline > ... > Location and privacy settings > Export",
            "Others":
                "A Google Takeout from before 2024, GPX files, or your download from Strava, Apple Health and the like. Do not unzip it.",
        ]
        let commands: KeyValuePairs = [
            "wend open": "In your browser: drop the file there",
            "wend update history.wend Timeline.json": "Or in this terminal",
        ]
        return [
            "1. Get your history. Google keeps it on your phone: export it, and copy the file here.".wrapped(to: width),
            ways.flatMap { labelled($0.key, $0.value, margin: 13) },
            "2. Give it to wend, which keeps it in an archive, and offers a street map and a journal.".wrapped(
                to: width),
            commands.flatMap { ["  # \($0.value)", "  \($0.key)"] },
        ].paragraphs
    }

    private func nextSteps(with archives: [String]) -> [String] {
        let archive = archives[0].asShellWord
        return [
            "  # See, search and correct your history", "  wend open \(archive)",
            "  # Add a new export, and bring streets, journal and files up to date",
            "  wend update \(archive) Timeline.json",
        ]
            + (archives.count > 1
                ? [""] + "You also have \(archives.dropFirst().map(\.asShellWord).listed()).".wrapped(to: width) : [])
    }

    var overview: [String] {
        let tasks = WendCommand.tasks.map { task in
            [task.title + ":"] + task.commands.flatMap { labelled($0.page.name, $0.page.summary, margin: 15) }
        }
        let closing = "`wend help COMMAND` shows a command's options and examples, and `wend` alone the first steps."
        return
            ([["wend \(Self.tagline)."], ["Usage: wend COMMAND [ARGUMENTS]"]] + tasks + [closing.wrapped(to: width)])
            .paragraphs
    }

    var sharedPage: [String] {
        let about =
            "These options are for the commands that read history. `wend help COMMAND` names any that one lacks."
        return [Self.inputs.wrapped(to: width), about.wrapped(to: width)].paragraphs + describe(ReadingOptions.shared)
    }

    func page(of command: any Command.Type) -> [String] {
        let page = command.page
        var lines = ["wend \(page.name): \(page.summary)", "", "Usage: wend \(page.name) \(page.usage)"]
        for paragraph in page.details.split(separator: "\n") { lines += [""] + String(paragraph).wrapped(to: width) }
        if !page.examples.isEmpty { lines += ["", "Examples:"] }
        for (purpose, example) in page.examples { lines += ["  # \(purpose)", "  \(example)"] }
        return lines + describe(command.ownSections)
            + (command.readsHistory ? [""] + pointer(for: command).wrapped(to: width) : [])
    }

    private func pointer(for command: any Command.Type) -> String {
        let names = command.entries.map(\.name)
        let examples = ["since", "until", "places", "input-tz", "json"].filter(names.contains).map { "--" + $0 }
        let lacking = ReadingOptions.shared.flatMap(\.entries).map(\.name).filter {
            !names.contains($0) && $0 != "no-infer"
        }
        let exceptions = lacking.isEmpty ? "" : " It has no \(lacking.map { "--" + $0 }.listed(with: "or"))."
        return "`wend help \(Self.sharedTopic)` has the options for reading, such as \(examples.listed()).\(exceptions)"
    }

    private func describe(_ sections: [OptionSection]) -> [String] {
        sections.flatMap { ["", $0.title + ":"] + $0.entries.flatMap { labelled($0.synopsis, $0.help, margin: 30) } }
    }

    /// The text in a column that begins at `margin`, with the label before it or, if that is too long, above it.
    private func labelled(_ label: String, _ text: String, margin: Int) -> [String] {
        let lines = text.wrapped(to: width - margin).map { String(repeating: " ", count: margin) + $0 }
        let name = "  " + label
        guard name.count + 2 <= margin, let first = lines.first else { return [name] + lines }
        return [name + first.dropFirst(name.count)] + lines.dropFirst()
    }
}
