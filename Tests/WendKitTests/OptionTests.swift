import Foundation
import Testing
import WendKit

/// Each option reaches the code that the command runs.
@Suite struct OptionTests {
    private let wend = Wend()
    private let monday = ReadOptions(from: "2023-04-03", to: "2023-04-03")

    @Test func duplicatesCanBeKept() throws {
        let table = HistorySource.text("time,lat,lon\n2024-03-01T07:00Z,48.8584,2.2945\n")
        #expect(try wend.read(from: [table, table]).history.points.count == 1)
        let keeping = ReadOptions { $0.keepsDuplicates = true }
        #expect(try wend.read(from: [table, table], options: keeping).history.points.count == 2)
    }

    @Test func aZoneSetsTheClocksOfATimeline() throws {
        var options = monday
        options.zone = "Asia/Tokyo"
        let entry = try wend.timeline(of: [.takeout], options: options).timeline.entry(
            at: instant("2023-04-03T06:47:07Z"))
        #expect(entry?.start.description == "2023-04-03T15:47:07+09:00")
    }

    @Test func silentDaysCountUnlessTurnedOff() throws {
        let rows = ["01T10:00", "01T10:10", "01T10:20", "03T10:00", "03T10:10"].map {
            "2024-03-\($0)Z,48.8584,2.2945\n"
        }
        let table = HistorySource.text("time,lat,lon\n" + rows.joined())
        #expect(try wend.countryDays(of: [table], countsSilentDays: false).days.unknownDayCount == 1)
        #expect(try wend.countryDays(of: [table]).days.inferredDayCount == 1)
    }

    @Test func aJournalTakesAFolderAndMiles() throws {
        let scratch = try Scratch()
        var writing = Wend.JournalOptions(name: "{date}")
        writing.folder = "Roaming"
        writing.usesImperialUnits = true
        try wend.writeJournal(of: [.takeout], to: scratch.folder, reading: monday, writing: writing)
        let note = try String(contentsOf: scratch["2023-04-03.md"], encoding: .utf8)
        #expect(note.contains("4.3 mi") && note.contains("Roaming/Places/"))
    }

    @Test func eachOutingCanHaveAFile() throws {
        let scratch = try Scratch()
        let writing = WriteOptions(format: "gpx", split: .outing)
        let files = try wend.convert(from: [.takeout], to: scratch.folder, reading: monday, writing: writing).files
        #expect(files.count > 1 && files.contains(scratch["stays.gpx"].path))
    }

    @Test func anImportCountsTheRecordsThatGainedValues() throws {
        let scratch = try Scratch()
        let archive = wend.archive(at: scratch["h.wend"])
        try archive.importRecords(of: [.text("time,lat,lon\n2024-03-01T07:00Z,48.8584,2.2945\n")])
        let second = try archive.importRecords(of: [.text("time,lat,lon,ele\n2024-03-01T07:00Z,48.8584,2.2945,35\n")])
        #expect(second.import?.enrichedCount == 1 && second.import?.added.points == 0)
    }
}
