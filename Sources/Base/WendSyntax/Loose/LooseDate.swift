import WendModel

/// How to read dates such as 04/03/24.
package enum DateOrder: String, CaseIterable, Sendable { case dmy, mdy, ymd }

/// A date as it is written, which may not say which number is the day.
package enum LooseDate {
    case known(CalendarDate)
    /// Three numbers, and the byte between them.
    case unordered(Int, Int, Int, separator: UInt8)

    /// Nil if the calendar has no such day, or if it takes an order and there is none.
    package func date(in order: DateOrder?) -> CalendarDate? {
        switch (self, order) {
        case (.known(let date), _): date
        case (.unordered(let day, let month, let year, _), .dmy), (.unordered(let month, let day, let year, _), .mdy),
            (.unordered(let year, let month, let day, _), .ymd):
            CalendarDate(year: Self.fullYear(year), month: month, day: day)
        case (.unordered, nil): nil
        }
    }

    static func fullYear(_ year: Int) -> Int { year < 70 ? year + 2000 : year < 100 ? year + 1900 : year }
}
