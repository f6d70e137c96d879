import Foundation
import Testing
import WendLite

/// What a program gets that depends on WendLite alone.
@Suite struct LiteTests {
    private static let repository = URL(fileURLWithPath: #filePath + "/../../..").standardized

    @Test func itReadsAnExportAndHidesAHome() throws {
        let takeout = Self.repository.appendingPathComponent("Samples/takeout.zip")
        let places = Data("name,lat,lon,role\nFlat,52.5402,13.4125,private\n".utf8)
        var options = ReadOptions()
        options.places = try NamedPlace.read(.data(places)).places
        let (history, report) = try HistoryConverter().read(from: [.file(takeout)], options: options)
        #expect(report.read.visits == 209)
        #expect(history.visits.count == 209 - 67)
    }

    @Test func theManualsExampleRuns() throws {
        let export = Data("time,lat,lon\n2024-03-01T07:00:00Z,48.8584,2.2945\n".utf8)
        let gpx = try HistoryConverter().data(of: [.data(export)], as: "gpx").data
        #expect(String(decoding: gpx, as: UTF8.self).contains(#"<trkpt lat="48.8584" lon="2.2945">"#))
    }

    @Test func itLacksOnlyPhotosAndTheArchive() {
        let names = Set(HistoryConverter().formats.map(\.name))
        #expect(names.isSuperset(of: ["google-records", "gpx", "csv", "fit"]))
        #expect(names.isDisjoint(with: ["photo", "video", "archive"]))
    }

    /// All tests are linked into one program, so this follows the dependencies that the manifest gives each target.
    @Test func itLinksNeitherSQLiteNorLibexifNorTheJournal() throws {
        let manifest = try String(contentsOf: Self.repository.appendingPathComponent("Package.swift"), encoding: .utf8)
        // Each target's own name, and then those of its dependencies, which stand above it.
        let list = try #require(manifest.split(separator: "let swiftTargets").last?.split(separator: "\n]").first)
        let targets = list.split(separator: "\n    target(").reversed().map { $0.matches(of: /["\/](\w+)"/).map(\.1) }
        func linked(by name: Substring) -> Set<Substring> {
            targets.reduce([name]) { found, names in
                names.first.map(found.contains) == true ? found.union(names) : found
            }
        }
        let heavy: Set<Substring> = ["CSQLite", "CExif", "WendJournal"]
        #expect(linked(by: "WendKit").isSuperset(of: heavy))
        #expect(linked(by: "WendLite").isDisjoint(with: heavy))
    }
}
