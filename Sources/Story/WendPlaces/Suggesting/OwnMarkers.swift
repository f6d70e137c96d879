import WendGeometry
import WendIO
import WendModel

/// The named markers and visits of the user's own files, as names for their places.
package struct OwnMarkers {
    /// Metres within which a marker names a place. The user chose these few, so that is farther than for a point of the
    /// map.
    private static let reach = 60.0
    /// The same for a place where they slept, which must not take the name of the café next door.
    private static let reachFromSleepingPlace = 15.0
    /// Metres within which a marker is at the very position, whatever else is near.
    private static let sameSpot = 2.0
    /// Metres by which the next marker must be farther away. Otherwise either could be meant.
    private static let clearLead = 15.0

    private var markers: [(name: String, position: Position)] = []
    private var namesByID: [String: String] = [:]

    package var count: Int { markers.count }

    /// Nothing within a private place counts.
    package init(_ history: History, privacy: Privacy) {
        let visits = history.visits.map { (name: $0.name, position: $0.position, id: $0.placeID) }
        let pins = history.shapes.filter { $0.positions.count == 1 }.map {
            (name: $0.name, position: $0.positions[0], id: String?.none)
        }
        for (name, position, id) in visits + pins where !privacy.everHides(position) {
            // A GPS device numbers the waypoints that nobody has named.
            guard let name = name?.onOneLine, name.contains(where: \.isLetter) else { continue }
            markers.append((name, position))
            if let id { namesByID[id] = name }
        }
    }

    package func findings(for places: [NamelessPlace]) -> NameFindings {
        let index = PositionIndex(markers.map(\.position))
        return NameFindings(
            choices: places.map { place in
                let near = index.all(within: Self.reach, of: place.position).map {
                    (measure: $0.metres, name: markers[$0.index].name)
                }
                let name =
                    place.placeIDs.sorted().compactMap { namesByID[$0] }.first
                    ?? Self.clearName(among: near.filter { $0.measure <= Self.sameSpot }, within: Self.sameSpot)
                    ?? Self.clearName(
                        among: near, within: place.nights > 0 ? Self.reachFromSleepingPlace : Self.reach)
                return NameChoice(name: name, runnersUpAmong: near.map(\.name))
            })
    }

    /// The name of the nearest marker, unless another could as well be meant. `near` has the nearest first.
    private static func clearName(among near: [(measure: Double, name: String)], within reach: Double) -> String? {
        guard let nearest = near.first, nearest.measure <= reach else { return nil }
        let rival = near.first { $0.name != nearest.name }
        return rival.map { $0.measure - nearest.measure >= clearLead } ?? true ? nearest.name : nil
    }
}
