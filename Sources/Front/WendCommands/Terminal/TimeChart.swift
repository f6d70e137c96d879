import WendActions
import WendModel

/// Records over time, a row for each year or, in a short history, each month. Times without data show as dots.
struct TimeChart {
    private static let levels = Array("▁▂▃▄▅▆▇█")

    /// A history of about a year has a cell for each day.
    private static let mostDaysShownSingly = 370
    /// A history of over 30 years has a wrong date in it, and the empty years between would fill the screen.
    private static let mostDaysWithEmptyRows = 366 * 30

    let statistics: HistoryStatistics

    var lines: [String] {
        guard let dates = statistics.dates else { return [] }
        let isByDay = dates.count <= Self.mostDaysShownSingly
        let rows = Dictionary(grouping: statistics.recordsByDate) {
            isByDay ? $0.key.yearAndMonth : $0.key.year.padded(4)
        }
        .mapValues { days in
            Dictionary(days.map { (cell(of: $0.key, isByDay: isByDay), $0.value) }, uniquingKeysWith: +)
        }
        // A few very busy days must not flatten all others.
        let counts = rows.values.flatMap(\.values).sorted()
        let full = counts[counts.count * 95 / 100]

        var table = Table(
            [
                "", isByDay ? "1        10        20        30" : "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
                "records",
            ], rightAligned: [2])
        for (label, covered) in coveredCells(of: dates, isByDay: isByDay)
        where rows[label] != nil || dates.count < Self.mostDaysWithEmptyRows {
            let bars = (0..<(isByDay ? 31 : 48)).map { cell -> Character in
                guard let hasData = covered[cell] else { return " " }
                return hasData ? Self.levels[min(7, (rows[label]?[cell] ?? 0) * 7 / full)] : "·"
            }
            table.add([label, String(bars), (rows[label]?.values.reduce(0, +) ?? 0).grouped])
        }
        return table.lines(indent: "  ")
    }

    /// A month has four cells when a row is a year.
    private func cell(of date: CalendarDate, isByDay: Bool) -> Int {
        let (_, month, day) = date.parts
        return isByDay ? day - 1 : (month - 1) * 4 + (day - 1) / 8
    }

    /// For each row, the cells that lie within the history, and whether they have data.
    private func coveredCells(of dates: ClosedRange<CalendarDate>, isByDay: Bool) -> [(String, [Int: Bool])] {
        var rows: [(label: String, cells: [Int: Bool])] = []
        var gaps = statistics.gaps[...]
        for date in dates {
            if rows.isEmpty || (date.day == 1 && (isByDay || date.month == 1)) {
                rows.append((isByDay ? date.yearAndMonth : date.year.padded(4), [:]))
            }
            if let gap = gaps.first, gap.upperBound < date { gaps.removeFirst() }
            let cell = cell(of: date, isByDay: isByDay)
            rows[rows.count - 1].cells[cell] =
                rows[rows.count - 1].cells[cell] == true || gaps.first?.contains(date) != true
        }
        return rows
    }
}
