import Foundation
import Testing
import WendIO
import WendModel
import WendTestSupport

@Suite struct FileTransactionTests {
    private let workspace: Workspace

    init() throws { workspace = try Workspace() }

    @discardableResult
    private func stage(_ name: String, _ pieces: String..., in transaction: FileTransaction, replacing: Bool = true)
        throws -> FileTransaction.Outcome
    {
        try transaction.stage(workspace.path(name), replacing: replacing) { sink in
            for piece in pieces { try piece.withByteView(sink.write) }
        }
    }

    @Test(arguments: [
        ("abcdef", FileTransaction.Outcome.unchanged), ("abcd", .replaced), ("abcdefg", .replaced),
        ("abcdxx", .replaced), ("", .replaced),
    ])
    func onlyOtherContentIsWritten(old: String, outcome: FileTransaction.Outcome) throws {
        let before = FileStatus(try workspace.write("file", old))
        let transaction = FileTransaction()
        #expect(try stage("file", "abc", "def", in: transaction) == outcome)
        #expect(try workspace.read("file") == old)
        try transaction.commit()
        #expect(try workspace.read("file") == "abcdef")
        #expect((FileStatus(workspace.path("file")) == before) == (outcome == .unchanged))
    }

    @Test func aFailureLeavesNothingBehind() throws {
        try workspace.write("second", "mine")
        #expect(throws: Diagnostic.self) {
            let transaction = FileTransaction()
            try stage("folder/first", "new", in: transaction)
            try stage("second", "new", in: transaction, replacing: false)
        }
        #expect(try FileSystem.names(in: workspace.root) == ["second"])
    }

    @Test func aFileThatChangedMeanwhileIsLeftAlone() throws {
        let transaction = FileTransaction()
        try stage("file", "ours", in: transaction)
        try workspace.write("file", "theirs")
        #expect(throws: Diagnostic.changedMeanwhile(workspace.path("file"))) { try transaction.commit() }
        #expect(try workspace.read("file") == "theirs")
    }

    @Test func aLinkAndThePermissionsSurvive() throws {
        chmod(try workspace.write("real", "old"), 0o600)
        symlink("real", workspace.path("link"))
        let transaction = FileTransaction()
        try stage("link", "new", in: transaction)
        try transaction.commit()
        #expect(try workspace.read("real") == "new")
        #expect(
            try FileManager.default.attributesOfItem(atPath: workspace.path("real"))[.posixPermissions] as? Int == 0o600
        )
    }

    #if os(Linux)
        @Test func stagedFilesHaveNoNameThatAKillCouldLeave() throws {
            let transaction = FileTransaction()
            try stage("folder/file", "private", in: transaction)
            #expect(try FileSystem.names(in: workspace.root).isEmpty)
            try transaction.commit()
            #expect(workspace.files() == ["folder/file"])
        }
    #endif

    @Test func whatAKilledRunStagedIsClearedAway() throws {
        try workspace.write(".wend-staging-killed/1", "private")
        #expect(try FileSystem.files(below: workspace.root).isEmpty)
        try workspace.write("file", "old")
        do {
            let transaction = FileTransaction()
            try stage("file", "new", in: transaction)
            try transaction.commit()
        }
        #expect(try FileSystem.names(in: workspace.root) == ["file"])
    }

    @Test(arguments: [
        ("../a/b", "-a-b"), (" .hidden. ", "hidden"), ("con.txt", "_con.txt"), ("a\n<b>", "a--b-"), ("e\u{301}", "é"),
    ])
    func fileNamesArePortable(text: String, name: String) {
        #expect(Array(text.asFileName.utf8) == Array(name.utf8))
    }

    @Test func aLargeFileKeepsNoRoomThatWasReservedForIt() throws {
        let (piece, transaction) = (String(repeating: "x", count: 1 << 20), FileTransaction())
        try stage("file", piece, piece, piece, "end", in: transaction)
        try transaction.commit()
        var status = stat()
        stat(workspace.path("file"), &status)
        #expect(status.st_size == 3 << 20 + 3)
        #expect(status.st_blocks * 512 < 4 << 20)
    }
}
