/// A date in the Gregorian calendar, in no particular zone.
public struct CalendarDate: Hashable, Strideable, Sendable, CustomStringConvertible {
    /// Days since 1970-01-01.
    @usableFromInline package var number: Int

    @inlinable package init(number: Int) { self.number = number }

    /// Nil for a day that the calendar does not have.
    @inlinable @inline(__always) public init?(year: Int, month: Int, day: Int) {
        guard year >= 1, year <= 9999, month >= 1, month <= 12, day >= 1,
            day <= 28 || day <= Self.length(ofMonth: month, in: year)
        else { return nil }
        // Years counted from March put the leap day last.
        let years = month > 2 ? year : year &- 1
        let months = month > 2 ? month &- 3 : month &+ 9
        let leapDays = years / 4 &- years / 100 &+ years / 400
        number = years &* 365 &+ leapDays &+ (153 &* months &+ 2) / 5 &+ day &- 719_469
    }

    @inlinable package static func length(ofMonth month: Int, in year: Int) -> Int {
        if month == 2 { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28 }
        return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31
    }

    @inlinable @inline(__always) package var parts: (year: Int, month: Int, day: Int) {
        let quarterDays = 4 * (number + 719_468) + 3
        let quarterDaysOfCentury = quarterDays % 146_097 | 3
        let dayOfYear = quarterDaysOfCentury % 1461 / 4
        let months = (5 * dayOfYear + 2) / 153
        let year = quarterDays / 146_097 * 100 + quarterDaysOfCentury / 1461
        let day = dayOfYear - (153 * months + 2) / 5 + 1
        return months < 10 ? (year, months + 3, day) : (year + 1, months - 9, day)
    }

    /// The date that many days later.
    @inlinable public func advanced(by days: Int) -> Self { Self(number: number + days) }
    /// How many days later `other` is.
    @inlinable public func distance(to other: Self) -> Int { other.number - number }
    /// Whether both are the same day.
    @inlinable public static func == (a: Self, b: Self) -> Bool { a.number == b.number }
    /// Whether `a` is the earlier one.
    @inlinable public static func < (a: Self, b: Self) -> Bool { a.number < b.number }

    /// Such as `2024-03-01`.
    public var description: String {
        let (year, month, day) = parts
        return "\(year.padded(4))-\(month.padded(2))-\(day.padded(2))"
    }

    /// Such as 2024.
    public var year: Int { parts.year }
    /// From 1 to 12.
    public var month: Int { parts.month }
    /// The day of the month, from 1.
    public var day: Int { parts.day }
    package var firstOfMonth: Self { advanced(by: 1 - day) }
    /// Such as `2024-03`.
    package var yearAndMonth: String { String(description.dropLast(3)) }

    /// 0 is Monday.
    package var weekday: Int { ((number + 3) % 7 + 7) % 7 }
    package var weekdayName: String { Self.weekdayNames[weekday] }
    package var monthName: String { Self.monthNames[month - 1] }

    /// A week belongs to the year that holds its Thursday.
    package var isoWeek: (year: Int, week: Int) {
        let thursday = advanced(by: 3 - weekday)
        let newYear = Self(year: thursday.year, month: 1, day: 1) ?? thursday
        return (thursday.year, newYear.distance(to: thursday) / 7 + 1)
    }

    /// The instant at which a clock with this offset shows midnight.
    @inlinable package func start(offset: UTCOffset) -> Instant {
        Instant(milliseconds: Int64(number) * 86_400_000) - offset.span
    }

    package static let weekdayNames = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
    package static let monthNames = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
        "November", "December",
    ]
}

extension CalendarDate {
    /// From the form `2024-03-01`, as `description` gives it.
    package init?(written text: String) {
        let numbers = text.split(separator: "-").compactMap { Int($0) }
        guard numbers.count == 3 else { return nil }
        self.init(year: numbers[0], month: numbers[1], day: numbers[2])
    }
}
