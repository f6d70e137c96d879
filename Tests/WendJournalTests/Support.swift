import Foundation
import WendKit
import WendSyntax
import WendTestSupport

/// Lines of jsonl. Times are UTC, in March 2024: `01T08:00`.
enum Sample {
    static let berlin = (lat: 52.52, lon: 13.405)
    static let prague = (lat: 50.08, lon: 14.42)

    static func visit(
        _ start: String, _ end: String?, _ name: String? = nil, at spot: (lat: Double, lon: Double) = berlin
    )
        -> JSONValue
    {
        JSONValue([
            "kind": "visit", "start": time(start), "end": end.map(time), "lat": spot.lat, "lon": spot.lon, "name": name,
        ])
    }

    static func move(_ start: String, _ end: String, _ mode: String, metres: Double) -> JSONValue {
        JSONValue(["kind": "move", "start": time(start), "end": time(end), "mode": mode, "distance": metres])
    }

    static func point(_ moment: String, lat: Double, lon: Double) -> JSONValue {
        JSONValue(["kind": "point", "time": time(moment), "lat": lat, "lon": lon])
    }

    /// A night at home, a ride to the bakery, and two more nights.
    static let weekend = [
        visit("01T18:00", "02T08:00", "Home"), move("02T08:00", "02T08:20", "cycling", metres: 4200),
        visit("02T08:20", "02T09:00", "Bakery", at: (52.5, 13.45)), visit("02T10:00", "04T07:00", "Home"),
    ]

    private static func time(_ text: String) -> String { "2024-03-\(text):00.000Z" }
}

extension Workspace {
    /// Writes the records' journal into `v`.
    @discardableResult func journal(_ records: [JSONValue], _ options: String...) throws -> Run {
        try journal(records, options)
    }

    @discardableResult func journal(_ records: [JSONValue], _ options: [String]) throws -> Run {
        try write("in.jsonl", records.map { $0.pretty.replacing("\n", with: "") + "\n" }.joined())
        return wend(["journal", "./in.jsonl", "-o", "./v"] + options)
    }

    static func dayPath(_ day: String) -> String { "v/Location/2024/2024-03-\(day) Location.md" }
    static func sketchPath(_ day: String) -> String { "v/Location/Sketches/2024/2024-03-\(day) Route.svg" }

    func day(_ day: String) throws -> String { try read(Self.dayPath(day)) }

    /// A day's list items, with each wikilink as its text.
    func timeline(_ number: String) throws -> [String] {
        try day(number).split(separator: "\n").filter { $0.hasPrefix("- ") }.map {
            String($0.dropFirst(2)).replacing(/\[\[[^|]*\||\]\]|\*| · \[OpenStreetMap\].*/, with: "")
        }
    }
}

extension Workspace {
    func edit(_ path: String, replacing old: String, with new: String) throws {
        let text = try read(path)
        guard text.contains(old) else { throw Diagnostic("it lacks '\(old)'", path: path) }
        try write(path, text.replacing(old, with: new, maxReplacements: 1))
    }

    /// Each file of a vault, by its path there.
    func texts(in vault: String = "v") throws -> [String: String] {
        Dictionary(uniqueKeysWithValues: try files(in: vault).map { ($0, try read("\(vault)/\($0)")) })
    }

    /// Copies the vault that the last release without digests wrote to `v`, and its records to `in.jsonl`.
    func copyReleasedVault() throws {
        let source = Self.repository("Tests/WendCommandsTests/Fixtures/vault-2")
        try FileManager.default.copyItem(atPath: source, toPath: path("v"))
        try FileManager.default.copyItem(atPath: source + ".jsonl", toPath: path("in.jsonl"))
        try write("home.csv", "name,lat,lon,role\nHome,52.52,13.405,home\n")
        try write("p.csv", "name,lat,lon,radius,role\nA,52.501,13.451,400,private\nB,50.081,14.421,400,private\n")
    }

    /// Writes the journal of `in.jsonl`, with the options with which the released vault was written.
    @discardableResult func carryOn(in vault: String = "v", _ options: [String] = []) -> Run {
        wend(["journal", "./in.jsonl", "-o", "./" + vault, "--no-sketches", "--places", "./home.csv"] + options)
    }
}
