import WendModel

/// Somewhere that was visited, once or often.
package struct Place: Sendable {
    /// Those of the latest visit that has them.
    package fileprivate(set) var name: String?
    package fileprivate(set) var address: String?
    package fileprivate(set) var label: String?
    /// The middle of its visits.
    package fileprivate(set) var position: Position
    /// Indices into the visits that were grouped, ascending.
    package fileprivate(set) var visits: [Int] = []
}

/// Visits grouped into places: by the source's place id, else by name within 500 m, else by position within 100 m.
package struct Places: Sendable {
    /// In the order of their first visits.
    package private(set) var all: [Place] = []
    /// For each visit, the index of its place in `all`.
    package private(set) var indexOfVisit: [Int] = []

    package init(_ visits: [Visit]) {
        var grouping = Grouping()
        // A visit that is known by position alone joins a place with a name, even one that is visited only later.
        let known = visits.map { grouping.number(ofKnown: $0) }
        var indices: [Int: Int] = [:]
        var centres: [Centre] = []
        for (index, visit) in visits.enumerated() {
            let number = known[index] ?? grouping.number(at: visit.position)
            let place = indices[number] ?? all.count
            if place == all.count {
                indices[number] = place
                all.append(Place(position: visit.position))
                centres.append(Centre(near: visit.position))
            }
            indexOfVisit.append(place)
            all[place].add(visit, at: index)
            // An id may move with its business.
            if centres[place].distance(to: visit.position) < 1000 { centres[place].add(visit.position, weight: 1) }
        }
        for index in all.indices { all[index].position = centres[index].position }
    }
}

extension Place {
    fileprivate mutating func add(_ visit: Visit, at index: Int) {
        visits.append(index)
        (name, address, label) = (visit.name ?? name, visit.address ?? address, visit.label ?? label)
    }
}

/// Gives each place a number.
private struct Grouping {
    private var count = 0
    private var byID: [String: Int] = [:]
    private var names: [String: Int] = [:]
    private var namesakes = Circles(radius: 500)
    private var byNamesake: [Int] = []
    private var spots = Circles(radius: 100)
    private var bySpot: [Int] = []

    /// Nil for a visit with neither id nor name.
    mutating func number(ofKnown visit: Visit) -> Int? {
        guard visit.placeID != nil || visit.name != nil else { return nil }
        var number = visit.placeID.flatMap { byID[$0] }
        if let name = visit.name {
            let kind = names[name] ?? names.count
            names[name] = kind
            let circle = namesakes.place(visit.position, kind: kind)
            if circle == byNamesake.count { byNamesake.append(number ?? count) }
            number = number ?? byNamesake[circle]
        }
        let found = number ?? count
        if let id = visit.placeID { byID[id] = found }
        if found == count {
            count += 1
            if spots.place(visit.position) == bySpot.count { bySpot.append(found) }
        }
        return found
    }

    mutating func number(at position: Position) -> Int {
        let spot = spots.place(position)
        if spot == bySpot.count {
            bySpot.append(count)
            count += 1
        }
        return bySpot[spot]
    }
}
