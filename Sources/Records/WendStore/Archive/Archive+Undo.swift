import WendModel

/// An undo moves the rows that an import wrote into tables named `undone_…`, and a redo moves them back. Those tables
/// have the same columns after an `undone_id`, so a migration that changes a table must change its twin too.
extension Archive {
    static let tablesWithEarlierRows = [Point.table, Visit.table, Move.table]

    /// Every table that an import writes to, and the condition for the rows of the import `?1`. Each condition still holds
    /// once the rows above it are gone. Devices stay until the import is discarded, so that nothing else takes their numbers.
    private static var rowsOfImport: [(table: String, condition: String)] {
        // A private place stays, since it may by now hide records of other sources too.
        let brought =
            "IN (SELECT correction_id FROM import_corrections WHERE import_id = ?1 "
            + "EXCEPT SELECT correction_id FROM changes WHERE roles LIKE '%\(UserPlace.Role.private.rawValue)%')"
        let own = "import_id = ?1"
        return tablesWithEarlierRows.map { ($0, "\(own) OR \(wasChanged(in: $0))") }
            + tablesWithEarlierRows.map { ("earlier_" + $0, "changed_by = ?1") }
            + [("changes", "correction_id " + brought), ("corrections", "id " + brought), ("imports", "id = ?1")]
            + [Shape.table, "import_inputs", "import_files", "import_details", "import_corrections", "phone_segments"]
            .map { ($0, own) } + [("tracks", own)]
    }

    private static func wasChanged(in table: String) -> String {
        "(time, import_id, sequence) IN (SELECT time, import_id, sequence FROM earlier_\(table) WHERE changed_by = ?1)"
    }

    /// Takes back the last import. Nil when there is none, or when it is not the one that is expected.
    package func undo(if isExpected: (Import) -> Bool = { _ in true }) throws -> Import? {
        try database.transaction {
            guard var last = try imports().last, isExpected(last) else { return nil }
            last.replaced = try replacedCount(of: last)
            try noteChangeOfAnything()
            for (table, condition) in Self.rowsOfImport {
                try database.run("INSERT INTO undone_\(table) SELECT ?1, * FROM \(table) WHERE \(condition)", last.id)
                try database.run("DELETE FROM \(table) WHERE \(condition)", last.id)
            }
            for table in Self.tablesWithEarlierRows {
                try copyRows(from: "undone_earlier_" + table, to: table, last.id)
            }
            last.correctionCount =
                try database.run("SELECT count(*) FROM undone_corrections WHERE undone_id = ?", last.id) ?? 0
            return last
        }
    }

    /// Brings back the import that was last taken back. Nil when there is none, as after a later import.
    package func redo() throws -> Import? {
        try database.transaction {
            guard let id = try database.run("SELECT min(id) FROM undone_imports") else { return nil }
            try noteChangeOfAnything()
            // The earlier rows come first, since they say which rows the import had changed or removed.
            for table in Self.tablesWithEarlierRows {
                try moveBack("earlier_" + table, id)
                try database.run("DELETE FROM \(table) WHERE \(Self.wasChanged(in: table))", id)
            }
            for (table, _) in Self.rowsOfImport { try moveBack(table, id) }
            guard var entry = try imports().last else { return nil }
            entry.replaced = try replacedCount(of: entry)
            return entry
        }
    }

    /// The id of the latest correction, if it was made after that import.
    package func correction(newerThan entry: Import) throws -> Int? {
        guard try database.version() >= Self.versionWithCorrections else { return nil }
        guard let last = entry.lastCorrectionID else {
            return try database.run("SELECT max(id) FROM corrections WHERE time > ?", entry.time)
        }
        return try database.run("SELECT max(id) FROM corrections WHERE id > ?", last)
    }

    /// A new import is compared with the archive as it is, so those that were taken back no longer fit on top of it.
    /// Only their times stay, and their corrections', by which `ArchiveLineage` tells them from what a restored backup lacks.
    func discardUndoneImports(from id: Int) throws {
        for (table, columns) in [("undone_imports", "time"), ("undone_corrections", "id, time")] {
            try database.execute(
                "INSERT INTO \(table) (\(columns)) SELECT \(columns) FROM \(table) WHERE undone_id > 0")
        }
        for (table, _) in Self.rowsOfImport {
            try database.execute("DELETE FROM undone_\(table) WHERE undone_id > 0")
        }
        try database.run("DELETE FROM devices WHERE import_id >= ?", id)
    }

    private func replacedCount(of entry: Import) throws -> Int {
        let counts = try Self.tablesWithEarlierRows.map {
            try database.run("SELECT count(*) FROM earlier_\($0) WHERE changed_by = ?", entry.id) ?? 0
        }
        return max(0, counts.reduce(0, +) - entry.enriched - entry.changed)
    }

    private func moveBack(_ table: String, _ id: Int) throws {
        try copyRows(from: "undone_" + table, to: table, id)
        try database.run("DELETE FROM undone_\(table) WHERE undone_id = ?", id)
    }

    private func copyRows(from undone: String, to table: String, _ id: Int) throws {
        let columns = try database.columns(of: table).joined(separator: ", ")
        try database.run(
            "REPLACE INTO \(table) SELECT \(columns) FROM \(undone) WHERE undone_id = ? ORDER BY rowid", id)
    }
}
