import Foundation
import Testing
import WendKit

/// What a program makes itself is checked like a file, and no value of it can trap or spoil an archive.
@Suite struct OwnRecordTests {
    private let wend = Wend()
    private let start = instant("2024-03-01T08:00:00Z")
    private let end = instant("2024-03-01T09:00:00Z")

    @Test func anEmptyHistoryGivesEmptyResults() throws {
        let scratch = try Scratch()
        let nothing = [HistorySource.history(History(points: []))]
        #expect(try wend.data(of: nothing, as: "gpx").data.isEmpty)
        #expect(try wend.timeline(of: nothing).timeline.entries.isEmpty)
        #expect(try wend.countryDays(of: nothing, limit: .schengen).days.countries.isEmpty)
        #expect(try wend.writeJournal(of: nothing, to: scratch["vault"]).journal.failures.isEmpty)
        #expect(try wend.archive(at: scratch["h.wend"]).importRecords(of: nothing).import == nil)
    }

    @Test func zerosForWhatIsUnknownAreNoValues() throws {
        var point = Point(time: start, position: Scratch.home)
        point.accuracy = 0
        let mine = History(points: [point], visits: [Visit(start: start, end: end, position: position(0, 0))])
        let (history, report) = try wend.read(from: [.history(mine)])
        #expect(try history.allPoints.map(\.accuracy) == [nil] && history.visits.isEmpty)
        #expect(report.warnings.map(\.description) == ["history: skipped 1 bad record: 1 no position"])
    }

    @Test func aMoveOfAnyLengthCanBeConfirmed() throws {
        let scratch = try Scratch()
        let archive = wend.archive(at: scratch["h.wend"])
        var move = Move(start: start, end: end)
        move.distance = 5e9
        try archive.importRecords(of: [.history(History(points: [], moves: [move]))])
        try archive.correct(.confirm(at: instant("2024-03-01T08:30:00Z")))
        #expect(try archive.corrections().count == 1)
    }

    @Test func aPlaceBeyondTheCalendarIsRefused() throws {
        let scratch = try Scratch()
        let archive = wend.archive(at: scratch["h.wend"])
        try archive.importRecords(of: [.history(History(points: [Point(time: start, position: Scratch.home)]))])
        var place = NamedPlace(name: "Flat", position: Scratch.home, roles: [.private])
        place.until = CalendarDate(year: 9999, month: 12, day: 31)
        try archive.remember([place])
        place.until = place.until?.advanced(by: 1)
        #expect(#expect(throws: Diagnostic.self) { try archive.remember([place]) }?.kind == .usage)
        #expect(try archive.corrections().count == 1)
    }

    @Test func aTimeThatCouldNotBeDecodedIsNotEncoded() {
        #expect(throws: EncodingError.self) { try JSONEncoder().encode(Instant(Date(timeIntervalSince1970: .nan))) }
    }

    @Test(arguments: [Int64.min, .max], [-60, 60]) func anyInstantHasAClockTime(milliseconds: Int64, minutes: Int)
        throws
    {
        let time = LocalTime(Instant(milliseconds: milliseconds), offset: try #require(UTCOffset(minutes: minutes)))
        #expect((0..<24).contains(time.hour))
    }
}
