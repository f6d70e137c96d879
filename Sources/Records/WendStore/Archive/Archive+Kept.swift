import WendIO
import WendModel

/// What an archive keeps so that a small question costs little. To the archive it is only bytes, which can always be
/// thrown away. Every change of the records notes its time in `kept_changes`, within its own transaction.
extension Archive {
    /// What has happened to the records since their index was kept.
    package struct Changes {
        fileprivate let lastID: Int
        /// Of the records that came, went or changed. Nil if none of them has a time.
        package let time: ClosedRange<Instant>?
        /// Nil if anything may have happened.
        package let addedPointCount: Int?
    }

    /// A new state of the kept records.
    package struct KeptUpdate {
        /// Nil keeps nothing.
        package var index: [UInt8]?
        /// The blocks of the new index, and those of the old one, which a reader may still be asking for.
        package var blocks: [RecordDigest] = []
        /// Those among them that are not stored yet, each with the way to its bytes.
        package var newBlocks: [(digest: RecordDigest, bytes: () throws -> [UInt8])] = []

        package init() {}
    }

    /// The first version of the archive that has these tables, and the names of tracks.
    static let versionWithKept = 4

    package var path: String { database.path }

    /// Lets `body` read one consistent state.
    package func reading<Value>(_ body: () throws -> Value) throws -> Value { try database.reading(body) }

    // MARK: Reading

    /// Nil if there is none, or it is damaged.
    package func keptIndex() throws -> [UInt8]? {
        guard try database.version() >= Self.versionWithKept else { return nil }
        let row = try database.prepare("SELECT checksum, bytes FROM kept_index")
        return try row.step() ? row.readChecked() : nil
    }

    /// Nil if there are none.
    package func changesSinceKept() throws -> Changes? {
        guard try database.version() >= Self.versionWithKept else { return nil }
        let row = try database.prepare(
            "SELECT max(id), min(first), max(last), sum(added_points), count(*) = count(added_points) FROM kept_changes"
        )
        guard try row.step(), let lastID: Int = row.read() else { return nil }
        let (first, last, added): (Instant?, Instant?, Int?) = (row.read(), row.read(), row.read())
        let time = first?.ifSupported.flatMap { first in last?.ifSupported.map { first...max(first, $0) } }
        return Changes(lastID: lastID, time: time, addedPointCount: row.read() ? added : nil)
    }

    /// Without the damaged ones.
    package func keptChapters() throws -> ChapterCache.Chapters {
        guard try database.version() >= Self.versionWithKept else { return [:] }
        var chapters = ChapterCache.Chapters()
        let rows = try database.prepare("SELECT key, checksum, bytes FROM kept_chapters")
        while try rows.step(), let key: [UInt8] = rows.read() { chapters[key] = rows.readChecked() }
        return chapters
    }

    /// The caller compares them with the digest.
    package func keptPoints(_ block: RecordDigest) throws -> [UInt8] {
        let row = try database.prepare("SELECT bytes FROM kept_points WHERE id = ?")
        row.bind(block.rowID)
        guard try row.step(), let bytes: [UInt8] = row.read() else { throw Diagnostic.changedMeanwhile(path) }
        return bytes
    }

    // MARK: Writing

    /// Stores all or nothing. `records` are nil if the kept ones still hold. Otherwise they were worked out from the
    /// index `earlier` and these `changes`, and nothing is stored if another program has kept others meanwhile.
    package func keep(
        _ records: KeptUpdate?, after earlier: [UInt8]?, and changes: Changes?, chapters: ChapterCache.Chapters
    ) throws {
        try database.transaction {
            if let records {
                guard try keptIndex() == earlier else { return }
                try keep(records)
                try database.run("DELETE FROM kept_changes WHERE id <= ?", changes?.lastID ?? 0)
            }
            try keep(chapters)
        }
    }

    private func keep(_ records: KeptUpdate) throws {
        let wanted = Set(records.blocks.map(\.rowID))
        let stored: [Int] = try database.rows("SELECT id FROM kept_points") { $0.read() }
        for id in stored where !wanted.contains(id) { try database.run("DELETE FROM kept_points WHERE id = ?", id) }
        for (digest, bytes) in records.newBlocks {
            try database.run("REPLACE INTO kept_points VALUES (?, ?)", digest.rowID, try bytes())
        }
        try database.run("DELETE FROM kept_index WHERE 1")
        if let index = records.index { try database.run("INSERT INTO kept_index VALUES (?, ?)", index.crc, index) }
    }

    private func keep(_ chapters: ChapterCache.Chapters) throws {
        var missing = chapters
        var unwanted: [Int] = []
        let rows = try database.prepare("SELECT rowid, key, checksum, bytes FROM kept_chapters")
        while try rows.step(), let id: Int = rows.read(), let key: [UInt8] = rows.read() {
            if missing[key] != nil, rows.readChecked() != nil { missing[key] = nil } else { unwanted.append(id) }
        }
        for id in unwanted { try database.run("DELETE FROM kept_chapters WHERE rowid = ?", id) }
        for (key, bytes) in missing.sorted(by: { $0.key.lexicographicallyPrecedes($1.key) }) {
            try database.run("INSERT INTO kept_chapters VALUES (?, ?, ?)", key, bytes.crc, bytes)
        }
    }

    /// Call it within the transaction that changes records of that time, and removes no point.
    func noteChange(during time: ClosedRange<Instant>?, addingPoints count: Int) throws {
        try database.run(
            "INSERT INTO kept_changes (first, last, added_points) VALUES (?, ?, ?)", time?.lowerBound, time?.upperBound,
            count)
    }

    /// Call it within the transaction of any other change of the records.
    func noteChangeOfAnything() throws { try database.run("INSERT INTO kept_changes DEFAULT VALUES") }

    static func removeWhatIsKept(from copy: Database) throws {
        guard try copy.version() >= versionWithKept else { return }
        try copy.execute(
            """
            DELETE FROM kept_index; DELETE FROM kept_points; DELETE FROM kept_chapters; DELETE FROM kept_changes; VACUUM
            """)
    }
}

extension RecordDigest {
    /// The time comes first, so that blocks lie in the file in their order.
    fileprivate var rowID: Int { Int(time.lowerBound.milliseconds / 60_000 & 0x7FFF_FFFF) << 32 | checksum }
}

extension Statement {
    /// Reads a checksum, and then the bytes if they match it.
    fileprivate func readChecked() -> [UInt8]? {
        let (checksum, bytes): (Int?, [UInt8]?) = (read(), read())
        return bytes?.crc == checksum ? bytes : nil
    }
}
