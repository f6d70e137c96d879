import WendIO
import WendModel
import WendPlatform

/// A kind of SQLite file, with every step that leads to its present tables.
package struct Schema: Sendable {
    /// What messages call such a file.
    let noun: String
    let applicationID: Int
    /// A file's version is the number of steps that it has had. A released step never changes; add one instead.
    let migrations: [String]
    /// In bytes, for a new file. Without it SQLite chooses.
    let pageSize: Int?

    package init(noun: String, applicationID: Int, pageSize: Int? = nil, migrations: [String]) {
        self.pageSize = pageSize
        self.noun = noun
        self.applicationID = applicationID
        self.migrations = migrations
    }

    package func recognises(header: ByteView) -> Bool {
        header.hasPrefix("SQLite format 3\0") && Self.field(of: header, at: 68) == applicationID
    }

    /// Judges a file by its first bytes, since SQLite could change it by opening it. True when it is still empty.
    /// Closing any descriptor of a file drops the process's locks on it, so call this only before opening.
    @discardableResult package func checkFile(at path: String, mayBeBlank: Bool) throws -> Bool {
        let reader = ByteReader(try File(reading: path))
        let header = reader.peek(100)
        if let failure = reader.failure { throw failure }
        if header.isEmpty, mayBeBlank { return true }
        try check(header: header, path: path)
        return false
    }

    /// Deletes the file if it is there, with its journal. One of another kind is refused.
    package func removeFile(at path: String) throws {
        guard FileStatus(path) != nil else { return }
        try checkFile(at: path, mayBeBlank: true)
        guard unlink(path) == 0 else { throw Diagnostic.system("remove", path) }
        unlink(path + "-journal")
    }

    func check(header: ByteView, path: String) throws {
        guard recognises(header: header) else {
            throw Diagnostic("not a wend \(noun), so it was left alone", path: path, remedy: "check the name")
        }
        try check(version: Self.field(of: header, at: 60), path: path)
    }

    func check(version: Int, path: String) throws {
        guard !(0...migrations.count).contains(version) else { return }
        throw Diagnostic(
            "the \(noun) is from a newer wend (version \(version); this one knows \(migrations.count)), so it was left alone",
            path: path, remedy: "update wend")
    }

    private static func field(of header: ByteView, at offset: Int) -> Int {
        (offset..<offset + 4).reduce(0) { $0 << 8 | Int(header.byte(at: $1)) }
    }
}
