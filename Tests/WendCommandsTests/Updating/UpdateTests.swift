import Foundation
import Testing
import WendIO
import WendModel
import WendStore
import WendTestSupport
import WendTimeline

@Suite struct UpdateTests: UpdatingSuite {
    let archive: EditedArchive

    init() throws { archive = try Self.archiveWithOwnSettings() }

    @Test func theOutputsEqualFreshOnesAfterAnImportACorrectionAndAnUndo() throws {
        let outputs = [("journal", ["--units", "imperial"]), ("convert", Self.daily)]
        for (command, options) in outputs { try succeed(command, ["-o", "./\(command)", "--save"] + options) }
        let changes: [() throws -> Void] = [
            { try archive.add(Self.thirdDay) }, { try archive.edit("--at", "2024-01-01T10:00", "--name", "Shop") },
            { try succeed("undo", []) },
        ]
        for (step, change) in changes.enumerated() {
            try change()
            try succeed("update", [])
            for (command, options) in outputs {
                try succeed(command, ["-o", "./fresh\(step)/\(command)"] + options)
                #expect(try contents(command) == contents("fresh\(step)/\(command)"), "\(command) after step \(step)")
            }
        }
    }

    @Test func nothingIsTouchedWhenNothingHasChangedOrInADryRun() throws {
        try saveDays()
        try succeed("journal", ["-o", "./Vault", "--save"])
        let before = statuses()
        #expect(archive.run("update").errors.contains("GPX files in days: up to date."))
        #expect(update(adding: Self.thirdDay, "--dry-run").status == 0)
        try succeed("convert", ["-o", "./other.csv", "--save", "--dry-run"])
        #expect(statuses() == before)
    }

    @Test func aFileThatIsNotTheOutputsOwnIsLeftAloneAndTheRestIsWritten() throws {
        try saveDays()
        try succeed("convert", ["-o", "./all.csv", "--save"])
        try workspace.write("days/2024-01-01.gpx", "edited")
        try workspace.write("days/2024-01-03.gpx", "another program's")
        let run = update(adding: Self.thirdDay + EditedArchive.visit("04T10:00", "04T11:00", EditedArchive.shop))
        #expect(run.status == 1 && run.errors.contains("1 file written and 2 files left alone"))
        #expect(
            try ["01", "03"].map { try workspace.read("days/2024-01-\($0).gpx") } == ["edited", "another program's"])
        #expect(try workspace.read("all.csv").contains("2024-01-04"))

