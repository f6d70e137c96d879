import WendSyntax
import WendTimeline

extension Timeline {
    /// Those of the stays inside it, each once.
    package func titles(within stay: Stay) -> [String] { stay.nested.compactMap { $0.stay.map(title(of:)) }.distinct }

    package func json(of entry: Entry) -> JSONValue {
        let kind = entry.isStay ? "stay" : entry.isGap ? "gap" : "move"
        let common = JSONValue([
            "kind": kind, "start": entry.start.instant, "end": entry.end.instant, "basis": entry.basis?.name,
            "why": entry.why(in: .metric), "offset": entry.start.offset.text,
            "confirmed": entry.isConfirmed ? true : nil, "hidden": entry.isHidden ? true : nil,
            "end_offset": entry.end.offset == entry.start.offset ? nil : entry.end.offset.text,
        ])
        guard let stay = entry.stay else {
            let move = entry.move
            return common.adding([
                "mode": move?.mode?.name, "distance": entry.distance ?? 0, "name": move?.name,
                "notes": move?.name == nil ? nil : entry.userNote, "on_streets": entry.isOnStreets ? true : nil,
                "partial": entry.isPartial ? true : nil,
            ])
        }
        let place = places[stay.place]
        let within = titles(within: stay)
        return common.adding([
            "open": stay.isOpen ? true : nil, "lat": stay.visit.position.latitude, "lon": stay.visit.position.longitude,
            "place": place.key, "name": stay.ownName ?? place.name, "title": title(of: stay),
            "suggested_by": place.nameSource?.rawValue,
            "district": place.locality.district, "town": place.locality.town, "country": place.locality.country?.code,
            "within": within.isEmpty ? nil : within, "notes": stay.visit.notes,
        ])
    }
}
