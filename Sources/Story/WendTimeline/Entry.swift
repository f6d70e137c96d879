import WendGeometry
import WendIO
import WendModel
import WendPlaces

/// One piece of a timeline.
package struct Entry: Sendable {
    /// Its values are boxed, so that the many lists of one timeline's entries share them.
    package indirect enum Kind: Sendable {
        case stay(Stay)
        case move(Move)
        /// Time of which nothing is known, with where the entries beside it end and begin.
        case gap(from: Position?, to: Position?)
    }

    /// Where an entry comes from.
    package enum Basis: Sendable, Equatable {
        case stated
        case inferred
        /// Stated, but changed to fit the evidence. There is at least one repair.
        case repaired([Repair])
        /// Changed or made by the user.
        case corrected

        /// Empty unless it was repaired.
        var repairs: [Repair] { if case .repaired(let repairs) = self { repairs } else { [] } }

        package var name: String {
            switch self {
            case .stated: "stated"
            case .inferred: "inferred"
            case .repaired: "repaired"
            case .corrected: "corrected"
            }
        }
    }

    package var kind: Kind
    package var start: LocalTime
    /// For an open stay, its last evidence.
    package var end: LocalTime
    /// Nil for a gap.
    package var basis: Basis?
    /// Metres. For a gap the straight line. Nil for a stay, and for a move of which neither length nor ends are known.
    package var distance: Double?
    /// What the user noted. It is also in a stay's notes, or in a move's name.
    package internal(set) var userNote: String?
    package internal(set) var isConfirmed = false
    /// Whether it is a gap that stands for time in a private place.
    package internal(set) var isHidden = false
    /// Which ends of a move lie in a private place.
    package internal(set) var hiddenEnds = (from: false, to: false)
    /// The metres that the user gave, and those that a source stated. Either may have been overruled since.
    var claimedDistances: (given: Double?, stated: Double?)
    /// The ids of the corrections that changed it.
    var shapedBy: [Int] = []
    /// Nil unless it is a move with thin fixes, and there are streets.
    var route: MatchedRoute?
    /// Whether a watch measured its distance, which no route replaces.
    var hasOwnDistance = false
    /// Whether it is only the last fix before a long way, and the silence after it. It may lie on the road to an airport.
    var isLastSighting = false

    package var stay: Stay? { if case .stay(let stay) = kind { stay } else { nil } }
    package var move: Move? { if case .move(let move) = kind { move } else { nil } }
    package var isStay: Bool { if case .stay = kind { true } else { false } }
    package var isGap: Bool { if case .gap = kind { true } else { false } }
    package var duration: TimeSpan { end.instant - start.instant }
    package var instants: Range<Instant> { start.instant..<end.instant }
    package var dates: ClosedRange<CalendarDate> { start.dates(until: end) }

    /// Whether its distance is only that of its visible part.
    package var isPartial: Bool { hiddenEnds.from || hiddenEnds.to }
    /// Whether its distance is the one that the user gave.
    package var hasGivenDistance: Bool { distance != nil && distance == claimedDistances.given }
    /// Whether wend worked its distance out, since no source states one that fits.
    package var hasEstimatedDistance: Bool {
        distance == nil || !hasGivenDistance && distance != claimedDistances.stated
    }

    package var ends: (from: Position?, to: Position?) {
        switch kind {
        case .stay(let stay): (stay.visit.position, stay.visit.position)
        case .move(let move): (move.from ?? move.route.first, move.to ?? move.route.last)
        case .gap(let from, let to): (from, to)
        }
    }

    /// Why it differs from what the source stated. Nil unless it was repaired.
    package func why(in units: Units) -> String? {
        guard case .repaired(let repairs) = basis else { return nil }
        return repairs.map { $0.wording(in: units) }.joined(separator: " ")
    }
}

extension Entry {
    /// The entry, and after it the stays inside it.
    package var withNested: [Entry] { [self] + (stay?.nested ?? []) }

    /// Changes each stay of `withNested`, in that order.
    mutating func updateStays(_ change: (inout Stay) -> Void) {
        guard var stay else { return }
        change(&stay)
        for index in stay.nested.indices { stay.nested[index].updateStays(change) }
        kind = .stay(stay)
    }

    /// Nil unless it is a gap whose ends are not at one spot.
    package var gapAsMove: Move? {
        guard case .gap(let from, let to) = kind, let distance, distance > StayLimits.spot else { return nil }
        var move = Move(start: start.instant, end: end.instant)
        move.from = from
        move.to = to
        move.distance = distance
        move.isInferred = true
        move.localOffsets.value = LocalOffsets(start: start.offset, end: end.offset)
        return move
    }
}

/// Time at one place.
package struct Stay: Sendable {
    /// With the entry's times, but without an end while it is open, and with the name that the place book gives it.
    package var visit: Visit
    var listing = PlaceBook.Listing()
    /// The stays inside it, such as a shop in a mall. They add nothing to totals.
    package internal(set) var nested: [Entry] = []
    /// The times for which a source says that the person was there. The rest is inferred.
    var statedTimes: [ClosedRange<Instant>] = []

    /// An index into the timeline's places.
    package var place: Int { listing.place }
    /// Whether no departure is known.
    package var isOpen: Bool { visit.end == nil }
    /// Nil where the source gives none, or only blanks.
    package var ownName: String? { visit.name.flatMap { $0.onOneLine.isEmpty ? nil : $0 } }
}

extension [Entry] {
    /// Those of all stays, nested ones too, in the order of `withNested`.
    var visits: [Visit] { flatMap { $0.withNested.compactMap(\.stay?.visit) } }

    /// Time that several of them cover counts once.
    package var timeSpent: TimeSpan {
        Coverage(map(\.instants)).stretches.reduce(.zero) { $0 + $1.clockTime }
    }
}
