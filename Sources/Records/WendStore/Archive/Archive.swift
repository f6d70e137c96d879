import WendFormatCore
import WendIO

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
        /// How many segments a later export told differently.
        package var changed = 0
        /// How many corrections it brought along from other archives.
        package var correctionCount = 0
        /// How many tracks it gave a name or description. Only `commit` counts them.
        package var trackCount = 0
        /// Whether duplicates were dropped by the default rules. Nil for an import by an earlier release.
        package var isCompared: Bool?
        /// The latest correction when it was stored. Nil for an import by an earlier release.
        var lastCorrectionID: Int?
        /// Of the added records.
        package var extent: ClosedRange<Instant>?

        package init(time: Instant, inputs: [String], files: [(path: String, format: String)]) {
            self.time = time
            self.inputs = inputs
            self.files = files
        }

        package var hasChanges: Bool { added.total + enriched + replaced + changed + correctionCount + trackCount > 0 }
    }

    /// What an import stores.
    package struct Delivery {
        package var new = History()
        /// What `read` gave for `comparedInstants`, with the values that it gained, and without what gives way.
        package var existing = History()
        package var comparedInstants: ClosedRange<Instant> = .earliest ... .earliest
        /// The inferred visits and moves that give way.
        package var replaced = History()
        /// The segments that give way, and what takes their place.
        package var changed = (before: History(), after: History())
        package var tracks: [Captions.Track] = []
        /// Those of other archives, with the ids that they have there. They belong to the import.
        package var corrections: [Correction] = []
        /// A correction that remembers places. It outlasts an undo, like any that the user makes.
        package var places: Correction?

        package init() {}
    }

    /// The first version of the archive that has the details of imports, and keeps those that were taken back.
    static let versionWithDetails = 3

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
        let provenance = try Provenance(of: self)
        var badRowCount = 0
        func batches<Record: Row>(
            within instants: ClosedRange<Instant>? = nil, mark: (inout Record, _ importID: Int) -> Void,
            _ take: ([Record]) throws -> Void
        ) throws {
            var cursor = try RecordTable<Record>(devices).cursor(within: instants)
            var batch: [Record] = []
            while var record = try cursor.next() {
                mark(&record, cursor.importID)
                batch.append(record)
                guard batch.count == 4096 else { continue }
                try take(batch)
                batch = []
            }
            try take(batch)
            badRowCount += cursor.badRowCount
        }

        var history = History()
        try batches(within: instants, mark: { $0.origin.value = provenance.origin(ofImport: $1) }, points)
        try batches(mark: provenance.mark) { (batch: [Visit]) in history.visits += batch }
        try batches(mark: provenance.mark) { (batch: [Move]) in history.moves += batch }
        try batches(mark: { _, _ in }) { (batch: [Shape]) in history.shapes += batch }
        try others(history)
        return badRowCount
    }

    /// Stores an import and ends the lock. An import that changes nothing is not recorded. Corrections and places are
    /// stored in the same transaction, so that no private place is ever without its circle.
    package func commit(_ entry: Import, of delivery: Delivery, advance: (Int) -> Void) throws -> Import {
        var entry = entry
        do {
            entry.id = try (database.run("SELECT max(id) FROM imports") ?? 0) + 1
            try database.execute("SAVEPOINT records")
            try discardUndoneImports(from: entry.id)
            try store(delivery, as: &entry, advance: advance)
            entry.correctionCount = try bring(delivery.corrections, importID: entry.id)
            if !entry.hasChanges { try database.execute("ROLLBACK TO records") }
            if let places = delivery.places { _ = try insert([places]) }
            if entry.hasChanges {
                try noteChanges(of: entry, delivery: delivery)
                try record(entry)
            }
            try database.execute(entry.hasChanges || delivery.places != nil ? "COMMIT" : "ROLLBACK")
            return entry
        } catch {
            database.rollBack()
            throw error
        }
    }

    /// Oldest first.
    package func imports() throws -> [Import] {
        var imports: [Int: Import] = [:]
        let rows = try database.prepare(
            "SELECT id, time, points, visits, moves, shapes, enriched, first, last FROM imports")
        while try rows.step() {
            let id: Int = rows.read() ?? 0
            var entry = Import(time: rows.readSupported() ?? .earliest, inputs: [], files: [])
            entry.id = id
            for kind in RecordKind.allCases { entry.added[kind] = rows.read() ?? 0 }
            entry.enriched = rows.read() ?? 0
            entry.extent = rows.readInstants()
            imports[id] = entry
        }
        let inputs = try database.prepare("SELECT import_id, path FROM import_inputs ORDER BY rowid")
        while try inputs.step(), let id: Int = inputs.read() { imports[id]?.inputs.append(inputs.read() ?? "") }
        let files = try database.prepare("SELECT import_id, path, format FROM import_files ORDER BY rowid")
        while try files.step(), let id: Int = files.read() {
            imports[id]?.files.append((files.read() ?? "", files.read() ?? ""))
        }
        if try database.version() >= Self.versionWithDetails {
            let details = try database.prepare(
                "SELECT import_id, changed, is_compared, last_correction_id, "
                    + "(SELECT count(*) FROM import_corrections WHERE import_id = import_details.import_id) "
                    + "FROM import_details")
            while try details.step(), let id: Int = details.read() {
                imports[id]?.changed = details.read() ?? 0
                imports[id]?.isCompared = details.read() as Bool
                imports[id]?.lastCorrectionID = details.read()
                imports[id]?.correctionCount = details.read() ?? 0
            }
        }
        return imports.values.sorted { $0.id < $1.id }
    }

    private func store(_ delivery: Delivery, as entry: inout Import, advance: (Int) -> Void) throws {
        let devices = try DeviceTable(database, importID: entry.id)
        let (before, after) = delivery.changed
        entry.added = delivery.new.counts
        entry.extent = delivery.new.extent
        entry.replaced = delivery.replaced.counts.total
        entry.changed = after.counts.total
        try RecordTable(devices).remove(delivery.replaced.visits + before.visits)
        try RecordTable(devices).remove(delivery.replaced.moves + before.moves)
        entry.enriched = try update(to: delivery.existing, within: delivery.comparedInstants, devices: devices)
        var rows = delivery.new
        rows.visits = (rows.visits + after.visits).sorted { $0.start < $1.start }
        rows.moves = (rows.moves + after.moves).sorted { $0.start < $1.start }
        try insert(rows, devices: devices, advance: advance)
        try insert(delivery.tracks, importID: entry.id)
        entry.trackCount = delivery.tracks.count
        try storeExportEnds(of: [rows, delivery.existing], importID: entry.id)
    }

    private func update(to existing: History, within instants: ClosedRange<Instant>, devices: DeviceTable) throws -> Int
    {
        var changed = try RecordTable<Visit>(devices).updater()(existing.visits[...])
        changed += try RecordTable<Move>(devices).updater()(existing.moves[...])
        let updatePoints = try RecordTable<Point>(devices).updater(within: instants)
        try existing.points.forEachBatch { changed += try updatePoints($0) }
        return changed
    }

    private func insert(_ new: History, devices: DeviceTable, advance: (Int) -> Void) throws {
        let insertPoints = try RecordTable<Point>(devices).inserter()
        try new.points.forEachBatch { batch in
            try insertPoints(batch)
            advance(batch.count)
        }
        try RecordTable<Visit>(devices).inserter()(new.visits[...])
        try RecordTable<Move>(devices).inserter()(new.moves[...])
        try RecordTable<Shape>(devices).inserter()(new.shapes[...])
    }

    private func noteChanges(of entry: Import, delivery: Delivery) throws {
        // The records of earlier imports may come to count as one file, and so as no duplicates of each other.
        guard try imports().last?.isCompared ?? imports().isEmpty else { return try noteChangeOfAnything() }
        try noteChange(during: entry.extent, addingPoints: entry.added.points)
        try noteChange(during: delivery.changed.after.extent, addingPoints: 0)
        for table in Self.tablesWithEarlierRows {
            try database.run(
                "INSERT INTO kept_changes (first, last, added_points) "
                    + "SELECT min(time), max(time), 0 FROM earlier_\(table) WHERE changed_by = ?", entry.id)
        }
    }

    private func record(_ entry: Import) throws {
        let added = entry.added
        try database.run(
            "INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", entry.id, entry.time, added.points, added.visits,
            added.moves, added.shapes, entry.enriched, entry.extent?.lowerBound, entry.extent?.upperBound)
        try database.run(
            "INSERT INTO import_details SELECT ?, ?, ?, coalesce(max(id), 0) FROM corrections", entry.id, entry.changed,
            entry.isCompared == true ? 1 : 0)
        for path in entry.inputs { try database.run("INSERT INTO import_inputs VALUES (?, ?)", entry.id, path) }
        for file in entry.files {
            try database.run("INSERT INTO import_files VALUES (?, ?, ?)", entry.id, file.path, file.format)
        }
    }
}
