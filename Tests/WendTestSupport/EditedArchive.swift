import Foundation
import Testing
import WendKit

/// A workspace with the archive `./h.wend`. Its own days are in January 2024, in Iceland, where local time is UTC.
package struct EditedArchive {
    package static let home = (lat: 64.14, lon: -21.9)
    package static let shop = (lat: 64.12, lon: -21.8)

    package let workspace: Workspace

    /// Two days with a drive to a nameless shop, which has a point, and back.
    package init() throws {
        try self.init(
            ["01", "02"].map { day in
                Self.visit("\(day)T00:00", "\(day)T09:00", Self.home, #","name":"Home""#)
                    + Self.drive("\(day)T09:00", "\(day)T09:15", from: Self.home, to: Self.shop)
                    + Self.visit("\(day)T09:15", "\(day)T12:00", Self.shop)
                    + #"{"kind":"point","time":"2024-01-\#(day)T10:00:00Z","lat":64.12,"lon":-21.8}"# + "\n"
                    + Self.drive("\(day)T12:00", "\(day)T12:15", from: Self.shop, to: Self.home)
                    + Self.visit("\(day)T12:15", "\(day)T20:00", Self.home, #","name":"Home""#)
            }.joined())
    }

    package init(_ jsonl: String) throws {
        workspace = try Workspace()
        try add(jsonl)
    }

    package static func visit(_ start: String, _ end: String, _ spot: (lat: Double, lon: Double), _ more: String = "")
        -> String
    {
        #"{"kind":"visit","start":"2024-01-\#(start):00Z","end":"2024-01-\#(end):00Z","lat":\#(spot.lat),"lon":\#(spot.lon)\#(more)}"#
            + "\n"
    }

    private static func drive(
        _ start: String, _ end: String, from: (lat: Double, lon: Double), to: (lat: Double, lon: Double)
    ) -> String {
        #"{"kind":"move","start":"2024-01-\#(start):00Z","end":"2024-01-\#(end):00Z","mode":"driving","distance":6000,"#
            + #""from":[\#(from.lon),\#(from.lat)],"to":[\#(to.lon),\#(to.lat)]}"# + "\n"
    }

    package func add(_ jsonl: String) throws {
        let run = workspace.wend("import", "-", "--into", "./h.wend", "--yes", input: jsonl)
        try #require(run.status == 0, "\(run.errors)")
    }

    /// Runs a command on the archive.
    @discardableResult package func run(_ command: String, _ options: String...) -> Workspace.Run {
        run(command, options)
    }

    @discardableResult package func run(_ command: String, _ options: [String]) -> Workspace.Run {
        workspace.wend([command, "./h.wend"] + options)
    }

    package func edit(_ options: String...) throws {
        let run = run("edit", options)
        try #require(run.status == 0, "\(run.errors)")
    }

    package func timeline() throws -> TimelineJSON { try TimelineJSON(run("timeline", "--json")) }

    /// The entry at a time such as `01T10:00`.
    package func entry(_ time: String) throws -> EntryRow {
        try #require(TimelineJSON(run("timeline", "--json", "--at", "2024-01-\(time)")).entries.first)
    }

    /// The first day in brief.
    package func firstDay() throws -> [String] {
        try timeline().entries.filter { $0.end.hasPrefix("2024-01-01") }.map(\.brief)
    }

    package var records: [String] { run("convert", "--to", "jsonl").lines }
    package var bytes: Data? { FileManager.default.contents(atPath: workspace.path("h.wend")) }
    package var ids: [Int] {
        (run("edits", "--json").json["edits"] as? [[String: Any]] ?? []).compactMap { $0["id"] as? Int }
    }
}
