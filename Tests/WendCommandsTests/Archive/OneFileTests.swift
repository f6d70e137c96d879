import Testing
import WendTestSupport

/// What one file tells apart is no duplicate.
@Suite struct OneFileTests {
    private let workspace: Workspace

    /// Three seconds of a walk at 10 Hz. Only every other fix has an altitude, which must not pass to its neighbours.
    private static let fixes = (0..<30).map { step in
        #"{"kind":"point","time":"2024-05-02T08:00:0\#(step / 10).\#(step % 10)00Z","lat":43.7670\#(step + 10)1,"lon":11.255"#
            + (step % 2 == 1 ? #","altitude":\#(step)"# : "") + "}\n"
    }
    private static let museums = [("Gallery", 43.7678), ("Museum", 43.7677)].map { name, latitude in
        visitLine("2024-05-02T00:00", "2024-05-03T00:00", (latitude, 11.2559), #""name":"\#(name)""#)
    }
    private static let all = (museums + fixes).joined()

    init() throws {
        workspace = try Workspace()
        try workspace.write("all", Self.all)
    }

    private func records(_ arguments: String...) -> String {
        workspace.wend(["convert"] + arguments + ["--to", "jsonl"]).output
    }

    @discardableResult private func add(_ arguments: String...) -> Workspace.Run {
        workspace.wend(["import"] + arguments + ["--into", "./h.wend", "--yes", "--json"])
    }

    @Test func theyAreConvertedImportedAndAppendedOnce() throws {
        #expect(records("./all") == Self.all && records("./all", "./all") == Self.all)
        add("./all")
        #expect(records("./h.wend") == Self.all && records("./h.wend", "./all") == Self.all)
        #expect(add("./all").json["import"] == nil)
        for _ in 1...2 {
            #expect(workspace.wend("convert", "./all", "-o", "./out.jsonl", "--append").status == 0)
            #expect(try workspace.read("out.jsonl") == Self.all)
        }
    }

    @Test(arguments: [0, 1]) func aSourceThatHasSomeOfThemHidesNoOther(museum: Int) throws {
        let some = Self.museums[museum] + Self.fixes[0] + Self.fixes[15] + Self.fixes[20]
        func sorted(_ text: String) -> [Substring] { text.split(separator: "\n").sorted() }
        try workspace.write("some.jsonl", some)
        #expect(sorted(records("./some.jsonl", "./all")) == sorted(Self.all))
        #expect(sorted(records("./all", "./some.jsonl")) == sorted(Self.all))
        add("./some.jsonl")
        add("./all")
        #expect(sorted(records("./h.wend")) == sorted(Self.all))
        workspace.wend("convert", "./all", "-o", "./some.jsonl", "--append")
        #expect(try sorted(workspace.read("some.jsonl")) == sorted(Self.all))
    }

    @Test func betweenFilesAndUncomparedImportsTheRulesStay() throws {
        try workspace.write("a", Self.museums[0] + Self.fixes[1])
        try workspace.write("b", Self.museums[1] + Self.fixes[2])
        #expect(records("./a", "./b") == Self.museums[0] + Self.fixes[1])
        add("./a")
        #expect(add("./b", "--keep-duplicates").count("kept", "points") == 1)
        #expect(records("./h.wend") == Self.museums[0] + Self.fixes[1])
    }

    @Test func aLimitThatIsGivenHoldsWithinAFile() {
        func kept(_ options: String...) -> [Int?] {
            let run = workspace.wend(["inspect", "./all", "--json"] + options)
            return [run.count("kept", "points"), run.count("kept", "visits")]
        }
        #expect(kept("--point-time", "1min") == [1, 2])
        #expect(kept("--point-distance", "10m") == [4, 2])
        #expect(kept("--visit-distance", "100m") == [30, 1])
    }
}
