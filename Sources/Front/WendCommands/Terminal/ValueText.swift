import WendModel

extension ClosedRange<CalendarDate> {
    /// Such as `2024-03-01 to 2024-03-09`.
    var wording: String { lowerBound == upperBound ? "\(lowerBound)" : "\(lowerBound) to \(upperBound)" }
}

extension LocalTime {
    /// Such as `to 09:00`, with the date if it is not that of the start.
    func wording(asEndOf start: LocalTime) -> String { "to " + (date == start.date ? clock : dateAndClock) }
}
