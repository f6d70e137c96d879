import Foundation
import Testing
import WendIO
import WendTestSupport

@testable import WendStore

@Suite struct BackupTests {
    private let archive: EditedArchive
    private var workspace: Workspace { archive.workspace }

    init() throws { archive = try EditedArchive() }

    @Test func itIsWholeAndPrivate() throws {
        try archive.edit("--at", "2024-01-01 10:00", "--name", "Shop")
        let before = archive.bytes
        #expect(archive.run("backup", "./new/copy.wend").status == 0 && archive.bytes == before)
        for call in [["imports"], ["edits"], ["convert", "--to", "jsonl"]] {
            #expect(workspace.wend(call + ["./new/copy.wend"]).output == workspace.wend(call + ["./h.wend"]).output)
        }
        let attributes = try FileManager.default.attributesOfItem(atPath: workspace.path("new/copy.wend"))
        #expect(attributes[.posixPermissions] as? Int == 0o600)
        #expect(try FileSystem.names(in: workspace.path("new")) == ["copy.wend"])
    }

    @Test func itHoldsNothingOfAChangeThatIsUnderWay() throws {
        let before = archive.records
        let writer = try Archive(path: workspace.path("h.wend"))
        try writer.lock()
        try writer.database.execute("DELETE FROM visits")
        try writer.noteChangeOfAnything()
        #expect(archive.run("backup", "./copy.wend").status == 0)
        try writer.database.execute("COMMIT")
        #expect(workspace.wend("convert", "./copy.wend", "--to", "jsonl").lines == before && archive.records != before)
    }

    @Test(arguments: ["h.wend", "notes", "folder", "stale"]) func itReplacesNothing(name: String) throws {
        for file in ["notes", "folder/notes", "stale-journal"] { try workspace.write(file, "mine") }
        let before = (workspace.files(), archive.bytes)
        #expect(archive.run("backup", "./" + name).status == 1)
        #expect(try (workspace.files(), archive.bytes) == before && workspace.read("notes") == "mine")
    }

    @Test func aDamagedArchiveGivesNoCopy() throws {
        let page = try #require(
            try Archive(path: workspace.path("h.wend")).database.run(
                "SELECT rootpage FROM sqlite_master WHERE name = 'visits'"))
        var bytes = try FileSystem.contents(of: workspace.path("h.wend"))
        let pageSize = Int(bytes[16]) << 8
        bytes[(page - 1) * pageSize] = 0xFF
        try workspace.write("h.wend", bytes)
        #expect(archive.run("backup", "./copy.wend").errors.contains("damaged") && workspace.files() == ["h.wend"])
    }

    @Test func anOldArchiveKeepsItsVersion() throws {
        let old = try FileSystem.contents(of: Workspace.repository("Tests/WendCommandsTests/Fixtures/archive-1.wend"))
        try workspace.write("h.wend", old)
        #expect(archive.run("backup", "./copy.wend").status == 0 && archive.bytes == Data(old))
        #expect(try Archive(path: workspace.path("copy.wend")).database.version() == 1)
    }
}
