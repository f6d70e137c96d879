import WendActions
import WendIO
import WendJournal
import WendModel
import WendSyntax

// `wend update`. A `SavedOutput` is a command with its options, which `Saving` puts into `SavedOutputs` and an
// `OutputUpdate` runs again. Options are stored as they are typed, since every later release keeps their meaning.

/// A journal, a conversion, or the consent to fetch streets.
struct SavedOutput: Equatable, Decodable {
    enum Kind: String, Decodable {
        case streets, journal, convert
    }

    /// Unique among those of its archive. It is 0 until the output is stored.
    var number = 0
    /// The absolute path, without links.
    let archive: String
    private let archiveOrigin: String?
    private let archiveFile: String?
    let command: Kind
    /// The inputs beside the archive, such as a folder of photos.
    let inputs: [String]
    /// Each is `--name` or `--name=value`, and each path is absolute.
    var options: [String]
    /// For streets: the hosts that the user has agreed to.
    var hosts: [String]?

    /// These say how one run goes, and not what the output is.
    private static let passingOptions: Set = [
        "save", "force", "rebuild", "dry-run", "json", "quiet", "yes", "name-again",
    ]

    private static let vaultOptions: Set<Substring> = [
        "name", "folder", "template", "templates", "units", "tz", "gpx", "sketches", "days-only",
    ]

    init(_ command: Kind, archive: String, inputs: [String] = [], options: [GivenOption]) throws {
        self.command = command
        self.archive = archive.asAbsolutePath
        self.inputs = try inputs.map(Self.lastingPath)
        self.options = try options.filter { !Self.passingOptions.contains($0.name) }.map { option in
            guard let value = option.value else { return "--\(option.name)" }
            let path = option.isPath ? try Self.lastingPath(value) : nil
            return "--\(option.name)=\(option.name == "output" ? value.asAbsolutePath : path ?? value)"
        }
        let mark = ArchiveMark(path: archive, origin: JournalExport.origin(ofArchiveAt: archive), earlier: nil)
        (archiveOrigin, archiveFile) = (mark?.origin, mark?.file)
    }

    /// A link stays one, so that a places file is still found after the link has been pointed elsewhere.
    private static func lastingPath(_ path: String) throws -> String {
        let isEntry = ![".", ".."].contains(path.fileName)
        let full = isEntry ? path.parentPath.asAbsolutePath.appendingPath(path.fileName) : path.asAbsolutePath
        let isStream = path == "-" || ["/dev/std", "/dev/fd/", "/proc/"].contains(where: full.hasPrefix)
        guard !isStream, FileStatus(path).map({ $0.isRegular || $0.isFolder }) != false else {
            throw Diagnostic.usage("\(path) will not be there for `wend update`", remedy: "name a file or a folder")
        }
        return full
    }

    func values(of name: String) -> [String] {
        let start = "--\(name)=".utf8
        return options.filter { $0.utf8.starts(with: start) }.map {
            String(decoding: $0.utf8.dropFirst(start.count), as: UTF8.self)
        }
    }

    var isStored: Bool { number != 0 }
    /// The vault, the folder or the file. Nil for streets.
    var destination: String? { values(of: "output").last }
    var placesFiles: [String] { values(of: "places") }

    mutating func addPlacesFiles(_ paths: [String]) {
        options += paths.distinct.filter { !placesFiles.contains($0) }.map { "--places=\($0)" }
    }

    /// A vault remembers these options from its latest run, so the saved ones follow, or they would say what is not so.
    mutating func takeVaultOptions(of run: SavedOutput, forgettingOthers: Bool) {
        func setting(of option: String) -> Substring? {
            let name = option.trimmingPrefix("--").trimmingPrefix("no-").prefix { $0 != "=" }
            return Self.vaultOptions.contains(name) ? name : nil
        }
        let given = Set(run.options.compactMap(setting))
        options.removeAll { option in
            !run.options.contains(option) && setting(of: option).map { forgettingOthers || given.contains($0) } == true
        }
        options += run.options.filter { setting(of: $0) != nil && !options.contains($0) }
    }

    /// Two outputs with the same target write the same files, so the later one replaces the earlier.
    var target: [String] {
        guard command == .convert, writesSeveralFiles else { return [command.rawValue, destination ?? archive] }
        return [command.rawValue] + ["output", "to", "split", "name"].map { values(of: $0).last ?? "" }
    }

    var writesSeveralFiles: Bool { ["split", "name", "max-records"].contains { !values(of: $0).isEmpty } }

    /// False if another history has taken the archive's place. It must neither overwrite this one's files nor inherit
    /// a consent.
    var hasItsArchive: Bool { archiveOrigin == nil || isOfArchive(at: archive) }

    /// Whether that file is its archive, or a copy of it.
    func isOfArchive(at path: String) -> Bool {
        guard let archiveOrigin else { return false }
        let earlier = ArchiveMark(origin: archiveOrigin, file: archiveFile)
        return ArchiveMark(path: path, origin: JournalExport.origin(ofArchiveAt: path), earlier: earlier)?.origin
            == archiveOrigin
    }

    /// Such as `Journal in /notes/Vault`.
    var title: String {
        switch command {
        case .streets:
            "Streets from \(hosts?.isEmpty == false ? (hosts ?? []).listed() : values(of: "from").last ?? "")"
        case .journal: "Journal in \(destination ?? "")"
        case .convert where writesSeveralFiles:
            "\(values(of: "to").last.map { "\($0.uppercased()) files" } ?? "Files") in \(destination ?? "")"
        case .convert: destination ?? ""
        }
    }

    /// What would be typed to run it by hand.
    var commandLine: String {
        let words = options.flatMap { $0.split(separator: "=", maxSplits: 1).map(String.init) }
        return (["wend", command.rawValue, archive] + inputs + words).map(\.asShellWord).joined(separator: " ")
    }

    /// As it is in the file.
    var stored: JSONValue {
        JSONValue([
            "number": number, "archive": archive, "archive_origin": archiveOrigin, "archive_file": archiveFile,
            "command": command.rawValue, "inputs": inputs, "options": options, "hosts": hosts,
        ])
    }
}

extension SavedOutput: JSONConvertible {
    var json: JSONValue {
        JSONValue([
            "number": number, "command": command.rawValue, "title": title, "path": destination, "inputs": inputs,
            "options": options, "hosts": hosts,
        ])
    }
}
