import WendModel
import WendPlatform

/// One file of an input, out of whatever folders and archives held it.
package struct InputFile {
    /// Such as `takeout.zip/Takeout/Records.json`.
    package let path: String
    package let bytes: ByteReader
    /// Whether the user named this very file, and not a folder or archive around it.
    package let isNamed: Bool
    /// Whether `path` can be opened again, as a plain file.
    package let isOnDisk: Bool
}

extension InputFile {
    /// One without bytes, for a format that reads through a connection that it has already.
    package init(standingFor path: String) {
        self.init(path: path, bytes: ByteReader(copying: ByteView("")), isNamed: true, isOnDisk: true)
    }
}

/// Opens files, folders and archives, by their content, without unpacking anything to disk.
package final class InputWalker {
    /// What to do with a file. An error ends the walk.
    private let visit: (InputFile) throws -> Void
    /// Decides about a damaged archive: the walk goes on with the next file unless this throws.
    private let recover: (Diagnostic) throws -> Void
    /// Told how many more bytes of the files on disk have been dealt with.
    private let advance: (Int) -> Void
    /// Archives that were met on the way and could not be looked into.
    package private(set) var warnings: [Diagnostic] = []

    package init(
        visit: @escaping (InputFile) throws -> Void, recover: @escaping (Diagnostic) throws -> Void,
        advance: @escaping (Int) -> Void
    ) {
        self.visit = visit
        self.recover = recover
        self.advance = advance
    }

    package func walk(file path: String, isNamed: Bool) throws {
        try walk(File(reading: path), at: path, isNamed: isNamed, hasPath: true)
    }

    /// A file that is open and has no path, from its start.
    package func walk(open file: File, named name: String) throws {
        try file.seek(to: 0)
        try walk(file, at: name, isNamed: true, hasPath: false)
    }

    private func walk(_ file: File, at path: String, isNamed: Bool, hasPath: Bool) throws {
        let size = file.status.flatMap { $0.isRegular ? $0.size : nil }
        let outer = CountedSource(file, advance: advance)
        let input = InputFile(path: path, bytes: ByteReader(outer), isNamed: isNamed, isOnDisk: hasPath && size != nil)
        try open(input, within: Nesting(outer: outer, file: size == nil ? nil : file))
        advance(max(0, (size ?? 0) - outer.count))
    }

    package func walk(stream: any ByteSource, named name: String) throws {
        let outer = CountedSource(stream, advance: advance)
        try open(
            InputFile(path: name, bytes: ByteReader(outer), isNamed: true, isOnDisk: false),
            within: Nesting(outer: outer))
    }

    /// Where in the layers of one outer file the walk is.
    private struct Nesting {
        let outer: CountedSource
        /// Only at the outermost layer, which alone can seek.
        var file: File?
        var depth = 0

        var deeper: Nesting { Nesting(outer: outer, depth: depth + 1) }

        func reader(for unpacked: any ByteSource) -> ByteReader { ByteReader(ExpansionGuard(unpacked, outer: outer)) }
    }

    private func open(_ input: InputFile, within nesting: Nesting) throws {
        if !input.isNamed, input.path.isDawarichAttachment { return try visit(input) }
        let head = input.bytes.peek(512)
        let archiveKind = ArchiveReader.Kind(head: head)
        guard archiveKind != nil || GzipSource.recognises(head) else { return try visit(input) }
        guard nesting.depth < Limits.containerDepth else {
            throw Diagnostic("archives are nested more than \(Limits.containerDepth) deep", path: input.path)
        }
        guard let archiveKind else {
            let bytes = nesting.reader(for: GzipSource(input.bytes))
            let inner = InputFile(path: input.path, bytes: bytes, isNamed: input.isNamed, isOnDisk: false)
            return try open(inner, within: nesting.deeper)
        }
        do {
            try walkArchive(archiveKind, input, within: nesting)
        } catch is ArchiveReader.PasswordProtected {
            let problem = Diagnostic(
                "the archive has a password, so it was not read", path: input.path,
                remedy: "if it holds history, unpack it and name the folder")
            // A Takeout of Drive may hold any file, and one of them must not stop the history.
            if input.isNamed { throw problem } else { warnings.append(problem) }
        } catch var problem as Diagnostic {
            // With a path, it comes from further in and has been decided on.
            guard problem.path == nil else { throw problem }
            problem.path = input.path
            // A damaged zip that was stored on Drive only warns, since a new download would hold the same file.
            let isFromDrive = archiveKind == .zip && !input.isOnDisk && input.path.isInTakeout
            if isFromDrive, problem.kind == .broken, input.bytes.failure == nil {
                return warnings.append(problem)
            }
            try recover(problem)
        }
    }

    private func walkArchive(_ kind: ArchiveReader.Kind, _ input: InputFile, within nesting: Nesting) throws {
        guard let file = nesting.file else {
            try walkEntries(of: ArchiveReader(kind, source: input.bytes), at: input.path, within: nesting)
            // A gzip checksum comes after the archive's end.
            return try input.bytes.copy(to: Discard())
        }
        try file.seek(to: 0)
        if let indexed = try? ArchiveReader(kind, source: nesting.outer, seekable: file) {
            return try walkEntries(of: indexed, at: input.path, within: nesting)
        }
        if input.isNamed, input.path.fileExtension == "z01" { throw Diagnostic.splitZip }
        try recover(
            Diagnostic.broken("the archive is cut short at byte \((file.status?.size ?? 0).grouped)").at(input.path))
        try file.seek(to: 0)
        do {
            try walkEntries(of: ArchiveReader(kind, source: nesting.outer), at: input.path, within: nesting)
        } catch let problem as Diagnostic where problem.kind == .broken && problem.path == nil {
            // A break at the file's end is the cut that has just been told.
            guard try file.seek(to: 0, from: SEEK_CUR) == file.status?.size else { throw problem }
        }
    }

    private func walkEntries(of archive: ArchiveReader, at path: String, within nesting: Nesting) throws {
        while let name = try archive.nextEntry() {
            let bytes = nesting.reader(for: archive)
            let entry = InputFile(path: path.appendingPath(name), bytes: bytes, isNamed: false, isOnDisk: false)
            try open(entry, within: nesting.deeper)
        }
    }
}

