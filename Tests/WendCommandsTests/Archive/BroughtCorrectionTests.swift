import Testing
import WendIO
import WendKit
import WendTestSupport

@testable import WendStore

/// Importing an archive brings its corrections along.
@Suite struct BroughtCorrectionTests {
    private let source: EditedArchive
    private let target: EditedArchive

    init() throws {
        source = try EditedArchive()
        target = try EditedArchive(EditedArchive.visit("07T09:00", "07T10:00", (64.2, -21.5)))
    }

    @discardableResult private func bring(_ options: String...) -> Workspace.Run {
        target.workspace.wend(
            ["import", source.workspace.path("h.wend"), "--into", "./h.wend", "-y", "--json"] + options)
    }

    private func shapers(in archive: EditedArchive) throws -> [[Int]] {
        try WendStore.Archive(path: archive.workspace.path("h.wend")).corrections().changes.compactMap {
            if case .adjust(let outline, _) = $0 { outline.shapedBy } else { nil }
        }
    }

    @Test func eachComesOnceAndStillBuildsOnTheRightOne() throws {
        for name in ["Hut", "Cabin"] { try target.edit("--at", "2024-01-07 09:30", "--name", name) }
        try source.edit("--span", "2024-01-01T21:00..2024-01-01T23:00", "--stay", "64.15,-21.95")
        #expect(bring().json["corrections"] as? Int == 1)
        try source.edit("--at", "2024-01-01 22:00", "--note", "Concert")
        #expect(try shapers(in: source) == [[1]])
        let second = bring()
        #expect(second.json["corrections"] as? Int == 1 && second.json["warnings"] as? [String] == [])
        #expect(
            try target.ids == [1, 2, 3, 4] && shapers(in: target) == [[3]] && target.firstDay() == source.firstDay())

        let before = target.bytes
        #expect(bring().json["import"] == nil && target.bytes == before)
        #expect(target.run("undo").errors.contains("removed 1 correction") && target.ids == [1, 2, 3])
        #expect(try target.run("undo", "--redo").status == 0 && shapers(in: target) == [[3]])
    }

    @Test func anIDThatWasTakenBackMeansNoOtherCorrection() throws {
        try target.edit("--at", "2024-01-07 09:30", "--name", "Hut")
        try source.edit("--span", "2024-01-01T21:00..2024-01-01T23:00", "--stay", "64.15,-21.95")
        try source.edit("--at", "2024-01-01 22:00", "--note", "Concert")
        try source.edit("--revert", "1")
        bring()
        #expect(try shapers(in: target) == [[0]])
    }

    @Test func anOlderCorrectionOverridesNoNewerOne() throws {
        bring()
        try source.edit("--at", "2024-01-01 10:00", "--name", "Older")
        target.workspace.now = LocalTime(Workspace.now.instant + .days(1), offset: .utc)
        try target.edit("--at", "2024-01-01 10:00", "--name", "Newer")
        bring()
        #expect(try target.ids == [2, 1] && target.entry("01T10:00").title == "Newer")
    }

    @Test func datesLeaveOutCorrectionsOfOtherTimesButNoPrivatePlace() throws {
        try source.edit("--span", "2024-02-10..2024-02-11", "--stay", "61.1,10.4")
        try source.edit("--at", "2024-01-01 10:00", "--role", "private")
        #expect(bring("--until", "2024-01-05").json["corrections"] as? Int == 1)
        #expect(!target.records.joined().contains("64.12"))
    }

    @Test func aPrivatePlaceOutlastsTheUndo() throws {
        try source.edit("--at", "2024-01-01 10:00", "--role", "private")
        try source.edit("--at", "2024-01-01 08:00", "--note", "Breakfast")
        bring()
        #expect(target.run("undo").errors.contains("with 1 correction") && target.ids == [1])
        #expect(target.run("undo", "--redo").status == 0 && target.ids == [1, 2])
    }

    @Test func anArchiveMadeInTheAppKeepsCorrectionsAndPlaces() throws {
        try source.edit("--at", "2024-01-01 10:00", "--name", "Dentist")
        try source.workspace.write("other.wend", FileSystem.contents(of: target.workspace.path("h.wend")))
        let home = position(EditedArchive.home.lat, EditedArchive.home.lon)
        let app = try OpenApp(["h.wend", "other.wend"], in: source.workspace) {
            $0.places = [UserPlace(name: "Flat", position: home, radius: 500, roles: [.private], from: nil, until: nil)]
        }
        try app.post("/app/archive", ["path": source.workspace.path("new.wend")])
        let records = source.workspace.wend("convert", "./new.wend", "--to", "jsonl").output
        #expect(records.contains("Dentist") && !records.contains("64.14"))
    }
}
