import Foundation
import Testing
import WendIO
import WendTestSupport

/// Runs the commands that the manual shows on the files of `Samples/`, and follows its links.
@Suite struct ManualPageTests {
    /// One command of a page. Only one in a `console` block has `output`.
    private struct Example {
        let words: String
        var output: [String] = []

        var command: String { String(words.prefix { $0 != " " }) }
    }

    /// Each as a path from the repository's root.
    private static let pages: [String] =
        ["README.md"]
        + ((try? FileManager.default.subpathsOfDirectory(atPath: Workspace.repository("docs"))) ?? [])
        .filter { $0.hasSuffix(".md") }.sorted().map { "docs/" + $0 }

    /// Their examples make `history.wend`. On the other pages it holds the sample Takeout from the start.
    private static let pagesThatMakeTheArchive = ["README.md", "docs/archive.md", "docs/names.md"]

    /// These serve until they are stopped, or need a server. Only the names of their options are checked.
    private static let notRunnable = ["open", "receive", "upload", "--geocoder", "--model"]

    /// What stands in for the answer to a question, and for the address from which streets are fetched.
    private static let addedOptions = [
        "import": "--yes", "suggest": "--yes", "geotag": "--yes",
        "streets": "--yes --from city.pmtiles", "update": "--yes --streets-from city.pmtiles",
    ]

    /// How a line begins in which a command says that it found nothing.
    private static let emptyAnswers = [
        "Nothing in this time", "Nothing is new", "No record from", "No visit", "No trips", "No drives", "No days",
        "No corrections", "No imports", "No marker", "There is no stay", "Wrote 0 ", "warning: every record",
        "warning: no day",
    ]

    @Test(arguments: pages) func everyExampleGivesSomething(page: String) throws {
        let examples = try Self.examples(in: Self.text(of: page))
        guard !examples.isEmpty else { return }
        let workspace = try Self.samples(withArchive: !Self.pagesThatMakeTheArchive.contains(page))
        for example in examples {
            let fault = try Self.fault(of: example, in: workspace)
            #expect(fault == nil, "\(page): wend \(example.words)")
        }
    }

    @Test(arguments: [
        "```sh\nwend timeline Timeline.json --since 2021 --until 2021\n```",
        "```sh\nwend convert Timeline.json --only moves --mode driving -o drives.csv\n```",
        "```sh\nwend geotag Pictures --history Timeline.json\n```",
        "```sh\nwend stats missing.wend\n```",
        "```sh\nwend open --browserless\n```",
        "```console\n$ wend locate 48.8584, 2.2945\nLyon\n```",
    ])
    func aWrongExampleIsNoticed(text: String) throws {
        let example = try #require(Self.examples(in: text).first)
        #expect(try Self.fault(of: example, in: Self.samples(withArchive: false)) != nil)
    }

    @Test(arguments: pages + ["CHANGELOG.md"]) func everyLinkLeadsSomewhere(page: String) throws {
        for link in try Self.text(of: page).matches(of: #/\]\(([^):#]*)(?:#([^)]*))?\)/#) {
            let path = Workspace.repository(page)
            let target = link.1.isEmpty ? path : path.parentPath.appendingPath(String(link.1))
            try #require(FileStatus(target) != nil, "\(page): \(link.0)")
            guard let anchor = link.2 else { continue }
            let headings = try String(contentsOfFile: target, encoding: .utf8).split(separator: "\n")
                .filter { $0.hasPrefix("#") }.map { $0.drop { $0 == "#" || $0 == " " }.lowercased() }
            let anchors = headings.map {
                $0.replacing(" ", with: "-").filter { $0.isLetter || $0.isNumber || $0 == "-" }
            }
            let isThere = anchors.contains(String(anchor))
            #expect(isThere, "\(page): \(link.0)")
        }
    }

    private static func text(of page: String) throws -> String {
        try String(contentsOfFile: Workspace.repository(page), encoding: .utf8)
    }

    private static func examples(in text: String) -> [Example] {
        var examples: [Example] = []
        var fence = ""
        for line in text.components(separatedBy: "\n") {
            if line.hasPrefix("```") {
                fence = line
            } else if fence == "```sh" && line.hasPrefix("wend ") || fence == "```console" && line.hasPrefix("$ wend ")
            {
                let command = line.components(separatedBy: " # ")[0]
                examples.append(Example(words: String(command.trimmingPrefix("$ ").trimmingPrefix("wend "))))
            } else if fence == "```console", !line.isEmpty, line != "…", !examples.isEmpty {
                examples[examples.count - 1].output.append(line)
            }
        }
        return examples
    }

    /// A folder with the samples, and with the other files that the pages name.
    private static func samples(withArchive: Bool) throws -> Workspace {
        let workspace = try Workspace()
        for name in ["Timeline.json", "takeout.zip"] {
            try FileManager.default.copyItem(
                atPath: Workspace.repository("Samples/" + name), toPath: workspace.path(name))
        }
        let tables = try text(of: "docs/private-places.md").components(separatedBy: "```csv\n")
        try workspace.write("places.csv", try #require(tables.dropFirst().first).components(separatedBy: "```")[0])
        try workspace.write("city.pmtiles", InventedTown.usual.file())
        try workspace.write("Pictures/a.jpg", TestPhoto { ($0.latitude, $0.taken) = (nil, "2023:04:22 12:00:00") }.jpeg)
        try #require(workspace.wend("convert", "./Timeline.json", "--only", "points", "-o", "./log.gpx").status == 0)
        if withArchive {
            try #require(workspace.wend("import", "./takeout.zip", "--into", "./history.wend", "--yes").status == 0)
        }
        return workspace
    }

    /// Nil if the example works. A shell runs it, with the workspace as its folder and its home.
    private static func fault(of example: Example, in workspace: Workspace) throws -> String? {
        let words = example.words.components(separatedBy: " ")
        if words.contains(where: notRunnable.contains) {
            let help = workspace.wend("help", example.command).output + workspace.wend("help", "inputs").output
            return words.first { $0.hasPrefix("--") && !help.contains(" \($0) ") }.map { "\($0) is no option" }
        }
        let added = words.contains("--from") ? "--yes" : addedOptions[example.command] ?? ""
        let command = try RunningCommand(
            "\(example.words) \(added) </dev/null >output", in: workspace,
            after: "export HOME=\"$PWD\" XDG_CONFIG_HOME=\"$PWD/.config\"")
        let end = try command.waitForEnd()
        let said = try workspace.read("output") + workspace.read("errors")
        let lines = said.components(separatedBy: "\n")
        let isEmpty = said.isEmpty || lines.contains { line in emptyAnswers.contains { line.hasPrefix($0) } }
        guard end == .status(0), !isEmpty else { return "\(end): \(said)" }
        return example.output.first { !lines.contains($0) }.map { "it does not print \($0), but: \(said)" }
    }
}
