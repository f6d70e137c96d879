import Foundation
import Testing
import WendIO
import WendModel
import WendStore
import WendTestSupport
import WendTimeline

/// Private places leave saved outputs, and stay out of them.
@Suite struct UpdatePrivacyTests: UpdatingSuite {
    let archive: EditedArchive

    init() throws { archive = try Self.archiveWithOwnSettings() }

    @Test func aMonthThatAPeriodHasLeftBehindGainsNoDateAndKeepsNoPrivatePlace() throws {
        try archive.add(Self.thirdDay + Self.thirdDay.replacing("2024-01", with: "2024-02"))
        for since in ["2024-01-03", "2024-02-01"] {
            try succeed("convert", ["-o", "./m", "--to", "csv", "--split", "month", "--since", since, "--save"])
        }
        let before = try contents("m")
        try succeed("update", [])
        #expect(try before.count == 2 && contents("m") == before)
        try archive.edit("--at", "2024-01-03T10:30", "--role", "private")
        try succeed("update", [])
        #expect(workspace.files(in: "m") == [])
    }

    @Test func theFilesThatAPeriodHasLeftBehindLoseAPrivatePlace() throws {
        try archive.add(Self.thirdDay + EditedArchive.visit("03T12:00", "03T13:00", (65, -20)))
        try saveDays("--since", "2024-01-03")
        try archive.add(EditedArchive.visit("09T10:00", "09T11:00", (65, -20)))
        try saveDays("--since", "2024-01-09")
        try archive.edit("--at", "2024-01-03T10:30", "--role", "private")
        try succeed("update", [])
        #expect(workspace.files(in: "days") == ["2024-01-03.gpx", "2024-01-09.gpx"])
        #expect(try !contents("days").values.joined().contains("64.12"))
    }

    @Test func aRevertedPrivatePlaceNamesTheCommandThatShowsItAgain() throws {
        try archive.edit("--at", "2024-01-01T10:00", "--role", "private")
        try succeed("journal", ["-o", "./Vault", "--save"])
        try archive.edit("--revert", "1")
        #expect(archive.run("update").errors.contains(/wend journal \S+ --output \S+ --rebuild/))
    }

    @Test func aPlacesFileIsNeverForgotten() throws {
        try workspace.write("p.csv", Self.secretShop)
        try saveDays()
        try succeed("convert", ["-o", "./days", "--force", "--places", "./p.csv"] + Self.daily)
        #expect(update(adding: Self.thirdDay).status == 0)
        let again = archive.run("convert", ["-o", "./days", "--save", "--force"] + Self.daily)
        #expect(again.status == 1 && again.errors.contains("--places p.csv"))
        try workspace.shell("rm p.csv")
        #expect(archive.run("update").status == 1)
        #expect(try workspace.files(in: "days").count == 2 && !contents("days").values.joined().contains("64.12"))
    }

    @Test func aPlaceThatBecomesPrivateLeavesTheFiles() throws {
        try archive.add(Self.thirdDay)
        try saveDays()
        try workspace.write("p.csv", Self.secretShop)
        #expect(archive.run("update", "--places", "./p.csv").errors.contains("--remember"))
        try archive.edit("--remember", "./p.csv")
        try succeed("update", [])
        #expect(try workspace.files(in: "days").count == 2 && !contents("days").values.joined().contains("64.12"))
    }

    @Test func theAppsOutputsHideWhatItsPlacesFileHides() throws {
        try workspace.write("p.csv", Self.secretShop)
        let app = try OpenApp(in: workspace, placesFiles: ["p.csv"])
        try app.post("/app/outputs/add?reveal=1", ["folder": workspace.path("days"), "format": "gpx"])
        #expect(try app.attempt("/app/outputs/add", ["folder": workspace.path("p.csv")]).status == .badRequest)
        try archive.add(Self.thirdDay + EditedArchive.visit("04T10:00", "04T11:00", EditedArchive.home))
        #expect(try app.post("/app/outputs/update").texts("outputs", "outcome") == ["1 file written"])
        #expect(try archive.run("update").status == 0 && !contents("days").values.joined().contains("64.12"))
    }

    @Test func aNewPrivatePlaceSaysThatTheOutputsStillShowIt() throws {
        func isTold(_ edit: String...) -> Bool {
            archive.run("edit", edit).errors.contains("still show what is now private")
        }
        #expect(!isTold("--at", "2024-01-01 05:00", "--role", "private"))
        try saveDays()
        #expect(!isTold("--at", "2024-01-01 10:00", "--name", "Shop"))
        #expect(isTold("--at", "2024-01-01 10:00", "--role", "private"))
    }
}
