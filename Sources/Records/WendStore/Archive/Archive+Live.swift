import WendModel

/// What one request of a device held. The records are in any order.
package struct LiveReport: Sendable {
    package var points: [Point] = []
    package var visits: [Visit] = []
    package var moves: [Move] = []
    package var shapes: [Shape] = []
    package var withoutFix = 0
    package var unusable = 0

    package init() {}

    package var recordCount: Int { points.count + visits.count + moves.count + shapes.count }
}

extension Archive {
    /// Of live records. No import has it, so `undo` never takes them.
    static let liveImportID = 0

    /// For a connection that commits all the time. Each commit outlasts a power cut, and clears the journal's header
    /// rather than removing the file, which spares the disk two changes of the folder. Call `removeJournal` at the end.
    package func prepareForManyCommits() throws {
        try database.execute("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA journal_mode = PERSIST")
    }

    /// A journal that stays, as after a kill, does no harm, and the next change by any other command removes it.
    package func removeJournal() { try? database.execute("PRAGMA journal_mode = DELETE") }

    /// Stores the reports in one transaction, but for those whose senders have been removed. Gives the senders that
    /// there are, and for each report whether it was stored.
    package func store(_ reports: [(report: LiveReport, sender: Sender)], at time: Instant) throws -> (
        senders: [Sender], areStored: [Bool]
    ) {
        try database.transaction {
            let senders = try senders()
            let devices = try DeviceTable(database, importID: Self.liveImportID)
            let areStored = reports.map { _, sender in senders.contains { $0.secretHash == sender.secretHash } }
            let accepted = zip(reports, areStored).filter(\.1).map(\.0)
            for group in Dictionary(grouping: accepted, by: \.sender.name) {
                try store(group.value.map(\.report), from: group.key, at: time, devices: devices)
            }
            return (senders, areStored)
        }
    }

    /// Only a record that equals a live one is left out. One that an import has too must outlast that import's undo,
    /// and so it is left to the sweep, which every reading runs.
    private func store(_ reports: [LiveReport], from name: String, at time: Instant, devices: DeviceTable) throws {
        func add<Record: Row & Hashable>(_ kind: (LiveReport) -> [Record]) throws -> Int {
            try RecordTable(devices).addMissing(reports.flatMap(kind))
        }
        func total(_ count: (LiveReport) -> Int) -> Int { reports.map(count).reduce(0, +) }

        let pointCount = try add(\.points)
        let storedCount = try pointCount + add(\.visits) + add(\.moves) + add(\.shapes)
        if storedCount > 0 {
            let times = reports.flatMap { $0.points.map(\.time) + $0.visits.map(\.start) + $0.moves.map(\.start) }
            try noteChange(
                during: times.min().flatMap { first in times.max().map { first...$0 } }, addingPoints: pointCount)
        }
        // An import may have brought the name first, and its undo would take it from these points.
        try database.run(
            "UPDATE devices SET import_id = ?1 WHERE name = ?2 AND import_id != ?1", Self.liveImportID, name)
        try database.run(
            "UPDATE senders SET last_report = ?, stored = stored + ?, resent = resent + ?, "
                + "without_fix = without_fix + ?, unusable = unusable + ? WHERE name = ?",
            time, storedCount, total(\.recordCount) - storedCount, total(\.withoutFix), total(\.unusable), name)
    }
}
