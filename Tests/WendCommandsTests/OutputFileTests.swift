import Testing
import WendTestSupport

@Suite struct OutputFileTests {
    @Test(arguments: [
        ["map", "./a.csv", "--to", "geojson", "-o", "./a.csv"],
        ["map", "./a.csv", "--places", "./places.csv", "--to", "html", "-o", "./places.csv"],
        ["preview", "./a.csv", "--pairs", "./a.csv"],
        ["preview", "./a.csv", "--against", "./b.csv", "--pairs", "./b.csv"],
        ["preview", "./a.csv", "--places", "./places.csv", "--pairs", "./places.csv"],
        ["mileage", "./a.csv", "--places", "./places.csv", "-o", "./places.csv"],
    ])
    func noReportReplacesAFileThatItWasMadeFrom(command: [String]) throws {
        let workspace = try Workspace()
        let points = "time,lat,lon\n2024-01-01T09:00:00Z,48.9,2.4\n"
        let files = ["a.csv": points, "b.csv": points, "places.csv": "name,lat,lon\nCabin,61.1,10.5\n"]
        for (name, text) in files { try workspace.write(name, text) }
        let run = workspace.wend(command + ["--force"])
        #expect(run.status == 2 && run.errors.contains("is also an input"))
        for (name, text) in files { #expect(try workspace.read(name) == text) }
    }
}
