import Foundation
import Testing
import WendTestSupport
import WendTimeline

/// `suggest --model`, and how little a model may change.
struct ModelTests {
    private let workspace: Workspace

    /// A trip from Berlin: an hour in Leipzig, five in Nuremberg, three days in Munich, two in Salzburg.
    init() throws {
        workspace = try Workspace()
        try workspace.write("home.csv", "name,lat,lon,role\nHome,52.52,13.405,home\n")
        let visits = """
            start,end,lat,lon
            2024-01-01T00:00Z,2024-01-02T06:00Z,52.52,13.405
            2024-01-02T08:00Z,2024-01-02T09:00Z,51.34,12.375
            2024-01-02T12:00Z,2024-01-02T17:00Z,49.454,11.077
            2024-01-02T19:00Z,2024-01-05T19:00Z,48.137,11.575
            2024-01-05T21:00Z,2024-01-07T12:00Z,47.8,13.045
            2024-01-07T20:00Z,2024-01-09T08:00Z,52.52,13.405
            """
        try #require(workspace.wend("import", "-", "--into", "./h.wend", "-y", input: visits).status == 0)
        try #require(workspace.wend("edit", "./h.wend", "--remember", "./home.csv").status == 0)
    }

    private var trip: [String: Any] {
        (workspace.wend("trips", "./h.wend", "--json").json["trips"] as? [[String: Any]])?.first ?? [:]
    }

    /// Gives the run, and the bodies of its requests.
    @discardableResult private func suggest(content: String) throws -> (run: Workspace.Run, questions: [String]) {
        let reply = try JSONSerialization.data(withJSONObject: ["choices": [["message": ["content": content]]]])
        let server = try LoopbackServer { _, _ in .reply(200, String(decoding: reply, as: UTF8.self)) }
        let run = workspace.wend("suggest", "./h.wend", "--model", "any", "--url", server.url + "/v1", "--yes")
        #expect(server.requests.allSatisfy { $0.path == "/v1/chat/completions" })
        return (run, server.requests.map { String(decoding: $0.body, as: UTF8.self) })
    }

    @Test func itChangesADoubtfulStopAndTheTitleButNotTheEnds() throws {
        let before = trip
        let (_, questions) = try suggest(content: #"{"title":"Trip to Salzburg & Bavaria","role":"transit"}"#)
        #expect(trip["title"] as? String == "Salzburg & Bavaria")
        #expect(
            trip["destinations"] as? [String] == ["Munich", "Salzburg"]
                && (before["destinations"] as? [String])?.count == 3)
        #expect(["start", "end"].allSatisfy { trip[$0] as? String == before[$0] as? String })
        #expect(questions.count == 2 && !questions[1].contains(/Leipzig|N.rnberg|Nuremberg/))
        #expect(questions.allSatisfy { $0.contains("json_schema") && !$0.contains(/\d\d\.\d|2024/) })

        workspace.wend("edit", "./h.wend", "--at", "2024-01-03 12:00", "--title", "Wedding")
        #expect(trip["title"] as? String == "Wedding")
    }

    @Test(arguments: [
        "Salzburg and Salzburg", "Salzburg, Austria, and", "Munich and Madrid", "Lovely Munich", "Leipzig", "and", "",
        "Munich 🍺", "Nuremberg, Bavaria, Germany",
    ])
    func aTitleWithAnyOtherWordIsDroppedAfterTwoTries(title: String) throws {
        let before = trip["title"] as? String
        let (run, questions) = try suggest(content: #"{"title":"\#(title)","role":"destination"}"#)
        #expect(run.status == 0 && run.errors.contains("dropped 2 titles") && questions.count == 3)
        #expect(trip["title"] as? String == before)
    }

    @Test func aTitleLapsesWhenOneOfItsTownsBecomesPrivate() throws {
        try suggest(content: #"{"title":"Salzburg via Munich","role":"destination"}"#)
        #expect(trip["title"] as? String == "Salzburg via Munich")
        workspace.wend("edit", "./h.wend", "--at", "2024-01-06 12:00", "--role", "private")
        #expect((trip["title"] as? String)?.contains("Salzburg") == false)
    }

    @Test func nonsenseIsCountedOrRefused() throws {
        #expect(try suggest(content: "Sure! Here is").run.errors.contains("skipped 3 replies"))
        let page = try LoopbackServer { _, _ in .reply(200, "<html>") }
        let run = workspace.wend("suggest", "./h.wend", "--model", "any", "--url", page.url, "--yes")
        #expect(run.status == 1 && run.errors.contains("not a chat completion"))
        #expect((workspace.wend("edits", "./h.wend", "--json").json["edits"] as? [Any])?.count == 1)
    }
}
