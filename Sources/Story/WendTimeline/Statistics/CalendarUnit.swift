import WendModel

/// The length of the periods that statistics are told by. Weeks are those of ISO 8601, which begin on Monday.
package enum CalendarUnit: String, CaseIterable, Sendable {
    case year, month, week

    /// The whole period that holds a date.
    package func dates(around date: CalendarDate) -> ClosedRange<CalendarDate> {
        let (year, month, _) = date.parts
        switch self {
        case .year:
            let first = CalendarDate(year: year, month: 1, day: 1) ?? date
            return first...(CalendarDate(year: year, month: 12, day: 31) ?? date)
        case .month:
            return date.firstOfMonth...date.firstOfMonth.advanced(by: CalendarDate.length(ofMonth: month, in: year) - 1)
        case .week: return date.advanced(by: -date.weekday)...date.advanced(by: 6 - date.weekday)
        }
    }

    /// Such as `2024`, `2024-03` or `2024-W09`.
    package func name(of date: CalendarDate) -> String {
        switch self {
        case .year: date.year.padded(4)
        case .month: date.yearAndMonth
        case .week: "\(date.isoWeek.year.padded(4))-W\(date.isoWeek.week.padded(2))"
        }
    }

    /// The period that has such a name.
    package static func period(named name: String) -> (unit: CalendarUnit, dates: ClosedRange<CalendarDate>)? {
        // The fourth of January lies in the first week of every year.
        guard let year = Int(name.prefix(4)), let start = CalendarDate(year: year, month: 1, day: 4) else { return nil }
        for week in 0..<53 {
            let date = start.advanced(by: 7 * week)
            if let unit = allCases.first(where: { $0.name(of: date) == name }) {
                return (unit, unit.dates(around: date))
            }
        }
        return nil
    }

    /// Every period that these dates touch, each cut to them.
    package func periods(within dates: ClosedRange<CalendarDate>) -> [ClosedRange<CalendarDate>] {
        sequence(first: self.dates(around: dates.lowerBound)) {
            $0.upperBound < dates.upperBound ? self.dates(around: $0.upperBound.advanced(by: 1)) : nil
        }.map { $0.clamped(to: dates) }
    }

    /// The same part of the period before, so that half a year is not compared with a whole one.
    func counterpart(of dates: ClosedRange<CalendarDate>) -> ClosedRange<CalendarDate> {
        let whole = self.dates(around: dates.lowerBound)
        let before = self.dates(around: whole.lowerBound.advanced(by: -1))
        func earlier(_ date: CalendarDate) -> CalendarDate {
            let sameDay = self == .year ? CalendarDate(year: date.year - 1, month: date.month, day: date.day) : nil
            return sameDay
                ?? min(before.lowerBound.advanced(by: whole.lowerBound.distance(to: date)), before.upperBound)
        }
        let last = dates.upperBound == whole.upperBound ? before.upperBound : earlier(dates.upperBound)
        return min(earlier(dates.lowerBound), last)...last
    }
}

/// A month and a day, which come again every year.
package struct DayOfYear: Equatable, Sendable {
    /// A year in which every such day has a date.
    package static let leapYear = 2000

    private let month: Int
    private let day: Int

    package init(_ date: CalendarDate) { (_, month, day) = date.parts }

    /// From the form `03-14`.
    package init(written text: String) throws {
        guard text.first != "-", let date = CalendarDate(written: "\(Self.leapYear)-\(text)") else {
            throw Diagnostic.usage("'\(text)' is not a day of the year", remedy: "the month and the day, such as 03-14")
        }
        self.init(date)
    }

    package func isDay(of date: CalendarDate) -> Bool { self == DayOfYear(date) }
}
