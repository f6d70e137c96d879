import WendActions
import WendCleaning
import WendJournal
import WendModel
import WendSyntax

struct WriteJournal: Command {
    static var page: CommandPage {
        CommandPage(
            name: "journal", usage: "INPUT... -o VAULT", summary: "Write a travel journal into an Obsidian vault",
            details: """
                Each day gets a note with its timeline and a sketch of its route; places, trips, months and years get notes \
                too. In a note, wend changes only its own marked block and its own front matter keys.
                --since and --until only choose the days to write. --name takes the tokens of convert.
                """,
            examples: [
                "A whole journal": "wend journal takeout.zip -o ~/Vault",
                "The last week, inside your daily notes":
                    #"wend journal history.wend -o ~/Vault --since 7d --name "Daily/{date}" --template compact"#,
            ])
    }

    private var reading = ReadingOptions.inferring
    private var journal = JournalOptions()
    private var savesNames = false

    static var options: [OptionGroup<Self>] {
        let writing = OptionGroup<JournalOptions>(
            "Writing",
            [
                Option("output", short: "o", .path("VAULT"), help: "The vault's folder.") { $0.vault = $1 },
                Option(
                    "name", .text("TEMPLATE"), help: "The day notes' paths. Default: Location/{year}/{date} Location."
                ) {
                    $0.name = $1
                },
                Option("folder", .text("NAME"), help: "wend's own folder in the vault. Default: Location.") {
                    $0.folder = $1
                },
                Option("template", .path("FILE"), help: "A Mustache file for the day notes, or compact or table.") {
                    $0.dayTemplate = $1
                },
                Option("templates", .path("FOLDER"), help: "Your edited copies, as made by wend templates.") {
                    $0.templateFolder = $1
                },
                .flag("gpx", help: "Attach a GPX file to each day.") { $0.hasGPX = true },
                .flag("no-sketches", help: "Draw no sketches.") { $0.hasSketches = false },
                .flag("days-only", help: "Write no other notes than those of the days.") { $0.isDaysOnly = true },
                .flag("rebuild", help: "Also update notes that were made from a longer history.") {
                    $0.rebuilds = true
                },
                .flag("dry-run", help: "Only list what would be created, changed and removed.") { $0.isDryRun = true },
            ])
        let saving = Option<Self>.flag("save-names", help: "Name each place in the archive as you have named its note.")
        { $0.savesNames = true }
        return [writing.kept(in: \Self.journal), OptionGroup(writing.title, [saving])]
            + ReadingOptions.groups(in: \.reading)
    }

    func run(_ inputs: [String], in console: Console) throws {
        let load = try reading.resolved(for: inputs, of: Self.self, in: console)
        guard !journal.vault.isEmpty, journal.vault != "-" else { throw Self.usageError("no vault is named") }
        var options = journal
        options.units = reading.reporting.units
        let export = try JournalExport.write(
            inputs, journal: options, savesNames: savesNames, options: load,
            pipeline: console.pipeline(reading.reporting))
        try tell(export, in: console)

        let failures = export.result.failures
        guard !failures.isEmpty else { return }
        for failure in failures.distinct { console.tell(error: failure) }
        throw Diagnostic("left \(failures.count.counted("file")) alone")
    }

    private func tell(_ export: JournalExport, in console: Console) throws {
        let result = export.result
        let summary =
            export.report.readingSummary + export.tally.summary + export.savedNames.map { "\($0.summary)." }
            + summary(of: result)
        guard journal.isDryRun else {
            return try reading.reporting.conclude(export.report, json: export.json, summary: summary, in: console)
        }
        let files =
            result.created.map { "create \($0)" } + result.changed.map { "change \($0)" }
            + result.removed.map { "remove \($0)" }
        try reading.reporting.present(export.report, json: export.json, lines: files + summary, in: console)
    }

    private func summary(of result: JournalResult) -> [String] {
        let notes = result.counts.filter { $0.count > 0 }.map { $0.count.counted($0.noun) }
        guard !notes.isEmpty || !result.removed.isEmpty || !result.changed.isEmpty else { return [] }
        let verbs = journal.isDryRun ? ["to create", "to change", "to remove"] : ["created", "changed", "removed"]
        let files = zip([result.created, result.changed, result.removed, result.unchanged], verbs + ["unchanged"])
            .filter { !$0.0.isEmpty }.map { "\($0.count.counted("file")) \($1)" }
        return [
            "Journal of \(notes.isEmpty ? "no days" : notes.listed()) in \(journal.vault): \(files.isEmpty ? "nothing written" : files.listed())."
        ]
    }
}
