import WendIO
import WendModel
import WendPlatform

/// Something to read. Its content tells its format.
public struct HistorySource: Sendable {
    enum Content {
        case url(URL)
        case data(Data)
        case history(History)
    }

    let content: Content
    /// What reports and errors call it.
    let name: String

    /// A file, a folder, or a zip or tar of files.
    public static func file(_ url: URL) -> Self { Self(content: .url(url), name: url.absoluteURL.path) }

    /// The bytes of a file, or of a zip or tar of files. Reports and errors call them `name`.
    ///
    /// While they are read, a copy lies in a temporary file that has no name and ends with the call.
    public static func data(_ data: Data, name: String = "data") -> Self { Self(content: .data(data), name: name) }

    /// Records that were read before, or that you made. Reports and errors call them `name`.
    ///
    /// A history does not carry places or corrections: what they changed stays changed, and no more.
    public static func history(_ history: History, name: String = "history") -> Self {
        Self(content: .history(history), name: name)
    }

    var url: URL? { if case .url(let url) = content { url } else { nil } }

    /// The bytes of a source that is one file, from their start.
    func open() throws -> File {
        switch content {
        case .url(let url): return try File(reading: url.existingPath())
        case .history: throw Diagnostic.usage("a file is needed here, and not a history")
        case .data(let data):
            let file = try File.scratch()
            try data.withUnsafeBytes { bytes in
                guard let base = bytes.bindMemory(to: UInt8.self).baseAddress else { return }
                try file.write(ByteView(base: base, count: bytes.count))
            }
            try file.seek(to: 0)
            return file
        }
    }
}

extension URL {
    /// The path of a file URL. That of any other would quietly name a local file.
    package func filePath() throws -> String {
        guard isFileURL else {
            throw Diagnostic.usage(
                "only a file URL will do, since wend fetches nothing", remedy: "download it, and give the data")
        }
        return absoluteURL.path
    }

    /// The same, of a file or folder that must be there.
    package func existingPath() throws -> String {
        let path = try filePath()
        guard FileStatus(path) == nil else { return path }
        // A file that may not be looked at is not missing, and a program must not take its archive for gone.
        let kind: Diagnostic.Kind = errno == ENOENT || errno == ENOTDIR ? .notFound : .failure
        throw Diagnostic.system("open", path, remedy: "check the path, and that the program may read there").ofKind(
            kind)
    }
}
