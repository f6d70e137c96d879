import Foundation
import Testing
import WendKit
import WendTestSupport

/// The library promises what the command does. Both get the same export and a places file that hides the home.
@Suite struct LibraryParityTests {
    private let workspace: Workspace
    private let takeout = Workspace.repository("Samples/takeout.zip")
    private var options = ReadOptions()

    init() throws {
        workspace = try Workspace()
        try workspace.write("places.csv", "name,lat,lon,radius,role\nFlat,52.5402,13.4125,300,home private\n")
        options.places = try NamedPlace.read(.file(url("places.csv"))).places
    }

    private var sources: [HistorySource] { [.file(URL(fileURLWithPath: takeout))] }

    private func url(_ name: String) -> URL { URL(fileURLWithPath: workspace.path(name)) }

    @discardableResult private func run(_ command: String, _ arguments: String...) throws -> Workspace.Run {
        let run = workspace.wend([command, takeout, "--places", "./places.csv"] + arguments)
        try #require(run.status == 0, "\(run.errors)")
        return run
    }

    /// One key's values in the list that a command prints under `list`.
    private func printed<Value>(_ key: String, in list: String, by command: String) throws -> [Value?] {
        let items = try #require(run(command, "--json").json[list] as? [[String: Any]])
        try #require(!items.isEmpty)
        return items.map { $0[key] as? Value }
    }

    private func expectSameFiles() throws {
        let names = workspace.files(in: "command")
        try #require(names.count > 1 && names == workspace.files(in: "library"))
        for name in names {
            #expect(try workspace.read("command/" + name) == workspace.read("library/" + name), "\(name)")
        }
    }

    @Test func theFilesOfASplitAreTheSame() throws {
        try run("convert", "-o", "./command", "--to", "gpx", "--split", "month")
        try Wend().convert(
            from: sources, to: url("library"), reading: options, writing: WriteOptions(format: "gpx", split: .month))
        try expectSameFiles()
    }

    @Test func theNotesOfAJournalAreTheSame() throws {
        try run("journal", "-o", "./command")
        try Wend().writeJournal(of: sources, to: url("library"), reading: options)
        try expectSameFiles()
    }

    @Test func entriesPlacesAndTripsAreTheSame() throws {
        let timeline = try Wend().timeline(of: sources, options: options).timeline
        #expect(
            try printed("start", in: "entries", by: "timeline") == timeline.entries.map(\.start.instant.description))
        #expect(try printed("place", in: "entries", by: "timeline") == timeline.entries.map(\.stay?.place))
        #expect(try printed("title", in: "places", by: "places") == timeline.places.map(\.title))
        #expect(try printed("title", in: "trips", by: "trips") == timeline.trips.map(\.title))
    }

    @Test func countryDaysAreTheSame() throws {
        let countries = try Wend().countryDays(of: sources, options: options).days.countries
        #expect(try printed("code", in: "countries", by: "countries") == countries.map(\.code))
        #expect(try printed("days", in: "countries", by: "countries") == countries.map(\.dates.count))
    }
}
