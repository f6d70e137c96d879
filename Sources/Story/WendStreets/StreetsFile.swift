import WendIO
import WendModel
import WendPlatform
import WendStore

// The streets of a history. `Tiles/` reads PMTiles and vector tiles, and `StreetsFile` keeps the tiles of some
// `StreetBlocks` beside an archive. `StreetNames` names places from them, and `StreetPicture` is what a map draws
// of one.

/// The tiles beside an archive. The file need not exist: it is made with the first tile, and one that another program
/// makes, replaces or removes is noticed. Any thread may use it.
package final class StreetsFile: @unchecked Sendable {
    /// Tiles are large, and with large pages storing them takes a third less work.
    private static let schema = Schema(
        noun: "streets file", applicationID: 0x776E_6453, pageSize: 32 << 10,
        migrations: [
            // Tiles.
            """
            CREATE TABLE tiles (id INTEGER PRIMARY KEY, data BLOB NOT NULL);
            CREATE TABLE blocks (
                id INTEGER NOT NULL, depth INTEGER NOT NULL, source TEXT NOT NULL,
                PRIMARY KEY (id, depth, source)) WITHOUT ROWID;
            """,
            // The places that each run named.
            "CREATE TABLE namings (correction_id INTEGER NOT NULL, time INTEGER NOT NULL)",
        ])
    /// Stands for any source, where a block came whole and no other could add to it.
    private static let anySource = ""

    package let path: String
    package let archive: String
    // `lock` guards `connection`.
    private let lock = Lock()
    private var connection: (database: Database, identity: FileStatus.Identity?)?

    package init(beside archive: String) {
        self.archive = archive
        path = archive + ".streets"
    }

    /// That of the first input which has one.
    package static func find(beside inputs: [String]) -> StreetsFile? {
        inputs.lazy.map(StreetsFile.init).first(where: \.exists)
    }

    /// A run that was killed as it made the file leaves it empty.
    package var exists: Bool { FileStatus(path).map { $0.isRegular && $0.size > 0 } ?? false }

    /// Gives what `read` makes of a tile, or nil if the file lacks that tile.
    package func read<Value>(_ tile: TileID, _ read: (VectorTile) throws -> Value) throws -> Value? {
        let packed: [UInt8]? = try reading { database in
            try database.rows("SELECT data FROM tiles WHERE id = ?", tile.number) { $0.read() }.first
        }
        do { return try packed.map { try read(VectorTile($0)) } } catch let fault as Diagnostic
            where fault.kind == .broken && fault.path == nil
        {
            throw Diagnostic("a tile is damaged: \(fault.problem)", path: path, remedy: remedy)
        }
    }

    /// Those of the blocks for which that source has not been asked, and that no other gave whole.
    package func missing(among blocks: StreetBlocks, from source: String) throws -> StreetBlocks {
        let query = "SELECT 1 FROM blocks WHERE id = ? AND depth >= ? AND source IN (?, ?)"
        return try reading { database in
            try blocks.filter { try database.run(query, $0.number, $1, source, Self.anySource) == nil }
        } ?? blocks
    }

    /// Those of the numbers whose tiles it does not hold.
    package func missing(among numbers: [Int]) throws -> [Int] {
        try reading { database in
            try database.reading {
                try numbers.filter { try database.run("SELECT 1 FROM tiles WHERE id = ?", $0) == nil }
            }
        } ?? numbers
    }

    /// The bytes of the tiles with those numbers, which tell whether any has been added or replaced.
    package func size(of numbers: Range<Int>) throws -> Int {
        let query = "SELECT sum(length(data)) FROM tiles WHERE id >= ? AND id < ?"
        return try reading { try $0.run(query, numbers.lowerBound, numbers.upperBound) } ?? 0
    }

    /// All are stored, or none.
    package func add(_ tiles: [(number: Int, packed: [UInt8])]) throws {
        guard !tiles.isEmpty else { return }
        try writing { database in
            for tile in tiles {
                try database.run("INSERT OR IGNORE INTO tiles VALUES (?, ?)", tile.number, tile.packed)
            }
        }
    }

    /// Notes that it holds all that the source has of these blocks. `isWhole` says if that is all there is of one.
    package func finish(_ blocks: StreetBlocks, from source: String, isWhole: (TileID, Int) -> Bool) throws {
        try writing { database in
            for (block, depth) in blocks.depths {
                let source = isWhole(block, depth) ? Self.anySource : source
                try database.run("INSERT OR IGNORE INTO blocks VALUES (?, ?, ?)", block.number, depth, source)
            }
        }
    }

    /// For each correction that took names from the tiles, moments of stays at the places that it named. The archive
    /// keeps nothing of a correction that is taken back, and a moment tells a reader of this file no position.
    package func namings() throws -> [Int: [Instant]] {
        try reading { database in
            guard try database.version() > 1 else { return nil }
            var namings: [Int: [Instant]] = [:]
            let rows = try database.prepare("SELECT correction_id, time FROM namings")
            while try rows.step(), let id: Int = rows.read(), let time: Instant = rows.read() {
                namings[id, default: []].append(time)
            }
            return namings
        } ?? [:]
    }

    /// Replaces what it holds for each of those corrections.
    package func setNamings(_ namings: [Int: [Instant]]) throws {
        guard !namings.isEmpty else { return }
        try writing { database in
            for (id, times) in namings {
                try database.run("DELETE FROM namings WHERE correction_id = ?", id)
                for time in times { try database.run("INSERT INTO namings VALUES (?, ?)", id, time) }
            }
        }
    }

    /// A file of another kind that has its name is refused.
    package func remove() throws {
        try lock.withLock {
            connection = nil
            try Self.schema.removeFile(at: path)
        }
    }

    private var remedy: Message {
        "delete it with \(Message(commandOnly: "wend streets \(archive.asShellWord) --remove")), and fetch it again"
    }

    private func reading<Value>(_ body: (Database) throws -> Value?) throws -> Value? {
        try lock.withLock { exists ? try body(database()) : nil }
    }

    private func writing(_ body: (Database) throws -> Void) throws {
        try lock.withLock {
            let database = try database()
            try database.transaction { try body(database) }
        }
    }

    private func database() throws -> Database {
        if let connection, connection.identity == FileStatus(path)?.identity { return connection.database }
        connection = nil
        let database = try Database(path: path, schema: Self.schema, creating: true)
        connection = (database, FileStatus(path)?.identity)
        return database
    }
}