        try archive.edit("--span", "2024-01-03", "--delete")
        #expect(try archive.run("update").status == 1 && workspace.read("days/2024-01-03.gpx") == "another program's")
    }

    @Test func aRunByHandKeepsTheFilesTheOutputsOwn() throws {
        try saveDays()
        try archive.edit("--at", "2024-01-01T10:00", "--name", "Shop")
        try succeed("convert", ["-o", "./days", "--force"] + Self.daily)
        try archive.edit("--at", "2024-01-01T10:00", "--name", "Bakery")
        try succeed("update", [])
        #expect(try workspace.read("days/2024-01-01.gpx").contains("Bakery"))
    }

    @Test(arguments: [["--append"], ["--force", "--until", "2024-01-02"]])
    func aFileWhoseOtherRecordsARunByHandKeptIsNotTheOutputsOwn(keeping: [String]) throws {
        let monthly = ["-o", "./months", "--to", "jsonl", "--split", "month"]
        try succeed("convert", monthly + ["--save"])
        try workspace.write("months/2024-01.jsonl", workspace.read("months/2024-01.jsonl") + Self.thirdDay)
        try succeed("convert", monthly + keeping)
        #expect(try archive.run("update").status == 1 && workspace.read("months/2024-01.jsonl").contains("2024-01-03"))
    }

    @Test func oneFailureDoesNotStopTheOthers() throws {
        try succeed("journal", ["-o", "./disk/Vault", "--save"])
        try saveDays()
        try workspace.shell("rm -r disk")
        let run = update(adding: Self.thirdDay, "--json")
        let errors = (run.json["outputs"] as? [[String: Any]] ?? []).map { ($0["errors"] as? [String])?.count }
        #expect(run.status == 1 && errors == [1, 0] && run.json["import"] != nil)
        #expect(workspace.files(in: "days").count == 3 && FileStatus(workspace.path("disk")) == nil)
    }

    @Test func aQuietUpdateTellsOfAMovedFolderAndAMovedArchive() throws {
        try saveDays()
        try workspace.shell("mv days elsewhere")
        #expect(archive.run("update", "--quiet").errors.contains("it was gone, so this is a new one"))
        try workspace.shell("mv h.wend moved.wend")
        #expect(workspace.wend("update", "./moved.wend", "--quiet").errors.contains("the archive was moved from here"))
    }

    @Test func theSavedOptionsOfAJournalFollowItsVault() throws {
        try succeed("journal", ["-o", "./Vault", "--save", "--gpx", "--units", "imperial"])
        try succeed("journal", ["-o", "./Vault", "--no-gpx"])
        #expect(archive.run("update", "--list").output.contains("--units imperial --no-gpx"))
        #expect(!archive.run("update", "--list").output.contains(" --gpx"))
    }

    @Test func aVaultsLaterOptionsHoldAlsoOnceItIsRemoved() throws {
        try succeed("journal", ["-o", "./Vault", "--units", "metric", "--save"])
        try succeed("journal", ["-o", "./Vault", "--units", "imperial"])
        let saved = try contents("Vault")
        #expect(archive.run("update").errors.contains("up to date"))
        try workspace.shell("rm -r Vault")
        try succeed("update", [])
        #expect(try contents("Vault") == saved)
    }

    @Test func pathsWorkFromAnyFolder() throws {
        try workspace.write("it's=here/p.csv", Self.secretShop)
        let options = "--places \"it's=here/p.csv\" --template compact --save"
        for words in ["journal h.wend -o \"it's=here/../Vault\" \(options)", "update ../h.wend"] {
            let setup =
                "export XDG_CONFIG_HOME=\"$PWD/config\""
                + (words.hasPrefix("update") ? " && rm -r Vault && cd config" : "")
            #expect(try RunningCommand(words, in: workspace, after: setup).waitForEnd() == .status(0))
        }
        #expect(try !workspace.files(in: "Vault").isEmpty && !contents("Vault").values.joined().contains("64.12"))
    }

    @Test func numbersStayAndSavingAgainReplaces() throws {
        try succeed("journal", ["-o", "./Vault", "--save"])
        try saveDays()
        try succeed("convert", ["-o", "./days", "--to", "csv", "--split", "month", "--save"])
        try saveDays("--only", "visits", "--force")
        try succeed("update", ["--forget", "1"])
        #expect(listed("number") == ["2", "3"] && listed("options")[0].contains("--only=visits"))
        #expect(archive.run("update", "--forget", "1").status == 1 && !workspace.files(in: "Vault").isEmpty)
        try workspace.shell("rm h.wend")
        try succeed("update", ["--forget", "2", "--forget", "3"])
        #expect(listed("number") == [] && workspace.files(in: "config") == ["wend/outputs.json"])
    }

    @Test(arguments: [
        (["convert", "./h.wend", "--to", "gpx", "--save"], "name it with -o"),
        (["convert", "./a.jsonl", "-o", "./a.gpx", "--save"], "needs an archive"),
        (["convert", "./h.wend", "-", "-o", "./a.gpx", "--save"], "will not be there"),
        (["update", "./a.jsonl", "./h.wend"], "not a wend archive"),
        (["update", "./typo.json", "./a.jsonl", "--yes"], "no such archive"),
        (["update", "./h.wend", "./a.jsonl"], "add --yes"),
        (["update", "./h.wend", "--since", "7d"], "is for an import"),
    ])
    func aMistakeChangesNothing(arguments: [String], says: String) throws {
        try workspace.write("a.jsonl", Self.thirdDay)
        let before = statuses()
        let run = workspace.wend(arguments)
        #expect(run.status != 0 && run.errors.contains(says) && statuses() == before, "\(run.errors)")
    }

    @Test(arguments: [(#"{"version": 2, "outputs": 7}"#, "newer wend"), (#"{"version": 1, "outp"#, "damaged")])
    func anUnreadableListIsNeverOverwritten(text: String, says: String) throws {
        try workspace.write("config/wend/outputs.json", text)
        #expect(archive.run("convert", "-o", "./a.csv", "--save").errors.contains(says))
        #expect(archive.run("update").errors.contains(says))
        try succeed("convert", ["-o", "./a.csv"])
        #expect(try workspace.read("config/wend/outputs.json") == text)
    }

    @Test func versionOneOpens() throws {
        func fixture(_ name: String) throws -> String {
            let path = Workspace.repository("Tests/WendCommandsTests/Fixtures/outputs-1/" + name)
            return try String(contentsOfFile: path, encoding: .utf8).replacing("/home", with: root)
        }
        let root = try #require(FileSystem.resolve(workspace.root))
        let target = SHA256.digest(Array("convert\n\(root)/days\ncsv\nday\n".utf8)).prefix(8)
        let list = target.map { String(format: "%02x", $0) }.joined()
        try workspace.write("config/wend/outputs.json", fixture("outputs.json"))
        try workspace.write("config/wend/written/\(list).json", fixture("written.json"))
        try workspace.write("days/2024-01-01.csv", "old\n")
        try workspace.write("town.pmtiles", InventedTown.usual.file())
        try succeed("update", [])
        #expect(listed("number") == ["1", "2", "4"] && workspace.files().contains("h.wend.streets"))
        #expect(
            try workspace.read("days/2024-01-01.csv").contains("Home")
                && contents("Vault").values.joined().contains(" mi"))
    }

    @Test func theEmptyPageOpensOnlyAKnownArchive() throws {
        let app = try OpenApp([], in: workspace)
        let path = try #require(FileSystem.resolve(workspace.path("h.wend")))
        #expect(try app.attempt("/app/archives/open", ["path": path]).status == .badRequest)
        try saveDays()
        try app.post("/app/archives/open", ["path": path])
        #expect(try app.status()["archive"] as? String == path)
    }

    @Test func aVaultThatWasMovedIsNotMadeAgainWithoutAWord() throws {
        try succeed("journal", ["-o", "./v", "--save"])
        try FileManager.default.moveItem(atPath: workspace.path("v"), toPath: workspace.path("moved"))
        #expect(update(adding: Self.thirdDay).errors.contains("it was gone"))
        #expect(!archive.run("update").errors.contains("it was gone"))
    }
}
