import Testing
import WendKit
import WendTestSupport

/// The lives begin on 2 January 2023, and chapters meet on 4 February and 11 May.
@Suite struct ChapterTests {
    private func timeline(of records: Records, _ options: String...) throws -> TimelineJSON {
        try TimelineJSON(records.workspace().wend(["timeline", "./in", "--json"] + options))
    }

    private func shifted(_ records: Records, by time: TimeSpan) -> Records {
        var shifted = records
        for index in records.points.indices { shifted.points[index].time = records.points[index].time + time }
        for (index, visit) in records.visits.enumerated() {
            (shifted.visits[index].start, shifted.visits[index].end) = (visit.start + time, visit.end.map { $0 + time })
        }
        for (index, move) in records.moves.enumerated() {
            (shifted.moves[index].start, shifted.moves[index].end) = (move.start + time, move.end + time)
        }
        return shifted
    }

    @Test(arguments: 0..<6) func aSeamChangesNoEntry(seed: Int) throws {
        let life = RoughLife(seed: seed, days: 24).rough
        let inOne = try timeline(of: life)
        let across = try timeline(of: shifted(life, by: .days(20) + .hours(7 * seed)))
        #expect(across.impossibilities == [] && inOne.entries.count > 40)
        func figures(_ entry: EntryRow) -> [Double?] { [entry.seconds, entry.distance, entry.lat] }
        #expect(across.entries.map(figures) == inOne.entries.map(figures))
    }

    @Test func aStayAndASilenceOfManyChaptersAreOneEntryEach() throws {
        var life = Life()
        life.visit(.berlin, hours: 300 * 24)
        life.wait(.days(400))
        life.visit(.lisbon, hours: 10)
        #expect(try timeline(of: life.records).entries.map(\.kind) == ["stay", "gap", "stay"])
    }

    @Test func aLongStayAcrossACutKeepsAllThatItHolds() throws {
        let cabin = position(61.1, 10.4)
        let start = instant("2023-05-09T10:00:00Z")
        var shop = Visit(
            start: start + .days(32), end: start + .days(32) + .hours(1), position: cabin.moved(north: 200))
        (shop.name, shop.isNested) = ("Shop", true)
        let before = Visit(start: start - .days(3), end: start - .days(2), position: .berlin)
        let records = Records(visits: [before, Visit(start: start, end: start + .days(42), position: cabin), shop])
        #expect(try timeline(of: records).stays.last?.within == ["Shop"])

        let archive = try EditedArchive(
            String(decoding: try Records(visits: [before]).written(as: "jsonl"), as: UTF8.self))
        try archive.edit("--span", "2023-05-09..2023-07-09", "--stay", "61.1,10.4", "--name", "Cabin")
        try archive.add(
            String(
                decoding: try Records(points: [Point(time: start + .days(2), position: cabin)]).written(as: "jsonl"),
                as: UTF8.self))
        #expect(try archive.timeline().stays.last?.name == "Cabin")
    }

    @Test func aPointFarFromTheSeamStillCutsALongVisit() throws {
        var life = Life()
        life.records.visits = [Visit(start: life.now, end: life.now + .days(250), position: .berlin)]
        life.wait(.days(80))
        life.jump(to: .prague, taking: .zero)
        life.linger(minutes: 300)
        let told = try timeline(of: life.records)
        #expect(told.stays.map(\.spot) == [.berlin, .prague, .berlin] && told.impossibilities == [])
    }
}
