import WendModel

/// Reads and writes one kind of record.
struct RecordTable<Record: Row> {
    private let database: Database
    private let devices: DeviceTable
    private let importID: Int

    /// Rows are written for the import that `devices` belongs to.
    init(_ devices: DeviceTable) { (database, self.devices, importID) = (devices.database, devices, devices.importID) }

    private static var allColumns: String {
        (["time", "import_id", "sequence"] + Record.columns).joined(separator: ", ")
    }
    /// The rows in one statement of an import. SQLite then keeps its place in the table from row to row.
    private static var groupSize: Int { 64 }
    private static var hasKey: String { "time = ? AND import_id = ? AND sequence = ?" }

    /// Walks the rows in the order in which the pipeline sorts: by time, and at equal times the earlier import first.
    /// Close it before writing to its table: SQLite may otherwise give a changed row a second time, or skip one.
    struct Cursor {
        fileprivate let rows: Statement
        fileprivate let devices: DeviceTable
        /// Of the row that was read last.
        fileprivate var key = Key()
        /// Rows that were passed over because they hold no record.
        private(set) var badRowCount = 0

        /// Of the record that was read last.
        var importID: Int { key.importID ?? 0 }

        mutating func next() throws -> Record? {
            while try rows.step() {
                key = Key(time: rows.read(), importID: rows.read(), sequence: rows.read())
                if let time = key.time, time.isSupported, let record = Record(time: time, row: rows, devices: devices) {
                    return record
                }
                badRowCount += 1
            }
            return nil
        }

        fileprivate func close() { rows.reset() }
    }

    static var selection: String {
        "SELECT \(allColumns) FROM \(Record.table) WHERE time BETWEEN ? AND ? ORDER BY time, import_id, sequence"
    }

    func cursor(within instants: ClosedRange<Instant>? = nil) throws -> Cursor {
        var selection = Self.selection
        for (column, version) in Record.laterColumns where try database.version() < version {
            selection.replace(", \(column)", with: ", NULL")
        }
        let rows = try database.prepare(selection)
        rows.bind(instants?.lowerBound ?? Instant(milliseconds: .min))
        rows.bind(instants?.upperBound ?? .never)
        return Cursor(rows: rows, devices: devices)
    }

    /// Goes on where an earlier cursor was closed.
    private func cursor(within instants: ClosedRange<Instant>?, after key: Key?) throws -> Cursor {
        guard let key else { return try cursor(within: instants) }
        let rows = try database.prepare(
            "SELECT \(Self.allColumns) FROM \(Record.table) WHERE (time, import_id, sequence) > (?, ?, ?) "
                + "ORDER BY time, import_id, sequence")
        rows.bind(key)
        return Cursor(rows: rows, devices: devices)
    }

    /// Gives a function that adds one batch of records after another, in time order.
    func inserter() throws -> (ArraySlice<Record>) throws -> Void {
        let insertOne = try insertion()
        let insertGroup = try insertion(rowCount: Self.groupSize)
        var time = Instant.never
        var sequence = 0
        return { records in
            var rest = records
            while !rest.isEmpty {
                let (insert, count) = rest.count >= Self.groupSize ? (insertGroup, Self.groupSize) : (insertOne, 1)
                for record in rest.prefix(count) {
                    sequence = record.rowTime == time ? sequence + 1 : 0
                    time = record.rowTime
                    try bind(record, sequence: sequence, to: insert)
                }
                try insert.run()
                rest = rest.dropFirst(count)
            }
        }
    }

