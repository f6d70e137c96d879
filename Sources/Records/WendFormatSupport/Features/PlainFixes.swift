import WendFormatCore
import WendIO
import WendSyntax

/// Reads objects that are like the properties of a feature, with the position among them.
package enum PlainFixes {
    /// The keys under which an outer object may hold them.
    package static let lists = ["locations", "points", "positions", "data", "items"]

    /// Levels of lists around an entry. Each is read again from its start, so deep nesting would be slow.
    private static let depthLimit = 6

    package static func read(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        try read(&json, into: &batch, depth: 0)
    }

    private static func read(_ json: inout JSONCursor, into batch: inout RecordBatch, depth: Int) throws {
        guard depth < depthLimit else { return batch.skip(.malformed) }
        if json.peek() == ascii("[") {
            return try json.forEachElement { try read(&$0, into: &batch, depth: depth + 1) }
        }
        var fix = FixProperties()
        var inner: [JSONCursor] = []
        try json.forEachMember { json, key in
            if try fix.read(key, from: &json, batch: &batch) { return }
            if json.peek() | 0x20 == ascii("{"), lists.contains(key.string) { inner.append(json) }
        }
        guard fix.position.isAbsent, !inner.isEmpty else {
            var draft = fix.point(at: Vertex(fix.position.value), named: nil, batch: &batch)
            draft.position = fix.position
            return batch.add(draft)
        }
        for var list in inner { try read(&list, into: &batch, depth: depth + 1) }
    }
}
