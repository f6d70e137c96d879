import Foundation
import WendKit

/// One entry of `wend timeline --json`.
package struct EntryRow: Decodable, Equatable {
    package let kind: String
    package let start: String
    package let end: String
    package let basis: String?
    package let why: String?
    package let mode: String?
    package let distance: Double?
    package let lat: Double?
    package let lon: Double?
    package let place: String?
    package let name: String?
    package let title: String?
    package let open: Bool?
    package let within: [String]?

    package var instants: Range<Instant> { instant(start)..<max(instant(start), instant(end)) }
    package var seconds: Double { (instant(end) - instant(start)).seconds }
    package var spot: Position? { lat.flatMap { lat in lon.map { position(lat, $0) } } }

    /// Such as `move 10:00-12:00 repaired`, in UTC.
    package var brief: String {
        "\(kind) \(start.dropFirst(11).prefix(5))-\(end.dropFirst(11).prefix(5))" + (basis.map { " " + $0 } ?? "")
    }
}

package struct TimelineJSON: Decodable {
    package struct Day: Decodable {
        package let date: String
        package let distance: Double
        package let countries: [String]
    }

    package let entries: [EntryRow]
    package let days: [Day]

    package var distance: Double { entries.compactMap(\.distance).reduce(0, +) }
    package var stays: [EntryRow] { entries.filter { $0.kind == "stay" } }

    package init(_ run: Workspace.Run) throws {
        self = try JSONDecoder().decode(Self.self, from: Data(run.output.utf8))
    }

    package init(of lines: [String], _ options: String...) throws {
        try self.init(Workspace().wend(["timeline", "-", "--json"] + options, input: lines.joined()))
    }

    /// What breaks the first three guarantees: no overlap or hole, no jump, and only possible speeds.
    package var impossibilities: [String] {
        var found = zip(entries, entries.dropFirst()).filter { $0.end != $1.start }.map { "hole after \($0.0)" }
        var origin: Position?
        var travelled = 0.0
        for entry in entries {
            if entry.seconds < 0 { found.append("backwards: \(entry)") }
            if entry.basis == "repaired", entry.why?.isEmpty != false { found.append("no reason: \(entry)") }
            if let spot = entry.spot {
                let straight = origin?.distance(to: spot) ?? 0
                if straight > 2000, travelled < 0.9 * straight { found.append("jump to \(entry)") }
                origin = spot
                travelled = 0
                continue
            }
            let metres = entry.distance ?? 0
            travelled += metres
            let tops: [String: Double] = ["walking": 6, "running": 8, "cycling": 15, "flying": 350]
            let top = entry.mode.map { tops[$0] ?? 100 } ?? 350
            if metres > 2000, metres > top * entry.seconds { found.append("too fast: \(entry)") }
            if entry.kind == "move", entry.seconds > 3 * 3600, metres > 0, metres < 0.3 * entry.seconds {
                found.append("crawl: \(entry)")
            }
        }
        return found
    }
}
