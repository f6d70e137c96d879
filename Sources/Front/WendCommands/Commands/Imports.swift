import WendActions
import WendModel
import WendStore
import WendSyntax

struct Imports: Command {
    static let page = CommandPage(
        name: "imports", usage: "FILE", summary: "List an archive's imports: what came from where",
        details: "It also lists the devices that send to `wend receive`, and when each last reported.",
        examples: ["Oldest first": "wend imports history.wend"])

    private var reporting = ReportingOptions()

    static var options: [OptionGroup<Self>] { [ReportingOptions.group.kept(in: \.reporting)] }

    func run(_ operands: [String], in console: Console) throws {
        let path = try Self.archivePath(in: operands)
        let archive = try Archive(path: path)
        let (imports, senders) = try (archive.imports(), archive.senders())
        var table = Table(
            ["#", "when", "added", "enriched", "changed", "dates (UTC)", "from"], rightAligned: [0, 3, 4])
        for entry in imports {
            let dates = entry.extent.map {
                LocalTime($0.lowerBound, offset: .utc).date...LocalTime($0.upperBound, offset: .utc).date
            }
            table.add([
                String(entry.id), wording(of: entry.time, in: console), entry.additions, entry.enriched.grouped,
                entry.changed.grouped,
                dates?.wording ?? "",
                entry.inputs.joined(separator: ", "),
            ])
        }
        let lines = (imports.isEmpty ? ["No imports."] : table.lines()) + lines(for: senders, in: console)
        try reporting.present(
            json: JSONValue(["imports": imports, "devices": senders]), lines: lines, in: console)
    }

    private func lines(for senders: [Sender], in console: Console) -> [String] {
        var table = Table(
            ["device", "last reported", "stored", "resent", "without a fix", "unusable"], rightAligned: [2, 3, 4, 5])
        for sender in senders {
            let tally = sender.tally
            table.add(
                [sender.name, sender.lastReport.map { wording(of: $0, in: console) } ?? "never"]
                    + [tally.stored, tally.resent, tally.withoutFix, tally.unusable].map(\.grouped))
        }
        return senders.isEmpty ? [] : [""] + table.lines()
    }

    private func wording(of instant: Instant, in console: Console) -> String {
        LocalTime(instant, offset: console.now.offset).dateAndClock
    }
}
