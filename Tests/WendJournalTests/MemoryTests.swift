import Foundation
import Testing
import WendIO
import WendKit
import WendTestSupport

/// What a vault keeps from one run to the next: its options, that it has private places, and its archive.
@Suite struct MemoryTests {
    private let workspace: Workspace

    init() throws {
        workspace = try Workspace()
        try workspace.write("bakery.csv", "name,lat,lon,radius,role\nMine,52.501,13.451,400,private\n")
        try workspace.write("home.csv", "name,lat,lon,radius,role\nFlat,52.521,13.406,400,private\n")
    }

    @Test func aRunWithoutOptionsChangesNothing() throws {
        try workspace.write("t/place.md", "A place\n")
        try workspace.write("v/day.txt", "{{date}} {{distance}} {{gpx}} {{sketch}}\n")
        try workspace.journal(
            Sample.weekend, "--name", "Daily/{date}", "--folder", "Log", "--template", "./v/day.txt", "--templates",
            "./t", "--units", "imperial", "--tz", "+09:00", "--gpx", "--no-sketches")
        let before = try workspace.texts()
        rename(workspace.path("v"), workspace.path("moved"))
        #expect(workspace.wend("journal", "./in.jsonl", "-o", "./moved").status == 0)
        #expect(try workspace.texts(in: "moved") == before)
    }

    @Test func aGivenOptionReplacesOnlyItself() throws {
        try workspace.journal(
            Sample.weekend, "--name", "{date}", "--units", "imperial", "--gpx", "--no-sketches", "--days-only")
        try workspace.journal(Sample.weekend, "--units", "metric")
        let day = try workspace.read("v/2024-03-02.md")
        #expect(day.contains("4.2 km") && day.contains("|GPX]]") && !day.contains(/\.svg|Places\//))
        try workspace.journal(Sample.weekend, "--no-gpx", "--sketches", "--no-days-only")
        try workspace.journal(Sample.weekend)
        let later = try workspace.read("v/2024-03-02.md")
        #expect(!later.contains("|GPX]]") && later.contains(".svg") && later.contains("Places/"))
    }

    @Test func aRebuildForgetsAndADryRunOrAnErrorDoesNotRemember() throws {
        try workspace.journal(Sample.weekend, "--units", "imperial")
        try workspace.journal(Sample.weekend, "--units", "metric", "--dry-run")
        #expect(try workspace.journal(Sample.weekend, "--name", "{year}").status == 2)
        #expect(try workspace.journal(Sample.weekend).status == 0 && workspace.day("02").contains("2.6 mi"))
        #expect(try workspace.journal(Sample.weekend, "--rebuild").errors.contains("does without the options"))
        try workspace.journal(Sample.weekend)
        #expect(try workspace.day("02").contains("4.2 km"))
    }

    @Test func aDamagedMemoryIsAnError() throws {
        try workspace.write("v/.wend-journal.json", "{")
        let run = try workspace.journal(Sample.weekend)
        #expect(run.status == 1 && run.errors.contains(".wend-journal.json") && workspace.files(in: "v").count == 1)
        #expect(try workspace.journal(Sample.weekend, "--rebuild").status == 0)
        #expect(try workspace.journal(Sample.weekend).status == 0)
    }

    @Test func theLibrarySharesTheMemory() throws {
        try workspace.journal(Sample.weekend, "--name", "{date}", "--tz", "+09:00", "--gpx")
        let (sources, vault) = (
            [HistorySource.file(URL(fileURLWithPath: workspace.path("in.jsonl")))],
            URL(fileURLWithPath: workspace.path("v"))
        )
        let same = try Wend().writeJournal(of: sources, to: vault).journal
        #expect(same.created == [] && same.changed == [])
        var (reading, writing) = (ReadOptions(), Wend.JournalOptions())
        reading.zone = "local"
        writing.attachesGPX = false
        try Wend().writeJournal(of: sources, to: vault, reading: reading, writing: writing)
        let day = try workspace.read("v/2024-03-02.md")
        #expect(day.contains("Europe/Berlin") && !day.contains("|GPX]]"))
        try workspace.journal(Sample.weekend, "--places", "./bakery.csv")
        #expect(throws: Diagnostic.self) { try Wend().writeJournal(of: sources, to: vault) }
    }

    @Test(arguments: [[], ["--places", "./home.csv"], ["--dry-run"]])
    func aRunWithoutAPrivatePlaceIsRefused(options: [String]) throws {
        try workspace.journal(Sample.weekend, "--places", "./bakery.csv")
        let before = try workspace.texts()
        #expect(before[".wend-journal.json"]?.contains(/52\.|13\.|Mine|Bakery/) == false)
        let run = workspace.wend(["journal", "./in.jsonl", "-o", "./v"] + options)
        #expect(run.status == 1 && run.errors.contains("--places"))
        #expect(try workspace.texts() == before)
    }

