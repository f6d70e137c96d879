import WendModel
import WendTimeline

final class DayNote {
    let day: Day

    /// The indices of the trips that touch it.
    var trips: [Int] = []
    var link = VaultLink.unassigned

    init(_ day: Day) { self.day = day }

    var date: CalendarDate { day.date }
}

/// The note of the day before or after another, which may be from an earlier run.
struct LinkedDay {
    let date: CalendarDate
    let note: VaultLink

    var markdown: String { note.link(date.inBrief) }
}

/// A month or a year.
final class PeriodNote {
    let title: String
    /// Never empty.
    let days: [DayNote]
    /// Empty for a month.
    let months: [PeriodNote]
    var link = VaultLink.unassigned

    init(title: String, days: [DayNote], months: [PeriodNote] = []) {
        self.title = title
        self.days = days
        self.months = months
    }

    var isYear: Bool { !months.isEmpty }
    var dates: ClosedRange<CalendarDate> { days[0].date...days[days.count - 1].date }

    /// Its whole month or year, with the days that have no note.
    var calendarDates: ClosedRange<CalendarDate> { (isYear ? CalendarUnit.year : .month).dates(around: days[0].date) }
}

final class TripNote {
    let trip: Trip
    let days: [DayNote]
    var link = VaultLink.unassigned
    /// Without its folder and extension.
    var sketchName = ""

    init(_ trip: Trip, days: [DayNote]) {
        self.trip = trip
        self.days = days
    }
}
