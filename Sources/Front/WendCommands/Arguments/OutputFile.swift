import WendActions
import WendIO
import WendModel
import WendStore

/// The options of a command that writes one file.
struct OutputFile {
    private(set) var path: String?
    private var replaces = false

    static func group(help: String) -> OptionGroup<Self> {
        OptionGroup(
            "Writing",
            [
                Option("output", short: "o", .path("FILE"), help: help) { $0.path = $1 },
                .flag("force", help: "Replace an existing file that has other content.") { $0.replaces = true },
            ])
    }

    /// Refuses any other extension, and the name of an input.
    func check(extensions: [String], inputs: [String]) throws {
        guard let path else { return }
        guard extensions.contains(path.fileExtension) else {
            let examples = extensions.map { ".\($0)" }.listed(with: "or")
            throw Diagnostic.usage("the name \(path) does not say which format", remedy: "end it with \(examples)")
        }
        try Self.requireNoInput(at: path, among: inputs)
    }

    /// An input may be the only copy of a history, so not even `--force` puts a report in its place. An archive is
    /// refused when the file is written, with advice of its own.
    static func requireNoInput(at path: String, among inputs: [String]) throws {
        guard let status = FileStatus(path), status.isRegular,
            inputs.contains(where: { FileStatus($0)?.identity == status.identity }), try !Archive.isArchive(at: path)
        else { return }
        throw Diagnostic.usage("\(path) is also an input", remedy: "choose another name")
    }

    func write(_ content: (any ByteSink) throws -> Void) throws {
        if let path { try FileTransaction.write(path, replacing: replaces, content: content) }
    }
}
