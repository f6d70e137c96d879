import Foundation
import Testing
import WendIO
import WendKit
import WendTestSupport

@testable import WendStore

@Suite struct MigrationTests {
    private let workspace: Workspace
    private let path: String
    private let original: [UInt8]

    private static let oldVersion = Schema.archive.migrations.count
    private static let later = schema(adding: "CREATE TABLE remarks (text TEXT); INSERT INTO remarks VALUES ('first')")

    private static func schema(adding sql: String) -> Schema {
        Schema(
            noun: "archive", applicationID: Schema.archive.applicationID,
            migrations: Schema.archive.migrations + [sql])
    }

    init() throws {
        workspace = try Workspace()
        path = workspace.path("h.wend")
        try workspace.write("in", pointLine("2023-03-01T09:00", (52.5, 13.4)))
        workspace.wend("import", "./in", "--into", "./h.wend", "--yes")
        original = try FileSystem.contents(of: path)
    }

    private func open() throws -> Archive { try Archive(path: path, schema: Self.later) }

    private func expectUntouched(sourceLocation: SourceLocation = #_sourceLocation) throws {
        #expect(try FileSystem.contents(of: path) == original, sourceLocation: sourceLocation)
        #expect(workspace.files() == ["h.wend", "in"], sourceLocation: sourceLocation)
    }

    private func commit(_ new: History, to archive: Archive) throws -> Archive.Import {
        try archive.lock()
        var delivery = Archive.Delivery()
        delivery.new = new
        return try archive.commit(Archive.Import(time: Workspace.now.instant, inputs: [], files: []), of: delivery) {
            _ in
        }
    }

    @Test(arguments: [false, true]) func readingChangesNothing(isProtected: Bool) throws {
        if isProtected { #expect(chmod(path, 0o400) == 0 && chmod(workspace.root, 0o500) == 0) }
        defer { chmod(workspace.root, 0o700) }
        let archive = try open()
        var count = 0
        try archive.read(pointsWithin: nil, points: { count += $0.count }, others: { _ in })
        #expect(try count == 1 && archive.imports().count == 1 && archive.database.version() == Self.oldVersion)
        try expectUntouched()
    }

    @Test func theFirstWriteMigrates() throws {
        let database = try open().database
        try database.transaction {
            #expect(try database.version() == Self.oldVersion + 1)
            try database.run("INSERT INTO remarks VALUES ('second')")
        }
        #expect(try open().database.run("SELECT count(*) FROM remarks") == 2)
    }

    @Test func aWriteThatFailsOrChangesNothingKeepsTheOldVersion() throws {
        let archive = try open()
        #expect(throws: Diagnostic.self) {
            try archive.database.transaction {
                try archive.database.run("DELETE FROM points")
                throw Diagnostic("no")
            }
        }
        _ = try archive.database.transaction { try archive.database.run("DELETE FROM remarks WHERE text = 'none'") }
        #expect(try !commit(History(), to: archive).hasChanges)
        try archive.lock()
        archive.unlock()
        #expect(try archive.database.version() == Self.oldVersion)
        try expectUntouched()
    }

    @Test func aMigrationThatFailsLeavesNoPartOfItself() throws {
        let archive = try Archive(path: path, schema: Self.schema(adding: "CREATE TABLE a (b); CREATE TABLE a (b)"))
        #expect(throws: Diagnostic.self) { try archive.undo() }
        try expectUntouched()
    }

    @Test func anImportMigratesAndTheOldOneCanStillBeUndone() throws {
        let point = Point(time: instant("2023-03-02T09:00:00Z"), position: .berlin)
        #expect(try commit(History(points: PointSeries([point])), to: open()).id == 2)
        let archive = try open()
        #expect(try archive.database.version() == Self.oldVersion + 1)
        #expect(try [archive.undo()?.id, archive.undo()?.id] == [2, 1])
        #expect(try archive.database.run("SELECT count(*) FROM points") == 0)
    }

    @Test func undoMigrates() throws {
        #expect(try open().undo()?.id == 1)
        #expect(try open().database.version() == Self.oldVersion + 1)
    }
}
