import Foundation
import Testing
import WendIO
import WendModel
import WendStore
import WendTestSupport
import WendTimeline

@Suite struct UpdateTests {
    private static let daily = ["--to", "gpx", "--split", "day"]
    private static let thirdDay = EditedArchive.visit("03T10:00", "03T11:00", EditedArchive.shop)
    private static let secretShop = "name,lat,lon,radius,role\nSecret,64.12,-21.8,500,private\n"

    private let archive: EditedArchive
    private var workspace: Workspace { archive.workspace }

    init() throws {
        archive = try EditedArchive()
        archive.workspace.environment["XDG_CONFIG_HOME"] = archive.workspace.path("config")
    }

    private func succeed(_ command: String, _ options: [String]) throws {
        let run = archive.run(command, options)
        try #require(run.status == 0, "\(run.errors)")
    }

    private func saveDays(_ more: String...) throws {
        try succeed("convert", ["-o", "./days", "--save"] + Self.daily + more)
    }

    @discardableResult private func update(adding jsonl: String, _ more: String...) -> Workspace.Run {
        workspace.wend(["update", "./h.wend", "-", "--yes"] + more, input: jsonl)
    }

    private func contents(_ folder: String) throws -> [String: String] {
        Dictionary(
            uniqueKeysWithValues: try workspace.files(in: folder).map { ($0, try workspace.read("\(folder)/\($0)")) })
    }

    private func listed(_ key: String) -> [String] {
        (archive.run("update", "--list", "--json").json["outputs"] as? [[String: Any]] ?? []).map { "\($0[key] ?? "")" }
    }

    private func statuses() -> [FileStatus?] { workspace.files().map { FileStatus(workspace.path($0)) } }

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

    private func letTimePass() { workspace.now = LocalTime(workspace.now.instant + .hours(2), offset: .utc) }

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

    @Test func aRevertedPrivatePlaceNamesTheCommandThatShowsItAgain() throws {
        try archive.edit("--at", "2024-01-01T10:00", "--role", "private")
        try succeed("journal", ["-o", "./Vault", "--save"])
        try archive.edit("--revert", "1")
        #expect(archive.run("update").errors.contains(/wend journal \S+ --output \S+ --rebuild/))
    }

    @Test func anotherHistoryInTheArchivesPlaceWritesNothing() throws {
        try succeed("convert", ["-o", "./all.csv", "--save"])
        let before = try workspace.read("all.csv")
        try workspace.shell("mv h.wend first.wend")
        workspace.now = LocalTime(instant("2024-04-01T12:00:00Z"), offset: .utc)
        let run = update(adding: Self.thirdDay)
        #expect(try run.status == 1 && run.errors.contains("another history") && workspace.read("all.csv") == before)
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

    // MARK: Streets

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

    // MARK: The app

    @Test func theAppsOutputsHideWhatItsPlacesFileHides() throws {
        try workspace.write("p.csv", Self.secretShop)
        let app = try OpenApp(in: workspace, placesFiles: ["p.csv"])
        try app.post("/app/outputs/add?reveal=1", ["folder": workspace.path("days"), "format": "gpx"])
        #expect(try app.attempt("/app/outputs/add", ["folder": workspace.path("p.csv")]).status == .badRequest)
        try archive.add(Self.thirdDay + EditedArchive.visit("04T10:00", "04T11:00", EditedArchive.home))
        #expect(try app.post("/app/outputs/update").texts("outputs", "outcome") == ["1 file written"])
        #expect(try archive.run("update").status == 0 && !contents("days").values.joined().contains("64.12"))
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
