import WendModel

/// Countries whose days count together.
package struct CountryGroup: Sendable {
    package let name: String
    /// Each member's code, with the date from which it counts.
    private let members: [String: CalendarDate?]

    package init(codes: [String]) {
        name = codes.joined(separator: ", ")
        members = Dictionary(codes.map { ($0, nil) }) { first, _ in first }
    }

    private init(name: String, joinings: [(year: Int, month: Int, day: Int, codes: String)]) {
        self.name = name
        members = joinings.reduce(into: [:]) { members, joining in
            let date = CalendarDate(year: joining.year, month: joining.month, day: joining.day)
            for code in joining.codes.split(separator: " ") { members[String(code)] = date }
        }
    }

    /// Monaco, San Marino and the Vatican can be reached only through the area, and Åland is part of Finland.
    package static let schengen = CountryGroup(
        name: "Schengen",
        joinings: [
            (1995, 3, 26, "BE DE ES FR LU MC NL PT"), (1997, 10, 26, "IT SM VA"), (1997, 12, 1, "AT"),
            (2000, 3, 26, "GR"),
            (2001, 3, 25, "AX DK FI IS NO SE"), (2007, 12, 21, "CZ EE HU LT LV MT PL SI SK"), (2008, 12, 12, "CH"),
            (2011, 12, 19, "LI"), (2023, 1, 1, "HR"), (2024, 3, 31, "BG RO"),
        ])

    func includes(_ country: Country, on date: CalendarDate) -> Bool {
        members[country.code].map { $0 ?? date <= date } ?? false
    }
}
