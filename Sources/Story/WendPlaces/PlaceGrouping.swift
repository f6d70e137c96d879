import WendGeometry
import WendModel

/// Sorts visits into groups by what their sources say: the place id, else the name, else the position.
///
/// Each visit is placed when its turn comes, and stays there. So later visits change no earlier group.
struct PlaceGrouping: Sendable {
    /// Visits of one name within this many metres are at one place.
    static let namesakeRadius = 500.0
    /// Sources give one door several ids. Two ids farther apart than this many metres are more often neighbours.
    private static let doorRadius = 50.0

    /// What is known of a group so far.
    private struct Group {
        var label: String?
        var isKnownByPositionAlone = true
    }

    private var groups: [Group] = []
    private var byID: [String: Int] = [:]
    /// A number for each name, so that circles of different names are told apart.
    private var names: [String: Int] = [:]
    private var namesakes = NumberedCircles(radius: namesakeRadius)
    private var doors = NumberedCircles(radius: doorRadius)
    private var spots = NumberedCircles(radius: StayLimits.core)

    /// The number of the group to which a visit like this would belong, if it has begun yet.
    func group(of visit: Visit) -> Int? {
        if let known = visit.placeID.flatMap({ byID[$0] }) { return known }
        if let kind = visit.name.flatMap({ names[$0] }),
            let namesake = namesakes.number(near: visit.position, kind: kind)
        {
            return namesake
        }
        guard visit.isIdentified else { return spots.number(near: visit.position) }
        // A nameless id beside a shop may be the next shop, but one beside the home is the home's other door.
        guard visit.name == nil || visit.label != nil, let door = doors.number(near: visit.position) else { return nil }
        let label = groups[door].label
        return visit.name == nil
            ? (visit.label == nil || label ?? visit.label == visit.label ? door : nil) : (label == nil ? door : nil)
    }

    /// Gives the number of its group. One that `standsAlone` takes in no nameless visit around it.
    mutating func add(_ visit: Visit, standsAlone: Bool) -> Int {
        let known = group(of: visit) ?? (standsAlone ? nil : adoptedGroup(by: visit))
        let number = known ?? groups.count
        if known == nil {
            groups.append(Group())
            if !standsAlone, spots.number(near: visit.position, within: Self.doorRadius) == nil {
                spots.add(number, at: visit.position)
            }
        }
        guard visit.isIdentified else { return number }
        groups[number].isKnownByPositionAlone = false
        groups[number].label = groups[number].label ?? visit.label
        if let id = visit.placeID { byID[id] = number }
        if visit.name == nil || visit.label != nil, doors.number(near: visit.position) == nil {
            doors.add(number, at: visit.position)
        }
        if let name = visit.name {
            let kind = names[name] ?? names.count
            names[name] = kind
            if namesakes.number(near: visit.position, kind: kind) == nil {
                namesakes.add(number, at: visit.position, kind: kind)
            }
        }
        return number
    }

    /// A place that was known by its position alone gets its id or its name from the first visit there that has one.
    private func adoptedGroup(by visit: Visit) -> Int? {
        spots.number(near: visit.position).flatMap { groups[$0].isKnownByPositionAlone ? $0 : nil }
    }
}

extension Visit {
    fileprivate var isIdentified: Bool { name != nil || placeID != nil }

    /// Whether a source means the same place by both, as far as these two alone show.
    package func isAtSamePlace(as other: Visit) -> Bool {
        var grouping = PlaceGrouping()
        return grouping.add(self, standsAlone: false) == grouping.add(other, standsAlone: false)
    }
}

/// Circles that each stand for a place.
private struct NumberedCircles: Sendable {
    private var circles: RadiusClusterer
    private var numbers: [Int] = []

    init(radius: Double) { circles = RadiusClusterer(radius: radius) }

    func number(near position: Position, kind: Int = 0, within metres: Double = .infinity) -> Int? {
        circles.nearest(to: position, kind: kind, within: metres).map { numbers[$0] }
    }

    mutating func add(_ number: Int, at position: Position, kind: Int = 0) {
        circles.add(position, kind: kind)
        numbers.append(number)
    }
}
