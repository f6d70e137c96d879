import Testing
import WendKit
import WendTestSupport

@Suite struct PlacesTests {
    private let life = {
        var life = Life()
        life.visit(.berlin.moved(east: 30), hours: 1.5)
        life.visit(.berlin, hours: 2.5, name: "Café „Zur Möwe“")
        life.visit(.berlin.moved(east: 20), hours: 1.5, name: "Straßenbäckerei")
        life.wait(.hours(4))
        life.visit(.prague, hours: 30.5, name: "Penzion U Čápa")
        life.records.visits[3].address = "Dlouhá 7"
        life.records.visits.insert(Visit(start: life.records.visits[3].start, end: nil, position: .prague), at: 3)
        return life
    }()

    private func column<Value>(_ key: String, _ options: String...) throws -> [Value?] {
        let run = try life.workspace().wend(["places", "./in", "--json"] + options)
        return try #require(run.json["places"] as? [[String: Any]]).map { $0[key] as? Value }
    }

    @Test func listsByTimeSpent() throws {
        #expect(try column("name") == ["Penzion U Čápa", "Café „Zur Möwe“", "Straßenbäckerei"])
        #expect(try column("seconds") == [30 * 3600, 3 * 3600, 3600])
        #expect(try column("visits") == [1, 2, 1])
    }

    @Test(arguments: [
        ("CAFE zur mowe", "Café „Zur Möwe“"), ("strassenback", "Straßenbäckerei"), ("dlouha", "Penzion U Čápa"),
        ("prague", "Penzion U Čápa"), ("C\u{30C}a\u{301}pa", "Penzion U Čápa"),
    ]) func findsWhateverTheCaseOrAccents(text: String, name: String) throws {
        #expect(try column("name", "--find", text) == [name])
    }

    @Test func findListsTheVisitsInLocalTime() throws {
        #expect(
            try life.workspace().wend("places", "./in", "--find", "penzion", "--since", "2023-01-03").lines == [
                "Penzion U Čápa, Dlouhá 7: 1 visit on 1 day, 1 d 6 h",
                "  Mon 2023-01-02 10:30  to 2023-01-03 16:30  1 d 6 h",
            ])
    }

    @Test func infersUnlessToldNotTo() throws {
        var life = Life()
        life.linger(minutes: 31)
        let workspace = try life.workspace()
        #expect(
            workspace.wend("places", "./in").lines[1]
                == "A place in Prenzlauer Berg, Berlin  Berlin  30 min       1     1  2023-01-02  2023-01-02  52.5402,13.4125"
        )
        #expect(workspace.wend("places", "./in", "--no-infer").lines == ["No visits."])
    }
}
