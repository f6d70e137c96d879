import WendModel

/// Days spent in a group of countries within a window that moves on day by day, such as 90 in any 180.
package struct RollingCount {
    package struct Rule: Sendable {
        package let limit: Int
        package let window: Int

        package init(limit: Int, window: Int) {
            self.limit = limit
            self.window = window
        }

        package static let schengen = Rule(limit: 90, window: 180)
    }

    package let group: CountryGroup
    package let rule: Rule
    /// The last date reported, and the count in the window that ends with it.
    package private(set) var latest: (date: CalendarDate, days: Int)
    /// The first date with the highest count.
    package private(set) var peak: (date: CalendarDate, days: Int)
    /// The dates spent in the group while over the limit.
    package private(set) var datesOverLimit: [CalendarDate] = []
    /// The days without evidence in the latest window. Any of them could have been in the group.
    package let unknownDayCount: Int
    /// What the latest count may really be: from the days with evidence of their own, to those and every silent day
    /// since the history began.
    package private(set) var latestRange = 0...0
    /// The same for the highest count.
    package private(set) var peakRange = 0...0
    /// The date on which the history begins, if a window reaches back before it.
    package let unknownBefore: CalendarDate?

    /// Whether the silent days decide if the limit was kept.
    package var isUndecided: Bool { mayBeOver && !isSurelyOver }

    private var mayBeOver = false
    private var isSurelyOver = false

    /// A window reaches back before `dates`, into all that is known.
    package init(_ days: CountryDays, group: CountryGroup, rule: Rule, over dates: ClosedRange<CalendarDate>) {
        let beginning = min(days.recordedDates?.lowerBound ?? dates.lowerBound, dates.lowerBound)
        /// Whether the date is surely in the group, is counted, and may be in it, each as 0 or 1.
        func weights(_ date: CalendarDate) -> SIMD3<Int> {
            let countries = days.countries(on: date)
            let members = countries.filter { group.includes($0.country, on: date) }
            let isSilent = date >= beginning && countries.allSatisfy { $0.evidence == .inferred }
            let isSure = members.contains { $0.evidence != .inferred }
            return [isSure ? 1 : 0, members.isEmpty ? 0 : 1, isSilent || !members.isEmpty ? 1 : 0]
        }
        self.group = group
        self.rule = rule
        latest = (dates.lowerBound, 0)
        peak = (dates.lowerBound, 0)
        unknownDayCount = days.unknownDayCount(in: dates.upperBound.advanced(by: 1 - rule.window)...dates.upperBound)
        unknownBefore = dates.lowerBound.advanced(by: 1 - rule.window) < beginning ? beginning : nil
        var sums = (dates.lowerBound.advanced(by: -rule.window)..<dates.lowerBound).reduce(SIMD3<Int>.zero) {
            $0 &+ weights($1)
        }
        for date in dates {
            let today = weights(date)
            sums &+= today &- weights(date.advanced(by: -rule.window))
            let (least, count, most) = (sums.x, sums.y, sums.z)
            latest = (date, count)
            latestRange = least...most
            if count > peak.days { peak = latest }
            peakRange = max(peakRange.lowerBound, least)...max(peakRange.upperBound, most)
            if least > rule.limit, today.x == 1 { isSurelyOver = true }
            if count > rule.limit, today.y == 1 { datesOverLimit.append(date) }
            if most > rule.limit, today.z == 1 { mayBeOver = true }
        }
    }
}
