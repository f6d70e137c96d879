import Testing
import WendTestSupport
import WendTimeline

/// `--append` brings what its file holds in line with the corrections.
@Suite struct CorrectedAppendTests {
    private let archive: EditedArchive
    private var workspace: Workspace { archive.workspace }
    private static let deletion = ["--at", "2024-01-01 10:00", "--delete"]

    init() throws { archive = try EditedArchive() }

    @discardableResult private func append(_ path: String, _ options: String...) -> Workspace.Run {
        archive.run("convert", ["-o", "./" + path, "--append"] + options)
    }

    @Test(
        arguments: [
            deletion, ["--at", "2024-01-01 10:00", "--name", "Dentist"],
            ["--at", "2024-01-01 05:00", "--name", "Flat"],
            ["--at", "2024-01-01 09:05", "--mode", "cycling"],
            ["--at", "2024-01-01 10:00", "--end", "2024-01-01 11:50"],
            ["--at", "2024-01-01 10:00", "--stay", "64.13,-21.7"], ["--at", "2024-01-01 10:00", "--drop-point"],
            ["--at", "2024-01-01 11:00", "--split"], ["--at", "2024-01-01 09:01", "--split"],
            ["--at", "2024-01-01 10:00", "--note", "new"],
            ["--span", "2024-01-01 00:00..2024-01-01 20:00", "--stay", "64.14,-21.9"],
            ["--span", "2024-01-01", "--delete"],
        ], ["jsonl", "csv", "gpx"])
    func theFileBecomesWhatANewOneWouldBe(edit: [String], format: String) throws {
        try archive.edit("--at", "2024-01-01 10:00", "--note", "earlier")
        let path = "all." + format
        append(path)
        try #require(archive.run("edit", edit).status == 0)
        let run = append(path, "--since", "2024-01-02")
        #expect(run.errors.contains("Corrected ") && !run.errors.contains("warning"), "\(run.errors)")
        #expect(try workspace.read(path) == archive.run("convert", "--to", format).output)
        #expect(append(path).errors.contains("already up to date"))
    }

    @Test func aRunWithNothingToAddCorrectsItToo() throws {
        append("all.jsonl")
        try archive.edit("--at", "2024-01-01 10:00", "--name", "Dentist")
        #expect(append("all.jsonl", "--since", "2024-02", "--only", "points").errors.contains("Corrected 2 records"))
        #expect(try workspace.read("all.jsonl") == archive.run("convert", "--to", "jsonl").output)
    }

    @Test func theFileOfADeletedDayGoes() throws {
        append("days", "--to", "csv", "--split", "day")
        try archive.edit("--span", "2024-01-02", "--delete")
        #expect(append("days", "--to", "csv", "--split", "day").status == 0)
        #expect(workspace.files(in: "days") == ["2024-01-01.csv"])
    }

    @Test(arguments: [
        pointLine("2024-01-01T11:00", (64.12, -21.8)),
        visitLine("2024-01-01T10:30", "2024-01-01T11:00", (64.121, -21.8)),
    ])
    func anOnlyCopyIsNotDeleted(record: String) throws {
        append("all.jsonl")
        workspace.wend("convert", "-", "-o", "./all.jsonl", "--append", input: record)
        let before = try workspace.read("all.jsonl")
        archive.run("edit", Self.deletion)
        let run = append("all.jsonl")
        #expect(
            try run.status == 1 && run.errors.contains("the inputs do not have")
                && workspace.read("all.jsonl") == before)
    }

    @Test func aNoteThatWasTypedIntoTheFileStays() throws {
        append("all.jsonl")
        let typed = try workspace.read("all.jsonl").replacing(
            #""name":"Home""#, with: #""name":"Home","notes":"typed""#, maxReplacements: 1)
        try workspace.write("all.jsonl", typed)
        try archive.edit("--at", "2024-01-01 05:00", "--start", "2024-01-01 01:00")
        #expect(append("all.jsonl").status == 0)
        let first = try #require(workspace.read("all.jsonl").split(separator: "\n").first)
        #expect(first.contains("01T01:00") && first.contains("typed"))
        try archive.edit("--at", "2024-01-01 05:00", "--delete")
        #expect(append("all.jsonl").status == 1)
    }

    @Test func theNameOfAPrivatePlaceBesideItsCircleIsRefused() throws {
        let clinic = #""name":"Clinic","place_id":"c""#
        try workspace.write(
            "in",
            visitLine("2024-03-01T10:00", "2024-03-01T11:00", (47, 2), clinic)
                + visitLine("2024-03-02T10:00", "2024-03-02T11:00", (47, 2.01), clinic))
        try workspace.write("p.csv", "name,lat,lon,radius,role\nX,47,2,200,private\n")
        let convert = ["convert", "./in", "-o", "./a.csv", "--since", "2024-03-02", "--append"]
        workspace.wend(convert)
        #expect(workspace.wend(convert + ["--places", "./p.csv"]).errors.contains("records in a private place"))
    }

    @Test func pointsThatAPlacedStayContradictsAreNotDrawn() throws {
        append("all.gpx")
        try archive.edit("--span", "2024-01-01", "--stay", "64.14,-21.9")
        append("all.gpx")
        for text in [archive.run("convert", "--to", "gpx").output, try workspace.read("all.gpx")] {
            #expect(text.split(separator: "<trkpt ").count == 2)
        }
        #expect(archive.records.count { $0.contains(#""kind":"point""#) } == 2)
    }
}
