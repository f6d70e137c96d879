import Foundation
import Testing
import WendTestSupport

/// An edit changes what the user saw and meant, and nothing beside it.
@Suite struct EditAimTests {
    private let archive: EditedArchive
    private static let atShop = "2024-01-01 10:00"

    init() throws { archive = try EditedArchive() }

    @Test func theMinuteThatIsShownFindsAnEntryThatBeginsWithinIt() throws {
        try archive.add(
            #"{"kind":"visit","start":"2024-01-05T10:00:40Z","end":"2024-01-05T11:00:20Z","lat":64.1,"lon":-21.7}"#)
        try archive.edit("--at", "2024-01-05 10:00", "--name", "Pool")
        #expect(try archive.entry("05T10:30").name == "Pool")
        try archive.edit("--span", "2024-01-05 10:00..2024-01-05 11:00", "--delete")
        #expect(try !archive.timeline().stays.contains { $0.name == "Pool" })
    }

    @Test func aDeletedStayLeavesNoSliverWhenALaterExportHasItLonger() throws {
        try archive.add(EditedArchive.visit("05T10:00", "05T12:00", (64.1, -21.7)))
        try archive.edit("--at", "2024-01-05 11:00", "--delete")
        try archive.add(EditedArchive.visit("05T09:40", "05T12:25", (64.1, -21.7), #","name":"Pool""#))
        #expect(try !archive.timeline().stays.contains { $0.start.hasPrefix("2024-01-05") })
        #expect(!archive.records.contains { $0.contains("Pool") })
    }

    @Test func aDeletedOpenStayDoesNotComeBackOnceItHasEnded() throws {
        try archive.add(
            #"{"kind":"visit","start":"2024-01-05T10:00:00Z","lat":64.1,"lon":-21.7}"# + "\n"
                + #"{"kind":"point","time":"2024-01-05T10:20:00Z","lat":64.1,"lon":-21.7}"#)
        try archive.edit("--at", "2024-01-05 10:00", "--delete")
        try archive.add(EditedArchive.visit("05T10:00", "05T19:00", (64.1, -21.7)))
        #expect(try !archive.timeline().stays.contains { $0.start.hasPrefix("2024-01-05") })
    }

    @Test func aDeletedStayThatAnExportCutShortDoesNotComeBackWithTheNext() throws {
        let archive = try EditedArchive()
        try archive.add(EditedArchive.visit("02T20:30", "02T21:00", EditedArchive.shop))
        try archive.edit("--at", "2024-01-02 20:45", "--delete")
        try archive.add(
            EditedArchive.visit("02T20:30", "03T13:00", EditedArchive.shop)
                + pointLine("2024-01-02T22:00", EditedArchive.shop)
                + pointLine("2024-01-03T12:00", EditedArchive.shop)
                + EditedArchive.visit("03T13:30", "03T20:00", EditedArchive.home))
        #expect(try archive.entry("03T08:00").kind == "gap")
    }

    @Test func theDayAfterADeletedLastStayHasItsOwnStayAndNoInventedNight() throws {
        let shop = EditedArchive.shop
        func fixes(on day: String, until hour: Int) -> String {
            (9...hour).flatMap { hour in
                ["10", "30", "50"].map { pointLine("2024-01-\(day)T\(hour.padded(2)):\($0)", shop) }
            }.joined()
        }
        let drive = (0..<5).map { pointLine("2024-01-05T09:0\(2 * $0)", (shop.lat, shop.lon - 0.025 * Double(5 - $0))) }
        try archive.add(drive.joined() + fixes(on: "05", until: 11))
        try archive.edit("--at", "2024-01-05 11:00", "--delete")
        try archive.add(fixes(on: "06", until: 16))
        #expect(try [archive.entry("05T22:00").kind, archive.entry("06T12:00").kind] == ["gap", "stay"])
    }

    @Test func deletingOneHalfOfASplitStayKeepsTheOther() throws {
        try archive.edit("--at", "2024-01-01 11:00", "--split")
        try archive.edit("--at", Self.atShop, "--delete")
        #expect(try archive.entry("01T11:30").brief == "stay 11:00-12:00 corrected")
    }

    @Test func aStayThatIsNamedAloneLendsItsNameToNoOther() throws {
        try archive.edit("--span", "2024-01-05 10:00..2024-01-05 12:00", "--stay", "64.1203,-21.8", "--name", "Fair")
        #expect(try archive.entry("05T11:00").name == "Fair" && archive.entry("01T10:00").name == nil)
    }

    @Test func aLaterRememberedRowBeatsAnEarlierName() throws {
        try archive.edit("--at", Self.atShop, "--name", "Dentist")
        try archive.workspace.write("p.csv", "name,lat,lon\nClinic,64.12,-21.8\n")
        try archive.edit("--remember", "./p.csv")
        #expect(try archive.entry("02T10:00").name == "Clinic")
    }

    @Test func anUnknownModeAndAHiddenPositionAreRemarkedOn() throws {
        #expect(archive.run("edit", "--at", "2024-01-01 09:05", "--mode", "drivng").errors.contains("mode of your own"))
        #expect(archive.run("edit", "--at", "2024-01-02 09:05", "--mode", "bike").errors.isEmpty)
        try archive.edit("--at", Self.atShop, "--role", "private")
        #expect(archive.run("edit", "--span", "2024-01-05", "--stay", "64.12,-21.8").errors.contains("shows as a gap"))
    }

    @Test func guessesGiveWayToAStatedVisitAndReturnWithUndo() throws {
        let points = (0...24).map {
            #"{"kind":"point","time":"2024-01-05T\#(10 + $0 / 6):\#($0 % 6)0:00Z","lat":64.1,"lon":-21.7}"# + "\n"
        }
        let importing = ["import", "-", "--into", "./h.wend", "--yes", "--infer"]
        #expect(archive.workspace.wend(importing, input: points.joined()).status == 0)
        func guesses() -> Int { archive.records.count { $0.contains(#""inferred":true"#) } }
        #expect(guesses() == 1)
        try archive.add(EditedArchive.visit("05T09:00", "05T15:00", (64.1, -21.7), #","name":"Pool""#))
        #expect(try guesses() == 0 && archive.entry("05T12:00").brief == "stay 09:00-15:00 stated")
        archive.run("undo")
        #expect(guesses() == 1)
    }
}
