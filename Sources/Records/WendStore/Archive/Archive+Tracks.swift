import WendFormatCore

extension Archive {
    /// The names and descriptions of tracks, as the imports brought them.
    package func tracks() throws -> [Captions.Track] {
        guard try database.version() >= Self.versionWithKept else { return [] }
        var tracks: [Captions.Track] = []
        let rows = try database.prepare("SELECT time, end_time, name, notes FROM tracks ORDER BY rowid")
        while try rows.step() {
            guard let start: Instant = rows.read(), let end: Instant = rows.read(), start.isSupported, end.isSupported,
                start <= end, let track = Captions.Track(start...end, name: rows.read(), notes: rows.read())
            else { continue }
            tracks.append(track)
        }
        return tracks
    }

    func insert(_ tracks: [Captions.Track], importID: Int) throws {
        let insert = try database.prepare("INSERT INTO tracks VALUES (?, ?, ?, ?, ?)")
        for track in tracks {
            insert.bind(track.instants.lowerBound)
            insert.bind(track.instants.upperBound)
            insert.bind(track.name)
            insert.bind(track.notes)
            insert.bind(importID)
            try insert.run()
        }
    }
}
