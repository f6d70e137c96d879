import WendActions
import WendApp
import WendIO
import WendJournal
import WendModel
import WendPlaces
import WendStore
import WendSyntax

struct Update: Command {
    static let page = CommandPage(
        name: "update", usage: "ARCHIVE [INPUT...]",
        summary: "Import, fetch new streets, and write the saved outputs again",
        details: """
            The inputs are imported as by `wend import`. If that makes the archive, wend offers streets and a journal.
            --save on `journal` or `convert` saves an output, and agreeing to `wend streets` lets new squares be \
            fetched from the same hosts. Only files that change are written, and only an output's own are \
            replaced. One output that fails does not stop the others.
            """,
        examples: [
            "With each new export": "wend update history.wend Timeline.json",
            "After corrections, or from a timer": "wend update history.wend",
            "Save an output": "wend convert history.wend -o days --to gpx --split day --save",
        ])

    private var importing = Import()
    private var lists = false
    private var forgotten: [Int] = []
    private var isDryRun = false
    private var streetsFrom: String?
    private var given: [GivenOption] = []

    private var reporting: ReportingOptions { importing.reading.reporting }

    static var options: [OptionGroup<Self>] { [ownOptions] + ReadingOptions.groups(in: \.importing.reading) }

    private static var ownOptions: OptionGroup<Self> {
        OptionGroup(
            "Updating",
            [
                .flag("list", help: "Show the saved outputs, with their numbers.") { $0.lists = true },
                Option(
                    "forget", .text("N"), help: "Drop a saved output, or the consent to fetch streets. Its files stay."
                ) {
                    $0.forgotten.append(try $1.asCount())
                },
                .flag("yes", short: "y", help: "Do not ask. Without a terminal, an import needs it.") {
                    $0.importing.isConfirmed = true
                },
                .flag("dry-run", help: "Only preview the import, and count what is out of date without it.") {
                    $0.isDryRun = true
                },
                Option(
                    "streets-from", .path("URL|FILE"),
                    help: "Where a new archive's streets are offered from, as in `wend streets --from`."
                ) {
                    $0.streetsFrom = $1
                },
            ])
    }

    mutating func note(_ option: GivenOption) { given.append(option) }

    func run(_ operands: [String], in console: Console) throws {
        guard !operands.isEmpty else { throw Self.usageError("no archive is named") }
        let path = try Self.archivePath(in: [operands[0]])
        let inputs = Array(operands.dropFirst())
        let update = OutputUpdate(
            archive: path, console: console, reporting: reporting, isDryRun: isDryRun,
            isConfirmed: importing.isConfirmed)
        let isNew = FileStatus(path) == nil
        try check(path, isNew: isNew, inputs: inputs)
        if lists || !forgotten.isEmpty { return try manage(update) }

        // Saved outputs that cannot be read are told of before the archive changes.
        _ = try update.store.all()
        let imported =
            try inputs.isEmpty
            ? nil
            : isDryRun
                ? importing.preview(inputs, against: path, console: console)
                : importing.store(inputs, in: path, console: console)
        // Live points, an upgrade or a restored backup may have left what the archive keeps behind.
        if !isDryRun, FileStatus(path) != nil {
            KeptTimeline.mend(in: try Archive(path: path), pipeline: console.pipeline(reporting))
        }
        let outputs = try update.store.outputs(of: path)
        let moved = try update.store.all().filter { FileStatus($0.archive) == nil && $0.isOfArchive(at: path) }
        for old in moved.map(\.archive).distinct { console.warn(of: Self.warning(ofArchiveMovedFrom: old)) }
        let results = try update.run(isNew && isDryRun ? [] : outputs) { tell($0, $1, in: console) }
        if reporting.isJSON {
            try console.print(JSONValue(["import": imported, "outputs": results.map { $1.json(of: $0) }]).pretty)
        } else if outputs.isEmpty, !isDryRun, !reporting.isQuiet, FileStatus(path) != nil {
            try isNew && !importing.isConfirmed ? offerFirstSteps(update) : console.tell(nothingSaved(update))
        }
        let failed = results.filter { !$1.failures.isEmpty }.map { String($0.output.number) }
        guard !failed.isEmpty else { return }
        throw Diagnostic(
            "saved \(failed.count == 1 ? "output" : "outputs") \(failed.listed()) could not be brought up to date",
            remedy: "mend what is named above, or see wend update \(path.asShellWord) --list")
    }

