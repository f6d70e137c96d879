import WendIO
import WendModel

/// Walks through XML from the outside in. Names are local: prefixes vary between files, and some are never declared.
///
/// The cursor is always in some element, at first just behind its start tag. A view is valid until the cursor moves.
@usableFromInline package final class XMLCursor {
    // The exclusivity checks would cost more than the steps that they guard.
    @exclusivity(unchecked) private var tape = XMLTape()
    @exclusivity(unchecked) private var index = 0
    /// How many elements are open.
    @usableFromInline @exclusivity(unchecked) package private(set) var depth = 0
    private let source: (any XMLSource)?
    private let joined = ByteBuffer()

    /// Without a source it reads only what `load` gives it.
    package init(source: (any XMLSource)? = nil) { self.source = source }

    /// Takes the plain elements at the start of `bytes`, and returns how many bytes they are.
    package func load(plain bytes: ByteView) -> Int {
        index = 0
        return PlainXML.scan(bytes, into: &tape)
    }

    /// Whether all that was taken from the source has been read, but for attributes of the element just entered.
    package var isDrained: Bool {
        var next = index
        while next < tape.tokens.count, tape.tokens[next].kind == .attribute { next += 2 }
        return next == tape.tokens.count
    }

    /// Where the element that was just entered is: its line, or without a source the offset of its name.
    package var sourceLocation: Int {
        let offset = index > 0 ? tape.tokens[index - 1].range.lowerBound : 0
        return source?.line(at: offset) ?? offset
    }

    /// Calls `body` in each child of this element, and ends behind it. What `body` leaves of a child is skipped.
    @inlinable @inline(__always) package func forEachChild(_ body: (_ name: ByteView) throws -> Void) throws {
        let level = depth
        while let name = try enterChild() {
            try body(name)
            if depth > level { try leave(to: level) }
        }
    }

    /// The name of the next child. Nil when this element has ended instead.
    @usableFromInline package func enterChild() throws -> ByteView? {
        while let token = try next(), token.kind != .end {
            if token.kind == .start { return tape.bytes.part(token.range) }
        }
        return nil
    }

    /// Skips until only `level` elements are open.
    @usableFromInline package func leave(to level: Int) throws {
        while depth > level, try next() != nil {}
    }

    /// Of the element that was just entered. Each declaration of a namespace is called `xmlns`.
    @inline(__always) package func forEachAttribute(_ body: (_ name: ByteView, _ value: ByteView) -> Void) {
        var next = index
        while next < tape.tokens.count, tape.tokens[next].kind == .attribute {
            body(tape.bytes.part(tape.tokens[next].range), tape.bytes.part(tape.tokens[next + 1].range))
            next += 2
        }
    }

    /// Of the element that was just entered.
    package func attribute(_ wanted: StaticString) -> ByteView? {
        var found: ByteView?
        forEachAttribute { name, value in if found == nil, name == wanted { found = value } }
        return found
    }

    /// The namespaces that the element just entered declares.
    package var namespaces: [String] {
        var found: [String] = []
        forEachAttribute { name, value in if name == "xmlns" { found.append(value.string) } }
        return found
    }

    /// All text up to the end of this element. Tags within it count as one space.
    package func text() throws -> ByteView {
        guard index + 1 < tape.tokens.count, tape.tokens[index].kind == .text, tape.tokens[index + 1].kind == .end
        else { return try joinedText() }
        defer {
            index = index + 2
            depth = depth - 1
        }
        return tape.bytes.part(tape.tokens[index].range)
    }

    /// The text, or nil when there is none.
    package func string(keepingSpaces: Bool = false) throws -> String? {
        let text = try keepingSpaces ? text() : text().trimmed
        guard text.count <= Limits.textSize else { throw tooLong(Limits.textSize) }
        return text.isEmpty ? nil : text.string
    }

    private func joinedText() throws -> ByteView {
        joined.removeAll()
        let level = depth
        var hasTags = false
        var isAfterTag = false
        while let token = try next(), depth >= level {
            guard token.kind == .text else {
                if token.kind == .start || token.kind == .end {
                    hasTags = true
                    isAfterTag = true
                }
                continue
            }
            var text = tape.bytes.part(token.range)
            if isAfterTag {
                guard let start = text.firstIndex(where: { $0 > 0x20 }) else { continue }
                while let last = joined.view.last, last <= 0x20 { joined.keepFirst(joined.count - 1) }
                joined.append(" ")
                text = text.part(from: start)
                isAfterTag = false
            }
            joined.append(text)
            guard joined.count <= Limits.recordSize else { throw tooLong(Limits.recordSize) }
        }
        return hasTags ? joined.view.trimmed : joined.view
    }

    @inline(__always) private func next() throws -> XMLTape.Token? {
        guard try index < tape.tokens.count || refill() else { return nil }
        let token = tape.tokens[index]
        index &+= 1
        if token.kind == .start { depth &+= 1 } else if token.kind == .end { depth &-= 1 }
        return token
    }

    private func refill() throws -> Bool {
        repeat {
            index = 0
            tape.tokens.removeAll(keepingCapacity: true)
            guard try source?.refill(&tape) == true else { return false }
        } while tape.tokens.isEmpty
        return true
    }

    private func tooLong(_ limit: Int) -> Diagnostic {
        .broken("one text is longer than \(limit >> 20) MB", line: sourceLocation)
    }
}
