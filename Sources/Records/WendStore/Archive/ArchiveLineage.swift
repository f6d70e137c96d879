import WendIO
import WendModel

/// A state names the latest import and correction. Each builds on those before it, so an archive that knows these has known
/// all the rest. Live points come in any order, so the state has the time of the latest and a count of those before it.
package final class ArchiveLineage: Lineage {
    /// Live points are counted over these milliseconds, which holds any phone's backlog and spares a walk through all.
    private static let countedTime = Int(TimeSpan.days(90).milliseconds)

    package let state: String

    private let archive: Archive
    private let version: Int
    /// The files of one output mostly share a state.
    private var changes: [String: LineageChange] = [:]

    /// Nil unless there is an archive that can be read.
    package init?(path: String) {
        guard FileStatus(path)?.isRegular == true, let archive = try? Archive(path: path),
            let version = try? archive.database.version(),
            let latest = try? Self.latest(in: archive.database, version: version)
        else { return nil }
        self.archive = archive
        self.version = version
        state = latest.text
    }

    private static func latest(in database: Database, version: Int) throws -> State {
        var state = State()
        state.importTime = try database.run("SELECT time FROM imports ORDER BY id DESC LIMIT 1")
        guard version >= Archive.versionWithCorrections else { return state }
        state.correctionID = try database.run("SELECT max(id) FROM corrections")
        state.correctionTime = try database.run("SELECT time FROM corrections ORDER BY id DESC LIMIT 1")
        state.liveTime = try latestLiveTime(in: database)
        state.liveCount = try state.liveTime.map { try liveCount(upTo: $0, in: database) }
        return state
    }

    private static func latestLiveTime(in database: Database) throws -> Int? {
        guard try database.run("SELECT 1 FROM devices WHERE import_id = ?", Archive.liveImportID) != nil else {
            return nil
        }
        // A point from a wrong clock would stay the latest for good.
        let lastReport = try database.run("SELECT max(last_report) FROM senders") ?? .max
        return try database.run(
            "SELECT time FROM points WHERE time <= ? AND import_id = ? ORDER BY time DESC LIMIT 1", lastReport,
            Archive.liveImportID)
    }

    private static func liveCount(upTo time: Int, in database: Database) throws -> Int {
        try database.run(
            "SELECT count(*) FROM points WHERE time BETWEEN ?1 - ?2 AND ?1 AND import_id = ?3", time, countedTime,
            Archive.liveImportID) ?? 0
    }

    /// What cannot be read counts as lost, since that removes nothing.
    package func change(since earlierState: String) -> LineageChange {
        if let known = changes[earlierState] { return known }
        changes[earlierState] = try? State(earlierState).map(change(since:))
        return changes[earlierState] ?? .lost
    }

    private func change(since earlier: State) throws -> LineageChange {
        if let id = earlier.correctionID, let time = earlier.correctionTime, try !hasKnown(correction: id, madeAt: time)
        {
            return .lost
        }
        if let time = earlier.liveTime, try Self.liveCount(upTo: time, in: archive.database) < earlier.liveCount ?? 0 {
            return .lost
        }
        guard let importTime = earlier.importTime, try !hasImport(at: importTime, in: "imports") else {
            return .continued
        }
        return try version >= Archive.versionWithDetails && hasImport(at: importTime, in: "undone_imports")
            ? .undone : .lost
    }

    /// A restored archive gives the ids of its lost corrections again, so the time must agree too.
    private func hasKnown(correction id: Int, madeAt time: Int) throws -> Bool {
        let tables = [
            ("corrections", Archive.versionWithCorrections), ("undone_corrections", Archive.versionWithDetails),
        ]
        return try tables.contains { table, firstVersion in
            try version >= firstVersion
                && archive.database.run("SELECT 1 FROM \(table) WHERE id = ? AND time = ?", id, time) != nil
        }
    }

    private func hasImport(at time: Int, in table: String) throws -> Bool {
        try archive.database.run("SELECT 1 FROM \(table) WHERE time = ?", time) != nil
    }
}

/// Each value is nil where the archive holds nothing of its kind. Times are in milliseconds.
private struct State {
    /// The order in which outputs store them.
    private static var fields: [WritableKeyPath<State, Int?>] {
        [\.importTime, \.correctionID, \.correctionTime, \.liveTime, \.liveCount]
    }

    var importTime: Int?
    var correctionID: Int?
    var correctionTime: Int?
    var liveTime: Int?
    var liveCount: Int?

    init() {}

    init?(_ text: String) {
        let parts = text.split(separator: ".", omittingEmptySubsequences: false)
        guard parts.count == Self.fields.count else { return nil }
        for (field, part) in zip(Self.fields, parts) { self[keyPath: field] = Int(part) }
    }

    var text: String { Self.fields.map { self[keyPath: $0].map(String.init) ?? "" }.joined(separator: ".") }
}