    private func check(_ path: String, isNew: Bool, inputs: [String]) throws {
        let isManaging = lists || !forgotten.isEmpty
        guard !isManaging || inputs.isEmpty else { throw Self.usageError("--list and --forget take no input") }
        let general = (Self.ownOptions.options.map(\.entry) + ReportingOptions.group.options.map(\.entry)).map(\.name)
        if inputs.isEmpty, let option = given.first(where: { !general.contains($0.name) }) {
            throw Diagnostic.usage(
                "--\(option.name) is for an import, and no input is named",
                remedy: option.name == "places"
                    ? "wend edit \(path.asShellWord) --remember \((option.value ?? "").asShellWord), which holds for every output"
                    : "give it to journal or convert, with --save")
        }
        // The outputs of an archive that is gone can still be listed and forgotten.
        guard isNew, !isManaging else { return }
        guard !inputs.isEmpty, path.fileExtension == "wend" else {
            throw Diagnostic(
                "there is no such archive", path: path, remedy: "to make one: wend update history.wend Timeline.json")
        }
    }

    private func manage(_ update: OutputUpdate) throws {
        let dropped = try forgotten.distinct.map { try update.store.output(numbered: $0, of: update.archive) }
        if !isDryRun { try dropped.forEach(update.store.forget) }
        let outputs = try update.store.outputs(of: update.archive)
        let console = update.console
        if reporting.isJSON {
            return try console.print(
                JSONValue(["outputs": outputs, "forgotten": dropped.isEmpty ? nil : dropped]).pretty)
        }
        if !reporting.isQuiet {
            console.tell(
                dropped.map { "\(isDryRun ? "Would forget" : "Forgot") \($0.number): \($0.title). No file is removed." }
            )
            if lists, outputs.isEmpty { console.tell(nothingSaved(update)) }
        }
        var table = Table(rightAligned: [0])
        for output in outputs where lists {
            table.add([String(output.number), output.title])
            table.add(["", output.commandLine])
        }
        try console.print(table.lines())
    }

    private func tell(_ output: SavedOutput, _ result: OutputResult, in console: Console) {
        for warning in result.warnings { console.warn(of: warning) }
        for failure in result.failures { console.tell(error: failure) }
        guard !reporting.isJSON, !reporting.isQuiet || isDryRun else { return }
        console.tell(["\(output.title): \(result.wording(isDryRun: isDryRun))."])
        if result.names > 0 { console.tell([SuggestionSource.openStreetMapCredit]) }
    }

    private func nothingSaved(_ update: OutputUpdate) -> [String] {
        [
            "No output is saved for \(update.archive). For a journal: wend journal \(update.archive.asShellWord) -o Journal --save"
        ]
    }

    /// It is a warning so that a timer's quiet run tells it too.
    private static func warning(ofArchiveMovedFrom old: String) -> Diagnostic {
        Diagnostic(
            "the archive was moved from here, and what was saved for this path is no longer written", path: old,
            remedy: "move it back; or move its .streets file too, and save again or forget each of: "
                + "wend update \(old.asShellWord) --list")
    }

    /// The archive is made by now, so what fails here is told, and the next step is still offered.
    private func offerFirstSteps(_ update: OutputUpdate) throws {
        let (console, archive) = (update.console, update.archive.asShellWord)
        console.tell(["", "Streets put your history on a map that works offline, and give your places their names."])
        do {
            try WendCommand.run(
                Streets.self, with: (streetsFrom.map { ["--from=\($0)"] } ?? []) + ["--", update.archive], in: console)
        } catch let problem as Diagnostic {
            if problem.kind != .declined { console.tell(error: problem) }
            console.tell(["`wend streets \(archive)` fetches them later."])
        }
        console.tell([
            "", "A journal has a Markdown note for each day, place and trip. Its folder can be an Obsidian vault.",
        ])
        while true {
            let answer = try console.ask("Folder for the journal, such as Journal, or Enter for none:")
            // The questions before this one took a yes or a no.
            if ["", "n", "no"].contains(answer.lowercased()) { break }
            let folder = ["y", "yes"].contains(answer.lowercased()) ? "Journal" : answer
            do {
                let (output, result) = try update.add(
                    .journal, in: folder.asTypedPath(),
                    options: [GivenOption(units: reporting.units)].compactMap(\.self))
                tell(output, result, in: console)
                break
            } catch let problem as Diagnostic { console.tell(error: problem) }
        }
        var next = Table()
        next.add(["wend open \(archive)", "shows your history in a browser"])
        next.add(["wend update \(archive) FILE", "adds your next export, and brings the rest up to date"])
        console.tell(["", "From here:"] + next.lines(indent: "  "))
    }
}

extension GivenOption {
    /// Nil for the default, which so does not overrule what a vault remembers.
    init?(units: Units) {
        guard units != .metric else { return nil }
        self.init(name: "units", value: units.rawValue, isPath: false)
    }
}
