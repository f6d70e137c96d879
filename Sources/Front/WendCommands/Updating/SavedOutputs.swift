import WendActions
import WendIO
import WendModel
import WendPlatform
import WendStore
import WendSyntax

/// The file of all saved outputs. It lies outside the archives, so that someone else's archive can make wend neither
/// write nor fetch anything.
struct SavedOutputs {
    private struct Stored: Decodable {
        let outputs: [SavedOutput]
    }

    private struct MadeArchives: Decodable {
        let archives: [String]
    }

    private struct Header: Decodable {
        let version: Int
    }

    private static let version = 1
    /// In microseconds, between two tries to take a turn.
    private static let turnPause: useconds_t = 100_000

    /// Nil without a home folder. Then nothing is saved, and nothing can be.
    private let folder: String?

    init(in environment: [String: String]) { folder = UserFolder.config.path(in: environment) }

    var canSave: Bool { folder != nil }

    func all() throws -> [SavedOutput] { try read(Stored.self, from: "outputs.json")?.outputs ?? [] }

    func outputs(of archive: String) throws -> [SavedOutput] {
        let path = archive.asAbsolutePath
        return try all().filter { $0.archive == path }
    }

    /// The archives that the app has made or that have saved outputs, and a `history.wend` in the working folder or at home.
    func knownArchives(home: String?) -> [String] {
        let usual = [".", home].compactMap { $0?.appendingPath("history.wend").asAbsolutePath }
        return (usual + madeArchives + ((try? all()) ?? []).map(\.archive)).distinct.filter {
            (try? Archive.isArchive(at: $0)) == true
        }
    }

    private var madeArchives: [String] { (try? read(MadeArchives.self, from: "archives.json"))??.archives ?? [] }

    /// Lets the app's first page offer it again, from whichever folder that is started.
    func remember(madeArchive path: String) throws {
        let turn = try takeTurn("outputs")
        defer { withExtendedLifetime(turn) {} }
        let earlier = try read(MadeArchives.self, from: "archives.json")?.archives ?? []
        try write(["archives": (earlier + [path.asAbsolutePath]).distinct], to: "archives.json")
    }

    /// Stores the output, and gives it with its number. One that replaces another takes over its number.
    @discardableResult func save(_ output: SavedOutput) throws -> SavedOutput {
        var output = output
        try change { all in
            let siblings = all.filter { $0.archive == output.archive }
            output.number =
                siblings.first { $0.target == output.target }?.number ?? (siblings.map(\.number).max() ?? 0) + 1
            all.removeAll { $0.target == output.target }
            all.append(output)
            all.sort { ($0.archive, $0.number) < ($1.archive, $1.number) }
        }
        return output
    }

    /// Drops a saved output. The files that it has written stay.
    func forget(_ output: SavedOutput) throws {
        try change { $0.removeAll { $0.target == output.target } }
        unlink(try path(of: OwnFiles.listName(for: output)))
    }

    func output(numbered number: Int, of archive: String) throws -> SavedOutput {
        guard let output = try outputs(of: archive).first(where: { $0.number == number }) else {
            throw Diagnostic(
                "it has no saved output \(number)", path: archive, remedy: "wend update \(archive.asShellWord) --list")
        }
        return output
    }

    /// Waits until no other process holds the turn of that name, and holds it for as long as the result is kept.
    func takeTurn(_ name: String, whileWaiting: () -> Void = {}) throws -> LockFile {
        let path = try path(of: ".\(name).lock")
        try FileSystem.makeFolder(path.parentPath, mode: 0o700)
        var isFirstTry = true
        while true {
            if let lock = try LockFile(path) { return lock }
            if isFirstTry { whileWaiting() }
            isFirstTry = false
            usleep(Self.turnPause)
        }
    }

    /// Nil if there is no such file.
    func read<Content: Decodable>(_: Content.Type, from name: String) throws -> Content? {
        guard let path = folder?.appendingPath(name), FileStatus(path) != nil else { return nil }
        let data = Data(try FileSystem.contents(of: path))
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        let version = try? decoder.decode(Header.self, from: data).version
        guard version ?? 0 <= Self.version else {
            throw Diagnostic("a newer wend wrote it", path: path, remedy: "update wend")
        }
        guard version != nil, let content = try? decoder.decode(Content.self, from: data) else {
            throw Diagnostic("it is damaged", path: path, remedy: "mend it, or remove it and save the outputs again")
        }
        return content
    }

    func write(_ members: KeyValuePairs<String, (any JSONConvertible)?>, to name: String) throws {
        let path = try path(of: name)
        try FileSystem.makeFolder(path.parentPath, mode: 0o700)
        let text = JSONValue(["version": Self.version]).adding(members).pretty
        let transaction = FileTransaction(sources: [path])
        try transaction.stage(path, replacing: true) { try text.withByteView($0.write) }
        try transaction.commit()
    }

    func path(of name: String) throws -> String {
        guard let folder else {
            throw Diagnostic("there is no folder to save outputs in", remedy: "set HOME or XDG_CONFIG_HOME")
        }
        return folder.appendingPath(name)
    }

    private func change(_ edit: (inout [SavedOutput]) -> Void) throws {
        let turn = try takeTurn("outputs")
        defer { withExtendedLifetime(turn) {} }
        var outputs = try all()
        edit(&outputs)
        try write(["outputs": outputs.map(\.stored)], to: "outputs.json")
    }
}

/// The user's consent that `wend update` fetches an archive's streets from certain hosts is kept as a saved output.
extension SavedOutputs {
    func streetConsent(for archive: String) throws -> SavedOutput? {
        try outputs(of: archive).first { $0.command == .streets }
    }

    /// It keeps the places files of the consent before it, since they may hold private places.
    func saveStreetConsent(for archive: String, hosts: [String], options: [GivenOption]) throws {
        let earlier = try streetConsent(for: archive)
        var consent = try SavedOutput(.streets, archive: archive, options: options)
        consent.hosts = hosts
        consent.addPlacesFiles(earlier?.placesFiles ?? [])
        try save(consent)
    }
}
