import WendGeometry
import WendModel

/// What the timeline gives to a file of records.
extension Timeline {
    /// The entries as visits and moves. With `includingGaps`, a gap that covers ground is a move without a mode.
    package func records(includingGaps: Bool, where isWanted: (Entry) -> Bool = { _ in true }) -> History {
        var records = History()
        for entry in entries where isWanted(entry) {
            switch entry.kind {
            case .stay: records.visits += entry.withNested.compactMap(\.stay?.visit)
            case .move(let move): records.moves.append(move)
            case .gap: if includingGaps, let move = entry.gapAsMove { records.moves.append(move) }
            }
        }
        return records
    }

    /// The stays and moves that were inferred or that the user made, where these records hold none.
    package func additions(to records: History) -> History {
        let recorded = Coverage(records.visits.map(\.instants) + records.moves.map(\.instants))
        return self.records(includingGaps: false) {
            ($0.basis == .inferred || $0.basis == .corrected) && !recorded.coversMost(of: $0.instants)
        }
    }

    /// The visit with the name that its stay has. With `orTitle`, a nameless one is called what its place is known as,
    /// such as Home.
    package func named(_ visit: Visit, orTitle: Bool) -> Visit {
        var visit = visit
        let stay = stay(telling: visit)
        let name = stay == nil ? book.listing(ofOther: visit).name : stay?.listing.name
        if visit.name == nil || name?.origin == .user { visit.name = name?.text }
        if orTitle, let stay { visit.name = visit.name ?? places[stay.place].knownName }
        return visit
    }

    /// The stay that a visit has become, or has become part of.
    private func stay(telling visit: Visit) -> Stay? {
        let time = visit.instants
        func rank(_ entry: Entry) -> (Int, TimeSpan) {
            let shared = min(entry.end.instant, time.upperBound) - max(entry.start.instant, time.lowerBound)
            return (entry.ends.to == visit.position ? 1 : 0, shared)
        }
        return entries(during: time).flatMap(\.withNested).filter { entry in
            guard let other = entry.stay?.visit, entry.instants.overlaps(time) || time.isEmpty || entry.instants.isEmpty
            else { return false }
            return other.position == visit.position
                || (!visit.isNested && !other.isNested && other.position.isWithin(StayLimits.spot, of: visit.position))
        }.max { rank($0) < rank($1) }?.stay
    }

    /// Those that share any instant with that time, its end included.
    package func entries(during time: Range<Instant>) -> ArraySlice<Entry> { entries.during(time) }
}

extension [Entry] {
    func during(_ time: Range<Instant>) -> ArraySlice<Entry> {
        self[partitionPoint { $0.end.instant >= time.lowerBound }...].prefix { $0.start.instant <= time.upperBound }
    }
}
