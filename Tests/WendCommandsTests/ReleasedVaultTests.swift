import Foundation
import Testing
import WendTestSupport

/// A vault of every released version stays here. It was written from one visit to a bakery, with text of the user added.
@Suite struct ReleasedVaultTests {
    @Test(arguments: ["vault-1"]) func itIsKeptUpAndTheUsersTextStays(fixture: String) throws {
        let workspace = try Workspace()
        let source = Workspace.repository("Tests/WendCommandsTests/Fixtures/" + fixture)
        try FileManager.default.copyItem(atPath: source, toPath: workspace.path("vault"))
        let visits = [
            visitLine("2024-03-01T08:00", "2024-03-01T09:00", (52.5, 13.4), #""name":"Bakery""#),
            visitLine("2024-03-01T15:00", "2024-03-01T16:00", (50.087, 14.424), #""name":"Library""#),
        ]
        let run = workspace.wend("journal", "-", "-o", "./vault", "--name", "{date}", input: visits.joined())
        #expect(run.status == 0, "\(run.errors)")

        let day = try workspace.read("vault/2024-03-01.md")
        #expect(day.hasPrefix("---\nmood: fine # mine\ntimezone: Mars/Olympus\n"))
        #expect(day.contains("---\nMine, above.\n") && day.hasSuffix("<!-- wend:end -->\n\nMine, below.\n"))
        #expect(day.contains("countries:\n  - \"Germany\"\n  - \"Czechia\"\n"), "wend still knows its own keys")
        #expect(day.ranges(of: "<!-- wend:begin -->").count == 1)
        #expect(workspace.files(in: "vault/Location/Places") == ["Bakery.md", "Library.md"])
        #expect(try workspace.read("vault/Location/Places/Bakery.md").hasSuffix("\nGood rye.\n"))
    }
}
