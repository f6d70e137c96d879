import WendIO
import WendModel

/// What geocoders have answered, so that no position is sent twice. It lies outside the archive, since a run that fails
/// or is declined must leave that as it was.
package struct GeocoderCache {
    private static let schema = Schema(
        noun: "geocoder cache", applicationID: 0x776E_6447,
        migrations: [
            """
            CREATE TABLE replies (
                id INTEGER PRIMARY KEY, server TEXT NOT NULL,
                lat_e7 INTEGER NOT NULL, lon_e7 INTEGER NOT NULL, body BLOB NOT NULL);
            """
        ])

    private let database: Database

    /// Opens the file, or makes it and its missing folders for their owner alone. A dry run makes none.
    package init(_ path: String, isDryRun: Bool) throws {
        if isDryRun, FileStatus(path) == nil {
            database = try Database(inMemory: Self.schema)
        } else {
            try FileSystem.makeFolder(path.parentPath, mode: 0o700)
            database = try Database(path: path, schema: Self.schema, creating: true)
        }
    }

    package static func defaultPath(in environment: [String: String]) throws -> String {
        guard let folder = UserFolder.state.path(in: environment) else {
            throw Diagnostic.usage("there is no home folder to keep the answers in", remedy: "--cache FILE")
        }
        return folder.appendingPath("geocoder.sqlite")
    }

    package func replies(of server: String) throws -> [(position: Position, body: [UInt8])] {
        try database.rows("SELECT lat_e7, lon_e7, body FROM replies WHERE server = ? ORDER BY id", server) { row in
            guard let position: Position = row.read(), let body: [UInt8] = row.read() else { return nil }
            return (position, body)
        }
    }

    package func add(_ body: [UInt8], at position: Position, of server: String) throws {
        try database.run(
            "INSERT INTO replies (server, lat_e7, lon_e7, body) VALUES (?, ?, ?, ?)", server, Int(position.latitudeE7),
            Int(position.longitudeE7), body)
    }

    /// Erases what any server said of such positions.
    package func forget(where isForgotten: (Position) -> Bool) throws {
        let ids: [Int] = try database.rows("SELECT lat_e7, lon_e7, id FROM replies") { row in
            (row.read() as Position?).map(isForgotten) == true ? row.read() : nil
        }
        for id in ids { try database.run("DELETE FROM replies WHERE id = ?", id) }
    }
}
