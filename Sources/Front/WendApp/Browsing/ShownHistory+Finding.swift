import WendCleaning
import WendIO
import WendModel
import WendPlaces
import WendPlatform
import WendSyntax
import WendTimeline

extension ShownHistory {
    /// The days, places and trips that a date or some words stand for.
    package func search(_ text: String) throws -> JSONValue {
        let words = text.searchWords
        guard !words.isEmpty else { return JSONValue(["days": [Int](), "places": [Int](), "trips": [Int]()]) }
        let periods = Self.dates(in: text.trimmed())
        let all = try days()
        let areas = Set(all.map(\.areas)).filter { $0.joined(separator: " ").searchKey.containsAll(words) }
        let days = all.filter { day in
            periods.isEmpty ? areas.contains(day.areas) : periods.contains { $0.contains(day.date) }
        }
        let trips = timeline.travels.trips.filter { trip in
            let names = [trip.title] + trip.stops.map(\.name) + trip.countries.map(\.name)
            return names.joined(separator: " ").searchKey.containsAll(words)
        }
        return JSONValue([
            "days": days, "places": places(matching: text).entries.map(json(of:)), "trips": trips.map(json(of:)),
        ])
    }

    /// When was I here? The places and the days within `radius` metres.
    package func near(_ position: Position, radius: Double) throws -> JSONValue {
        var dates = try datesOfFixes { !$0.isVague && $0.position.isWithin(radius, of: position) }
        for entry in timeline.entries where entry.stay?.visit.position.isWithin(radius, of: position) == true {
            dates.formUnion(entry.dates)
        }
        let locality = timeline.geography.locality(at: position)
        return JSONValue([
            "whereabouts": [locality.area, locality.country?.name].compactMap(\.self).distinct.joined(separator: ", "),
            "places": places().entries.filter { $0.place.position.isWithin(radius, of: position) }.map(json(of:)),
            "days": try days().filter { dates.contains($0.date) },
        ])
    }

    /// The year, month or date that the text is. `04/03/2024` is two dates.
    private static func dates(in text: String) -> [ClosedRange<CalendarDate>] {
        if case .date(let first) = try? Period.Limit(text, isEnd: false, today: nil, zone: .local),
            case .date(let last) = try? Period.Limit(text, isEnd: true, today: nil, zone: .local)
        {
            return [first...last]
        }
        // A month in words is read as its first day.
        if text.first?.isLetter == true, text.searchWords.count == 2,
            case .known(let first) = ("1 " + text).withByteView({ LooseTime($0) })?.date
        {
            return [first...first.advanced(by: CalendarDate.length(ofMonth: first.month, in: first.year) - 1)]
        }
        let written = text.withByteView { LooseTime($0) }?.date
        return [DateOrder.dmy, .mdy].compactMap { written?.date(in: $0) }.map { $0...$0 }
    }
}
