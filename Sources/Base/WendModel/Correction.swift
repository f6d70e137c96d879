/// One edit of a history. It lies over the records and never changes them. Its changes are anchored by time and
/// position, so they hold whatever records come and go beneath them.
package struct Correction: Equatable, Sendable {
    /// The author of what the user said.
    package static let user = "user"
    /// The author of the numbers that an archive keeps by itself.
    package static let wend = "wend"

    /// Never used twice in one archive.
    package var id = 0
    package var time: Instant
    /// `user`, `wend`, or the source of a suggestion.
    package var author = Correction.user
    /// What it does, for people.
    package var summary: String
    package var changes: [Change]

    package init(time: Instant, summary: String, changes: [Change]) {
        self.time = time
        self.summary = summary
        self.changes = changes
    }

    /// With other ids for the corrections that shaped the entries which it adjusts.
    package func renumberingShapers(_ newID: (Int) -> Int) -> Correction {
        var renumbered = self
        for case (let index, .adjust(var outline, let adjustment)) in changes.enumerated() {
            outline.shapedBy = outline.shapedBy.map(newID)
            renumbered.changes[index] = .adjust(outline, adjustment)
        }
        return renumbered
    }
}

package enum Change: Equatable, Sendable {
    /// One stay or move replaces whatever its time held.
    case replace(EntryOutline)
    /// Hides everything in that time.
    case delete(Range<Instant>, Deletion)
    /// Hides one point, and leaves the stay or move around it whole.
    case dropPoint(at: Instant, Position)
    /// Changes the entry that looks like the outline.
    case adjust(EntryOutline, Adjustment)
    /// Names the place of a stay, for all its stays.
    case namePlace(StayAnchor, name: String)
    /// Names one stay, which becomes a place of its own.
    case nameStay(StayAnchor, name: String)
    /// A row of the places file.
    case addPlace(UserPlace)
    case titleTrip(at: Instant, title: String)
    /// Gives a stay that was just placed the name and the id by which the sources know that place, and no others.
    case joinPlace(StayAnchor)
    /// Why a move was made, or for a stay all drives to and from its place. An empty text takes a purpose away.
    case setPurpose(EntryOutline, String)
    case suggest(Suggestion)
    /// The place of the stay at that time keeps this number in its placeholder, which it would otherwise have lost.
    case keepNumber(at: Instant, Int)
}

/// What the user saw in a time that they deleted.
package enum Deletion: Equatable, Sendable {
    /// Its last point lies at its very end, and goes too. With a position, so does what other records add to the same
    /// stay. An open one had not ended, so it may turn out to be of any length.
    case stay(at: Position?, isOpen: Bool)
    case move
    case span

    package var isStay: Bool { if case .stay = self { true } else { false } }
}

/// A stay or move as the user saw it, by which it is found again.
package struct EntryOutline: Equatable, Sendable {
    package var isStay: Bool
    package var span: Range<Instant>
    /// A stay has its position in both.
    package var from: Position?
    package var to: Position?
    package var mode: TravelMode?
    /// Metres.
    package var distance: Double?
    /// The ids of the corrections that gave it this shape. Once one is taken back, the outline is only a pointer.
    package var shapedBy: [Int] = []

    package init(isStay: Bool, span: Range<Instant>, from: Position?, to: Position?) {
        self.isStay = isStay
        self.span = span
        self.from = from
        self.to = to
    }
}

/// What to change about one entry. Nil leaves a value as it is.
package struct Adjustment: Equatable, Sendable {
    package var position: Position?
    package var mode: TravelMode?
    package var start: Instant?
    package var end: Instant?
    package var splitTime: Instant?
    /// Empty takes an earlier note away.
    package var note: String?
    package var confirms = false
    /// Whether the outline's distance is the user's word, which the move then gets.
    package var setsDistance = false

    package init() {}
}

/// A moment of a stay, and what was known of its place.
package struct StayAnchor: Equatable, Sendable {
    package var time: Instant
    package var position: Position
    package var placeID: String?
    /// The name that it had.
    package var name: String?

    package init(time: Instant, position: Position, placeID: String? = nil, name: String? = nil) {
        self.time = time
        self.position = position
        self.placeID = placeID
        self.name = name
    }
}

extension [Correction] {
    /// Oldest first.
    package var changes: [Change] { flatMap(\.changes) }

    /// Whether any of them changes a stay or move, and not only names, places or titles.
    package var changeEntries: Bool { changes.contains { $0.span != nil } }

    /// The rows that they add to the places file, the latest first. A later row at the same spot and with the same dates
    /// replaces an earlier one, unless that is private: only taking it back shows a hidden place again.
    package var places: [UserPlace] {
        var places: [UserPlace] = []
        for correction in reversed() {
            let later = places
            for case .addPlace(let place) in correction.changes {
                let isReplaced = later.contains {
                    $0.position.isWithin(Self.sameSpot, of: place.position)
                        && ($0.from, $0.until) == (place.from, place.until)
                }
                if place.isPrivate || !isReplaced { places.append(place) }
            }
        }
        return places
    }

    /// Metres. A place's centre shifts a little with each new stay.
    private static var sameSpot: Double { 25 }

    /// With `others`, which come from another archive, in the order of their times.
    package func merged(with others: [Correction]) -> [Correction] {
        guard let offset = map(\.id).max() else { return others }
        // The ids of each archive start at 1, and those that were taken back must not come to mean another correction.
        let shift = offset + 1_000_000
        let shifted = others.map { correction in
            var correction = correction.renumberingShapers { $0 &+ shift }
            correction.id &+= shift
            return correction
        }
        return (self + shifted).sorted { $0.time < $1.time }
    }
}

extension Change {
    /// The time whose entries it changes.
    package var span: Range<Instant>? {
        switch self {
        case .replace(let outline): return outline.span
        case .delete(let span, _): return span
        case .adjust(let outline, let adjustment):
            let start = min(outline.span.lowerBound, adjustment.start ?? .latest)
            return start..<max(outline.span.upperBound, adjustment.end ?? .earliest)
        case .dropPoint, .namePlace, .nameStay, .addPlace, .titleTrip, .suggest, .joinPlace, .setPurpose, .keepNumber:
            return nil
        }
    }
}
