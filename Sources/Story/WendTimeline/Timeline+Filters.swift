import WendCleaning
import WendIO
import WendModel
import WendPlaces

extension Veil {
    /// The entries with a hidden gap in place of whatever lies in a private place. `fixes` are those that may be shown.
    /// Without them, the caller must give each move with a hidden end its length.
    func shown(_ entries: [Entry], fixes: FixReader?) throws -> [Entry] {
        guard !privacy.isEmpty else { return entries }
        var shown: [Entry] = []
        var hasHiddenAny = false
        // A gap that an earlier veil left must stay hidden.
        for entry in entries where !entry.isGap || entry.isHidden {
            guard !entry.isHidden, let visible = try self.shown(entry, fixes: fixes) else {
                hasHiddenAny = true
                continue
            }
            if let last = shown.last, last.end.instant < visible.start.instant {
                // The way through a hidden stay is not the straight line past it, so it has no ends and no length.
                let (from, to) = hasHiddenAny ? (nil, nil) : (last.ends.to, visible.ends.from)
                var gap = Entry(kind: .gap(from: from, to: to), start: last.end, end: visible.start)
                gap.distance = Position.distance(from, to)?.rounded(.up) ?? 0
                gap.isHidden = hasHiddenAny
                shown.append(gap)
            }
            shown.append(visible)
            hasHiddenAny = false
        }
        return shown
    }

    private func shown(_ entry: Entry, fixes: FixReader?) throws -> Entry? {
        var entry = entry
        if var stay = entry.stay {
            guard !privacy.hides(stay.visit.position, on: entry.dates) else { return nil }
            stay.nested.removeAll { $0.stay.flatMap { self.shown($0.visit) } == nil }
            if covers(stay.visit) { entry.userNote = nil }
            entry.kind = .stay(stay)
            entry.updateStays { $0.visit = self.shown($0.visit) ?? $0.visit }
        } else if let move = entry.move {
            guard var visible = self.shown(move) else { return nil }
            // A note may name the private end, and so goes with the title that holds it.
            if visible.name != move.name { entry.userNote = nil }
            if case let (from, to) = hiddenEnds(of: move), from || to {
                entry.hiddenEnds = (entry.hiddenEnds.from || from, entry.hiddenEnds.to || to)
                if let fixes { visible.distance = try visible.length(along: fixes) }
                entry.distance = visible.distance
                entry.forgetRepairsOfDistance()
            }
            entry.kind = .move(visible)
        }
        return entry
    }
}

extension Move {
    /// Metres along what is known of its line. Nil if that is less than two positions.
    ///
    /// This can be more than a source stated for the whole way. That figure depends on the hidden end, so it is no cap.
    func length(along fixes: FixReader) throws -> Double? {
        let way = try fixes.positions(from: start, to: end)
        guard MoveLine.followsFixes(way.count, route: route) else { return distance }
        var meter = PathMeter(from: way.start(stated: from))
        try fixes.forEach(from: start, to: end) { meter.add($0.position, accuracy: $0.accuracy ?? 0) }
        if let to = way.end(stated: to) { meter.add(to) }
        return meter.metres > 0 ? meter.metres.rounded() : nil
    }
}

extension Selection {
    /// An entry is chosen whole if any of it lies in the period and in the daily window.
    func applied(to entries: [Entry]) -> [Entry] {
        var timeless = atAnyDate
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
}

extension Entry {
    /// Their sentences tell the length of the whole way.
    fileprivate mutating func forgetRepairsOfDistance() {
        guard case .repaired(let repairs) = basis else { return }
        let rest = repairs.filter { !$0.tellsDistance }
        basis = rest.isEmpty ? .stated : .repaired(rest)
    }

    /// Whether any of it lies in the period. Its end is no part of it.
    package func touches(_ period: Period) -> Bool { period.overlaps(from: start, to: start.lastMoment(before: end)) }
}
