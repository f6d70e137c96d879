import Foundation
import Testing
import WendIO
import WendTestSupport

@Suite struct EditTests {
    private let archive: EditedArchive
    private static let atShop = "2024-01-01 10:00"

    init() throws { archive = try EditedArchive() }

    @Test(arguments: [
        (
            ["--at", atShop, "--end", "2024-01-01 11:30"],
            ["move 09:00-09:15 stated", "stay 09:15-11:30 corrected", "move 11:30-12:15 repaired"]
        ),
        (
            ["--at", atShop, "--start", "2024-01-01 09:10"],
            ["move 09:00-09:10 repaired", "stay 09:10-12:00 corrected", "move 12:00-12:15 stated"]
        ),
        (
            ["--at", atShop, "--split"],
            [
                "move 09:00-09:15 stated", "stay 09:15-10:00 corrected", "stay 10:00-12:00 corrected",
                "move 12:00-12:15 stated",
            ]
        ),
        (["--at", atShop, "--delete"], ["move 09:00-09:15 stated", "gap 09:15-12:00", "move 12:00-12:15 stated"]),
        (
            ["--at", "2024-01-01 09:05", "--mode", "bus"],
            ["move 09:00-09:15 corrected", "stay 09:15-12:00 stated", "move 12:00-12:15 stated"]
        ),
        (["--span", "2024-01-01 09:00..2024-01-01 12:15", "--mode", "walking"], ["move 09:00-12:15 corrected"]),
        (["--span", "2024-01-01 09:00..2024-01-01 12:15", "--stay", "64.14,-21.9"], ["stay 09:00-12:15 corrected"]),
    ])
    func aChangeShowsInTheTimelineAndInRecordsUntilItIsTakenBack(change: [String], morning: [String]) throws {
        let before = (timeline: try archive.timeline().entries, records: archive.records)
        #expect(archive.run("edit", change).status == 0)
        #expect(try archive.firstDay() == ["stay 00:00-09:00 stated"] + morning + ["stay 12:15-20:00 stated"])
        let spans = try archive.timeline().entries.filter { $0.kind != "gap" }.map {
            "\"start\":\"\($0.start)\",\"end\":\"\($0.end)\""
        }
        #expect(
            archive.records.compactMap { $0.firstMatch(of: /"start":"[^"]*","end":"[^"]*"/).map { String($0.0) } }
                == spans)
        #expect(archive.run("convert", "--to", "jsonl", "--as-imported").lines == before.records)

