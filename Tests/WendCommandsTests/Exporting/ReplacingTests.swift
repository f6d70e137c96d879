import Testing
import WendModel
import WendTestSupport

/// What `--force` removes, keeps and refuses.
@Suite struct ReplacingTests {
    private let workspace: Workspace
    private let home = (47.0, 2.0)
    private let far = (48.0, 3.2)
    private let hiding = ["--places", "./p.csv"]

    init() throws {
        workspace = try Workspace()
        try workspace.write("p.csv", "name,lat,lon,radius,role\nFlat,47,2,500,private\n")
        try workspace.write(
            "in", [far, home, far].enumerated().map { pointLine("2024-03-0\($0 + 1)T10:00", $1) }.joined())
    }

    @discardableResult private func split(_ options: [String]) -> Workspace.Run {
        workspace.wend(["convert", "./in", "-o", "./out", "--to", "gpx"] + options)
    }

    private var pointCount: Int? { workspace.wend("inspect", "./out", "--json").count("read", "points") }

    @Test func everyDateOfAVisitHasAFile() throws {
        try workspace.write("in", visitLine("2024-03-01T20:00", "2024-03-04T08:00", home))
        split(["--split", "day", "--since", "2024-03-02", "--until", "2024-03-03"])
        #expect(workspace.files(in: "out") == ["2024-03-02.gpx", "2024-03-03.gpx"])
        let run = split(["--split", "day", "--append", "--json"])
        #expect(workspace.files(in: "out").count == 4 && run.count("kept", "visits") == 1)
        #expect(workspace.wend("inspect", "./out", "--json").count("kept", "visits") == 1)
    }

    @Test func aDayThatIsNowPrivateGoesAndNothingElse() throws {
        split(["--split", "day"])
        try workspace.write("out/2020-01-01.gpx", "from another export")
        split(["--split", "day"] + hiding)
        #expect(split(["--split", "day", "--force", "--dry-run"] + hiding).output.contains("Would remove"))
        #expect(workspace.files(in: "out").count == 4)
        let run = split(["--split", "day", "--force", "--json"] + hiding)
        #expect(run.json["removed_files"] as? [String] == ["out/2024-03-02.gpx"])
        #expect(workspace.files(in: "out") == ["2020-01-01.gpx", "2024-03-01.gpx", "2024-03-03.gpx"])
    }

    @Test func aDeletedDayGoesEvenWhenNothingIsLeftToWrite() throws {
        let archive = try EditedArchive()
        let options = ["-o", "./days", "--to", "csv", "--split", "day", "--force"]
        archive.run("convert", options)
        try archive.edit("--span", "2024-01-02", "--delete")
        archive.run("convert", options + ["--since", "2024-01-02"])
        #expect(archive.workspace.files(in: "days") == ["2024-01-01.csv"])
    }

    @Test func aSingleFileGoesWhenAllOfItIsPrivate() {
        let convert = ["convert", "./in", "-o", "./a.gpx", "--since", "2024-03-02", "--force"]
        workspace.wend(convert)
        #expect(workspace.wend(convert + ["--only", "visits"] + hiding).errors.contains("still holds"))
        #expect(workspace.wend(convert + ["--until", "2024-03-02"] + hiding).errors.contains("Removed a.gpx"))
    }

    /// It needs a disk that has extended attributes, and the times at which files were made.
    @Test(arguments: [["edit", "--revert", "1"], ["undo"]]) func theFilesOfWhatWasTakenBackGo(takingBack: [String])
        throws
    {
        let archive = try EditedArchive()
        if takingBack[0] == "undo" {
            try archive.add(EditedArchive.visit("10T00:00", "13T12:00", (65, -20)))
        } else {
            try archive.edit("--span", "2024-01-10..2024-01-13", "--stay", "65,-20")
        }
        let options = ["-o", "./days", "--to", "csv", "--split", "day", "--force"]
        func days() -> [String] { archive.workspace.files(in: "days").map { String($0.dropFirst(8).dropLast(4)) } }
        archive.run("convert", options)
        try archive.workspace.shell("cp -a days/2024-01-11.csv days/2024-01-20.csv && echo >> days/2024-01-12.csv")
        archive.run(takingBack[0], Array(takingBack.dropFirst()))
        archive.run("convert", options + ["--only", "points"])
        #expect(days() == ["01", "02", "10", "11", "12", "13", "20"])
        archive.run("convert", options + ["--since", "2024-01-11"])
        #expect(days() == ["01", "02", "10", "12", "20"])
        archive.run("convert", options)
        #expect(days() == ["01", "02", "12", "20"])
    }

