import Testing
import WendTestSupport

/// An edit in or beside a journey neither adds travel nor loses any.
@Suite struct EditedJourneyTests {
    /// Two visits that touch, 111 km apart. The journey between them is inferred, and ends at 18:00.
    private func touchingVisits() throws -> EditedArchive {
        try EditedArchive(
            EditedArchive.visit("01T00:00", "01T18:00", (64.14, -21.9))
                + EditedArchive.visit("01T18:00", "01T23:00", (65.14, -21.9)))
    }

    private func kilometres(in archive: EditedArchive) throws -> Int {
        Int(try archive.timeline().entries.reduce(0) { $0 + ($1.distance ?? 0) } / 1000)
    }

    @Test func aStopOnAnInferredJourneyMakesNoWayBack() throws {
        let archive = try touchingVisits()
        try archive.edit("--span", "2024-01-01 17:00..2024-01-01 17:15", "--stay", "64.64,-21.9")
        #expect(try archive.timeline().stays.count == 3)
        #expect(try kilometres(in: archive) == 111)
    }

    @Test func anErrandFromAVisitLeadsBackToIt() throws {
        let archive = try touchingVisits()
        try archive.edit("--span", "2024-01-01 10:00..2024-01-01 11:00", "--stay", "64.2,-21.9")
        #expect(try archive.timeline().stays.count == 4)
    }

    @Test func aModeForPartOfAnInferredJourneySharesItsDistance() throws {
        let archive = try touchingVisits()
        try archive.edit("--span", "2024-01-01 17:00..2024-01-01 17:30", "--mode", "bus")
        #expect(try kilometres(in: archive) == 111)
    }

    @Test func aFewFixesAtTheFarEndGiveAMoveToADeletedStayNoLength() throws {
        let archive = try EditedArchive(
            EditedArchive.visit("01T00:00", "01T08:00", (64.14, -21.9))
                + moveLine(
                    "2024-01-01T08:00", "2024-01-01T08:16",
                    #""mode":"driving","distance":2800,"from":[-21.9,64.14],"to":[-21.9,64.165]"#)
                + pointLine("2024-01-01T08:02", (64.141, -21.9))
                + EditedArchive.visit("01T08:16", "01T09:00", (64.165, -21.9))
                + EditedArchive.visit("01T12:00", "01T13:00", (64.14, -21.9)))
        try archive.edit("--at", "2024-01-01 08:30", "--delete")
        #expect(try archive.entry("01T08:05").mode == "driving" && archive.entry("01T08:05").distance == 0)
    }

    @Test func aMergedMoveKeepsItsPrivateStart() throws {
        let archive = try EditedArchive(
            EditedArchive.visit("01T00:00", "01T08:00", (64.14, -21.9))
                + moveLine(
                    "2024-01-01T08:00", "2024-01-01T09:00", #""distance":60000,"route":[[-21.9,64.14],[-21.9,64.64]]"#)
                + EditedArchive.visit("01T09:00", "01T09:20", (64.64, -21.9))
                + moveLine(
                    "2024-01-01T09:20", "2024-01-01T10:20", #""distance":60000,"route":[[-21.9,64.64],[-21.9,65.14]]"#)
                + EditedArchive.visit("01T10:20", "01T18:00", (65.14, -21.9)))
        try archive.edit("--at", "2024-01-01 05:00", "--role", "private")
        try archive.edit("--span", "2024-01-01 08:00..2024-01-01 10:20", "--mode", "driving")
        #expect(!archive.run("timeline", "--json").output.contains("64.14"))
        try archive.edit("--revert", "1")
        #expect(
            try archive.timeline().entries.map(\.kind) == ["stay", "move", "stay"] && kilometres(in: archive) == 120)
    }

    @Test func aStayThatCoversTheDriveHomeDoesNotTakeTheNight() throws {
        let (home, shop) = ((64.14, -21.9), (64.13, -21.84))
        let fixes = [
            ("01T18:00", shop), ("01T18:30", shop), ("01T18:55", shop), ("01T19:05", home), ("02T08:00", home),
        ]
        let archive = try EditedArchive(
            EditedArchive.visit("01T18:00", "01T18:55", shop) + fixes.map { pointLine("2024-01-" + $0, $1) }.joined())
        try archive.edit("--span", "2024-01-01 18:00..2024-01-01 19:10", "--stay", "64.13,-21.84")
        #expect(try archive.timeline().stays.filter { $0.lat == shop.0 }.map(\.brief) == ["stay 18:00-19:10 corrected"])
    }

    @Test func aDriveIsNotStretchedOverHoursThatAStayGivesUp() throws {
        let archive = try EditedArchive()
        try archive.edit("--at", "2024-01-01 03:00", "--end", "2024-01-01 05:00")
        #expect(try archive.entry("01T07:00").kind == "gap")
        #expect(try archive.entry("01T09:05").brief.contains("09:00-09:15"))
    }
}
