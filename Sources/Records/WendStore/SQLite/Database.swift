import CSQLite
import WendIO
import WendModel
import WendPlatform

/// One connection to a SQLite file of a known kind, for one thread at a time.
package final class Database {
    package let path: String
    let handle: OpaquePointer?
    /// Prepared statements that are not in use, by their text. The receiver runs the same few for every commit.
    var idleStatements: [String: OpaquePointer] = [:]
    private let schema: Schema
    private var busyMilliseconds: Int32 = 0

    /// Where a file's header says how it is journalled, for writing and for reading.
    private static let journalModeOffsets = [18, 19]

    /// Opens the file at the version that it has, since reading must change nothing. With `creating`, a missing or
    /// empty one is made, for its owner only. A file of another kind, or from a newer wend, is refused untouched.
    package convenience init(path: String, schema: Schema, creating: Bool, busyTimeout: TimeSpan = .seconds(10)) throws
    {
        if creating, FileStatus(path) == nil {
            try FileSystem.makeFolder(path.parentPath)
            let descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0o600)
            guard descriptor >= 0 else { throw Diagnostic.system("create", path) }
            close(descriptor)
        }
        let isBlank = try schema.checkFile(at: path, mayBeBlank: creating)
        if isBlank { chmod(path, 0o600) }
        // Only a connection that may write can undo a killed run's half-done work; SQLite falls back to reading where
        // the file is protected.
        try self.init(name: Self.literalName(of: path), path: path, schema: schema)
        busyMilliseconds = Int32(busyTimeout.milliseconds)
        sqlite3_busy_timeout(handle, busyMilliseconds)
        // The first read takes back what a killed run left half done, so only now is the version certain.
        if try version() == 0 {
            if let size = schema.pageSize { try execute("PRAGMA page_size = \(size)") }
            try migrate()
        }
        removeStaleJournal()
        sqlite3_busy_timeout(handle, busyMilliseconds)
    }

    /// A copy in memory, for a file that comes out of a zip or a pipe.
    package convenience init(contents: ByteView, path: String, schema: Schema) throws {
        try schema.check(header: contents, path: path)
        try self.init(name: ":memory:", path: path, schema: schema)
        let size = Int64(contents.count)
        guard let copy = sqlite3_malloc64(UInt64(size))?.assumingMemoryBound(to: UInt8.self) else { throw failure() }
        copy.update(from: contents.base, count: contents.count)
        // SQLite cannot use a copy in WAL mode. Its manual says to set these two bytes to the rollback mode.
        for offset in Self.journalModeOffsets { copy[offset] = 1 }
        let flags = UInt32(SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE)
        try check(sqlite3_deserialize(handle, "main", copy, size, size, flags))
        try migrate()
    }

    /// An empty one that is never stored.
    package convenience init(inMemory schema: Schema) throws {
        try self.init(name: ":memory:", path: "memory", schema: schema)
        try migrate()
    }

    /// Another program's file, which is never changed. `schema` only names it in errors.
    convenience init(readingForeign path: String, schema: Schema) throws {
        try self.init(name: Self.literalName(of: path), path: path, schema: schema, SQLITE_OPEN_READONLY)
    }

    private init(name: String, path: String, schema: Schema, _ access: Int32 = SQLITE_OPEN_READWRITE) throws {
        var opened: OpaquePointer?
        let status = sqlite3_open_v2(name, &opened, access | SQLITE_OPEN_NOMUTEX, nil)
        self.path = path
        self.schema = schema
        handle = opened
        try check(status)
        // An archive's triggers are there to notice other programs' changes. wend notes its own, much faster.
        try check(wend_disable_triggers(handle))
        try execute("PRAGMA trusted_schema = OFF; PRAGMA secure_delete = ON")
    }

    /// An open transaction is rolled back.
    deinit {
        for statement in idleStatements.values { sqlite3_finalize(statement) }
        sqlite3_close_v2(handle)
    }

    /// Of the row that was inserted last.
    var lastRowID: Int { Int(sqlite3_last_insert_rowid(handle)) }

    /// Whether another connection keeps readers out, as it does while it stores a change. It does not wait.
    var isLockedByAnother: Bool {
        sqlite3_busy_timeout(handle, 0)
        defer { sqlite3_busy_timeout(handle, busyMilliseconds) }
        return sqlite3_exec(handle, "PRAGMA data_version", nil, nil, nil) & 0xFF == SQLITE_BUSY
    }

    /// Runs statements that take no values. Users' text never goes into `sql`.
    package func execute(_ sql: String) throws { try check(sqlite3_exec(handle, sql, nil, nil, nil)) }

    package func prepare(_ sql: String) throws -> Statement { try Statement(sql, in: self) }

    /// Runs one statement with these values, and gives the first column of its first row, if there is one.
    @discardableResult package func run(_ sql: String, _ values: any SQLValue...) throws -> Int? {
        let statement = try prepare(sql)
        for value in values { value.bind(to: statement) }
        return try statement.step() ? statement.read() : nil
    }

    /// What `read` makes of each row that a statement gives with these values. A row for which it gives nil is left out.
    package func rows<Value>(_ sql: String, _ values: any SQLValue..., read: (Statement) -> Value?) throws -> [Value] {
        let statement = try prepare(sql)
        for value in values { value.bind(to: statement) }
        var rows: [Value] = []
        while try statement.step() {
            if let row = read(statement) { rows.append(row) }
        }
        return rows
    }

    /// The names of a table's columns, quoted for a statement.
    func columns(of table: String) throws -> [String] {
        try rows(#"SELECT printf('"%w"', name) FROM pragma_table_info(?) ORDER BY cid"#, table) { $0.read() }
    }

    /// Fills the empty file at `destination` with one consistent state, at the version that this file has. Writers wait
    /// only while the pages are copied, and not while the copy is checked.
    func copy(to destination: String, finishing: (Database) throws -> Void) throws {
        guard chmod(destination, 0o600) == 0 else { throw Diagnostic.system("write", destination) }
        let copy = try Database(name: Self.literalName(of: destination), path: destination, schema: schema)
        try copy.execute("PRAGMA journal_mode = OFF")
        guard let backup = sqlite3_backup_init(copy.handle, "main", handle, "main") else { throw copy.failure() }
        // Taking the read lock first reports a busy archive under its own name.
        let status = Result {
            try execute("BEGIN")
            defer { try? execute("COMMIT") }
            _ = try version()
            return sqlite3_backup_step(backup, -1)
        }
        sqlite3_backup_finish(backup)
        guard try status.get() == SQLITE_DONE else { throw copy.failure() }
        guard (try? copy.run("SELECT quick_check = 'ok' FROM pragma_quick_check")) == 1 else {
            throw Diagnostic(
                "the \(schema.noun) is damaged, so no copy was made", path: path,
                remedy: "keep your earlier backups, and restore it from the latest")
        }
        try finishing(copy)
    }

    /// A leading "./" keeps names such as ":memory:" from meaning anything.
    private static func literalName(of path: String) -> String { path.hasPrefix("/") ? path : "./" + path }

    /// Lets `body` read one consistent state. Writers wait meanwhile.
    package func reading<Value>(_ body: () throws -> Value) throws -> Value {
        try execute("SAVEPOINT reading")
        defer { try? execute("RELEASE reading") }
        return try body()
    }

    /// Runs `body` as the only writer, on the present tables. Its changes count all together, or if it throws not at
    /// all. An older file is migrated with them, and so keeps its version unless a row changes.
    package func transaction<Value>(_ body: () throws -> Value) throws -> Value {
        let hasMigrated = try begin()
        let changesBefore = sqlite3_total_changes(handle)
        do {
            let value = try body()
            try execute(hasMigrated && sqlite3_total_changes(handle) == changesBefore ? "ROLLBACK" : "COMMIT")
            return value
        } catch {
            rollBack()
            throw error
        }
    }

    /// Starts a transaction as the only writer, and migrates an older file within it. True if it did.
    @discardableResult func begin() throws -> Bool {
        try execute("BEGIN IMMEDIATE")
        do {
            let steps = schema.migrations.dropFirst(try version())
            guard !steps.isEmpty else { return false }
            for step in steps { try execute(step) }
            try execute(
                "PRAGMA application_id = \(schema.applicationID); PRAGMA user_version = \(schema.migrations.count)")
            return true
        } catch {
            rollBack()
            throw error
        }
    }

    /// SQLite may have done so by itself. Where it could not, as on a full disk, the read after it does.
    func rollBack() {
        try? execute("ROLLBACK")
        _ = try? run("PRAGMA user_version")
    }

    func check(_ status: Int32) throws {
        guard status == SQLITE_OK else { throw failure() }
    }

    /// It never shows the values of a statement, which are private.
    func failure() -> Diagnostic {
        let cause = sqlite3_errmsg(handle).map { String(cString: $0) } ?? "unknown error"
        let code = sqlite3_errcode(handle) & 0xFF
        let (problem, remedy): (String, String?) =
            switch code {
            case SQLITE_BUSY, SQLITE_LOCKED: ("is busy: another program is using it", "wait until that has ended")
            case SQLITE_FULL, SQLITE_IOERR: ("could not be read or written (\(cause))", "check that the disk has room")
            case SQLITE_READONLY where FileStatus(path + "-journal") != nil:
                (
                    "holds a change that was cut short, and taking it back needs permission to write",
                    "make it writable, or copy it together with its -journal file"
                )
            case SQLITE_READONLY, SQLITE_CANTOPEN: ("cannot be written", "check the permissions, also of its folder")
            case SQLITE_CORRUPT, SQLITE_NOTADB: ("is damaged (\(cause))", "restore it from a backup")
            default: ("cannot be used (\(cause))", nil)
            }
        return Diagnostic("the \(schema.noun) \(problem)", path: path, remedy: remedy).ofKind(
            code == SQLITE_BUSY ? .busy : .failure)
    }

    /// Brings the file up to date at once, for a user that needs the present tables outside a transaction.
    func migrate() throws {
        guard try version() < schema.migrations.count else { return }
        try begin()
        try execute("COMMIT")
    }

    /// The number of migrations that the file has had.
    package func version() throws -> Int {
        let version = try run("PRAGMA user_version") ?? 0
        try schema.check(version: version, path: path)
        return version
    }

    /// A run that was killed before it changed the file leaves a journal that only the next write would remove.
    private func removeStaleJournal() {
        guard FileStatus(path + "-journal") != nil else { return }
        sqlite3_busy_timeout(handle, 0)
        try? execute("BEGIN IMMEDIATE; PRAGMA user_version = \(schema.migrations.count)")
        try? execute("ROLLBACK")
    }
}
