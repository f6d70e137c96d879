import WendIO
import WendModel

// Everything that wend keeps in SQLite: the `Archive` with its corrections, the `Ledger` of uploads, the
// `GeocoderCache`, and `TileFile` for MBTiles.

/// A person's merged history in one SQLite file, with what each import changed.
package final class Archive {
    package struct Import: Sendable {
        package var id = 0
        package let time: Instant
        /// As the user named them.
        package var inputs: [String]
        package var files: [(path: String, format: String)]
        package var added = RecordCounts()
        /// How many records that were there already gained values.
        package var enriched = 0
        /// How many inferred records gave way to better ones. Only `commit` and `undo` count them.
        package var replaced = 0
        /// Of the added records.
        package var extent: ClosedRange<Instant>?

        package init(time: Instant, inputs: [String], files: [(path: String, format: String)]) {
            self.time = time
            self.inputs = inputs
            self.files = files
        }

        package var hasChanges: Bool { added.total + enriched + replaced > 0 }
    }

    let database: Database

    package init(
        path: String, schema: Schema = .archive, creating: Bool = false, busyTimeout: TimeSpan = .seconds(10)
    ) throws {
        database = try Database(path: path, schema: schema, creating: creating, busyTimeout: busyTimeout)
    }

    init(contents: ByteView, path: String) throws {
        database = try Database(contents: contents, path: path, schema: .archive)
    }

    /// Makes this the only writer until `commit`, or until the archive is released, which takes everything back.
    package func lock() throws { try database.begin() }

    /// Ends the lock without storing anything.
    package func unlock() { database.rollBack() }

    /// Differs from what this connection was told before once another has stored anything.
    package func changeMark() throws -> Int { try database.run("PRAGMA data_version") ?? 0 }

    /// Whether reading would have to wait for another program's change.
    package var isLockedByAnother: Bool { database.isLockedByAnother }

    /// Reads one consistent state, and returns how many rows held no record. Visits, moves and shapes are few and
    /// name each other, so they come whole; of the points only those within `instants`, found by the index.
    @discardableResult package func read(
        pointsWithin instants: ClosedRange<Instant>?, points: ([Point]) throws -> Void, others: (History) throws -> Void
    ) throws -> Int {
        try database.execute("SAVEPOINT reading")
        defer { try? database.execute("RELEASE reading") }
        let devices = try DeviceTable(database)
        var badRowCount = 0
        func batches<Record: Row>(within instants: ClosedRange<Instant>? = nil, _ take: ([Record]) throws -> Void)
            throws
        {
            var cursor = try RecordTable<Record>(database: database, devices: devices).cursor(within: instants)
            var batch: [Record] = []
            while let record = try cursor.next() {
                batch.append(record)
                guard batch.count == 4096 else { continue }
                try take(batch)
                batch = []
            }
            try take(batch)
            badRowCount += cursor.badRowCount
        }

        var history = History()
        try batches(within: instants, points)
        try batches { history.visits += $0 }
        try batches { history.moves += $0 }
        try batches { history.shapes += $0 }
        try others(history)
        return badRowCount
    }

    /// Stores an import and ends the lock. `existing` is what `read` gave for `instants`, with the values that it
    /// gained, and without the visits and moves in `replaced`. An import that changes no record is not recorded.
    /// `corrections` are stored in the same transaction, so that no private place is ever without its circle.
    package func commit(
        _ entry: Import, new: History, existing: History, replaced: History, corrections: [Correction] = [],
        readWithin instants: ClosedRange<Instant>,
        advance: (Int) -> Void
    ) throws -> Import {
        var entry = entry
        do {
            entry.id = try (database.run("SELECT max(id) FROM imports") ?? 0) + 1
            entry.added = new.counts
            entry.extent = new.extent
            let devices = try DeviceTable(database)
            devices.importID = entry.id
            try RecordTable(database: database, devices: devices).remove(replaced.visits, importID: entry.id)
            try RecordTable(database: database, devices: devices).remove(replaced.moves, importID: entry.id)
            entry.replaced = replaced.counts.total
            entry.enriched = try update(to: existing, within: instants, devices: devices)
            try insert(new, devices: devices, advance: advance)
            if entry.hasChanges { try record(entry) }
            _ = try insert(corrections)
            try database.execute(entry.hasChanges || !corrections.isEmpty ? "COMMIT" : "ROLLBACK")
            return entry
        } catch {
            database.rollBack()
            throw error
        }
    }

    /// Takes back the last import. Nil when there is none, or when it is not the one that is expected.
    package func undo(if isExpected: (Import) -> Bool = { _ in true }) throws -> Import? {
        try database.transaction {
            guard var last = try imports().last, isExpected(last) else { return nil }
            var restored = 0
            let devices = try DeviceTable(database)
            func undo<Record: Row>(_: Record.Type, restoring: Bool = true) throws {
                let table = RecordTable<Record>(database: database, devices: devices)
                try table.removeRows(addedBy: last.id)
                if restoring { restored += try table.restoreRows(changedBy: last.id) }
            }
            try undo(Point.self)
            try undo(Visit.self)
            try undo(Move.self)
            try undo(Shape.self, restoring: false)
            for table in ["devices", "import_inputs", "import_files"] {
                try database.run("DELETE FROM \(table) WHERE import_id = ?", last.id)
            }
            try database.run("DELETE FROM imports WHERE id = ?", last.id)
            last.replaced = max(0, restored - last.enriched)
            return last
        }
    }

    /// Oldest first.
    package func imports() throws -> [Import] {
        var imports: [Int: Import] = [:]
        let rows = try database.prepare(
            "SELECT id, time, points, visits, moves, shapes, enriched, first, last FROM imports")
        while try rows.step() {
            let id: Int = rows.read() ?? 0
            var entry = Import(
                time: (rows.read() as Instant?).flatMap { $0.isSupported ? $0 : nil } ?? .earliest, inputs: [],
                files: [])
            entry.id = id
            for kind in RecordKind.allCases { entry.added[kind] = rows.read() ?? 0 }
            entry.enriched = rows.read() ?? 0
            if let first: Instant = rows.read(), let last: Instant = rows.read(), first.isSupported, last.isSupported,
                first <= last
            {
                entry.extent = first...last
            }
            imports[id] = entry
        }
        let inputs = try database.prepare("SELECT import_id, path FROM import_inputs ORDER BY rowid")
        while try inputs.step(), let id: Int = inputs.read() { imports[id]?.inputs.append(inputs.read() ?? "") }
        let files = try database.prepare("SELECT import_id, path, format FROM import_files ORDER BY rowid")
        while try files.step(), let id: Int = files.read() {
            imports[id]?.files.append((files.read() ?? "", files.read() ?? ""))
        }
        return imports.values.sorted { $0.id < $1.id }
    }

    private func update(to existing: History, within instants: ClosedRange<Instant>, devices: DeviceTable) throws -> Int
    {
        func updater<Record: Row>(within instants: ClosedRange<Instant>? = nil) throws
            -> (ArraySlice<Record>) throws -> Int
        {
            try RecordTable(database: database, devices: devices).updater(within: instants, importID: devices.importID)
        }
        var changed = try updater()(existing.visits[...]) + updater()(existing.moves[...])
        let updatePoints: (ArraySlice<Point>) throws -> Int = try updater(within: instants)
        try existing.points.forEachBatch { changed += try updatePoints($0) }
        return changed
    }

    private func insert(_ new: History, devices: DeviceTable, advance: (Int) -> Void) throws {
        func inserter<Record: Row>() throws -> (ArraySlice<Record>) throws -> Void {
            try RecordTable(database: database, devices: devices).inserter(importID: devices.importID)
        }
        let insertPoints: (ArraySlice<Point>) throws -> Void = try inserter()
        try new.points.forEachBatch { batch in
            try insertPoints(batch)
            advance(batch.count)
        }
        try inserter()(new.visits[...])
        try inserter()(new.moves[...])
        try inserter()(new.shapes[...])
    }

    private func record(_ entry: Import) throws {
        let insert = try database.prepare("INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")
        insert.bind(entry.id)
        insert.bind(entry.time)
        for count in RecordKind.allCases.map({ entry.added[$0] }) + [entry.enriched] { insert.bind(count) }
        insert.bind(entry.extent?.lowerBound)
        insert.bind(entry.extent?.upperBound)
        try insert.run()
        for path in entry.inputs { try database.run("INSERT INTO import_inputs VALUES (?, ?)", entry.id, path) }
        for file in entry.files {
            try database.run("INSERT INTO import_files VALUES (?, ?, ?)", entry.id, file.path, file.format)
        }
    }
}
