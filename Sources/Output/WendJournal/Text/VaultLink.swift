import WendIO
import WendModel
import WendPlatform

/// A file of the vault, as notes point to it.
struct VaultLink {
    /// For a note that has no path yet.
    static let unassigned = VaultLink(path: "", isPresent: false)

    /// From the vault's root.
    let path: String
    /// Whether the file is there, or will be after this run.
    let isPresent: Bool
    /// What its note stores, to be found again when the user renames or moves it.
    var origin: Digest?
    var recordMarks: [RecordMark] = []
    /// The path as a wikilink spells it, unless it holds what would end the link.
    private let wikiPath: String?

    init(path: String, isPresent: Bool) {
        self.path = path
        self.isPresent = isPresent
        let isLinkable = !path.utf8.contains { "#^[]|%".utf8.contains($0) }
        wikiPath = !isLinkable ? nil : path.hasSuffix(".md") ? path.withoutNoteExtension : path
    }

    /// A wikilink has no escapes, so text that needs some gets a Markdown link.
    func link(_ text: String) -> String {
        let escaped = text.asMarkdown
        guard let wikiPath, !escaped.utf8.contains(ascii("\\")) else { return "[\(escaped)](\(path.asLinkTarget))" }
        return "[[\(wikiPath)|\(escaped)]]"
    }

    /// The ways in which a link to it spells its target, each with enough around it to match no other file's.
    var spelledTargets: [String] {
        ["(\(path.asLinkTarget))"] + (wikiPath.map { ["[[\($0)|", "[[\($0)\\|", "[[\($0)]]"] } ?? [])
    }

    /// A link, or the text alone where a link would lead nowhere.
    func mention(_ text: String) -> String { isPresent ? link(text) : text.asMarkdown }

    func embed(width: Int) -> String {
        wikiPath.map { "![[\($0)|\(width)]]" } ?? "![\(width)](\(path.asLinkTarget))"
    }

    /// For front matter, where only wikilinks work.
    func property(_ text: String) -> String {
        guard let wikiPath else { return text.asNoteName }
        return "[[\(wikiPath)|\(text.asMarkdown.utf8.contains(ascii("\\")) ? wikiPath.fileName : text)]]"
    }
}

extension Position {
    /// Map View does not match a label with a square bracket, even an escaped one.
    func geoLink(_ label: String) -> String {
        let rounded = label.utf8.map { $0 == ascii("[") ? ascii("(") : $0 == ascii("]") ? ascii(")") : $0 }
        return "[\(String(decoding: rounded, as: UTF8.self).asMarkdown)](geo:\(text()))"
    }
}

extension String {
    private static let plainInPaths = "/.-_"

    /// A path that ends in `.md`, without that.
    var withoutNoteExtension: String { String(dropLast(".md".count)) }

    /// The name under which Obsidian shows the note at this path.
    var noteName: String { fileName.withoutNoteExtension }

    /// As much of a file's name as a date at its start would take.
    var datePrefix: Substring { prefix("2024-03-01".count) }

    /// A path as the target of a Markdown link.
    var asLinkTarget: String { percentEncoded(keeping: Self.plainInPaths) }
}
