import Foundation
import Testing
import WendCommands
import WendIO
import WendTestSupport

@Suite struct UndoTests {
    private let archive: EditedArchive

    init() throws { archive = try EditedArchive() }

    private var state: [String] { archive.records + archive.run("imports", "--json").lines }

    private func undoInTerminal(answering answer: String, _ options: String...) -> (status: Int32, errors: String) {
        let errors = ByteBuffer()
        let console = Console(
            input: MemorySource(Array(answer.utf8)), output: ByteBuffer(), errors: errors, environment: [:],
            now: Workspace.now, isInteractive: true)
        let status = WendCommand.run(["undo", archive.workspace.path("h.wend")] + options, in: console)
        return (status, errors.view.string)
    }

    @Test func itAsksInATerminalAndNamesANewerCorrection() throws {
        try archive.edit("--at", "2024-01-01 10:00", "--name", "Shop")
        let before = archive.bytes
        let declined = undoInTerminal(answering: "\n")
        #expect(declined.status == 1 && declined.errors.contains("--revert 1") && archive.bytes == before)

        try archive.add(EditedArchive.visit("07T09:00", "07T10:00", EditedArchive.shop))
        let agreed = undoInTerminal(answering: "y\n")
        #expect(agreed.status == 0 && agreed.errors.contains("[y/N]") && !agreed.errors.contains("--revert"))
        #expect(!undoInTerminal(answering: "", "--yes").errors.contains("[y/N]") && archive.records.isEmpty)
    }

    @Test(arguments: 1...3) func redoRetracesEveryUndo(seed: Int) throws {
        var chance = Chance(seed: seed)
        let full = chance.records()
        let sparse = try Records(full.history.removing([.altitude, .device, .notes, .route, .mode], spool: .init()))
        var states = [state]
        for records in [sparse, full, chance.records()] {
            try archive.add(String(decoding: records.written(as: "jsonl"), as: UTF8.self))
            states.append(state)
        }
        for _ in 1...2 {
            for expected in states.dropLast().reversed() {
                #expect(archive.run("undo").status == 0 && state == expected)
            }
            for expected in states.dropFirst() {
                #expect(archive.run("undo", "--redo").status == 0 && state == expected)
            }
            #expect(archive.run("undo", "--redo").errors.contains("no import to bring back"))
        }
    }

    @Test func onlyAnImportThatChangesSomethingEndsTheRedoAndErasesIt() throws {
        let known = archive.records.joined(separator: "\n")
        try archive.add(#"{"kind":"point","time":"2024-01-08T10:00:00Z","lat":64,"lon":-21,"device":"borrowed"}"#)
        let before = archive.records
        archive.run("undo")
        try archive.add(known)
        #expect(archive.run("undo", "--redo").status == 0 && archive.records == before)

        archive.run("undo")
        try archive.add(EditedArchive.visit("07T09:00", "07T10:00", EditedArchive.shop))
        #expect(archive.run("undo", "--redo").status == 1)
        #expect(try #require(archive.bytes).range(of: Data("borrowed".utf8)) == nil)
    }

    /// The fixture has an import that changed a move, one that brought a correction along, and one that was taken back.
    @Test func theThirdVersionOpensWhole() throws {
        let fixture = try FileSystem.contents(
            of: Workspace.repository("Tests/WendCommandsTests/Fixtures/archive-3.wend"))
        try archive.workspace.write("h.wend", fixture)
        func has(_ word: String) -> Bool { archive.records.joined().contains(word) }
        #expect(has("cycling") && has("Bakery") && !has("tracker") && archive.bytes == Data(fixture))
        #expect(archive.run("undo", "--redo").status == 0 && has("tracker"))
        for _ in 1...3 { archive.run("undo") }
        #expect(has("bus") && !has("cycling") && archive.ids.isEmpty)
    }
}
