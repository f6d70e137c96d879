import WendExport
import WendIO
import WendModel
import WendStore
import WendSyntax

/// The files that a saved conversion has written, each with a digest of its content. Only a file that still has that
/// content is replaced or removed. A journal needs no such list, since its notes say which lines are wend's.
final class OwnFiles {
    private struct Stored: Decodable {
        let archiveState: String?
        let files: [Entry]
    }

    private struct Entry: Decodable {
        let name: String
        let digest: String
    }

    private static let chunkSize = 1 << 20

    private let output: SavedOutput
    private let store: SavedOutputs
    /// The output's file or folder, as this run names it.
    private let destination: String
    /// By the names below the destination. A single file has the empty name.
    private var digests: [String: String]
    /// What this run has read, so that no file is read twice.
    private var seen: [FileStatus: String] = [:]
    private let archiveState: String?
    /// Whether the archive lacks some of what the files were written from, as after a restored backup.
    let isAheadOfArchive: Bool

    init(of output: SavedOutput, at destination: String, in store: SavedOutputs) throws {
        let stored = try store.read(Stored.self, from: Self.listName(for: output))
        self.output = output
        self.store = store
        self.destination = destination
        digests = Dictionary((stored?.files ?? []).map { ($0.name, $0.digest) }) { $1 }
        let lineage = ArchiveLineage(path: output.archive)
        archiveState = lineage?.state
        isAheadOfArchive = stored?.archiveState.map { lineage?.change(since: $0) ?? .lost } == .lost
    }

    /// Where the files are, or were.
    var paths: Set<String> { Set(digests.keys.map(path)) }

    static func listName(for output: SavedOutput) -> String {
        "written/\(text(of: SHA256.digest(Array(output.target.joined(separator: "\n").utf8)))).json"
    }

    func ownership(of earlier: Set<String>, duty: ExportOptions.Ownership.Duty) -> ExportOptions.Ownership {
        ExportOptions.Ownership(of: earlier, duty: duty) { [self] path in
            digests[path.name(below: destination)].map { $0 == (try? digest(ofFileAt: path)) } ?? false
        }
    }

    /// Stores the list, with these files as they are now.
    func record(_ paths: [String]) throws {
        // What a restored archive does not give is disowned, or the next run would remove it.
        digests = isAheadOfArchive ? [:] : digests.filter { FileStatus(path(of: $0.key)) != nil }
        for path in paths { digests[path.name(below: destination)] = try digest(ofFileAt: path) }
        let files = digests.sorted { $0.key < $1.key }.map { JSONValue(["name": $0.key, "digest": $0.value]) }
        try store.write(
            ["archive_state": archiveState, "files": files],
            to: Self.listName(for: output))
    }

    private func path(of name: String) -> String { name.isEmpty ? destination : destination.appendingPath(name) }

    /// Each chunk is hashed together with the hash before it, so that memory does not grow with the file.
    private func digest(ofFileAt path: String) throws -> String? {
        guard let status = FileStatus(path), status.isRegular else { return nil }
        if let known = seen[status] { return known }
        let file = try File(reading: path)
        var hash: [UInt8] = []
        for offset in stride(from: 0, to: status.size, by: Self.chunkSize) {
            let chunk = try file.read(UInt8.self, count: min(Self.chunkSize, status.size - offset), at: offset)
            hash = SHA256.digest(hash + chunk)
        }
        seen[status] = Self.text(of: hash)
        return seen[status]
    }

    private static func text(of hash: [UInt8]) -> String {
        hash.prefix(8).map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined()
    }
}
