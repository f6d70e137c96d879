import WendActions
import WendIO
import WendModel
import WendStreets
import WendSyntax

struct Mileage: Command {
    static let page = CommandPage(
        name: "mileage", usage: "INPUT... [-o FILE]", summary: "List your drives, with totals by month and purpose",
        details: """
            A drive counts on the date on which it began. `wend edit` sets its purpose and corrects its distance. \
            With --mode, the log is one of other moves, such as cycling.
            """,
        examples: [
            "One year, to print": "wend mileage history.wend --since 2024 --until 2024 --rate 0.30 -o log.html",
            "In miles, for a spreadsheet": "wend mileage history.wend --units imperial -o log.csv",
            "All drives to and from a client":
                #"wend edit history.wend --at "2024-03-14 15:00" --purpose business"#,
        ])

    private var reading = ReadingOptions.inferring
    private var output = OutputFile()
    private var rate: Double?

    static var options: [OptionGroup<Self>] {
        let rate = Option<Self>(
            "rate", .text("N"), help: "The amount for a kilometre, or with --units imperial a mile."
        ) {
            $0.rate = try MileageSheet.rate($1)
        }
        return [
            OptionGroup("Amounts", [rate]),
            OutputFile.group(help: "A .csv file, or an .html page to print.").kept(in: \Self.output),
        ] + ReadingOptions.groups(in: \.reading)
    }

    func run(_ inputs: [String], in console: Console) throws {
        var options = try reading.resolved(for: inputs, of: Self.self, in: console)
        try output.check(extensions: MileageSheet.Format.allCases.map(\.rawValue), inputs: inputs + reading.placesFiles)
        // The stays and the walks beside a drive tell where it went, so the modes choose only what is listed.
        let modes = options.selection.modes.take()
        let story = try PeriodStory(reading: inputs, options: options, pipeline: console.pipeline(reading.reporting))
        let log = try MileageLog(of: story, modes: modes, streets: StreetsFile.find(beside: inputs))
        let sheet = MileageSheet(of: log, units: reading.reporting.units, rate: rate)
        let json = { log.json.adding(["amount": sheet.amount]) }
        guard let path = output.path, let format = MileageSheet.Format(rawValue: path.fileExtension),
            !log.drives.isEmpty
        else {
            let none = output.path == nil ? "No drives." : "No drives, so nothing was written."
            let tables = { log.drives.isEmpty ? [[none]] : [sheet.drives, sheet.totals].map(Self.lines) }
            return try reading.reporting.present(
                story.report, json: json(), lines: (tables() + [sheet.remarks]).paragraphs,
                in: console)
        }
        try output.write { try sheet.write(as: format, to: $0) }
        let closing = sheet.remarks + ["Wrote \(log.drives.count.counted("drive")) to \(path)."]
        try reading.reporting.conclude(
            story.report, json: json(), summary: [Self.lines(of: sheet.totals), closing].paragraphs, in: console)
    }

    private static func lines(of source: MileageSheet.Table) -> [String] {
        var table = Table(source.heading, rightAligned: source.figures)
        for row in source.rows { table.add(row) }
        return table.lines()
    }
}
