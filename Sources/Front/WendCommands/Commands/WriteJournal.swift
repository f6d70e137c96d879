import WendActions
import WendAtlas
import WendIO
import WendJournal
import WendModel
import WendSyntax

struct WriteJournal: Command {
    static let page = CommandPage(
        name: "journal", usage: "INPUT... -o VAULT", summary: "Write a travel journal into an Obsidian vault",
        details: """
            Each day gets a note with its timeline and a sketch of its route; places, trips, months and years get notes \
            too. In a note, wend changes only its own lines and values.
            The vault remembers --name, --folder, the templates, --units, --tz and the switches for what to write.
            --since and --until only choose the days to write. --name takes the tokens of convert.
            """,
        examples: [
            "A whole journal": "wend journal takeout.zip -o ~/Vault",
            "Inside your daily notes":
                #"wend journal history.wend -o ~/Vault --name "Daily/{date}" --template compact"#,
        ])

    private var reading = ReadingOptions.inferring
    private var vault = ""
    private var given = JournalSettings()
    private var rebuilds = false
    private var isDryRun = false
    private var savesNames = false
    private var givenOptions: [GivenOption] = []

    static var options: [OptionGroup<Self>] {
        let writing = OptionGroup<Self>(
            "Writing",
            [
                Option("output", short: "o", .path("VAULT"), help: "The vault's folder.") { $0.vault = $1 },
                Option(
                    "name", .text("TEMPLATE"), help: "The day notes' paths. Default: Location/{year}/{date} Location."
                ) { $0.given.name = $1 },
                Option("folder", .text("NAME"), help: "wend's own folder in the vault. Default: Location.") {
                    $0.given.folder = $1
                },
                Option(
                    "template", .path("FILE"), help: "A Mustache file for the day notes, or day, compact or table."
                ) { $0.given.template = $1 },
                Option("templates", .path("FOLDER"), help: "Your edited copies, as made by wend templates.") {
                    $0.given.templates = $1
                },
                .flag("gpx", help: "Attach a GPX file to each day.") { $0.given.hasGPX = true },
                .flag("no-gpx", help: "Attach none. This is the default.") { $0.given.hasGPX = false },
                .flag("sketches", help: "Draw sketches. This is the default.") { $0.given.hasSketches = true },
                .flag("no-sketches", help: "Draw no sketches.") { $0.given.hasSketches = false },
                .flag("days-only", help: "Write no other notes than those of the days.") { $0.given.isDaysOnly = true },
                .flag("no-days-only", help: "Write places, trips, months and years too. This is the default.") {
                    $0.given.isDaysOnly = false
                },
                .flag(
                    "rebuild",
                    help: "Forget the vault's options and private places, and update notes made from a longer history."
                ) { $0.rebuilds = true },
                .flag("dry-run", help: "Only list what would be created, changed and removed.") { $0.isDryRun = true },
                .flag("save-names", help: "Name each place in the archive as you have named its note.") {
                    $0.savesNames = true
                },
                .save,
            ])
        return [writing] + ReadingOptions.groups(in: \.reading)
    }

    mutating func note(_ option: GivenOption) {
        var option = option
        // Of the options that all commands share, the vault remembers two, so it matters whether they were given.
        if option.name == "tz" { given.zone = option.value }
        if option.name == "units" { given.units = reading.reporting.units }
        if option.name == "template" { option.isPath = !JournalSettings.isBuiltIn(template: option.value ?? "") }
        givenOptions.append(option)
    }

    func run(_ inputs: [String], in console: Console) throws {
        guard !inputs.isEmpty else { throw Self.usageError("no input is named") }
        guard !vault.isEmpty, vault != "-" else { throw Self.usageError("no vault is named") }
        let saving = try Saving(.journal, inputs: inputs, given: givenOptions, in: console)
        let export = try write(inputs, in: console)
        try tell(export, saved: saving?.finish() ?? [], in: console)

        let failures = export.result.failures
        guard !failures.isEmpty else { return }
        for failure in failures.distinct { console.tell(error: failure) }
        throw Diagnostic("left \(failures.count.counted("file")) alone")
    }

    private func write(_ inputs: [String], in console: Console) throws -> JournalExport {
        var options = try JournalOptions(vault: vault, given: given, rebuilds: rebuilds)
        options.isDryRun = isDryRun
        var reading = reading
        reading.load.reading.zone =
            try options.settings.zone.map { try ZoneChoice($0, geography: Atlas.builtIn) } ?? .local
        let load = try reading.resolved(for: inputs, of: Self.self, in: console)
        return try JournalExport.write(
            inputs, journal: options, savesNames: savesNames, options: load,
            pipeline: console.pipeline(reading.reporting))
    }

    private func tell(_ export: JournalExport, saved: [String], in console: Console) throws {
        let result = export.result
        let summary =
            export.report.readingSummary + export.tally.summary + export.savedNames.map { "\($0.summary)." }
            + summary(of: result) + saved
        let files =
            result.created.map { "create \($0)" } + result.changed.map { "change \($0)" }
            + result.removed.map { "remove \($0)" }
        try reading.reporting.conclude(
            export.report, json: export.json, summary: summary, planned: isDryRun ? files : nil, in: console)
    }

    private func summary(of result: JournalResult) -> [String] {
        let notes = result.counts.filter { $0.count > 0 }.map { $0.count.counted($0.noun) }
        guard !notes.isEmpty || !result.removed.isEmpty || !result.changed.isEmpty else { return [] }
        let verbs = isDryRun ? ["to create", "to change", "to remove"] : ["created", "changed", "removed"]
        let files = zip([result.created, result.changed, result.removed, result.unchanged], verbs + ["unchanged"])
            .filter { !$0.0.isEmpty }.map { "\($0.count.counted("file")) \($1)" }
        return [
            "Journal of \(notes.isEmpty ? "no days" : notes.listed()) in \(vault): \(files.isEmpty ? "nothing written" : files.listed())."
        ]
    }
}

extension WriteJournal: SavableCommand {
    func runAgain(_ saved: SavedOutput, in update: OutputUpdate) throws -> OutputResult {
        guard !vault.isEmpty else { throw Self.usageError("no vault is named") }
        let wasGone = saved.isStored && FileStatus(vault) == nil
        var journal = self
        journal.isDryRun = update.isDryRun
        journal.reading.reporting = update.reporting
        // The vault has the saved options too, and any that were changed since.
        if JournalSettings.areRemembered(by: vault) { journal.given = JournalSettings() }
        if update.rebuildsJournals {
            journal.given = try JournalOptions(vault: vault, given: journal.given, rebuilds: false).settings
            journal.rebuilds = true
        }
        let export: JournalExport
        do {
            export = try journal.write([update.archive] + saved.inputs, in: update.console)
        } catch var problem as Diagnostic where problem.kind == .needsRebuild {
            problem.remedyMessage =
                "bring back what is missing; then, or to do without it, run: \(saved.commandLine) --rebuild"
            throw problem
        }
        let result = export.result
        return OutputResult(
            written: result.created.count + result.changed.count, removed: result.removed.count,
            unchanged: result.unchanged.count,
            warnings: (wasGone && !result.created.isEmpty ? [update.warning(ofRemade: saved)] : [])
                + export.report.allWarnings,
            failures: result.failures.distinct)
    }
}
