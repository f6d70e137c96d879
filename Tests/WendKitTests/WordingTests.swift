import Foundation
import Testing
import WendKit

/// The library's errors and warnings name no option or subcommand of the command.
@Suite struct WordingTests {
    /// Sources whose messages only the command can show.
    private static let commandOnly = [
        "Front/", "WendUpload/", "WendLookups/", "WendNetwork/", "WendOSM/", "Editing/SuggestionRun",
        "Editing/NoteNames",
        "WendStore/Ledger/", "WendStore/GeocoderCache", "Archive+Senders", "WendJournal/Fields/",
    ]

    /// If it fails, name the option through a `Message`, as in "add \(.force)".
    @Test func noMessageSpellsAnOptionOut() throws {
        let option = /(^|[\s`("])--[a-z]|\b(with|in|add) -[a-z]\b|`wend [a-z]/
        let sources = try Scratch.texts(below: Scratch.repository.appendingPathComponent("Sources"), ending: ".swift")
        #expect(sources.count > 300)
        for (path, source) in sources where !Self.commandOnly.contains(where: path.contains) {
            let lines = source.utf8.split(separator: UInt8(ascii: "\n")).map { String(Substring($0)) }
            for line in lines where line.contains("\"") && (line.contains("-") || line.contains("`wend")) {
                let isSpelling = line.contains("command: \"") || line.contains("commandOnly: \"")
                #expect(
                    isSpelling || line.drop(while: \.isWhitespace).hasPrefix("//") || !line.contains(option),
                    "\(path): \(line)")
            }
        }
    }

    @Test func whatThePersonWroteStaysAsItIs() throws {
        let table = HistorySource.text("when, --force ,b\n")
        let problem = try #require(throws: Diagnostic.self) {
            try Wend().read(from: [table], options: ReadOptions { $0.from = "csv" })
        }
        #expect(problem.problem.contains(", --force,") && problem.remedy?.contains("`columns`") == true)
    }

    @Test func aJournalsFailuresAreRewordedToo() throws {
        let scratch = try Scratch()
        let monday = ReadOptions(from: "2023-04-03", to: "2023-04-03")
        let created = try Wend().writeJournal(of: [.takeout], to: scratch.folder, reading: monday).journal.created
        let sketch = try #require(created.first { $0.hasSuffix(".svg") })
        try Data("<svg/>".utf8).write(to: URL(fileURLWithPath: sketch))
        let failures = try Wend().writeJournal(of: [.takeout], to: scratch.folder, reading: monday).journal.failures
        #expect(failures.map(\.remedy) == ["move it away, or choose another `folder`"])
    }

    @Test func warningsAreRewordedToo() throws {
        let table = HistorySource.text("time,lat,lon\n2024-03-01T07:00Z,48.8584,2.2945\n")
        let report = try Wend().read(from: [table], options: ReadOptions { $0.inputZone = "local" }).report
        #expect(
            report.warnings.map(\.remedy) == [
                "leave it out; `zone` is the zone in which days and clock times are shown"
            ])
    }
}