        try archive.edit("--revert", "1")
        #expect(try archive.timeline().entries == before.timeline)
        #expect(archive.records == before.records && archive.ids == [])
    }

    @Test func anEditShowsTheDayBeforeAndAfter() {
        let lines = archive.run("edit", "--at", Self.atShop, "--name", "Dentist").lines
        #expect(lines[0] == "Before" && lines[2].contains("09:15  to 12:00") && lines[2].contains("A place in"))
        #expect(lines[4] == "After" && lines[6].contains("Dentist"))
        #expect(lines.suffix(2) == ["The place has 2 stays.", "`wend edit h.wend --revert 1` takes it back."])
    }

    @Test func aNameBeatsALaterSourceButSparesTheShopNextDoor() throws {
        try archive.edit("--at", Self.atShop, "--name", "Dentist")
        try archive.add(
            EditedArchive.visit("01T09:15", "01T12:00", EditedArchive.shop, #","name":"Wrong","place_id":"a""#)
                + EditedArchive.visit("03T09:00", "03T10:00", (64.1203, -21.8), #","place_id":"a""#)
                + EditedArchive.visit("04T09:00", "04T10:00", (64.1204, -21.8), #","name":"Florist""#))
        #expect(
            try archive.timeline().stays.compactMap(\.name).filter { $0 != "Home" } == [
                "Dentist", "Dentist", "Dentist", "Florist",
            ])
        #expect(archive.records.count { $0.contains("Dentist") } == 3)
        archive.run("undo")
        #expect(try archive.entry("02T10:00").name == "Dentist")
    }

    @Test func aNameStaysWithItsPlaceWhenTheNamedStayIsReplaced() throws {
        try archive.edit("--at", Self.atShop, "--name", "Dentist")
        try archive.edit("--span", "2024-01-01 09:15..2024-01-01 12:00", "--stay", "64.1215,-21.8", "--name", "Fair")
        try archive.edit("--at", Self.atShop, "--split")
        #expect(
            archive.records.compactMap { $0.firstMatch(of: /Dentist|Fair/).map { String($0.0) } } == [
                "Fair", "Fair", "Dentist",
            ])
        #expect(archive.run("convert", "--to", "jsonl").errors.contains("Corrections added 1 visit"))
    }

    /// Every version stays here, and must keep its meaning.
    @Test func theSecondVersionOpensWithEveryKindOfChange() throws {
        let folder = Workspace.repository("Tests/WendCommandsTests/Fixtures")
        try archive.workspace.write("h.wend", FileSystem.contents(of: folder.appendingPath("archive-2.wend")))
        let records = archive.run("convert", "--to", "jsonl").output
        #expect(try Array(records.utf8) == FileSystem.contents(of: folder.appendingPath("corrected-2.jsonl")))
        #expect(archive.run("trips").output.contains("Wedding"))
    }

    @Test func theFirstEditMigratesAReleasedArchiveWhoseImportCanStillBeUndone() throws {
        let released = try FileSystem.contents(
            of: Workspace.repository("Tests/WendCommandsTests/Fixtures/archive-1.wend"))
        try archive.workspace.write("h.wend", released)
        let records = archive.records
        archive.run("edit", "--revert", "1")
        archive.run("edit", "--span", "2024-03-03", "--stay", "64,-21", "--dry-run")
        #expect(archive.ids == [] && archive.bytes == Data(released))

        try archive.edit("--span", "2024-03-03", "--stay", "64,-21")
        #expect(archive.run("convert", "--to", "jsonl", "--as-imported").lines == records)
        #expect(archive.run("undo").status == 0 && archive.records.count == 1)
    }

    @Test func aMovedStayLeavesNoJourneyToWhereItWas() throws {
        try archive.add(EditedArchive.visit("01T21:30", "01T22:30", (65.68, -18.1), #","name":"Wrong""#))
        #expect(try archive.timeline().distance > 400_000)
        try archive.edit("--at", "2024-01-01 22:00", "--stay", "64.14,-21.9")
        #expect(try archive.timeline().distance == 24_000)
        #expect(try archive.entry("01T22:00").title == "Home")
    }

    @Test func aStayThatWasNeverRecordedOutlivesEveryImport() throws {
        try archive.edit(
            "--span", "2024-01-10..2024-01-11", "--stay", "61.1153,10.4662", "--name", "Cabin", "--note", "Snow")
        #expect(archive.run("countries").output.contains("Norway"))
        archive.run("undo")
        #expect(try archive.timeline().stays.map(\.name) == ["Cabin"])
        #expect(archive.records.count == 1 && archive.records[0].contains(#""notes":"Snow""#))
    }

    @Test func takingOneBackLeavesTheOthers() throws {
        try archive.edit("--at", Self.atShop, "--stay", "64.13,-21.8")
        try archive.edit("--at", Self.atShop, "--end", "2024-01-01 11:30")
        try archive.edit("--revert", "1")
        let stay = try archive.entry("01T10:00")
        #expect(stay.lat == 64.12 && stay.brief == "stay 09:15-11:30 corrected")

        try archive.edit("--span", "2024-01-10", "--stay", "64,-21")
        try archive.edit("--at", "2024-01-10 12:00", "--note", "Snow")
        try archive.edit("--revert", "3")
        #expect(try archive.timeline().days.count == 2 && archive.ids == [2, 4])
    }

    @Test(arguments: ["", " "]) func anEmptyNoteRemovesTheEarlierOne(note: String) throws {
        try archive.edit("--at", Self.atShop, "--note", "Snow")
        #expect(archive.records.joined().contains(#""notes":"Snow""#))
        try archive.edit("--at", Self.atShop, "--note", note)
        #expect(!archive.records.joined().contains(#""notes""#))
    }

    @Test func aConfirmedStayIsNotCutByALaterImport() throws {
        try archive.edit("--at", Self.atShop, "--confirm")
        try archive.add(EditedArchive.visit("01T10:30", "01T11:15", (64.05, -21.95), #","name":"Elsewhere""#))
        #expect(try archive.entry("01T11:00").brief == "stay 09:15-12:00 corrected")
    }

    @Test func aDeletedDayHasNoRecordsAndDoesNotComeBack() throws {
        let imported = archive.run("convert", "--to", "jsonl").output
        archive.run("journal", "-o", "./v", "--gpx")
        try archive.edit("--span", "2024-01-01..2024-01-01", "--delete")
        archive.run("journal", "-o", "./v", "--gpx")
        let files = archive.workspace.files(in: "v")
        #expect(try files.filter { try ($0 + archive.workspace.read("v/\($0)")).contains("2024-01-01") } == [])
        try archive.add(imported)
        #expect(!archive.records.contains { $0.contains("2024-01-01") } && archive.records.count == 6)
        #expect(try archive.timeline().days.map(\.date) == ["2024-01-02"])
    }

    @Test(arguments: [
        ["convert", "--to", "jsonl"], ["convert", "--to", "jsonl", "--as-imported"], ["timeline", "--json"],
        ["places", "--json"],
        ["preview", "--against", "./h.wend", "--json"],
    ])
    func aRememberedPrivatePlaceIsHiddenWithoutAnyOption(command: [String]) throws {
        try archive.workspace.write("p.csv", "name,lat,lon,radius,role\nMine,64.121,-21.801,400,private\n")
        try archive.workspace.write("open.csv", "name,lat,lon,radius,role\nMine,64.121,-21.801,400,routine\n")
        try archive.edit("--remember", "./p.csv")
        try archive.edit("--remember", "./open.csv")
        let output = archive.run(command[0], Array(command.dropFirst())).output
        #expect(!output.isEmpty && !output.contains("64.12"))
    }

    @Test func aRoleAndATitleReachTrips() throws {
        try archive.add(
            EditedArchive.visit("03T08:00", "05T08:00", (65.68, -18.1))
                + EditedArchive.visit("05T18:00", "06T08:00", EditedArchive.home))
        #expect(archive.run("edit", "--at", "2024-01-04 12:00", "--title", "Wedding").errors.contains("where home is"))
        try archive.edit("--at", "2024-01-01 03:00", "--role", "home", "--radius", "200m")
        try archive.edit("--at", "2024-01-04 12:00", "--title", "Wedding")
        #expect(
            (archive.run("trips", "--json").json["trips"] as? [[String: Any]])?.map { $0["title"] as? String } == [
                "Wedding"
            ])
    }

    @Test(arguments: [
        (["--at", "2019-01-01 10:00", "--name", "X"], 1, "nearest: the stay at Home from 2024-01-01 00:00"),
        (["--at", "2024-01-01 22:00", "--delete"], 1, "no stay or move"),
        (["--at", atShop, "--end", "2024-01-01 08:00"], 1, "not after its start"),
        (["--at", atShop, "--mode", "bus"], 1, "needs a move"),
        (["--at", "2024-01-01 09:15", "--split"], 1, "edge"),
        (["--span", "2024-01-02..2024-01-01", "--delete"], 1, "does not end after"),
        (["--span", "2020..2021", "--delete"], 1, "no stay or move"),
        (["--revert", "7"], 1, "no correction 7"),
        (["--at", atShop], 2, "no change"),
        (["--at", atShop, "--stay", "95,3"], 2, "90°"),
        (["--span", "2024-01-01", "--name", "X"], 2, "--stay"),
        (["--at", atShop, "--name", "X", "--dry-run"], 0, ""),
    ])
    func aWrongEditChangesNothing(options: [String], status: Int32, message: String) {
        let before = archive.bytes
        let run = archive.run("edit", options)
        #expect(run.status == status && (message.isEmpty || run.errors.contains(message)), "\(run.errors)")
        #expect(archive.bytes == before)
    }

    @Test func aFileThatIsNoArchiveIsLeftAlone() throws {
        try archive.workspace.write("h.wend", "time,lat,lon\n")
        #expect(archive.run("edit", "--at", Self.atShop, "--delete").errors.contains("not a wend archive"))
        #expect(archive.bytes == Data("time,lat,lon\n".utf8))
    }

    @Test func placesShowsACommandThatNamesThePlace() throws {
        let line = archive.run("places").lines.first { $0.hasPrefix("  wend") }
        let command = try #require(line).split(separator: " ").map(String.init)
        #expect(command.prefix(3) == ["wend", "edit", "h.wend"])
        archive.run("edit", Array(command.dropFirst(3)))
        #expect(try archive.entry("02T10:00").name == "NAME")
        #expect(!archive.run("places").output.contains("wend edit"))
    }

    @Test func aRenamedNoteNamesItsPlaceOnce() throws {
        try archive.add(EditedArchive.visit("03T09:00", "03T10:00", EditedArchive.shop))
        archive.run("journal", "-o", "./v")
        let folder = archive.workspace.path("v/Location/Places")
        let note = try #require(archive.workspace.files(in: "v/Location/Places").first { $0.contains("place 1") })
        try FileManager.default.moveItem(atPath: folder.appendingPath(note), toPath: folder.appendingPath("Studio.md"))

        archive.run("journal", "-o", "./v")
        archive.run("journal", "-o", "./v", "--save-names", "--dry-run")
        #expect(archive.ids == [])
        archive.run("journal", "-o", "./v", "--save-names")
        #expect(try archive.entry("01T10:00").name == "Studio")

        try archive.edit("--at", Self.atShop, "--name", "Atelier")
        archive.run("journal", "-o", "./v", "--save-names")
        #expect(try archive.entry("01T10:00").name == "Atelier" && archive.ids == [1, 2])
    }
}
