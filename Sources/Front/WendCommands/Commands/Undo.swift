import WendActions
import WendReading
import WendSyntax

struct Undo: Command {
    static var page: CommandPage {
        CommandPage(
            name: "undo", usage: "FILE", summary: "Take back an archive's last import",
            details: "Every record and value is then as it was before that import. Repeat it to go further back.",
            examples: ["It does not ask": "wend undo history.wend"])
    }

    private var reporting = ReportingOptions()

    static var options: [OptionGroup<Self>] { [ReportingOptions.group.kept(in: \.reporting)] }

    func run(_ operands: [String], in console: Console) throws {
        let path = try Self.archivePath(in: operands)
        let undo = try ImportUndo.undoLast(in: path)
        let entry = undo.undone
        let restoredCount = entry.enriched + entry.replaced
        let restored = restoredCount > 0 ? ", and restored \(restoredCount.counted("record"))" : ""
        let summary =
            "Took back import \(entry.id) (\(entry.inputs.joined(separator: ", "))): removed \(entry.added.wording)\(restored)."
        try reporting.conclude(Report(), json: undo.json, summary: [summary], in: console)
    }
}
