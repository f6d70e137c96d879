import Foundation
import WendKit

/// Writes an invented history step by step, from midnight UTC on Monday 2 January 2023.
package struct Life {
    package var records = Records()
    package private(set) var now = instant("2023-01-02T00:00:00Z")
    package private(set) var here: Position
    package var device: Device?

    package init(at position: Position = .berlin) { here = position }

    /// A stated visit, reached half an hour after the one before.
    package mutating func visit(_ position: Position, hours: Double, name: String? = nil) {
        let end = now + .seconds(Int(hours * 3600))
        var visit = Visit(start: now, end: end - .minutes(30), position: position)
        visit.name = name
        records.visits.append(visit)
        (now, here) = (end, position)
    }

    /// Stays until 08:00 UTC after that many nights.
    package mutating func sleep(at position: Position, nights: Int = 1, name: String? = nil) {
        let morning = LocalTime(now, offset: .utc).date.advanced(by: nights).start(offset: .utc) + .hours(8)
        visit(position, hours: (morning - now).seconds / 3600, name: name)
    }

    package mutating func wait(_ time: TimeSpan) { now = now + time }

    package mutating func fix(_ position: Position? = nil, change: (inout Point) -> Void = { _ in }) {
        var point = Point(time: now, position: position ?? here)
        point.device = device
        change(&point)
        records.points.append(point)
    }

    /// A fix a minute, in one spot.
    package mutating func linger(minutes: Int) {
        for _ in 0..<minutes {
            fix()
            wait(.minutes(1))
        }
    }

    /// Fixes along a straight line. The speed is in metres a second.
    package mutating func go(to goal: Position, speed: Double, every seconds: Int = 30) {
        let (origin, steps) = (here, max(1, Int(here.distance(to: goal) / speed) / seconds))
        for step in 0..<steps {
            let share = Double(step) / Double(steps)
            fix(
                position(
                    origin.latitude + (goal.latitude - origin.latitude) * share,
                    origin.longitude + (goal.longitude - origin.longitude) * share))
            wait(.seconds(seconds))
        }
        here = goal
    }

    package mutating func jump(to goal: Position, taking time: TimeSpan) { (here, now) = (goal, now + time) }

    /// A workspace with the records in `./in`.
    package func workspace() throws -> Workspace {
        var sorted = records
        sorted.points.sort { $0.time < $1.time }
        return try sorted.workspace()
    }

    /// The visits and moves that `convert --infer` writes.
    package func inferred(_ options: String...) throws -> Records {
        let run = try workspace().wend(
            ["convert", "./in", "--infer", "--only", "visits,moves", "--to", "jsonl"] + options)
        return try Records.read(Array(run.output.utf8), as: "jsonl").records
    }
}

extension Position {
    package static let berlin = position(52.5402, 13.4125)
    package static let berlinAirport = position(52.3644, 13.5099)
    package static let heathrow = position(51.4712, -0.4561)
    package static let london = position(51.5080, -0.1281)
    package static let losAngelesAirport = position(33.9434, -118.4079)
    package static let losAngeles = position(34.0488, -118.2551)
    package static let dresden = position(51.0504, 13.7373)
    package static let leipzig = position(51.3397, 12.3731)
    package static let munich = position(48.1374, 11.5755)
    package static let prague = position(50.0872, 14.4241)
    package static let lisbon = position(38.7139, -9.1394)
    package static let porto = position(41.1496, -8.6110)
    package static let rome = position(41.8951, 12.4912)

    package func moved(north: Double = 0, east: Double = 0) -> Position {
        let degrees = longitude + east / Self.metresPerDegree / cos(latitude * .pi / 180)
        return position(latitude + north / Self.metresPerDegree, degrees > 180 ? degrees - 360 : degrees)
    }
}
