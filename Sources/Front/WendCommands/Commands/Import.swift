import WendActions
import WendModel
import WendStore
import WendSyntax

struct Import: Command {
    static let page = CommandPage(
        name: "import", usage: "INPUT... --into FILE", summary: "Preview, confirm, and add to an archive",
        details: """
            The archive is one SQLite file, made if it is missing, and an input to every other command. \
            Records that it has already gain the values that they lack, and another archive brings its \
            corrections along. `wend undo` takes an import back.
            """,
        examples: [
            "See what is new, and be asked": "wend import Timeline.json --into history.wend",
            "In a script": "wend import takeout.zip --into history.wend --yes",
        ])

    var reading = ReadingOptions()
    var isConfirmed = false
    private var path: String?

    static var options: [OptionGroup<Self>] {
        let importing = OptionGroup<Self>(
            "Importing",
            [
                Option("into", .path("FILE"), help: "The archive.") { $0.path = $1 },
                .yes { $0.isConfirmed = true },
            ])
        return [importing] + ReadingOptions.groups(in: \.reading)
    }

    func run(_ inputs: [String], in console: Console) throws {
        guard !inputs.isEmpty else { throw Self.usageError("no input is named") }
        guard let path else { throw Self.usageError("no archive is named") }
        let report = try store(inputs, in: path, console: console)
        if reading.reporting.isJSON { try console.print(report.pretty) }
    }

    /// Only shows what it would store. Gives the JSON report, and prints all else.
    func preview(_ inputs: [String], against path: String, console: Console) throws -> JSONValue {
        let options = try reading.resolved(for: inputs, of: Self.self, in: console)
        let preview = try PendingImport(
            of: inputs, into: path, options: options, pipeline: console.pipeline(reading.reporting), asks: true
        ).plan.preview
        console.warn(of: preview.loaded.report)
        let summary = try PreviewSummary(preview)
        if !reading.reporting.isJSON {
            console.tell(PreviewText(summary: summary, units: reading.reporting.units).lines + [""])
        }
        return summary.json
    }

    /// Gives the JSON report, and prints all else.
    func store(_ inputs: [String], in path: String, console: Console) throws -> JSONValue {
        let options = try reading.resolved(for: inputs, of: Self.self, in: console)
        if !isConfirmed {
            try console.requireTerminal(beside: inputs, remedy: "add --yes, after a look with wend preview")
        }
        let pipeline = console.pipeline(reading.reporting)
        let pending = try PendingImport(
            of: inputs, into: path, options: options, pipeline: pipeline, asks: !isConfirmed)
        console.warn(of: pending.plan.preview.loaded.report)
        while true {
            let summary = try PreviewSummary(pending.plan.preview)
            try agree(to: pending.plan, summary: summary, path: path, in: console)
            if let entry = try pending.commit(at: console.now.instant) {
                conclude(entry, placeCount: pending.plan.newPlaces.count, path: path, in: console)
                return summary.json(storedAs: entry)
            }
            console.tell(["", "\(path) has changed meanwhile, and so has the result.", ""])
        }
    }

    /// Shows the plan, and throws unless it may be stored.
    private func agree(to plan: ImportPlan, summary: PreviewSummary, path: String, in console: Console) throws {
        let reporting = reading.reporting
        if !isConfirmed || !(reporting.isQuiet || reporting.isJSON) {
            console.tell(PreviewText(summary: summary, units: reporting.units).lines + [""])
        }
        guard !isConfirmed, plan.changesAnything else { return }
        try console.confirm(question(about: plan, path: path), else: "nothing was imported")
    }

    private func question(about plan: ImportPlan, path: String) -> String {
        let guesses = plan.replaced.total.counted("earlier inferred record")
        let replacing = plan.replaced.total > 0 ? ", replacing \(guesses)" : ""
        let changed = plan.changed.total > 0 ? plan.changed.wording : nil
        if plan.added.total + plan.correctionCount > 0 {
            let additions = plan.added.wording(withCorrections: plan.correctionCount)
            return "Add \(additions) to \(path)\(replacing)\(changed.map { ", and change \($0)" } ?? "")?"
        }
        if let changed { return "Change \(changed) in \(path)\(replacing)?" }
        if plan.replaced.total > 0 { return "Remove \(guesses) from \(path)?" }
        return plan.enrichedCount + plan.newTracks.count > 0
            ? "Fill in missing values in \(path)?" : "Remember the places in \(path)?"
    }

    private func conclude(_ entry: Archive.Import, placeCount: Int, path: String, in console: Console) {
        guard !reading.reporting.isQuiet, !reading.reporting.isJSON else { return }
        let replaced = entry.replaced > 0 ? ", replacing \(entry.replaced.counted("earlier inferred record"))" : ""
        let gained = entry.enriched > 0 ? "; \(entry.enriched.counted("record")) gained values" : ""
        let undo = "`wend undo \(path.asShellWord)` takes it back."
        let changed = entry.changed > 0 ? "; \(entry.changed.counted("record")) changed" : ""
        let named = entry.trackCount > 0 ? "; \(entry.trackCount.counted("track")) named" : ""
        let done = "Added \(entry.additions) to \(path)\(replaced)\(gained)\(changed)\(named). \(undo)"
        let remembered = placeCount > 0 ? ["\(path) now remembers \(placeCount.counted("place"))."] : []
        console.tell(
            entry.hasChanges ? [done] + remembered : remembered.isEmpty ? ["\(path) is unchanged."] : remembered)
    }
}
