import WendModel

extension Archive {
    /// The first version of the archive that has their tables.
    private static let versionWithCorrections = 2

    /// Oldest first. One that cannot be understood is an error, since it may be what hides a private place.
    package func corrections() throws -> [Correction] {
        try database.execute("SAVEPOINT corrections")
        defer { try? database.execute("RELEASE corrections") }
        guard try database.version() >= Self.versionWithCorrections else { return [] }
        var corrections: [Correction] = []
        let rows = try database.prepare("SELECT id, time, author, summary FROM corrections ORDER BY id")
        let changes = try database.prepare(
            "SELECT rank, \(ChangeRow.columns) FROM changes WHERE correction_id = ? ORDER BY sequence, rank")
        while try rows.step(), let id: Int = rows.read() {
            let time = (rows.read() as Instant?).flatMap { $0.isSupported ? $0 : nil } ?? .earliest
            var correction = Correction(time: time, summary: "", changes: [])
            correction.id = id
            correction.author = rows.read() ?? Correction.user
            correction.summary = rows.read() ?? ""
            changes.bind(id)
            while try changes.step() {
                let rank: Int = changes.read() ?? 0
                guard ChangeRow(changes).append(to: &correction.changes, rank: rank) else {
                    throw Diagnostic(
                        "correction \(id) is damaged", path: database.path,
                        remedy: Message(
                            command: "take it back with `wend edit --revert \(id)`, and make it again",
                            library: "take it back with `revert(\(id))`, and make it again"))
                }
            }
            corrections.append(correction)
        }
        return corrections
    }

    /// Stores them all or none, and gives them with their ids. They were made for an archive with the corrections
    /// `earlier`, and fail if it has others by now.
    package func add(_ corrections: [Correction], after earlier: [Correction]) throws -> [Correction] {
        try database.transaction {
            guard try self.corrections() == earlier else { throw Diagnostic.changedMeanwhile(database.path) }
            return try insert(corrections)
        }
    }

    /// Call it within a transaction.
    func insert(_ corrections: [Correction]) throws -> [Correction] {
        guard !corrections.isEmpty else { return [] }
        let marks = ChangeRow.columns.split(separator: ",").map { _ in "?" }.joined(separator: ", ")
        let insert = try database.prepare(
            "INSERT INTO changes (correction_id, sequence, rank, \(ChangeRow.columns)) VALUES (?, ?, ?, \(marks))")
        let added = try corrections.map { correction in
            var stored = correction
            try database.run(
                "INSERT INTO corrections (time, author, summary) VALUES (?, ?, ?)", stored.time, stored.author,
                stored.summary)
            stored.id = database.lastRowID
            for (sequence, change) in stored.changes.enumerated() {
                for (rank, row) in ChangeRow.ranked(change).enumerated() {
                    insert.bind(stored.id)
                    insert.bind(sequence)
                    insert.bind(rank)
                    row.bind(to: insert)
                    try insert.run()
                }
            }
            return stored
        }
        // One that could not be read again would stop every command that reads the archive.
        guard (try? self.corrections()) != nil else {
            throw Diagnostic("the archive cannot hold this correction, so nothing was stored", path: database.path)
        }
        return added
    }

    /// Takes one correction back, also a damaged one, and gives its summary. A dry run only looks it up.
    package func removeCorrection(_ id: Int, isDryRun: Bool) throws -> String {
        func summary() throws -> String {
            if try database.version() >= Self.versionWithCorrections {
                let row = try database.prepare("SELECT summary FROM corrections WHERE id = ?")
                row.bind(id)
                if try row.step() { return row.read() ?? "" }
            }
            throw Diagnostic("there is no correction \(id)", path: database.path, remedy: "\(.wendEdits) lists them")
        }
        guard !isDryRun else { return try summary() }
        return try database.transaction {
            let summary = try summary()
            try database.run("DELETE FROM changes WHERE correction_id = ?", id)
            try database.run("DELETE FROM corrections WHERE id = ?", id)
            return summary
        }
    }
}
