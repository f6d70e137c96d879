import Testing
import WendTestSupport

@Suite struct MapTests {
    private let workspace: Workspace

    init() throws {
        workspace = try Workspace()
        try workspace.write(
            "in.jsonl",
            """
            {"kind":"point","time":"2023-12-31T23:30:00Z","lat":48.8584,"lon":2.2945}
            {"kind":"point","time":"2024-01-01T09:00:00Z","lat":48.9,"lon":2.4,"accuracy":3000}

            """)
    }

    @Test func reportsCellsByLocalYear() throws {
        let run = workspace.wend("map", "./in.jsonl", "-o", "./map.geojson", "--json")
        #expect(run.json["cells"] as? Int == 1 && run.count("unpainted", "inaccurate") == 1)
        #expect((run.json["years"] as? [[String: Any]])?.map { $0["year"] as? Int } == [2024])
        #expect(try workspace.read("map.geojson").contains(#""h3":"891fb46741bffff","days":1,"first":"2024-01-01""#))
    }

    @Test func replacesOtherContentOnlyWhenTold() throws {
        try workspace.write("map.html", "mine")
        #expect(workspace.wend("map", "./in.jsonl", "-o", "./map.html").status == 1)
        #expect(try workspace.read("map.html") == "mine")
        let run = workspace.wend("map", "./in.jsonl", "-o", "./map.html", "--force")
        #expect(run.errors.hasSuffix("Wrote 1 cell to map.html: 0.094 km² explored.\n"))
        #expect(try workspace.read("map.html") == workspace.wend("map", "./in.jsonl", "--to", "html").output)
    }

    @Test func writesNothingWithoutACell() {
        let run = workspace.wend("map", "./in.jsonl", "-o", "./map.html", "--since", "2024-02")
        #expect(run.status == 0 && run.errors.contains("nothing was written") && workspace.files() == ["in.jsonl"])
    }

    @Test(arguments: [[], ["-o", "./map.png"], ["--to", "html", "--json"], ["--to", "html", "--resolution", "12"]])
    func refusesWrongUsage(options: [String]) {
        #expect(workspace.wend(["map", "./in.jsonl"] + options).status == 2)
    }
}
