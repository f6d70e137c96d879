import WendModel

extension Archive {
    /// The first version of the archive that has their tables.
    static let versionWithCorrections = 2

    /// Oldest first. One that cannot be understood is an error, since it may be what hides a private place.
    package func corrections() throws -> [Correction] { try database.reading(readCorrections) }

    private func readCorrections() throws -> [Correction] {
        guard try database.version() >= Self.versionWithCorrections else { return [] }
        var corrections: [Correction] = []
        let brought = try broughtCorrectionIDs()
        let rows = try database.prepare("SELECT id, time, author, summary FROM corrections ORDER BY id")
        let changes = try database.prepare(
            "SELECT rank, \(ChangeRow.columns) FROM changes WHERE correction_id = ? ORDER BY sequence, rank")
        while try rows.step(), let id: Int = rows.read() {
            let time = rows.readSupported() ?? .earliest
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
            // One that came from another archive takes its place by its time, so that it overrides nothing newer.
            let place = brought.contains(id) ? corrections.lastIndex { $0.time <= time }.map { $0 + 1 } ?? 0 : nil
            corrections.insert(correction, at: place ?? corrections.count)
        }
        return corrections
    }

    /// Whether a correction with that id was stored and has been taken back.
    package func hasReverted(_ id: Int) throws -> Bool {
        let query = """
            SELECT 1 FROM sqlite_sequence
            WHERE name = 'corrections' AND seq >= ?1 AND ?1 NOT IN (SELECT id FROM corrections)
            """
        return try database.version() >= Self.versionWithCorrections && database.run(query, id) != nil
    }

    private func broughtCorrectionIDs() throws -> Set<Int> {
        guard try database.version() >= Self.versionWithDetails else { return [] }
        return Set(try database.rows("SELECT correction_id FROM import_corrections") { $0.read() as Int? })
    }

    /// Stores those corrections of other archives that this one lacks, and says how many. Call it within a transaction.
    func bring(_ foreign: [Correction], importID: Int) throws -> Int {
        guard !foreign.isEmpty else { return 0 }
        var known = KnownCorrections(try corrections())
        var ids: [Int: Int] = [:]
        var count = 0
        for correction in foreign {
            if known.id(of: correction) == nil {
                // An id that the other archive has taken back becomes 0, which no correction has here either.
                let stored = try insertRows(of: correction.renumberingShapers { ids[$0] ?? 0 })
                try database.run("INSERT INTO import_corrections VALUES (?, ?)", stored.id, importID)
                known.insert(stored)
                count += 1
            }
            ids[correction.id] = known.id(of: correction)
        }
        try checkCorrections()
        return count
    }

    /// The id that the next correction will get. None is used twice, even after it was taken back.
    package func nextCorrectionID() throws -> Int {
        guard try database.version() >= Self.versionWithCorrections else { return 1 }
        return try (database.run("SELECT seq FROM sqlite_sequence WHERE name = 'corrections'") ?? 0) + 1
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
        let added = try corrections.map(insertRows)
        try checkCorrections()
        return added
    }

    private func insertRows(of correction: Correction) throws -> Correction {
        let marks = ChangeRow.columns.split(separator: ",").map { _ in "?" }.joined(separator: ", ")
        let insert = try database.prepare(
            "INSERT INTO changes (correction_id, sequence, rank, \(ChangeRow.columns)) VALUES (?, ?, ?, \(marks))")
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

    /// One that could not be read again would stop every command that reads the archive.
    private func checkCorrections() throws {
        guard (try? corrections()) == nil else { return }
        throw Diagnostic("the archive cannot hold this correction, so nothing was stored", path: database.path)
    }

    /// Takes one correction back, also a damaged one. A dry run only checks that it is there.
    package func removeCorrection(_ id: Int, isDryRun: Bool) throws {
        func requireIt() throws {
            guard try database.version() >= Self.versionWithCorrections,
                try database.run("SELECT 1 FROM corrections WHERE id = ?", id) != nil
            else {
                throw Diagnostic(
                    "there is no correction \(id)", path: database.path, remedy: "\(.wendEdits) lists them")
            }
        }
        guard !isDryRun else { return try requireIt() }
        try database.transaction {
            try requireIt()
            // By this row, `ArchiveLineage` tells it from one that a restored backup lacks.
            try database.run(
                "INSERT INTO undone_corrections (id, time) SELECT id, time FROM corrections WHERE id = ?", id)
            try database.run("DELETE FROM changes WHERE correction_id = ?", id)
            try database.run("DELETE FROM corrections WHERE id = ?", id)
            try database.run("DELETE FROM import_corrections WHERE correction_id = ?", id)
        }
    }
}
