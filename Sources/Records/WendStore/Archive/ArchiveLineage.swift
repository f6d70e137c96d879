import WendIO
import WendModel

/// A state names the latest import, correction and live point. Each builds on those before it, so an archive that knows
/// these three has known all the rest.
package final class ArchiveLineage: Lineage {
    package let state: String

    private let archive: Archive
    private let version: Int
    /// The files of one output mostly share a state.
    private var changes: [String: LineageChange] = [:]

    /// Nil unless there is an archive that can be read.
    package init?(path: String) {
        guard FileStatus(path)?.isRegular == true, let archive = try? Archive(path: path),
            let version = try? archive.database.version(),
            let numbers = try? Self.latest(in: archive.database, version: version)
        else { return nil }
        self.archive = archive
        self.version = version
        state = numbers.map { $0.map(String.init) ?? "" }.joined(separator: ".")
    }

    private static func latest(in database: Database, version: Int) throws -> [Int?] {
        let importTime = try database.run("SELECT time FROM imports ORDER BY id DESC LIMIT 1")
        guard version >= Archive.versionWithCorrections else { return [importTime, nil, nil, nil] }
        // A point from a wrong clock would stay the latest for good.
        let lastReport = try database.run("SELECT max(last_report) FROM senders WHERE stored > 0")
        return try [
            importTime, database.run("SELECT max(id) FROM corrections"),
            database.run("SELECT time FROM corrections ORDER BY id DESC LIMIT 1"),
            lastReport.flatMap {
                try database.run(
                    "SELECT time FROM points WHERE time <= ? AND import_id = 0 ORDER BY time DESC LIMIT 1", $0)
            },
        ]
    }

    /// What cannot be read counts as lost, since that removes nothing.
    package func change(since earlierState: String) -> LineageChange {
        if let known = changes[earlierState] { return known }
        let numbers = earlierState.split(separator: ".", omittingEmptySubsequences: false).map { Int($0) }
        changes[earlierState] = numbers.count == 4 ? try? change(since: numbers) : nil
        return changes[earlierState] ?? .lost
    }

    private func change(since numbers: [Int?]) throws -> LineageChange {
        if let id = numbers[1], try !hasKnown(correction: id, madeAt: numbers[2]) { return .lost }
        if let time = numbers[3], try !has("points WHERE import_id = 0 AND", time) { return .lost }
        guard let time = numbers[0], try !has("imports WHERE", time) else { return .continued }
        return try version >= Archive.versionWithDetails && has("undone_imports WHERE", time) ? .undone : .lost
    }

    private func hasKnown(correction id: Int, madeAt time: Int?) throws -> Bool {
        guard version >= Archive.versionWithCorrections else { return false }
        return try archive.database.run("SELECT time FROM corrections WHERE id = ?", id) == time
            || archive.hasReverted(id)
    }

    private func has(_ rows: String, _ time: Int) throws -> Bool {
        try archive.database.run("SELECT 1 FROM \(rows) time = ?", time) != nil
    }
}
