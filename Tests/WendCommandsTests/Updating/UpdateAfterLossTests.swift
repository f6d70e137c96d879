import Foundation
import Testing
import WendIO
import WendModel
import WendStore
import WendTestSupport
import WendTimeline

/// What becomes of saved outputs when their archive holds less than before.
@Suite struct UpdateAfterLossTests: UpdatingSuite {
    let archive: EditedArchive

    init() throws { archive = try Self.archiveWithOwnSettings() }

    @Test(arguments: ["cp old.wend h.wend", "mv old.wend h.wend"])
    func aRestoredBackupRemovesNothingHoweverItGrows(restoring: String) throws {
        try succeed("backup", ["./old.wend"])
        letTimePass()
        try archive.add(Self.thirdDay)
        try saveDays()
        try succeed("convert", ["-o", "./all.csv", "--save"])
        try succeed("journal", ["-o", "./Vault", "--save"])
        let before = workspace.files(in: "Vault")
        try workspace.shell(restoring)
        for day in 4...7 {
            letTimePass()
            let run = update(adding: EditedArchive.visit("0\(day)T10:00", "0\(day)T11:00", EditedArchive.shop))
            #expect(run.status == 1 && run.errors.contains("as a restored backup does"))
        }
        #expect(try workspace.files(in: "days").count == 3 && workspace.read("all.csv").contains("2024-01-03"))

        try saveDays("--force")
        try succeed("convert", ["-o", "./all.csv", "--save", "--force"])
        #expect(archive.run("update").errors.contains("--rebuild") && workspace.files(in: "Vault") == before)
        try succeed("journal", ["-o", "./Vault", "--rebuild"])
        try succeed("update", [])
        #expect(workspace.files(in: "days").count == 7 && Set(workspace.files(in: "Vault")).isSuperset(of: before))
    }

    /// A phone sends its latest fix again, and a second one its backlog.
    @Test func aRestoredBackupIsNoticedByAnyLivePointThatItLacks() throws {
        let path = workspace.path("h.wend")
        try Archive(path: path).addSender(named: "phone", secret: "secret", address: "", at: workspace.now.instant)
        func send(days: [Int]) throws {
            var report = LiveReport()
            report.points = days.map { Point(time: instant("2024-01-\($0)T12:00:00Z"), position: .berlin) }
            for index in report.points.indices { report.points[index].device = Device("phone") }
            let archive = try Archive(path: path)
            _ = try archive.store([(report, archive.senders()[0])], at: workspace.now.instant)
        }
        try send(days: [10, 14])
        try succeed("backup", ["./old.wend"])
        try send(days: [12])
        try saveDays()
        try send(days: [11, 15])
        try succeed("update", [])
        try workspace.shell("mv old.wend h.wend")
        try send(days: [15, 16, 17])
        #expect(archive.run("update").status == 1 && workspace.files(in: "days").contains("2024-01-12.gpx"))
    }

    @Test func aRestoredBackupPutsNoPrivatePlaceBack() throws {
        try archive.add(Self.thirdDay)
        try saveDays()
        try succeed("backup", ["./old.wend"])
        try archive.edit("--at", "2024-01-03T10:30", "--role", "private")
        try succeed("update", [])
        try workspace.shell("cp old.wend h.wend")
        letTimePass()
        try archive.edit("--at", "2024-01-01T10:00", "--note", "It takes the number of the lost correction.")
        #expect(archive.run("update").status == 1)
        try archive.edit("--revert", "1")
        #expect(try archive.run("update").status == 1 && !contents("days").values.joined().contains("64.12"))
    }

    @Test(arguments: [[], ["--since", "2024-01-01"]])
    func anUndoneImportLeavesTheOutputsAlsoIfAnotherFollowsIt(period: [String]) throws {
        try succeed("convert", ["-o", "./days", "--save"] + Self.daily + period)
        try succeed("journal", ["-o", "./Vault", "--save"] + period)
        letTimePass()
        update(adding: Self.thirdDay.replacing("2024-01", with: "2024-02"))
        #expect(workspace.files().contains("Vault/Location/Months/2024-02 Location.md"))
        try succeed("undo", [])
        letTimePass()
        #expect(update(adding: Self.thirdDay).status == 0)
        #expect(workspace.files().filter { $0.contains("2024-02") } == [])
    }

    @Test(arguments: [[], ["--since", "2024"]]) func undoingTheOnlyImportRemovesASingleFile(period: [String]) throws {
        try succeed("convert", ["-o", "./all.csv", "--save"] + period)
        try succeed("undo", [])
        #expect(archive.run("update").errors.contains("all.csv: 1 file removed."))
    }

    @Test func anotherHistoryInTheArchivesPlaceWritesNothing() throws {
        try succeed("convert", ["-o", "./all.csv", "--save"])
        let before = try workspace.read("all.csv")
        try workspace.shell("mv h.wend first.wend")
        workspace.now = LocalTime(instant("2024-04-01T12:00:00Z"), offset: .utc)
        let run = update(adding: Self.thirdDay)
        #expect(try run.status == 1 && run.errors.contains("another history") && workspace.read("all.csv") == before)
    }
}
