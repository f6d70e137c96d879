import WendActions
import WendIO
import WendModel
import WendStore

/// Tells whether inputs have changed since it was made, which must be before they are read.
final class InputWatch {
    /// The one archive among them. What is stored through this connection does not count as a change.
    private(set) var archive: (path: String, connection: Archive)?
    private let paths: [String]
    private var statuses: [FileStatus?]
    /// It shows a change that came too soon after the last to alter the file's time.
    private var changeMark: Int?
    private var log: ArchiveLog?
    /// Whether the archive was locked, so that there is no connection to it yet.
    private var hasMissedArchive = false

    /// A file that cannot be opened is left for the reading to complain about.
    init(_ paths: [String]) {
        self.paths = paths
        let archives = paths.filter { (try? Archive.isArchive(at: $0)) == true }
        do {
            if archives.count == 1 { archive = (archives[0], try Archive(path: archives[0])) }
        } catch {
            hasMissedArchive = (error as? Diagnostic)?.kind == .busy
        }
        statuses = paths.map { FileStatus($0) }
        changeMark = try? archive?.connection.changeMark()
        log = try? archive.map { try ArchiveLog($0.connection) }
    }

    /// A change counts once it is complete, so that a long import elsewhere does not hold up the answers.
    var hasChanged: Bool {
        if hasMissedArchive { return true }
        guard archive?.connection.isLockedByAnother != true else { return false }
        return paths.map { FileStatus($0) } != statuses || (try? archive?.connection.changeMark()) != changeMark
    }

    /// Whether devices have reported to the archive, and no import, correction or other input has changed.
    var hasOnlyLiveChanges: Bool {
        guard let archive, let log, let now = try? ArchiveLog(archive.connection) else { return false }
        let areFilesTheSame = zip(paths, statuses).allSatisfy { path, status in
            path == archive.path ? FileStatus(path)?.identity == status?.identity : FileStatus(path) == status
        }
        return areFilesTheSame && now.tallies != log.tallies && now.imports == log.imports
            && now.corrections == log.corrections
    }

    /// Call it after storing through `archive`.
    func passOverOwnChange() {
        if let corrections = try? archive?.connection.corrections() { log?.corrections = corrections }
        guard let path = archive?.path, let index = paths.firstIndex(of: path), let status = FileStatus(path),
            status.identity == statuses[index]?.identity
        else { return }
        statuses[index] = status
    }
}

/// What has been done to an archive.
private struct ArchiveLog {
    /// An id comes again after an undo, so the time and the inputs belong to it.
    let imports: [[String]]
    var corrections: [Correction]
    let tallies: [Sender.Tally]

    init(_ archive: Archive) throws {
        imports = try archive.imports().map { [String($0.id), $0.time.description] + $0.inputs }
        corrections = try archive.corrections()
        tallies = try archive.senders().map(\.tally)
    }
}
