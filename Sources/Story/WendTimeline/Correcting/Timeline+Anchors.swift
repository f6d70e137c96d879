import WendGeometry
import WendModel
import WendPlaces

extension Entry {
    /// What a correction stores to find this entry again. Nil for a gap.
    package var outline: EntryOutline? {
        guard !isGap else { return nil }
        var outline = EntryOutline(isStay: isStay, span: instants, from: trueEnds.from, to: trueEnds.to)
        outline.mode = move?.mode
        outline.distance = distance
        outline.shapedBy = shapedBy.distinct
        return outline
    }

    /// Nil for a hidden one, where `ends` gives the end of the route that is left, which may be far from it.
    package var trueEnds: (from: Position?, to: Position?) {
        (hiddenEnds.from ? nil : ends.from, hiddenEnds.to ? nil : ends.to)
    }
}

extension Timeline {
    /// The changes that give the place of a stay a name. `time` lies within the stay.
    package func changes(naming entry: Entry, _ name: String, at time: Instant) -> [Change] {
        guard let stay = entry.stay else { return [] }
        func change(_ visit: Visit, at time: Instant) -> Change {
            let anchor = StayAnchor(time: time, position: visit.position, placeID: visit.placeID, name: visit.name)
            return .namePlace(anchor, name: name)
        }
        // A place may consist of several parts, as a home with the nameless places around it does. Each is named.
        let others = staysByPlace()[stay.place].filter { $0.stay?.listing.part != stay.listing.part }
        let longest = Dictionary(grouping: others) { $0.stay?.listing.part }.values.compactMap {
            $0.max { $0.duration < $1.duration }
        }
        return longest.sorted { $0.start.instant < $1.start.instant }.compactMap { other in
            other.stay.map { change($0.visit, at: other.instants.middle) }
        } + [change(stay.visit, at: time)]
    }

    /// Where the stays of a place usually are, and the change that makes the stay at `time` one of them.
    package func joining(place: Int) -> (position: Position, change: (_ time: Instant) -> Change)? {
        let stays = staysByPlace()[place]
        guard let stay = stays.max(by: { $0.duration < $1.duration })?.stay else { return nil }
        let visit = stay.visit
        for case .nameStay(let anchor, let name) in settings.corrections.changes
        where name == visit.name && anchor.position == visit.position {
            return (visit.position, { .nameStay(StayAnchor(time: $0, position: visit.position), name: name) })
        }
        let name = stay.listing.name?.origin == .source ? visit.name : nil
        return (
            visit.position,
            { .joinPlace(StayAnchor(time: $0, position: visit.position, placeID: visit.placeID, name: name)) }
        )
    }

    /// The change that hides a stay or move. A stay also hides what other records add to it at that spot, unless the
    /// user sees another stay there: a shop next door, or the other part of a visit that was cut in two.
    package func change(deleting entry: Entry) -> Change {
        guard let stay = entry.stay else { return .delete(entry.instants, .move) }
        let first = entries.partitionPoint { $0.start.instant >= entry.start.instant }
        let hasTwin = (first - Self.twinReach...first + Self.twinReach).compactMap(entries.element).contains { other in
            guard other.isStay, other.instants != entry.instants,
                stay.visit.position.isNear(other.ends.to, within: StayLimits.spot)
            else { return false }
            let pause = max(other.start.instant - entry.end.instant, entry.start.instant - other.end.instant)
            return pause <= Corrector.adjoining || (entry.isCutShort && other.isCutShort)
        }
        // An export ends its last visit with itself, and the next one tells how long that went on.
        let goesOn = stay.isOpen || entries.last?.instants == entry.instants
        return .delete(entry.instants, .stay(at: hasTwin ? nil : stay.visit.position, isOpen: goesOn))
    }

    /// How many entries away the other part of a visit can be: an outing is a move, a stay and a move.
    private static var twinReach: Int { 4 }
}

extension Entry {
    /// Whether its record may be longer than it is.
    fileprivate var isCutShort: Bool { basis != .stated && basis != .inferred }
}
