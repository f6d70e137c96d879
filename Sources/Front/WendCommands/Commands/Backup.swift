import WendIO
import WendStore
import WendSyntax

struct Backup: Command {
    static let page = CommandPage(
        name: "backup", usage: "ARCHIVE FILE", summary: "Copy an archive whole, also while points arrive",
        details: """
            The copy is an archive with every record, import, correction and device, and only you can read it. \
            It never replaces a file. To restore it, put it in the archive's place.
            """,
        examples: ["One for each day": "wend backup history.wend backups/history-$(date +%F).wend"])

    private var reporting = ReportingOptions()

    static var options: [OptionGroup<Self>] { [ReportingOptions.group.kept(in: \.reporting)] }

    func run(_ operands: [String], in console: Console) throws {
        guard operands.count == 2, operands[1] != "-" else {
            throw Self.usageError("name the archive, and then the file for its copy")
        }
        let path = try Self.archivePath(in: [operands[0]])
        let copy = operands[1]
        try Archive(path: path).backUp(to: copy)
        try reporting.conclude(
            json: JSONValue(["backup": copy, "bytes": FileStatus(copy)?.size]),
            summary: ["Copied \(path) to \(copy)."], in: console)
    }
}
