import Testing
import WendTestSupport

@testable import WendCommands

@Suite struct UsageTests {
    @Test(arguments: [
        (["convrt"], "did you mean convert?"),
        (["export", "a"], "wend convert"),
        (["convert", "a", "--splt", "day"], "did you mean --split?"),
        (["convert", "a", "--split", "dya"], "did you mean day?"),
        (["convert", "a", "--to", "gxp"], "did you mean gpx?"),
        (["convert", "a", "--to"], "--to needs a value"),
        (["convert", "a"], "add --to"),
        (["convert", "a", "-o", "a.txt"], "the extension .txt"),
        (["convert", "--to", "gpx"], "no input"),
        (["convert", "a", "--to", "gpx", "--json"], "add -o"),
        (["convert", "a", "--to", "gpx", "--split", "day"], "name it with -o"),
        (["convert", "a", "-o", "a.gpx", "--force", "--append"], "not both"),
        (["convert", "a", "-o", "d", "--to", "gpx", "--name", "{dat}"], "did you mean {date}?"),
        (["convert", "a", "-o", "d", "--to", "gpx", "--name", "x/../../{date}"], "leads out of"),
        (["inspect", "a", "--since", "2024-02-30"], "is not a date"),
        (["inspect", "a", "--since", "2025", "--until", "2024"], "swap them"),
        (["inspect", "a", "--tz", "Europe/Berlim"], "unknown time zone"),
        (["inspect", "a", "--min-visit", "5m"], "is not a duration"),
        (["inspect", "a", "--max-accuracy", "50"], "is not a distance"),
        (["inspect", "a", "--between", "9-17"], "09:00-17:00"),
        (["timeline", "a", "--at", "2025-02-11"], "whole day --since 2025-02-11 --until 2025-02-11"),
        (["edit", "a", "--at", "2025-02-11", "--delete"], "whole day --span 2025-02-11"),
        (["inspect", "a", "--bbox", "1,2,3"], "west,south,east,north"),
    ])
    func aMistakeIsNamed(arguments: [String], says: String) throws {
        let run = try Workspace().wend(arguments)
        #expect(run.status == 2)
        #expect(run.errors.contains(says))
    }

    @Test(arguments: [["edit", "--at", "2024-03-01 08:00", "--delete"], ["suggest", "--names", "x"], ["undo"]])
    func anExportInPlaceOfAnArchiveLeadsToImport(arguments: [String]) throws {
        let workspace = try Workspace()
        try workspace.write("Timeline.json", "[]")
        let run = workspace.wend(arguments + ["./Timeline.json"])
        #expect(run.status == 1 && run.errors.contains("Timeline.json --into history.wend"))
    }

    @Test func theSummaryNamesASingleInput() throws {
        let workspace = try Workspace()
        try workspace.write("walk.txt", "time,lat,lon\n2024-03-01T08:00Z,46,7")
        #expect(workspace.wend("convert", "./walk.txt", "--to", "gpx").errors.contains("from walk.txt (csv)."))
    }

    @Test(arguments: [("46", false), ("46.00003", true)])
    func aPreviewListsDuplicatesOnlyIfSomeDiffer(latitude: String, isListed: Bool) throws {
        let table = "time,lat,lon\n2024-03-01T08:00Z,46,7\n2024-03-01T08:00Z,\(latitude),7"
        let run = try Workspace().wend("preview", "-", "--point-distance", "10m", input: table)
        #expect(run.output.contains("farthest apart") == isListed)
    }

    @Test func everyOptionIsDescribedOnce() throws {
        let shared = try Workspace().wend("help", "inputs").output
        let manual = try Workspace().wend("help", "--man").output.replacing("\\-", with: "-")
        for command in WendCommand.commands {
            let entries = command.sections.flatMap(\.entries)
            #expect(Set(entries.map(\.name)).count == entries.count, "\(command.page.name) repeats an option")
            let help = try Workspace().wend(command.page.name, "--help")
            #expect(help.status == 0)
            let all = help.output + (help.output.contains("`wend help inputs`") ? shared : "")
            #expect(entries.allSatisfy { all.contains($0.synopsis) && $0.help.hasSuffix(".") })
            #expect(entries.allSatisfy { manual.contains($0.synopsis) }, "the manual lacks one of \(command.page.name)")
            #expect(!help.output.contains("--visit-arrival"))
        }
    }

    @Test func aCommandsHelpNamesTheSharedOptionsThatItLacks() throws {
        #expect(try Workspace().wend("help", "open").output.replacing("\n", with: " ").contains("It has no --json."))
        #expect(try !Workspace().wend("help", "convert").output.contains("It has no"))
    }

    @Test func wendAloneLeadsOnFromWhereTheUserIs() throws {
        let archive = try EditedArchive()
        #expect(archive.workspace.wend().output.contains("Export Timeline data"))
        archive.workspace.environment["HOME"] = archive.workspace.root
        archive.run("convert", "-o", "./all.csv", "--save")
        let later = archive.workspace.wend().output
        #expect(later.contains("wend open h.wend") && !later.contains("Export Timeline data"))
    }

    @Test func theProgressLineEstimatesTheTimeLeft() {
        let line = ProgressBar.line("Reading", done: 25, total: 100, seconds: 30)
        #expect(line == "Reading ██████░░░░░░░░░░░░░░░░░░ 25%, 1 min left")
    }
}
