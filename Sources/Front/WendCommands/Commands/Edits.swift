import WendActions
import WendModel
import WendReading

struct Edits: Command {
    static var page: CommandPage {
        CommandPage(
            name: "edits", usage: "ARCHIVE", summary: "List an archive's corrections",
            details: "`wend edit ARCHIVE --revert N` takes one back.",
            examples: ["Oldest first": "wend edits history.wend"])
    }

    private var reporting = ReportingOptions()

    static var options: [OptionGroup<Self>] { [ReportingOptions.group.kept(in: \.reporting)] }

    func run(_ operands: [String], in console: Console) throws {
        let path = try Self.archivePath(in: operands)
        let log = try EditLog(ofArchive: path)
        var table = Table(["#", "when", "by", "what"], rightAligned: [0])
        for correction in log.corrections {
            let when = LocalTime(correction.time, offset: console.now.offset)
            table.add([String(correction.id), when.dateAndClock, correction.author, correction.summary])
        }
        try reporting.present(
            Report(), json: log.json, lines: log.corrections.isEmpty ? ["No corrections."] : table.lines(), in: console)
    }
}