    @Test func aCircleMayGrowAndARebuildLiftsIt() throws {
        let track = (10..<40).map { Sample.point("05T10:\($0)", lat: 52.5, lon: 13.45) }
        try workspace.journal(track + Sample.weekend.suffix(1), "--places", "./bakery.csv")
        #expect(try workspace.journal(track + Sample.weekend.suffix(1), "--places", "./home.csv").status == 1)
        try workspace.write("bakery.csv", "name,lat,lon,radius,role\nOther,52.502,13.452,900,private\n")
        #expect(try workspace.journal(track + Sample.weekend, "--places", "./bakery.csv").status == 0)
        try workspace.journal(Sample.weekend, "--rebuild")
        #expect(try workspace.journal(Sample.weekend).status == 0 && workspace.day("02").contains("Bakery"))
    }

    private func store(_ name: String, days: [String], in archive: String = "./h.wend") throws {
        let lines = days.flatMap { day in
            [("08", 52.5), ("11", 52.6)].map { hour, latitude in
                visitLine("\(day)T\(hour):00", "\(day)T\(hour):50", (latitude, 13.4), #""name":"\#(name) \#(hour)""#)
            }
        }
        try workspace.write(name + ".jsonl", lines.joined())
        #expect(workspace.wend("import", "./\(name).jsonl", "--into", archive, "--yes").status == 0)
    }

    @discardableResult private func journal(_ options: String...) -> Workspace.Run {
        workspace.wend(["journal", "./h.wend", "-o", "./v", "--gpx"] + options)
    }

    @Test(arguments: ["Location/{year}/{date} Location", "Daily/{year}/{date}"])
    func theNotesOfAnUndoneImportGo(name: String) throws {
        try store("First", days: ["2024-03-01", "2024-03-02"])
        journal("--name", name)
        let before = try workspace.texts()
        try store("Second", days: ["2023-12-30", "2024-02-29", "2024-03-03"])
        journal()
        workspace.wend("undo", "./h.wend")
        #expect(journal().errors.contains("warning") == false)
        #expect(try workspace.texts() == before)
    }

    @Test func theNotesOfARevertedCorrectionGoButForTheUsersText() throws {
        try store("First", days: ["2024-02-20", "2024-03-08"])
        workspace.wend("edit", "./h.wend", "--span", "2024-03-02..2024-03-04", "--stay", "48,3.2", "--name", "Cabin")
        journal()
        try workspace.edit(Workspace.dayPath("03"), replacing: "\n\nOn the map", with: "\nSnow!\n\nOn the map")
        workspace.wend("edit", "./h.wend", "--revert", "1")
        journal("--since", "2024-03-04")
        #expect(FileStatus(workspace.path(Workspace.dayPath("04"))) == nil)
        #expect(try workspace.day("02").contains("Cabin"))
        journal()
        #expect(try workspace.texts().filter { ($0.key + $0.value).contains("Cabin") }.keys.sorted() == [])
        #expect(try workspace.day("03") == "Snow!\n")
    }

    @Test func theNotesOfAnUndoneFirstImportGo() throws {
        try store("Wrong", days: ["2024-03-01"])
        try #require(FileSystem.birthMark(of: workspace.path("h.wend")) != nil)
        journal()
        workspace.wend("undo", "./h.wend")
        #expect(journal("--dry-run").lines.contains("remove \(Workspace.dayPath("01"))"))
        try store("Right", days: ["2024-03-05"])
        journal()
        #expect(try workspace.texts().filter { $0.value.contains("Wrong") }.keys.sorted() == [])
    }

    @Test func anotherArchiveOrAFilterTakesNothingAway() throws {
        try store("First", days: ["2024-03-01", "2024-03-02"])
        journal()
        journal("--bbox", "0,0,1,1")
        try FileManager.default.removeItem(atPath: workspace.path("h.wend"))
        try store("Later", days: ["2024-03-05"])
        journal()
        #expect(workspace.files(in: "v/Location/2024").count == 3)
    }

    @Test func whatAKilledRunStagedGoesThoughNothingIsWritten() throws {
        try workspace.journal(Sample.weekend, "--name", "Daily/{year}/{date}")
        let folders = ["", "Location/Places/", "Daily/2023/"].map { "v/\($0).wend-staging-killed" }
        try FileSystem.makeFolder(workspace.path(folders[0]))
        for folder in folders.dropFirst() { try workspace.write(folder + "/1", "A draft") }
        try workspace.journal(Sample.weekend, "--since", "2024-03-04")
        #expect(folders.filter { FileStatus(workspace.path($0)) != nil } == [])
    }
}