extension Diagnostic {
    /// Unlike the parts of a Takeout, these are not each an archive.
    package static let splitZip = Diagnostic(
        "this is not a whole zip, but a damaged one or one volume of several",
        remedy: Message(
            command: "if there is a .z01 file, give all in order: cat NAME.z0* NAME.zip | wend convert - ...",
            library: "if there is a .z01 file, unpack the volumes with another program"))

    /// The same problem, in that file unless it names one already.
    package func at(_ path: String) -> Diagnostic {
        var placed = self
        placed.path = self.path ?? path
        return placed
    }
}

private final class CountedSource: ByteSource {
    private let source: any ByteSource
    private let advance: (Int) -> Void
    private(set) var count = 0
    /// The bytes that came out of it, through all layers.
    var unpackedCount = 0

    init(_ source: any ByteSource, advance: @escaping (Int) -> Void) {
        self.source = source
        self.advance = advance
    }

    func read(into buffer: ByteBuffer, upTo limit: Int) throws -> Int {
        let more = try source.read(into: buffer, upTo: limit)
        count += more
        advance(more)
        return more
    }
}

/// Stops an archive that unpacks to absurdly more than its size.
private final class ExpansionGuard: ByteSource {
    private let source: any ByteSource
    private let outer: CountedSource

    init(_ source: any ByteSource, outer: CountedSource) {
        self.source = source
        self.outer = outer
    }

    func read(into buffer: ByteBuffer, upTo limit: Int) throws -> Int {
        guard outer.unpackedCount <= Limits.expansionAllowance + outer.count * Limits.expansionRatio else {
            throw Diagnostic(
                "the archive unpacks to more than \(Limits.expansionRatio) times its size, which no real export does",
                remedy: "if you trust it, unpack it and name the folder")
        }
        let more = try source.read(into: buffer, upTo: limit)
        outer.unpackedCount += more
        return more
    }
}
