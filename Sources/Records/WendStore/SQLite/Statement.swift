import CSQLite
import WendIO
import WendModel

/// A prepared statement. Values are bound, and columns are read, one after another from the left.
package final class Statement {
    /// What a parameter was last given.
    private enum Bound: Equatable {
        case null
        case integer(Int)
        case real(bits: UInt64)
        case literal(UnsafePointer<UInt8>)
        /// Text or a blob, which SQLite has copied.
        case copy
    }

    private let sql: String
    private let database: Database
    private let handle: OpaquePointer?
    @exclusivity(unchecked) private var lastParameter: Int32 = 0
    @exclusivity(unchecked) private var nextColumn: Int32 = 0
    /// SQLite keeps a parameter's value from run to run. Most values of a point are those of the points before it, so
    /// an import saves most of its binding by leaving them in place.
    private let bound: UnsafeMutableBufferPointer<Bound>

    init(_ sql: String, in database: Database) throws {
        var prepared = database.idleStatements.removeValue(forKey: sql)
        if prepared == nil { try database.check(sqlite3_prepare_v2(database.handle, sql, -1, &prepared, nil)) }
        self.sql = sql
        self.database = database
        handle = prepared
        bound = .allocate(capacity: Int(sqlite3_bind_parameter_count(prepared)))
        bound.initialize(repeating: .null)
    }

    deinit {
        bound.deallocate()
        guard let handle else { return }
        sqlite3_reset(handle)
        sqlite3_clear_bindings(handle)
        sqlite3_finalize(database.idleStatements.updateValue(handle, forKey: sql))
    }

    @inline(__always) package func bind(_ value: Int?) {
        guard let value else { return bindNull() }
        if let index = nextParameter(for: .integer(value)) { sqlite3_bind_int64(handle, index, Int64(value)) }
    }

    @inline(__always) package func bind(_ value: Double?) {
        guard let value else { return bindNull() }
        if let index = nextParameter(for: .real(bits: value.bitPattern)) { sqlite3_bind_double(handle, index, value) }
    }

    package func bind(_ value: String?) {
        guard let value else { return bindNull() }
        guard let index = nextParameter(for: .copy) else { return }
        _ = value.withByteView { wend_bind_text(handle, index, $0.base, Int32($0.count)) }
    }

    /// A literal lasts as long as the program, so SQLite need not copy it.
    func bind(literal: StaticString?) {
        guard let text = literal.map(ByteView.init) else { return bindNull() }
        if let index = nextParameter(for: .literal(text.base)) {
            wend_bind_lasting_text(handle, index, text.base, Int32(text.count))
        }
    }

    package func bind(_ blob: [UInt8]) {
        if let index = nextParameter(for: .copy) { wend_bind_blob(handle, index, blob, Int32(blob.count)) }
    }

    @inline(__always) package func bind(_ value: Bool) { bind(value ? 1 : 0) }
    package func bind(_ value: Instant?) { bind(value.map { Int($0.milliseconds) }) }

    /// Moves to the next row. After the last it gives false, and is ready for new values.
    package func step() throws -> Bool {
        nextColumn = 0
        let status = sqlite3_step(handle)
        if status == SQLITE_ROW { return true }
        defer { reset() }
        guard status == SQLITE_DONE else { throw database.failure() }
        return false
    }

    /// Runs it to its end.
    package func run() throws { while try step() {} }

    /// Makes it ready for new values before its last row.
    package func reset() {
        sqlite3_reset(handle)
        lastParameter = 0
    }

    package func read() -> Int? { column().map { Int(sqlite3_value_int64($0)) } }
    package func read() -> Double? { column().map(sqlite3_value_double) }
    package func read() -> Bool { (read() as Int?) ?? 0 != 0 }
    package func read() -> Instant? { column().map { Instant(milliseconds: sqlite3_value_int64($0)) } }

    package func read() -> String? {
        guard let value = column(), let text = sqlite3_value_text(value) else { return nil }
        return ByteView(base: text, count: Int(sqlite3_value_bytes(value))).string
    }

    package func read() -> [UInt8]? {
        column().map {
            Array(UnsafeRawBufferPointer(start: sqlite3_value_blob($0), count: Int(sqlite3_value_bytes($0))))
        }
    }

    @inline(__always) private func bindNull() {
        if let index = nextParameter(for: .null) { sqlite3_bind_null(handle, index) }
    }

    /// Moves on by one parameter, and gives its index unless it holds that value already.
    @inline(__always) private func nextParameter(for value: Bound) -> Int32? {
        let slot = Int(lastParameter)
        precondition(slot < bound.count)
        lastParameter += 1
        guard value == .copy || value != bound[slot] else { return nil }
        bound[slot] = value
        return lastParameter
    }

    private func column() -> OpaquePointer? {
        let value = sqlite3_column_value(handle, nextColumn)
        nextColumn += 1
        return sqlite3_value_type(value) == SQLITE_NULL ? nil : value
    }
}

/// A value that fills one parameter in `Database.run` or `Database.rows`.
package protocol SQLValue {
    func bind(to statement: Statement)
}

extension Int: SQLValue { package func bind(to statement: Statement) { statement.bind(self) } }
extension String: SQLValue { package func bind(to statement: Statement) { statement.bind(self) } }
extension [UInt8]: SQLValue { package func bind(to statement: Statement) { statement.bind(self) } }
extension Instant: SQLValue { package func bind(to statement: Statement) { statement.bind(self) } }

extension Optional: SQLValue where Wrapped: SQLValue {
    package func bind(to statement: Statement) {
        if let self { self.bind(to: statement) } else { statement.bind(nil as Int?) }
    }
}
