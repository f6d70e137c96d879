import WendFormatCore

extension Archive {
    /// The names and descriptions of tracks, as the imports brought them.
    package func tracks() throws -> [Captions.Track] {
        guard try database.version() >= Self.versionWithKept else { return [] }
        return try database.rows("SELECT time, end_time, name, notes FROM tracks ORDER BY rowid") { row in
            Captions.Track(row.readInstants(), name: row.read(), notes: row.read())
        }
    }

    func insert(_ tracks: [Captions.Track], importID: Int) throws {
        for track in tracks {
            let (start, end) = (track.instants.lowerBound, track.instants.upperBound)
            try database.run("INSERT INTO tracks VALUES (?, ?, ?, ?, ?)", start, end, track.name, track.notes, importID)
        }
    }
}
