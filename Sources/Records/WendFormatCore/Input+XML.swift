import WendIO
import WendModel
import WendSyntax

/// An XML file being read. libxml2 gets it one tag at a time, so that behind any tag `PlainXML` can take over.
package final class XMLInput {
    package let cursor: XMLCursor
    package let input: Input
    private let feed: XMLFeed
    /// How many like children in a row make it worth waking the other cores.
    private var longRun: Int

    fileprivate init(_ input: Input) {
        self.input = input
        feed = XMLFeed(input)
        cursor = XMLCursor(source: feed)
        longRun = input.chunkSize / 64
    }

    /// Like the cursor's `forEachChild`, with a shortcut. `spelled` is offered the text between the children, and `body`
    /// is called in each child that it has not taken.
    package func forEachChild(
        spelled: (inout SpelledXML) throws -> Void, otherwise body: (_ name: ByteView) throws -> Void
    ) throws {
        let level = cursor.depth
        while true {
            if cursor.isDrained, feed.allowsPlain { try feed.readSpelled(spelled) }
            guard let name = try cursor.enterChild() else { return }
            try body(name)
            try cursor.leave(to: level)
        }
    }

    /// Reads the children of the current element, of which there may be millions, on every core where it pays.
    ///
    /// `spelled` is the shortcut of `forEachChild`. `alone` reads a child called `name` if that needs nothing but the
    /// batch, and says whether it did. It runs on many threads, and only for some children. `inOrder` reads every other
    /// child, and says whether `alone` would have.
    package func readChildren(
        mostly name: StaticString, spelled: (inout SpelledXML) throws -> Void,
        alone: (XMLCursor, inout RecordBatch) throws -> Bool, inOrder: (_ name: ByteView) throws -> Bool
    ) throws {
        let level = cursor.depth
        var run = 0
        try forEachChild(spelled: spelled) { child in
            run = try inOrder(child) ? run + 1 : 0
            try cursor.leave(to: level)
            try input.flushIfFull()
            guard run > longRun, cursor.isDrained, feed.allowsPlain else { return }
            try input.readChunks(boundary: { Self.lastStart(of: name, in: $0) }) { bytes, isLast, batch in
                try Self.readRun(of: name, in: bytes, isLast: isLast, into: &batch, with: alone)
            }
            // What was read beyond the run is wasted, so the next must be longer.
            run = 0
            longRun = longRun * 2
        }
    }

    private static func lastStart(of name: StaticString, in bytes: ByteView) -> Int? {
        bytes.indices.last { bytes[$0] == ascii("<") && bytes.part(from: $0 + 1).hasPrefix(name) }
    }

    private static func readRun(
        of name: StaticString, in bytes: ByteView, isLast: Bool, into batch: inout RecordBatch,
        with read: (XMLCursor, inout RecordBatch) throws -> Bool
    ) throws -> ChunkProgress {
        let cursor = XMLCursor()
        var start = 0
        while case let length = cursor.load(plain: bytes.part(from: start).part(upTo: PlainXML.window)), length > 0 {
            while let child = try cursor.enterChild() {
                let location = start + cursor.sourceLocation
                batch.sourceLocation = location
                guard child == name, try read(cursor, &batch) else {
                    return .closed(consumed: bytes.part(upTo: location).lastIndex(of: ascii("<")) ?? start)
                }
                try cursor.leave(to: 0)
            }
            start += length
        }
        let rest = bytes.part(from: start)
        if isLast || rest.count >= PlainXML.window { return .closed(consumed: start) }
        return .open(consumed: rest.allSatisfy { " \t\r\n".utf8.contains($0) } ? bytes.count : start)
    }
}

extension Input {
    /// Calls `body` in each outermost element. Files that were joined end to end have several.
    package func readXML(roots: StaticString..., body: (XMLInput, _ root: ByteView) throws -> Void) throws {
        let xml = XMLInput(self)
        try xml.cursor.forEachChild { name in
            guard roots.contains(where: { name == $0 }) else {
                let found = name.part(upTo: 40).string
                throw Diagnostic.broken("expected <\(roots[0])>, but found <\(found)>", line: xml.cursor.sourceLocation)
            }
            try body(xml, name)
        }
    }
}
