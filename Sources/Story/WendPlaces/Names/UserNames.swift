import WendGeometry
import WendModel

/// The names that the user gave to places. Each is anchored at a stay, and finds its place again whatever records have
/// come and gone.
struct UserNames {
    /// Metres within which the stay at an anchor's time is the one that was named. An inferred position may be this far
    /// from the one that a later export states.
    private static let reachAtTheTime = 300.0
    /// The same for a stay at any other time.
    private static let reachAtOtherTimes = 100.0
    /// The same for a stay that a source calls something else, which is otherwise the shop next door.
    private static let reachUnderOtherName = 25.0

    let changes: [Change]
    let visits: [Visit]
    /// For each visit, the index of its draft.
    let parts: [Int]
    let veil: Veil

    func apply(to drafts: inout [PlaceDraft]) {
        var names: [Int: (name: String, position: Position)] = [:]
        for (number, change) in changes.enumerated() {
            if case .nameStay(let anchor, let name) = change, let index = Self.visit(at: anchor, in: visits),
                visits[index].name == name
            {
                names[parts[index]] = (name, anchor.position)
            } else if case .namePlace(let anchor, let name) = change {
                // Places that the user joined by giving them one name are renamed together.
                let joined = names.filter {
                    $1.name == anchor.name && $1.position.isWithin(PlaceGrouping.namesakeRadius, of: anchor.position)
                }
                let atTheTime = Self.visit(at: anchor, in: visits)
                // If that stay was later put elsewhere, the name belongs to those that are left.
                let isDisplaced = changes[(number + 1)...].contains { $0.placesStay(at: anchor.time) }
                let index =
                    isDisplaced || atTheTime == nil
                    ? Self.visit(atPlaceOf: anchor, in: visits, except: atTheTime) ?? atTheTime : atTheTime
                for part in joined.keys + (index.map { [parts[$0]] } ?? []) { names[part] = (name, anchor.position) }
            } else if case .addPlace(let row) = change, Self.givesName(row, after: changes[..<number]) {
                // A row names only what has no name, but a later row replaces a name that the user gave earlier.
                let reach = min(row.radius, Self.reachAtOtherTimes)
                for (part, given) in names where row.position.isWithin(reach, of: given.position) {
                    names[part]?.name = row.name
                }
            }
        }
        for (part, given) in names where !veil.hides(given.name, at: drafts[part].place.centre) {
            drafts[part].place.givenName = PlaceName(text: given.name, origin: .user)
        }
    }

    /// A row that only repeats an earlier one, as a new role does, says nothing new about the name.
    private static func givesName(_ row: UserPlace, after earlier: ArraySlice<Change>) -> Bool {
        guard !row.name.isEmpty, row.from == nil, row.until == nil else { return false }
        return !earlier.contains { change in
            guard case .addPlace(let other) = change else { return false }
            return other.name == row.name && other.position == row.position
        }
    }

    /// Where two stays meet, it is the later one.
    private static func visit(at anchor: StayAnchor, in visits: [Visit]) -> Int? {
        visits.lastIndex { visit in
            visit.start <= anchor.time && anchor.time <= visit.end ?? visit.start && !visit.isNested
                && visit.position.isWithin(reachAtTheTime, of: anchor.position)
        }
    }

    private static func visit(atPlaceOf anchor: StayAnchor, in visits: [Visit], except excluded: Int?) -> Int? {
        let others = visits.indices.filter { $0 != excluded }
        if let id = anchor.placeID, let index = others.first(where: { visits[$0].placeID == id }) { return index }
        let near = others.filter {
            visits[$0].position.isWithin(reachAtOtherTimes, of: anchor.position)
                && (visits[$0].name == nil || visits[$0].name == anchor.name
                    || visits[$0].position.isWithin(reachUnderOtherName, of: anchor.position))
        }
        return near.min {
            visits[$0].position.distance(to: anchor.position) < visits[$1].position.distance(to: anchor.position)
        }
    }
}

extension Change {
    fileprivate func placesStay(at time: Instant) -> Bool {
        switch self {
        case .replace(let outline): outline.span.contains(time)
        case .adjust(let outline, let adjustment): adjustment.position != nil && outline.span.contains(time)
        default: false
        }
    }
}
