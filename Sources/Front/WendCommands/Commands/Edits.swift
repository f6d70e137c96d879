import WendActions
import WendModel

struct Edits: Command {
    static let page = CommandPage(
        name: "edits", usage: "ARCHIVE", summary: "List an archive's corrections",
        details: "`wend edit ARCHIVE --revert N` takes one back. What lies in a private place is not shown.",
        examples: ["Oldest first": "wend edits history.wend"])

    private var reporting = ReportingOptions()

    static var options: [OptionGroup<Self>] { [ReportingOptions.group.kept(in: \.reporting)] }

    func run(_ operands: [String], in console: Console) throws {
        let path = try Self.archivePath(in: operands)
        let log = try EditLog(ofArchive: path)
        var table = Table(["#", "when", "by", "what"], rightAligned: [0])
        for item in log.items {
            let when = LocalTime(item.time, offset: console.now.offset)
            let note = item.note.map { ": “\($0.onOneLine)”" } ?? ""
            table.add([String(item.id), when.dateAndClock, item.author, item.summary + note])
        }
        try reporting.present(
            json: log.json, lines: log.items.isEmpty ? ["No corrections."] : table.lines(), in: console)
    }
}
