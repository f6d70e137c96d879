import WendActions
import WendModel
import WendStore
import WendSyntax

struct Undo: Command {
    static let page = CommandPage(
        name: "undo", usage: "FILE [--redo]", summary: "Take back an archive's last import, or bring it back",
        details: """
            Every record and value is then as it was before that import. Repeat it to go further back. In a \
            terminal it asks first. It leaves your corrections alone: `wend edit --revert` takes one of those back.
            """,
        examples: [
            "Take back the last import": "wend undo history.wend",
            "Bring it back, until the next import": "wend undo history.wend --redo",
        ])

    private var reporting = ReportingOptions()
    private var redoes = false
    private var isConfirmed = false

    static var options: [OptionGroup<Self>] {
        let undoing = OptionGroup<Self>(
            "Undoing",
            [
                .flag("redo", help: "Bring back the import that was last taken back.") { $0.redoes = true },
                .flag("yes", short: "y", help: "Do not ask in a terminal.") { $0.isConfirmed = true },
            ])
        return [undoing, ReportingOptions.group.kept(in: \.reporting)]
    }

    func run(_ operands: [String], in console: Console) throws {
        let path = try Self.archivePath(in: operands)
        if redoes { return try redo(in: path, console: console) }
        let agreed = console.isInteractive && !isConfirmed ? try agreedImport(in: path, console: console) : nil
        let undo = try ImportUndo.undoLast(in: path, id: agreed?.id, time: agreed?.time)
        let entry = undo.undone
        let restoredCount = entry.enriched + entry.replaced + entry.changed
        let restored = restoredCount > 0 ? ", and restored \(restoredCount.counted("record"))" : ""
        let summary = [
            "Took back \(entry.title): removed \(entry.additions)\(restored).",
            "`wend undo \(path.asShellWord) --redo` brings it back, until the next import.",
        ]
        try reporting.conclude(
            json: undo.json, summary: summary + (agreed == nil ? advice(on: undo, in: path) : []), in: console
        )
    }

    private func agreedImport(in path: String, console: Console) throws -> Archive.Import {
        let plan = try ImportUndo.planned(in: path)
        console.tell(advice(on: plan, in: path))
        try console.confirm(
            "Take back \(plan.undone.title), which added \(plan.undone.additions)?", else: "nothing was taken back")
        return plan.undone
    }

    /// It gives only the correction's number, since its summary may tell of a private place.
    private func advice(on undo: ImportUndo, in path: String) -> [String] {
        guard let id = undo.newerCorrection else { return [] }
        return [
            "Correction \(id) is newer than the import, and undo leaves it alone. "
                + "`wend edit \(path.asShellWord) --revert \(id)` takes that back."
        ]
    }

    private func redo(in path: String, console: Console) throws {
        let entry = try ImportUndo.redoLast(in: path)
        let summary = "Brought back \(entry.title), with \(entry.additions)."
        try reporting.conclude(json: JSONValue(["redone": entry]), summary: [summary], in: console)
    }
}

extension Archive.Import {
    fileprivate var title: String { "import \(id) (\(inputs.joined(separator: ", ")))" }

    var additions: String { added.wording(withCorrections: correctionCount) }
}

extension RecordCounts {
    func wording(withCorrections count: Int) -> String {
        guard count > 0 else { return wording }
        return (total > 0 ? wording + " with " : "") + count.counted("correction")
    }
}
