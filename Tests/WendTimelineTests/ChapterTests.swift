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