    @Test func theFilesThatARestoredBackupLacksStay() throws {
        let archive = try EditedArchive()
        try archive.workspace.shell("cp h.wend old.wend")
        archive.workspace.now = LocalTime(archive.workspace.now.instant + .hours(1), offset: .utc)
        try archive.add(EditedArchive.visit("10T00:00", "10T12:00", (65, -20)))
        let options = ["-o", "./days", "--to", "csv", "--split", "day", "--force"]
        archive.run("convert", options)
        try archive.workspace.shell("cp old.wend h.wend")
        for note in ["a", "b", "c", "d"] {
            archive.run("convert", options)
            try archive.edit("--at", "2024-01-01T10:00", "--note", note)
        }
        #expect(archive.workspace.files(in: "days").count == 3)
    }

    @Test func theFilesOfAnotherInputStay() throws {
        let archive = try EditedArchive()
        let options = ["-o", "./days", "--to", "csv", "--split", "day", "--force"]
        archive.workspace.wend("import", workspace.path("in"), "--into", "./other.wend", "--yes")
        archive.workspace.wend(["convert", "./other.wend"] + options)
        archive.run("convert", options)
        #expect(archive.workspace.files(in: "days").count == 5)
    }

    @Test func partsBeyondTheLastGo() {
        split(["--max-records", "1"])
        #expect(split(["--max-records", "1", "--force", "--since", "2024-03-03"]).status == 1 && pointCount == 3)
        split(["--max-records", "2", "--force"])
        #expect(workspace.files(in: "out") == ["part-001.gpx", "part-002.gpx"] && pointCount == 3)
    }

    @Test(arguments: ["month", "year", "kind"]) func aPeriodShortensNoFile(unit: String) throws {
        split(["--split", unit])
        try workspace.write("in", pointLine("2024-03-02T11:00", far) + pointLine("2024-03-02T12:00", far))
        let period = ["--split", unit, "--force", "--since", "2024-03-02", "--until", "2024-03-02"]
        #expect(split(period).status == 0 && pointCount == 4)
    }

    @Test func whatAFileKeepsOutsideThePeriodMustNotBePrivate() {
        split(["--split", "month"])
        #expect(split(["--split", "month", "--force", "--since", "2024-03-03"] + hiding).errors.contains("private"))
    }

    @Test(arguments: [
        ("a.csv", "csv", "time,lat,lon,my_comment\n2024-03-01T10:00:00Z,52.5,13.4,saw a fox\n", "my_comment"),
        (
            "a.gpx", "gpx",
            #"<gpx><trk><trkpt lat="1" lon="2"><time>2024-03-01T10:00:00Z</time><hr>90</hr></trkpt></trk></gpx>"#, "hr"
        ),
        ("a.json", "owntracks", #"[{"_type":"location","lat":1,"lon":2,"tst":1709287200,"batt":5}]"#, "batt"),
    ])
    func anInputIsNotRewrittenWithLess(name: String, format: String, text: String, field: String) throws {
        let path = try workspace.write(name, text)
        let run = workspace.wend("convert", path, "-o", path, "--to", format, "--force")
        #expect(try run.status == 1 && run.errors.contains(field) && workspace.read(name) == text)
        #expect(workspace.wend("convert", path, "--to", "jsonl").errors.contains("Not read: \(field)."))
        #expect(workspace.wend("inspect", path, "--json").json["unread"] as? [String] == [field])
    }

    @Test func aPackedInputIsNotReplaced() throws {
        try workspace.shell("tar cf in.tar in")
        #expect(workspace.wend("convert", "./in.tar", "-o", "./in.tar", "--to", "jsonl", "--force").status == 1)
    }

    @Test func anOnlyCopyKeepsItsFlaggedFixes() throws {
        try workspace.write("in", pointLine("2024-03-01T10:00", far, #""outlier":true"#))
        try workspace.write("more", pointLine("2024-03-02T10:00", far))
        split(["--as-imported"])
        let rewrite = ["-o", "./out", "--to", "gpx", "--force"]
        #expect(workspace.wend(["convert", "./out"] + rewrite).status == 0 && pointCount == 1)
        #expect(workspace.wend(["convert", "./out", "./more"] + rewrite).errors.contains("--as-imported"))
    }
}
