import Foundation
import Testing
import WendIO
import WendModel
import WendStore
import WendTestSupport
import WendTimeline

/// The streets and names that an update adds.
@Suite struct UpdateStreetsTests: UpdatingSuite {
    let archive: EditedArchive

    init() throws { archive = try Self.archiveWithOwnSettings() }

    @Test func streetsAreFetchedOnlyBetweenConsentAndItsWithdrawal() throws {
        let hasStreets = { workspace.files().contains("h.wend.streets") }
        try archive.fetch(.usual, "--once", "--no-names")
        try workspace.shell("rm h.wend.streets")
        #expect(archive.run("update").status == 0 && !hasStreets())

        #expect(try archive.fetch(.usual, "--no-names").errors.contains("`wend update` will then fetch"))
        try workspace.shell("rm h.wend.streets")
        #expect(archive.run("update", "--dry-run").errors.contains("to fetch") && !hasStreets())
        #expect(archive.run("update").status == 0 && hasStreets() && archive.ids == [])

        try workspace.shell("rm h.wend.streets")
        try succeed("update", ["--forget", "1"])
        #expect(archive.run("update").status == 0 && !hasStreets())

        try archive.fetch(.usual)
        try succeed("streets", ["--remove"])
        #expect(archive.run("update").status == 0 && !hasStreets())
    }

    @Test func aHostThatWasNotNamedIsNotAsked() throws {
        try archive.fetch(.usual)
        let saved = try workspace.read("config/wend/outputs.json")
        try workspace.write(
            "config/wend/outputs.json",
            saved.replacing(/--from=[^"]*/, with: "--from=http://127.0.0.1/a").replacing(
                #""hosts": []"#, with: #""hosts": ["maps.example"]"#))
        #expect(archive.run("update").errors.contains("not agreed to fetch from 127.0.0.1"))
    }

    @Test func newPlacesAreNamedBeforeTheOutputsAndRevertedNamesStayAway() throws {
        let town = try EditedArchive(
            EditedArchive.visit("01T00:00", "01T09:00", EditedArchive.home, #","name":"Home""#))
        town.workspace.environment["HOME"] = town.workspace.root
        town.run("convert", "-o", "./all.csv", "--save")
        try town.fetch(.usual)
        town.workspace.wend("update", "./h.wend", "-", "--yes", input: Self.thirdDay)
        #expect(try town.workspace.read("all.csv").contains("Mocha"))
        try town.edit("--revert", "1")
        #expect(try town.run("update").status == 0 && !town.workspace.read("all.csv").contains("Mocha"))
    }

    @Test func aDryRunCountsNewNamesAndTheAppGivesThem() throws {
        let town = try EditedArchive(
            EditedArchive.visit("01T00:00", "01T09:00", EditedArchive.home, #","name":"Home""#))
        town.workspace.environment["XDG_CONFIG_HOME"] = town.workspace.path("config")
        town.run("convert", "-o", "./all.csv", "--save")
        try town.fetch(.usual)
        try town.add(Self.thirdDay)
        #expect(town.run("update", "--dry-run").errors.contains("1 place to name") && town.ids == [])
        try OpenApp(in: town.workspace).post("/app/outputs/update")
        #expect(try town.workspace.read("all.csv").contains("Mocha"))
    }

    @Test func whatIsPrivateInAnOutputAddsNoSquare() throws {
        try archive.fetch(.usual)
        try archive.add(EditedArchive.visit("20T10:00", "20T12:00", (65.68, -18.1)))
        #expect(archive.run("update", "--dry-run").errors.contains("1 square to fetch"))
        try workspace.write("p.csv", "name,lat,lon,radius,role\nSecret,65.68,-18.1,500,private\n")
        try saveDays("--places", "./p.csv")
        #expect(!archive.run("update", "--dry-run").errors.contains("to fetch"))
    }

    @Test func aNewArchiveIsOfferedStreetsAndAJournal() throws {
        try workspace.write("a.jsonl", Self.thirdDay)
        try workspace.write("town.pmtiles", InventedTown.usual.file())
        workspace.isInteractive = true
        let answers = "y\n\(workspace.path("a.jsonl"))\n\(workspace.path("Vault"))\n"
        let run = workspace.wend(
            "update", "./new.wend", "./a.jsonl", "--streets-from", "./town.pmtiles", input: answers)
        #expect(run.status == 0 && run.errors.contains("is a file, where a folder is needed"), "\(run.errors)")
        #expect(try contents("Vault").values.joined().contains("Mocha"))
        #expect(workspace.wend("update", "./new.wend", "--list").lines.count == 4)
    }
}
