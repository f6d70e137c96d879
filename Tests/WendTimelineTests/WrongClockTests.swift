import Testing
import WendTestSupport

@Suite struct WrongClockTests {
    @Test func aVisitThatEndsWithTheYear9999IsOpen() throws {
        let run = try Workspace().wend(
            "timeline", "-", "--json",
            input: "name,lat,lon,start,end\nA,47,2,2024-03-02T09:00:00Z,9999-12-31T23:59:59Z\n")
        #expect(try TimelineJSON(run).entries.map(\.open) == [true])
        #expect(run.errors.contains("wrong end"))
    }

    @Test func aFixInTheFutureIsConvertedButDatesNoReport() throws {
        let workspace = try Workspace()
        try workspace.write(
            "in.csv", "time,lat,lon\n2024-03-01T08:00:00Z,52.52,13.4\n2038-01-19T03:14:07Z,50.08,14.42\n")
        let report = workspace.wend("countries", "./in.csv", "--group", "schengen")
        #expect(report.errors.contains("2038"))
        #expect(report.output.contains("Germany") && !report.output.contains(/2038|Czech/))

        let conversion = workspace.wend("convert", "./in.csv", "--to", "jsonl")
        #expect(conversion.errors.contains("2038") && conversion.lines.count == 2)
    }
}
