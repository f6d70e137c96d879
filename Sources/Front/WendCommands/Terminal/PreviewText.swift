import WendActions
import WendModel
import WendReading
import WendSyntax

/// A preview for people.
struct PreviewText {
    /// With more months than this, the chart has a row for each year and not for each month.
    private static let mostMonthBars = 24
    /// In columns.
    private static let barWidth = 32

    let summary: PreviewSummary
    let units: Units

    private var preview: Preview { summary.preview }
    private var report: Report { preview.loaded.report }
    private var months: [CalendarDate] { summary.months }
    private var newByMonth: [CalendarDate: Int] { summary.newByMonth }

    var lines: [String] {
        let dates =
            summary.newDates.map { "New records cover \($0.wording)." }
            ?? (report.kept.total + preview.corrections.new.count == 0 ? "Nothing is new." : nil)
        return [counts, dates.map { [$0] } ?? [], months.count <= Self.mostMonthBars ? monthBars : yearRows, examples]
            .paragraphs
    }

    private var counts: [String] {
        var table = Table(
            ["", "read", "new", "already there", "repeated", "filtered", "unusable"], rightAligned: Set(1...6))
        for kind in RecordKind.allCases where report.read[kind] + report.unusable[kind] + report.inferred[kind] > 0 {
            let numbers = [
                report.read[kind], report.kept[kind] + report.inferred[kind], report.existing[kind],
                report.duplicates[kind] - report.existing[kind], report.filtered[kind], report.unusable[kind],
            ]
            table.add([kind.plural] + numbers.map(\.grouped))
        }
        let unknown = report.skippedCount - report.unusable.total
        if unknown > 0 { table.add(["other", "", "", "", "", "", unknown.grouped]) }
        var lines = table.lines()
        if report.inferred.total > 0 { lines.append("Among the new: \(report.inferred.wording), inferred.") }
        let (changed, corrections) = (preview.changed.after.counts, preview.corrections.new)
        if changed.total > 0 {
            lines.append("Among those already there: \(changed.wording), changed by a later export.")
        }
        if !corrections.isEmpty {
            lines.append("New from another archive: \(corrections.count.counted("correction")).")
        }
        return lines
    }

    private var monthBars: [String] {
        let counts = months.map { (month: $0, new: newByMonth[$0] ?? 0, known: preview.knownByMonth[$0] ?? 0) }
        guard let most = counts.map({ $0.new + $0.known }).max() else { return [] }
        func bar(_ count: Int, _ mark: String) -> String {
            String(repeating: mark, count: count == 0 ? 0 : max(1, count * Self.barWidth / most))
        }
        var table = Table(["", "█ new  ░ already there", "new", "there"], rightAligned: [2, 3])
        for (month, new, known) in counts {
            table.add([month.yearAndMonth, bar(known, "░") + bar(new, "█"), new.grouped, known.grouped])
        }
        return table.lines(indent: "  ")
    }

    private var yearRows: [String] {
        var table = Table(
            ["", CalendarDate.monthNames.map { $0.prefix(3) }.joined(separator: " "), "new", "there"],
            rightAligned: [2, 3])
        for year in Set(months.map(\.year)).sorted() {
            let counts = (1...12).compactMap { CalendarDate(year: year, month: $0, day: 1) }
                .map { (new: newByMonth[$0] ?? 0, known: preview.knownByMonth[$0] ?? 0) }
            let cells = counts.map { new, known in
                guard new > 0, known > 0 else { return new > 0 ? "███" : known > 0 ? "░░░" : " · " }
                return new > known ? "░██" : "░░█"
            }
            let sums = [counts.map(\.new), counts.map(\.known)].map { $0.reduce(0, +).grouped }
            table.add([year.padded(4), cells.joined(separator: " ")] + sums)
        }
        return table.lines(indent: "  ") + ["        █ new  ░ already there  · nothing"]
    }

    private var examples: [String] {
        // The examples are there to judge the limits by, and exact repeats say nothing about those.
        guard preview.examples.contains(where: { $0.timeApart ?? .zero != .zero || $0.metresApart ?? 0 > 0 }) else {
            return []
        }
        var table = Table(["", "left out", "matches", "time apart", "distance", "rule"], rightAligned: [3, 4])
        for pair in preview.examples {
            let time = pair.dropped.time.map { "\($0.dateAndClock):\($0.second.padded(2))" }
            let name = (pair.dropped.name ?? pair.kept.name).map { String($0.prefix(24)) }
            table.add([
                pair.kind.rawValue, [time, name].compactMap(\.self).joined(separator: " "),
                pair.isExisting ? "existing" : "input",
                pair.timeApart.map { $0 < .seconds(10) ? "\($0.seconds.fixed(2)) s" : $0.wording } ?? "",
                pair.metresApart.map { units == .metric && $0 < 20 ? "\($0.fixed(1)) m" : units.distance($0) } ?? "",
                pair.rule.rawValue.spaced,
            ])
        }
        return ["The duplicates that lie farthest apart"] + table.lines(indent: "  ")
    }
}
