import WendModel
import WendPlatform

/// A piece of a Mustache template.
enum Token {
    case text(String)
    case tag(Tag)
}

struct Tag {
    enum Kind { case variable, raw, section, inverted, close, silent }

    let kind: Kind
    let name: String
    let line: Int
    /// Whether its line is a row of a Markdown table.
    let isInTable: Bool
}

/// Cuts a template into text and tags. A line that holds only a section tag or a comment leaves nothing behind.
struct Tokenizer {
    private var rest: Substring
    private var opening = "{{"
    private var closing = "}}"
    private var line = 1
    private var lineOpener: Character?
    private var tokens: [Token] = []

    static func tokens(of source: String) throws -> [Token] {
        var tokenizer = Tokenizer(rest: source[...])
        try tokenizer.run()
        return tokenizer.tokens
    }

    private mutating func run() throws {
        var isAtLineStart = true
        while let open = rest.utf8.firstRange(of: opening.utf8) {
            var text = rest[..<open.lowerBound]
            advance(over: text)
            rest = rest[open.upperBound...]
            let tag = try readTag()

            let indent = text.reversed().prefix(while: Self.isBlank).count
            let after = rest.drop(while: Self.isBlank)
            let beginsLine = text.dropLast(indent).last.map { $0 == "\n" } ?? isAtLineStart
            isAtLineStart = beginsLine && after.first ?? "\n" == "\n" && ![.variable, .raw].contains(tag.kind)
            if isAtLineStart {
                text = text.dropLast(indent)
                rest = after.dropFirst()
                advance(over: after.prefix(1))
            }
            tokens += [.text(String(text)), .tag(tag)]
        }
        tokens.append(.text(String(rest)))
    }

    private static func isBlank(_ character: Character) -> Bool { character == " " || character == "\t" }

    private mutating func advance(over text: Substring) {
        for character in text {
            if character == "\n" {
                line = line + 1
                lineOpener = nil
            }
            if lineOpener == nil, !character.isWhitespace, character != ">" { lineOpener = character }
        }
    }

    private mutating func readTag() throws -> Tag {
        let ending = rest.first == "{" ? "}" + closing : closing
        guard let close = rest.utf8.firstRange(of: ending.utf8),
            rest.first == "!" || !rest[..<close.lowerBound].contains("\n")
        else { throw Diagnostic("a tag has \(opening) but no \(ending)", line: line) }
        let inside = rest[..<close.lowerBound]
        let content = inside.trimmed()
        let name = content.dropFirst().trimmed()
        defer { line += inside.count { $0 == "\n" } }
        rest = rest[close.upperBound...]

        func tag(_ kind: Tag.Kind, _ name: String) -> Tag {
            Tag(kind: kind, name: name, line: line, isInTable: lineOpener == "|")
        }
        switch content.first {
        case "#": return tag(.section, name)
        case "^": return tag(.inverted, name)
        case "/": return tag(.close, name)
        case "{", "&": return tag(.raw, name)
        case "!": return tag(.silent, "")
        case ">": throw Diagnostic("partials are not supported", line: line, remedy: "paste the text in")
        case "=":
            let pair = name.dropLast().split(separator: " ")
            guard pair.count == 2, name.last == "=" else {
                throw Diagnostic("new delimiters must be two words", line: line, remedy: "{{=<% %>=}}")
            }
            opening = String(pair[0])
            closing = String(pair[1])
            return tag(.silent, "")
        default: return tag(.variable, content)
        }
    }
}
