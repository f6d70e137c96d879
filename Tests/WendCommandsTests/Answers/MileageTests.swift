import Foundation
import Testing
import WendKit
import WendTestSupport
import WendTimeline

@Suite struct MileageTests {
    private let archive: EditedArchive

    init() throws { archive = try EditedArchive() }

    private func column<Value>(_ key: String, _ options: String...) -> [Value?] {
        (archive.run("mileage", options + ["--json"]).json["drives"] as? [[String: Any]] ?? []).map {
            $0[key] as? Value
        }
    }

    @Test func aDrivesOwnPurposeComesBeforeThoseOfItsPlaces() throws {
        try archive.edit("--at", "2024-01-02 12:05", "--purpose", "errand")
        try archive.edit("--at", "2024-01-01 10:00", "--purpose", "business")
        #expect(column("purpose") == ["business", "business", "business", "errand"])
        try archive.edit("--at", "2024-01-01 05:00", "--purpose", "commute")
        try archive.edit("--at", "2024-01-02 09:05", "--purpose", "")
        #expect(column("purpose") == ["business", "commute", nil, "errand"])
        try archive.edit("--at", "2024-01-02 10:00", "--purpose", "")
        #expect(column("purpose", "--until", "2024-01-01") == ["commute", "commute"])
        #expect(column("basis") == ["stated", "stated", "stated", "stated"])
    }

    @Test func aGivenDistanceIsFinalAndCanBeTakenBack() throws {
        try archive.edit("--at", "2024-01-01 09:05", "--distance", "5km")
        try archive.edit("--at", "2024-01-01 09:05", "--confirm")
        #expect(column("distance") == [5000, 6000, 6000, 6000])
        #expect(archive.records.contains { $0.contains(#""distance":5000"#) })
        for id in ["2", "1"] { try archive.edit("--revert", id) }
        #expect(column("distance") == [6000, 6000, 6000, 6000])
    }

    @Test(arguments: [
        ("09:05", "6m", "check the unit"), ("10:00", "6km", "needs a move"), ("09:05", "0", "no move is"),
    ])
    func aWrongDistanceIsRefused(time: String, distance: String, problem: String) {
        #expect(archive.run("edit", "--at", "2024-01-01 \(time)", "--distance", distance).errors.contains(problem))
        #expect(archive.ids.isEmpty)
    }

