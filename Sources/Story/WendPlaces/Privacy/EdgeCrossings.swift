import WendGeometry
import WendModel

/// Where one track enters and leaves private circles. Its hidden fixes are put on straight ways between the edge and the
/// centre, at the speed that is seen outside, since a leap to the centre would look like wrong fixes or a vehicle.
struct EdgeCrossings {
    /// A speed is measured over this much time at least, and is known only if that takes at most `longestStep`.
    private static let shortestStep = TimeSpan.seconds(30)
    private static let longestStep = TimeSpan.minutes(5)
    /// Metres a second below which nobody is on the way, and those that count if none is known: from a fix at the edge,
    /// where the person may well have stayed, and from one farther off.
    private static let slowest = 0.5
    private static let usualSpeed = (onFoot: 1.3, throughTown: 5.0)
    /// Metres beyond the radius that the way from the last visible fix counts with, at most.
    private static let margin = 300.0
    /// In a large circle, a slow walk would take the time of whole stays.
    private static let longestWay = TimeSpan.minutes(30)

    private static let shortestStay = TimeSpan.minutes(10)
    /// Ways stay this far within the radius, so that they are hidden too.
    private static let inside = 0.98

    /// The way between a visible fix and the centre.
    private struct Way {
        let fix: Point
        let time: TimeSpan

        /// Nil beyond its time.
        func position(at instant: Instant, in circle: UserPlace) -> Position? {
            let elapsed = (instant - fix.time).magnitude
            guard elapsed < time else { return nil }
            let plane = Plane(origin: circle.position)
            let edge = plane.offset(of: fix.position)
            let metres = min(edge.length, circle.radius + margin) * (1 - elapsed.seconds / time.seconds)
            return plane.position(at: edge * min(metres, inside * circle.radius) / max(1, edge.length))
        }

        /// On the straight line to the fix of another way, or else at the nearest spot within the circle.
        func position(at instant: Instant, towards other: Way, in circle: UserPlace) -> Position {
            let plane = Plane(origin: circle.position)
            let (from, to) = (plane.offset(of: fix.position), plane.offset(of: other.fix.position))
            let offset = from + (to - from) * (instant - fix.time).seconds / max(1, (other.fix.time - fix.time).seconds)
            return plane.position(at: offset * min(1, inside * circle.radius / max(1, offset.length)))
        }
    }

    private var entries: [Way] = []
    private var exits: [Way] = []
    private var circle: UserPlace?
    /// The latest visible fix, and two before it that lie `shortestStep` apart.
    private var visible: (last: Point, recent: Point, earlier: Point?)?
    /// The first fix after a circle, while the speed of leaving is not known yet.
    private var exit: (fix: Point, circle: UserPlace)?

    /// `hiding` is the circle that holds the point.
    mutating func add(_ point: Point, in hiding: UserPlace?) {
        defer { circle = hiding }
        if let hiding {
            guard let (last, _, earlier) = visible.take() else { return }
            finishExit(seeing: last)
            entries.append(Way(fix: last, time: Self.time(from: last, to: hiding, seenWith: earlier)))
            return
        }
        if let circle {
            exit = (point, circle)
            exits.append(Way(fix: point, time: Self.time(from: point, to: circle, seenWith: nil)))
        } else if let exit, point.time - exit.fix.time >= Self.shortestStep {
            finishExit(seeing: point)
        }
        let (recent, earlier) = (visible?.recent ?? point, visible?.earlier)
        visible = point.time - recent.time >= Self.shortestStep ? (point, point, recent) : (point, recent, earlier)
    }

    /// What stands for a hidden fix. A passage that leaves no time for a stay goes straight through, since a detour to
    /// the centre would make a walk too fast to be one.
    func position(at time: Instant, in circle: UserPlace) -> Position {
        let entry = entries.element(entries.partitionPoint { $0.fix.time > time } - 1)
        let exit = exits.element(exits.partitionPoint { $0.fix.time >= time })
        if let entry, let exit, exit.fix.time - entry.fix.time < entry.time + exit.time + Self.shortestStay {
            return entry.position(at: time, towards: exit, in: circle)
        }
        return entry?.position(at: time, in: circle) ?? exit?.position(at: time, in: circle) ?? circle.position
    }

    private mutating func finishExit(seeing later: Point) {
        guard let (fix, circle) = exit.take() else { return }
        exits[exits.count - 1] = Way(fix: fix, time: Self.time(from: fix, to: circle, seenWith: later))
    }

    private static func time(from fix: Point, to circle: UserPlace, seenWith other: Point?) -> TimeSpan {
        let isAtEdge = fix.position.isWithin(circle.radius + margin, of: circle.position)
        var speed = isAtEdge ? usualSpeed.onFoot : usualSpeed.throughTown
        if let other, case let step = (fix.time - other.time).magnitude, step > .zero, step <= longestStep,
            case let seen = fix.position.distance(to: other.position) / step.seconds, seen >= slowest
        {
            speed = seen
        }
        let metres = min(fix.position.distance(to: circle.position), circle.radius + margin)
        return min(.seconds(Int(metres / speed)), longestWay)
    }
}