    /// Adds the records of which the import has no equal row yet, and says how many. They may be in any order.
    func addMissing(_ records: [Record]) throws -> Int where Record: Hashable {
        let sorted = records.sorted { $0.rowTime < $1.rowTime }
        guard let first = sorted.first?.rowTime, let last = sorted.last?.rowTime else { return 0 }
        // Nearly always, each record has a time of its own that is new to the table, and needs no comparing.
        let anyRow = "SELECT 1 FROM \(Record.table) WHERE time BETWEEN ? AND ? LIMIT 1"
        if zip(sorted, sorted.dropFirst()).allSatisfy({ $0.rowTime < $1.rowTime }),
            try database.run(anyRow, first, last) == nil
        {
            try inserter()(sorted[...])
            return sorted.count
        }
        let insert = try insertion()
        let rows = try database.prepare(
            "SELECT \(Self.allColumns) FROM \(Record.table) WHERE time = ? AND import_id = ? ORDER BY sequence")
        var addedCount = 0
        var rest = sorted[...]
        while let time = rest.first?.rowTime {
            let simultaneous = rest.prefix { $0.rowTime == time }
            rest = rest.dropFirst(simultaneous.count)
            var missing = Set(simultaneous)
            rows.bind(time)
            rows.bind(importID)
            var cursor = Cursor(rows: rows, devices: devices)
            while let stored = try cursor.next() { missing.remove(stored) }
            var sequence = cursor.key.sequence ?? -1
            for record in simultaneous where missing.remove(record) != nil {
                sequence &+= 1
                try bind(record, sequence: sequence, to: insert)
                try insert.run()
                addedCount += 1
            }
        }
        return addedCount
    }

    /// With `OR FAIL`, SQLite keeps no journal for the one statement. A failure takes the whole transaction back anyway.
    private func insertion(rowCount: Int = 1) throws -> Statement {
        let row = "(" + Array(repeating: "?", count: Record.columns.count + 3).joined(separator: ", ") + ")"
        let rows = Array(repeating: row, count: rowCount).joined(separator: ", ")
        return try database.prepare("INSERT OR FAIL INTO \(Record.table) (\(Self.allColumns)) VALUES \(rows)")
    }

    private func bind(_ record: Record, sequence: Int, to insert: Statement) throws {
        insert.bind(record.rowTime)
        insert.bind(importID)
        insert.bind(sequence)
        try record.bind(to: insert, devices: devices)
    }

    /// Gives a function that takes the records that `cursor(within:)` gave, batch by batch in the same order, and stores
    /// those that have gained values. It keeps what the rows were, for undoing, and says how many changed.
    func updater(within instants: ClosedRange<Instant>? = nil) throws -> (ArraySlice<Record>) throws -> Int {
        let save = try saving()
        let assignments = Record.columns.map { "\($0) = ?" }.joined(separator: ", ")
        let update = try database.prepare("UPDATE \(Record.table) SET \(assignments) WHERE \(Self.hasKey)")
        var last: Key?
        return { records in
            var changes: [(key: Key, record: Record)] = []
            var cursor = try cursor(within: instants, after: last)
            for record in records {
                guard let stored = try cursor.next(), stored.rowTime == record.rowTime else {
                    throw Diagnostic.changedMeanwhile(database.path)
                }
                if stored != record { changes.append((cursor.key, record)) }
                last = cursor.key
            }
            cursor.close()
            for (key, record) in changes {
                try save.run(for: key)
                try record.bind(to: update, devices: devices)
                try update.run(for: key)
            }
            return changes.count
        }
    }

    /// Removes one row for each of these records, and keeps them for undoing.
    func remove(_ records: [Record]) throws where Record: Hashable {
        var wanted = Dictionary(records.map { ($0, 1) }, uniquingKeysWith: +)
        var keys: [Key] = []
        var cursor = try cursor()
        while keys.count < records.count {
            guard let stored = try cursor.next() else { throw Diagnostic.changedMeanwhile(database.path) }
            guard let count = wanted[stored], count > 0 else { continue }
            wanted[stored] = count - 1
            keys.append(cursor.key)
        }
        cursor.close()
        let save = try saving()
        let delete = try database.prepare("DELETE FROM \(Record.table) WHERE \(Self.hasKey)")
        for key in keys {
            try save.run(for: key)
            try delete.run(for: key)
        }
    }

    /// Keeps a row as it is, for undoing the import.
    private func saving() throws -> Statement {
        try database.prepare(
            "INSERT INTO earlier_\(Record.table) (changed_by, \(Self.allColumns)) "
                + "SELECT \(importID), \(Self.allColumns) FROM \(Record.table) WHERE \(Self.hasKey)")
    }
}

private struct Key {
    var time: Instant?
    var importID: Int?
    var sequence: Int?
}

extension Statement {
    fileprivate func bind(_ key: Key) {
        bind(key.time)
        bind(key.importID)
        bind(key.sequence)
    }

    fileprivate func run(for key: Key) throws {
        bind(key)
        try run()
    }
}
