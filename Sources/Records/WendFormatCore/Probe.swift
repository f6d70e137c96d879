import WendIO
import WendSyntax

/// A look at the start of a file. Only as much is read, and inflated, as some format asks for.
public final class Probe {
    /// Content decides the format. The path is for the few whose meaning depends on where they lie.
    package let path: String
    package let settings: InputSettings
    /// Whether the user named this very file, and not a folder or archive around it.
    package let isNamed: Bool
    private let reader: ByteReader

    package init(path: String, reader: ByteReader, isNamed: Bool, settings: InputSettings) {
        self.path = path
        self.reader = reader
        self.isNamed = isNamed
        self.settings = settings
    }

    /// The first `count` bytes, or all of a shorter file.
    public func bytes(_ count: Int) -> [UInt8] { Array(reader.peek(count).part(upTo: max(0, count))) }

    /// The first few thousand characters, which may end in the middle of anything. Empty for a binary file.
    public private(set) lazy var text: String = isText ? head(8192).string : ""

    /// Whether `text` holds `phrase`. Searching the string itself would take longer than reading a small file.
    package func mentions(_ phrase: String) -> Bool { isText && phrase.withByteView(head(8192).holds) }

    package var isInTakeout: Bool { path.isInTakeout }

    /// Valid until the next call.
    package func head(_ count: Int) -> ByteView { reader.peek(count).part(upTo: count) }

    package private(set) lazy var isText = head(ByteView.textHeadSize).startsAsText

    /// Nil unless the file starts as JSON does.
    package private(set) lazy var json: JSONOutline? = {
        guard isText, [nil, ascii("{"), ascii("[")].contains(head(512).trimmed.first) else { return nil }
        return JSONOutline(reader.peek(Limits.lookAheadSize))
    }()

    /// The local name of the outermost element. Nil unless the file starts as XML does.
    package private(set) lazy var xmlRoot: String? = {
        guard isText, [nil, ascii("<"), 0xEF].contains(head(512).trimmed.first) else { return nil }
        return XMLProlog.rootName(in: head(1024)) ?? XMLProlog.rootName(in: head(Limits.lookAheadSize))
    }()
}
