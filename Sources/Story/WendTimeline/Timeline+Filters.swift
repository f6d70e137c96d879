import WendCleaning
import WendIO
import WendModel
import WendPlaces

extension Veil {
    /// The entries with a gap in place of whatever lies in a private place.
    func shown(_ entries: [Entry]) -> [Entry] {
        guard !privacy.isEmpty else { return entries }
        var shown: [Entry] = []
        for var entry in entries {
            switch entry.kind {
            case .gap: continue
            case .stay(var stay):
                guard !privacy.hides(stay.visit.position, on: entry.dates) else { continue }
                stay.nested.removeAll { $0.stay.map { privacy.hides($0.visit) } ?? true }
                entry.kind = .stay(stay)
                entry.updateStays { $0.visit = self.shown($0.visit) ?? $0.visit }
            case .move(let move):
                guard let visible = self.shown(move) else { continue }
                entry.kind = .move(visible)
                // A note may name the private end, and so goes with the title that holds it.
                if visible.name != move.name { entry.userNote = nil }
            }
            if let last = shown.last, last.end.instant < entry.start.instant {
                let distance = Position.distance(last.ends.to, entry.ends.from)?.rounded(.up) ?? 0
                shown.append(
                    Entry(
                        kind: .gap(from: last.ends.to, to: entry.ends.from), start: last.end, end: entry.start,
                        distance: distance))
            }
            shown.append(entry)
        }
        return shown
    }
}

extension Selection {
    /// An entry is chosen whole if any of it lies in the period and in the daily window.
    func applied(to entries: [Entry]) -> [Entry] {
        guard self != Selection() else { return entries }
        var timeless = self
        timeless.period = Period()
        timeless.window = nil
        return entries.filter { entry in
            guard entry.touches(period), window?.overlaps(from: entry.start, to: entry.end) != false else {
                return false
            }
            switch entry.kind {
            case .stay(let stay): return timeless.accepts(stay.visit)
            case .move(let move): return timeless.accepts(move)
            case .gap:
                let move = entry.gapAsMove ?? Move(start: entry.start.instant, end: entry.end.instant)
                return timeless.accepts(move) && (kinds.contains(.visit) || entry.gapAsMove != nil)
            }
        }
    }

    func applied(to track: PointSeries, spool: Spool) throws -> PointSeries {
        self == Selection() ? track : try spool.filter(track, accepts)
    }
}

extension Entry {

    /// Whether any of it lies in the period. Its end is no part of it.
    package func touches(_ period: Period) -> Bool { period.overlaps(from: start, to: start.lastMoment(before: end)) }
}
