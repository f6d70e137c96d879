import Testing
import WendHTTP
import WendTestSupport

/// A private place must not be given away by a record outside its circle, or by a file that was written before.
@Suite struct HiddenNameTests {
    private let workspace: Workspace

    init() throws {
        workspace = try Workspace()
        try workspace.write("p.csv", "name,lat,lon,radius,role\nMine,52.501,13.451,300,private\n")
    }

    private static func visit(day: Int, lon: Double, _ members: String) -> String {
        """
        {"kind":"visit","start":"2024-03-0\(day)T09:00:00Z","end":"2024-03-0\(day)T10:00:00Z","lat":52.5,"lon":\(lon),\(members)}

        """
    }

    private static let hidden = visit(
        day: 1, lon: 13.45, #""name":"Secret","address":"Hidden Street","place_id":"id7""#)

    @Test(
        arguments: [#""place_id":"id7""#, #""name":"Secret","address":"Hidden Street""#],
        [
            ["convert", "--to", "jsonl"], ["convert", "--to", "jsonl", "--since", "2024-03-02"],
            ["timeline", "--json"], ["places", "--json"],
        ])
    func aVisitJustOutsideLosesTheName(members: String, command: [String]) throws {
        try workspace.write("in.jsonl", Self.hidden + Self.visit(day: 2, lon: 13.458, members))
        #expect(workspace.wend(command + ["./in.jsonl"]).output.contains("Secret"))
        let output = workspace.wend(command + ["./in.jsonl", "--places", "./p.csv"]).output
        #expect(output.contains("13.458") && !output.contains(/Secret|Hidden|id7/))
    }

    @Test func anAddressAloneDoesNotTravelEither() throws {
        try workspace.write("in.jsonl", Self.hidden + Self.visit(day: 2, lon: 13.458, #""address":"Hidden Street""#))
        let output = workspace.wend("convert", "./in.jsonl", "--to", "jsonl", "--places", "./p.csv").output
        #expect(output.contains("13.458") && !output.contains("Hidden"))
    }

    @Test func aBranchAcrossTownKeepsTheName() throws {
        try workspace.write("in.jsonl", Self.hidden + Self.visit(day: 2, lon: 13.3, #""name":"Secret""#))
        #expect(
            workspace.wend("convert", "./in.jsonl", "--to", "jsonl", "--places", "./p.csv").output.contains("Secret"))
    }

    @Test func appendingToAFileWithAPrivateRecordIsRefused() throws {
        try workspace.write("old.jsonl", Self.hidden + Self.visit(day: 2, lon: 13.3, #""name":"Park""#))
        try workspace.write("new.jsonl", Self.visit(day: 3, lon: 13.3, #""name":"Pool""#))
        workspace.wend("convert", "./old.jsonl", "-o", "./share.csv")
        let before = try workspace.read("share.csv")
        let append = ["convert", "./new.jsonl", "-o", "./share.csv", "--places", "./p.csv"]

        let refused = workspace.wend(append + ["--append"])
        #expect(refused.status == 1 && refused.errors.contains("--force"))
        #expect(try workspace.read("share.csv") == before)

        #expect(workspace.wend(append + ["./share.csv", "--force"]).status == 0)
        #expect(try workspace.read("share.csv").matches(of: /Secret|Park|Pool/).map(\.output) == ["Park", "Pool"])
        #expect(workspace.wend(append + ["--append"]).status == 0)
    }

    @Test(arguments: [["timeline", "--json"], ["convert", "--to", "jsonl", "--reconcile"]])
    func aNestedVisitHidesTheNameInAMoveToo(command: [String]) throws {
        let lines = [
            visitLine("2024-03-01T08:00", "2024-03-01T16:00", (52.505, 13.451), #""name":"Campus""#),
            visitLine("2024-03-01T10:00", "2024-03-01T11:00", (52.502, 13.451), #""name":"Secret","nested":true"#),
            visitLine("2024-03-02T08:00", "2024-03-02T09:00", (52.53, 13.45), #""name":"Bakery""#),
            moveLine(
                "2024-03-02T09:00", "2024-03-02T09:30",
                #""from":[13.45,52.53],"to":[13.458,52.5],"name":"Bakery to Secret","to_name":"Secret""#),
            visitLine("2024-03-02T09:30", "2024-03-02T11:00", (52.5, 13.458), #""name":"Secret""#),
        ]
        try workspace.write("in.jsonl", lines.joined())
        #expect(workspace.wend(command + ["./in.jsonl"]).output.contains("Bakery to Secret"))
        let output = workspace.wend(command + ["./in.jsonl", "--places", "./p.csv"]).output
        #expect(output.contains("Bakery") && !output.contains("Secret"))
    }
}
