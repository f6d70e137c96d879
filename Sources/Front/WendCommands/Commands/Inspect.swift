import WendActions
import WendModel
import WendReading
import WendSyntax

struct Inspect: Command {
    static let page = CommandPage(
        name: "inspect", usage: "INPUT...", summary: "Show what is in there: formats, counts, dates, devices, gaps",
        details: HelpText.inputs,
        examples: [
            "Look into a download": "wend inspect takeout.zip",
            "One year, day by day": "wend inspect takeout.zip --since 2023 --until 2023",
        ])

    /// How many of each the text lists.
    private static let mostDevices = 20
    private static let mostGaps = 3

    private var reading = ReadingOptions()

    static var options: [OptionGroup<Self>] { ReadingOptions.groups(in: \.reading) }

    func run(_ inputs: [String], in console: Console) throws {
        let options = try reading.resolved(for: inputs, of: Self.self, in: console)
        let inspection = try Inspection(of: inputs, options: options, pipeline: console.pipeline(reading.reporting))
        let report = inspection.report
        let statistics = inspection.statistics
        let sections = [sources(in: report), counts(in: report), devices(in: statistics), dates(in: statistics)]
        try reading.reporting.present(
            report, json: inspection.json, lines: sections.paragraphs, in: console)
    }

    private func sources(in report: Report) -> [String] {
        var table = Table()
        let byFormat = Dictionary(grouping: report.inputs, by: \.format).sorted { $0.key < $1.key }
        for (format, sources) in byFormat {
            let counts = sources.reduce(into: RecordCounts()) { $0 += $1.counts }
            table.add([
                format, sources.count == 1 ? sources[0].path.fileName : sources.count.counted("file"),
                counts.total > 0 ? counts.wording : "no records",
            ])
        }
        return ["Formats"] + table.lines(indent: "  ")
            + (report.ignored.isEmpty ? [] : ["  ignored: \(report.ignored.tally)"])
            + (report.unreadWording.map { ["  not read: \($0)"] } ?? [])
    }

    private func counts(in report: Report) -> [String] {
        let columns = [
            ("read", report.read), ("filtered", report.filtered), ("duplicates", report.duplicates),
            ("kept", report.kept),
            ("inferred", report.inferred),
        ].filter { $0.1.total > 0 || $0.0 == "kept" }
        var table = Table(["Records"] + columns.map(\.0), rightAligned: Set(1...5))
        for kind in RecordKind.allCases where report.read[kind] + report.inferred[kind] > 0 {
            table.add(["  " + kind.plural] + columns.map { $0.1[kind].grouped })
        }
        return table.lines()
    }

    private func devices(in statistics: HistoryStatistics) -> [String] {
        guard statistics.devices.contains(where: { $0.name != nil }) else { return [] }
        var table = Table(rightAligned: [1])
        for device in statistics.devices.prefix(Self.mostDevices) {
            table.add([
                device.name ?? "(not stated)", device.points.counted("point"),
                (device.first...max(device.first, device.last)).wording,
            ])
        }
        if statistics.devices.count > Self.mostDevices {
            table.add(["and \((statistics.devices.count - Self.mostDevices).grouped) more"])
        }
        return ["Devices"] + table.lines(indent: "  ")
    }

    private func dates(in statistics: HistoryStatistics) -> [String] {
        guard let dates = statistics.dates else { return [] }
        let missing = statistics.gaps.map(\.count).reduce(0, +)
        let heading =
            "\(dates.wording): \(dates.count.counted("day"))" + (missing > 0 ? ", \(missing.grouped) without data" : "")
        let longest = statistics.gaps.sorted { $0.count > $1.count }.prefix(Self.mostGaps).map {
            "  \($0.wording) (\($0.count.counted("day")))"
        }
        return [heading] + TimeChart(statistics: statistics).lines
            + (longest.isEmpty ? [] : ["", "Longest gaps"] + longest)
    }
}
