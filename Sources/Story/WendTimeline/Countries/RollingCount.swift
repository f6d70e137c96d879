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

    /// A window reaches back before `dates`, into all that is known.
    package init(_ days: CountryDays, group: CountryGroup, rule: Rule, over dates: ClosedRange<CalendarDate>) {
        func counts(_ date: CalendarDate) -> Bool {
            days.countries(on: date).contains { group.includes($0.country, on: date) }
        }
        self.group = group
        self.rule = rule
        latest = (dates.lowerBound, 0)
        peak = (dates.lowerBound, 0)
        unknownDayCount = days.unknownDayCount(in: dates.upperBound.advanced(by: 1 - rule.window)...dates.upperBound)
        var count = (dates.lowerBound.advanced(by: -rule.window)..<dates.lowerBound).count(where: counts)
        for date in dates {
            count += (counts(date) ? 1 : 0) - (counts(date.advanced(by: -rule.window)) ? 1 : 0)
            latest = (date, count)
            if count > peak.days { peak = latest }
            if count > rule.limit, counts(date) { datesOverLimit.append(date) }
        }
    }
}