    @Test func aDistanceThatNoSourceStatesIsMarked() throws {
        try archive.add(
            moveLine(
                "2024-01-02T20:00", "2024-01-02T20:15", #""mode":"driving","from":[-21.9,64.14],"to":[-21.8,64.12]"#))
        #expect(column("estimated") == [false, false, false, false, true])
    }

    @Test func filesKeepTextAsTextAndAddUp() throws {
        try archive.edit("--at", "2024-01-01 10:00", "--name", "=<b>Client", "--purpose", "business")
        for name in ["log.csv", "log.html"] {
            #expect(archive.run("mileage", "--units", "imperial", "--rate", "0.5", "-o", "./" + name).status == 0)
        }
        let csv = try archive.workspace.read("log.csv")
        #expect(csv.contains("'=<b>Client") && csv.contains("business,3.73,1.87,recorded"))
        let page = try archive.workspace.read("log.html")
        #expect(page.contains("=&lt;b&gt;Client") && page.contains(">14.92<") && page.contains(">7.48<"))
        #expect(archive.run("mileage", "-o", "./h.wend", "--force").status == 2)
    }

    @Test func theLibraryKeepsTheSameLog() throws {
        let path = archive.workspace.path("h.wend")
        let stored = Wend().archive(at: URL(fileURLWithPath: path))
        try stored.correct(.purpose("business", at: instant("2024-01-01T10:00:00Z")))
        try stored.correct(.distance(7000, at: instant("2024-01-01T09:05:00Z")))
        #expect(throws: Diagnostic.self) { try stored.correct(.distance(.nan, at: instant("2024-01-01T09:05:00Z"))) }
        let drives = try Wend().drives(of: [stored.source]).drives
        #expect(drives.map(\.distance) == column("distance") && drives[0].distance == 7000)
        #expect(drives.allSatisfy { $0.purpose == "business" })
    }

    @Test func aPrivatePlaceIsNotNamed() throws {
        try archive.edit("--at", "2024-01-01 10:00", "--name", "Clinic", "--purpose", "therapy")
        try archive.edit("--at", "2024-01-01 10:00", "--role", "private")
        let text = archive.run("mileage").lines.joined()
        #expect(text.contains("A private place") && !text.contains("Clinic") && !text.contains("therapy"))
    }

    @Test func aDistanceThatLacksItsHiddenPartSaysSoEverywhere() throws {
        let way = [("09:02", -21.88), ("09:04", -21.86), ("09:06", -21.83)].map { clock, longitude in
            pointLine("2024-01-01T\(clock):00", (64.12, longitude))
        }
        try archive.add(way.joined())
        #expect(
            !archive.run("timeline").output.contains("+ km") && column("partial") == [Bool?](repeating: nil, count: 4))

        try archive.edit("--at", "2024-01-01 05:00", "--role", "private")
        #expect(column("partial") == [true, true, true, true])
        // The history begins at home, so no hidden time stands before the first drive.
        #expect((column("from") as [String?]).first == "A private place")
        #expect(archive.run("mileage").lines[1].contains("3.88  partial"))
        let day = archive.run("timeline", "--until", "2024-01-01").lines
        #expect(day[0].hasSuffix("3.9+ km") && day[1].hasSuffix("Drove 3.9+ km"))
        #expect(archive.run("mileage").lines.contains { $0.hasPrefix("Total") && $0.hasSuffix("3.88+") })
        #expect(archive.run("stats").output.contains("days, 3.9+ km"))
        archive.run("journal", "-o", "./vault")
        let note = try archive.workspace.read("vault/Location/2024/2024-01-01 Location.md")
        #expect(note.contains("Drove 3.9+ km") && note.contains("**3.9+ km**"))
    }

    @Test func aJourneyOfUnknownModeToAPrivatePlaceIsStillMentioned() throws {
        try archive.add(
            EditedArchive.visit("03T10:00", "03T12:10", EditedArchive.shop)
                + moveLine("2024-01-03T12:10", "2024-01-03T12:25", #""from":[-21.8,64.12],"to":[-21.9,64.14]"#)
                + EditedArchive.visit("03T12:25", "03T20:00", EditedArchive.home))
        try archive.edit("--at", "2024-01-01 05:00", "--role", "private")
        #expect(archive.run("mileage", "--since", "2024-01-03").output.contains("1 journey of unknown mode."))
    }

    /// The shop to home in three moves that touch, as phones state a long drive.
    private func addDriveInThreeMoves() throws {
        let spots = ["[-21.8,64.12]", "[-21.83,64.126]", "[-21.87,64.134]", "[-21.9,64.14]"]
        let legs = (0..<3).map { leg in
            moveLine(
                "2024-01-03T12:\(leg + 1)0", "2024-01-03T12:\(leg + 2)0",
                #""mode":"driving","distance":2500,"from":\#(spots[leg]),"to":\#(spots[leg + 1])"#)
        }
        try archive.add(
            EditedArchive.visit("03T10:00", "03T12:10", EditedArchive.shop) + legs.joined()
                + EditedArchive.visit("03T12:40", "03T20:00", EditedArchive.home, #","name":"Home""#))
    }

    @Test func movesThatTouchAreOneDriveWithThePurposeOfItsPlace() throws {
        try addDriveInThreeMoves()
        try archive.edit("--at", "2024-01-01 10:00", "--purpose", "business")
        #expect(column("distance", "--since", "2024-01-03") == [7500])
        #expect(column("purpose", "--since", "2024-01-03") == ["business"])
        #expect(column("to", "--since", "2024-01-03") == ["Home"])
        #expect(column("end", "--since", "2024-01-03") == ["2024-01-03T12:40:00.000Z"])
    }

    @Test func aDriveEndsWhereTheUserSplitItOrGaveAnotherPurpose() throws {
        try addDriveInThreeMoves()
        try archive.edit("--at", "2024-01-03 12:15", "--purpose", "business")
        #expect(column("purpose", "--since", "2024-01-03") == ["business"])
        try archive.edit("--at", "2024-01-03 12:35", "--purpose", "private")
        #expect(column("distance", "--since", "2024-01-03") == [5000, 2500])
        try archive.edit("--at", "2024-01-01 09:05", "--split")
        #expect((column("distance", "--until", "2024-01-01") as [Int?]).count == 3)
    }

    @Test(arguments: [("8km", 8000), ("3km", 8000), ("7km", 7000), ("5km", 5000)])
    func aDistanceIsOfTheWholeDriveOrOfOneMoveWhicheverItIsNearer(given: String, total: Int) throws {
        try addDriveInThreeMoves()
        try archive.edit("--at", "2024-01-03 12:15", "--distance", given)
        #expect(column("distance", "--since", "2024-01-03") == [total])
        #expect(column("start", "--since", "2024-01-03") == ["2024-01-03T12:10:00.000Z"])
    }

    @Test func aSecondReadingOutlastsTheFirst() throws {
        try addDriveInThreeMoves()
        for reading in ["8km", "9km"] { try archive.edit("--at", "2024-01-03 12:15", "--distance", reading) }
        try archive.edit("--revert", "1")
        #expect(column("distance", "--since", "2024-01-03") == [9000])
    }

    @Test func aDeletedStayLeavesAGivenDistanceAndNoRecordedOne() throws {
        try archive.edit("--at", "2024-01-01 09:05", "--distance", "7km")
        try archive.edit("--at", "2024-01-01 10:00", "--delete")
        #expect((column("distance") as [Int?]).first == 7000)
        #expect(column("estimated", "--until", "2024-01-01") == [false, true])
    }

    @Test func aPlaceWithinAnotherGivesItsPurposeToTheDrives() throws {
        let client = (64.1215, -21.8)
        try archive.add(
            visitLine("2024-01-01T10:00", "2024-01-01T11:00", client, #""name":"Client","nested":true"#)
                + visitLine("2024-01-04T10:00", "2024-01-04T11:00", client, #""name":"Client""#))
        try archive.edit("--at", "2024-01-04 10:30", "--purpose", "business")
        #expect(column("purpose") == ["business", "business", nil, nil])
    }

    @Test func aDistanceThatNothingShowsIsLeftBlank() throws {
        try archive.edit("--at", "2024-01-01 10:00", "--role", "private")
        #expect(archive.run("mileage", "-o", "./log.csv").status == 0)
        #expect(try archive.workspace.read("log.csv").ranges(of: ",,unknown,").count == 4)
    }
}
