import WendModel
import WendTimeline

/// The words for single entries of a timeline.
struct EntryText {
    /// More rows than this are shown by their first and last ones.
    private static let mostRows = 12

    let timeline: Timeline
    let units: Units

    /// A row for each, whole and with its dates.
    func rows(of entries: [Entry]) -> [String] {
        guard !entries.isEmpty else { return ["  Nothing in this time."] }
        var table = Table()
        for entry in entries {
            let line = DayLine.entry(entry)
            let end = line.end.map { $0.wording(asEndOf: entry.start) }
            table.add([
                entry.start.dateAndClock, end ?? "no departure", mark(of: line),
                (entry.isStay ? "" : "  ") + subject(of: line, in: nil)
                    + (entry.userNote.map { entry.isStay ? " (\($0.onOneLine))" : "" } ?? ""),
            ])
        }
        let rows = table.lines(indent: "  ")
        guard rows.count > Self.mostRows else { return rows }
        let half = Self.mostRows / 2 - 1
        return rows.prefix(half) + ["  … \((rows.count - 2 * half).grouped) more"] + rows.suffix(half)
    }

    func mark(of line: DayLine) -> String {
        switch line.entry?.basis {
        case .inferred: "~"
        case .repaired: "*"
        case .corrected: "!"
        case .stated, nil: " "
        }
    }

    /// What happened. A stay's district and town are left out where its title or the day's heading says them.
    func subject(of line: DayLine, in day: Day?) -> String {
        let action = timeline.action(of: line)
        guard let stay = line.entry?.stay else {
            let distance = units.distance(of: line)
            let length = line.isGap ? distance.map { "(\($0) in a straight line)" } : distance
            return [action, length, timeline.whereabouts(of: line), line.entry?.move?.name.map { "(\($0))" }]
                .compactMap(\.self).joined(separator: " ")
        }
        let place = timeline.places[stay.place]
        let district = place.locality.district.flatMap {
            place.isHome || place.airport != nil || action.contains($0) ? nil : $0
        }
        let town = place.locality.area.flatMap { action.contains($0) || day?.towns == [$0] ? nil : $0 }
        let country = day == nil ? place.locality.country?.name : nil
        return [action, district, town, timeline.bearingFromHome(of: line, in: units), country].compactMap(\.self)
            .distinct
            .joined(separator: ", ")
    }
}
