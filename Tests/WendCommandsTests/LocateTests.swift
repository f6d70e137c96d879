import Foundation
import Testing
import WendTestSupport

@Suite struct LocateTests {
    private func answers(_ arguments: [String], input: String = "") throws -> [[String: Any]] {
        let run = try Workspace().wend(["locate", "--json"] + arguments, input: input)
        try #require(run.status == 0, "\(run.errors)")
        return try #require(JSONSerialization.jsonObject(with: Data(run.output.utf8)) as? [[String: Any]])
    }

    @Test func namesAPlaceAndLeavesTheSeaEmpty() throws {
        #expect(
            try Workspace().wend("locate", "48.8584,2.2945", "30,-40", "--json", "--resolution", "0").output == """
                [
                  {"lat": 48.8584, "lon": 2.2945, "zone": "Europe/Paris", "country": "FR", "region": "Île-de-France", \
                "town": "Paris", "district": null, "airport": null, "h3": "8019fffffffffff"},
                  {"lat": 30, "lon": -40, "zone": null, "country": null, "region": null, "town": null, "district": null, \
                "airport": null, "h3": "803bfffffffffff"}
                ]

                """)
        let row = try Workspace().wend("locate", "51.4712,-0.4561").lines[1].split(separator: " ")
        #expect(row[1...6] == ["London", "England", "United", "Kingdom", "Europe/London", "LHR"])
    }

    @Test func theDistrictIsInEveryReport() throws {
        #expect(try answers(["52.4996,13.4034"]).map { $0["district"] as? String } == ["Kreuzberg"])
        let workspace = try Workspace()
        #expect(workspace.wend("locate", "52.4996,13.4034").lines[1].hasSuffix(" Kreuzberg"))
        let visit = visitLine("2024-03-01T08:00", "2024-03-01T09:00", (52.4996, 13.4034), #""name":"Bakery""#)
        #expect(workspace.wend("timeline", "-", input: visit).output.contains("Bakery, Kreuzberg\n"))
        for (command, list) in [(["timeline"], "entries"), (["places", "--find", "kreuzberg"], "places")] {
            let rows = workspace.wend(command + ["-", "--json"], input: visit).json[list] as? [[String: Any]]
            #expect(rows?.map { $0["district"] as? String } == ["Kreuzberg"])
        }
    }

    @Test(arguments: [
        "-33.5,-70.75", "-33.5, -70.75", "-33.5 -70.75", "-33.5 , -70.75", "(-33.5, -70.75)", "−33.5;\t−70.75",
        "-33,5;-70,75", "33.5° S, 70.75° W", "33.5s 70.75w", "70.75 W 33.5 S", "S33.5 W70.75", "S 33.5 W 70.75",
        #"33°30'00.0"S 70°45'00.0"W"#, "33° 30′ S, 70° 45′ W", "geo:-33.5,-70.75?z=12", "-335e-1,-70.75",
    ])
    func readsAPositionAsPeoplePasteIt(text: String) throws {
        let fromWords = try answers(text.split(separator: " ").map(String.init))
        let fromLine = try answers(["-"], input: "\u{FEFF}\(text)\r\n\r\n")
        for found in [fromWords, fromLine] {
            #expect(found.map { [$0["lat"] as? Double, $0["lon"] as? Double] } == [[-33.5, -70.75]])
        }
    }

    @Test(arguments: [
        "Paris", "48.85", "1.5,2.5,3.5", "91,0", "0,181", "nan,inf", "1N 2N", "1°75'N 2°E", "1.2.3,4",
    ])
    func aBadLineIsAnErrorWithItsNumber(text: String) throws {
        let run = try Workspace().wend("locate", "-", input: "1,2\n\n\(text)\n3,4")
        #expect(run.status == 1 && run.output.isEmpty && run.errors.contains("standard input:3: "))
        #expect(try Workspace().wend("locate", text).status == 2)
    }

    @Test func keepsTheOrderOfManyLines() throws {
        let input = (0..<3000).map { "\($0 % 90).5,\($0 % 179)" }.joined(separator: "\n")
        #expect(try answers(["-"], input: input).map { $0["lon"] as? Int } == (0..<3000).map { $0 % 179 })
    }
}
