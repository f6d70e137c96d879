import WendFormatCore
import WendIO
import WendSyntax

/// Steps through JSON that is either in memory or still in the file, so that one reader serves features of any size.
protocol JSONWalker {
    var batch: RecordBatch { get set }

    /// A cursor at the next value, only for looking at its first bytes.
    mutating func peekValue() throws -> JSONCursor
    mutating func forEachMember(_ body: (inout Self, _ key: String) throws -> Void) throws
    mutating func forEachElement(_ body: (inout Self) throws -> Void) throws
    /// `body` may run more than once, so whatever it changes must come out the same.
    mutating func value<Value>(_ body: (inout JSONCursor, inout RecordBatch) throws -> Value) throws -> Value
    /// Reads the array of features that comes next.
    mutating func readFeatures() throws
    mutating func flushIfFull() throws
}

extension JSONWalker {
    mutating func isAt(_ character: Unicode.Scalar) throws -> Bool {
        var json = try peekValue()
        return json.peek() == ascii(character)
    }

    mutating func string() throws -> String? { try value { json, _ in try json.string() } }
}

struct CursorJSONWalker: JSONWalker {
    var json: JSONCursor
    var batch: RecordBatch
    let features: FeatureReader

    func peekValue() -> JSONCursor { json }

    mutating func forEachMember(_ body: (inout Self, String) throws -> Void) throws {
        var outer = json
        try outer.forEachMember { inner, key in try visit(&inner) { try body(&$0, key.part(upTo: 200).string) } }
        json = outer
    }

    mutating func forEachElement(_ body: (inout Self) throws -> Void) throws {
        var outer = json
        try outer.forEachElement { inner in try visit(&inner, body) }
        json = outer
    }

    mutating func value<Value>(_ body: (inout JSONCursor, inout RecordBatch) throws -> Value) throws -> Value {
        try body(&json, &batch)
    }

    mutating func readFeatures() throws {
        let features = features
        try value { json, batch in try json.forEachElement { try features.readFeature(&$0, into: &batch) } }
    }

    func flushIfFull() {}

    private mutating func visit(_ cursor: inout JSONCursor, _ body: (inout Self) throws -> Void) throws {
        json = cursor
        try body(&self)
        cursor = json
    }
}

struct InputJSONWalker: JSONWalker {
    let input: Input
    let features: FeatureReader
    var depth: Int

    var batch: RecordBatch {
        get { input.batch }
        _modify { yield &input.batch }
    }

    func peekValue() throws -> JSONCursor {
        _ = try input.peekToken()
        return JSONCursor(input.reader.peek(256))
    }

    mutating func forEachMember(_ body: (inout Self, String) throws -> Void) throws {
        var inner = try deeper()
        try input.forEachMember { try body(&inner, $0) }
    }

    mutating func forEachElement(_ body: (inout Self) throws -> Void) throws {
        var inner = try deeper()
        try input.forEachElement { try body(&inner) }
    }

    func value<Value>(_ body: (inout JSONCursor, inout RecordBatch) throws -> Value) throws -> Value {
        try input.readValue(body)
    }

    func readFeatures() throws { try features.readList(input, depth: depth) }

    func flushIfFull() throws { try input.flushIfFull() }

    /// Levels of arrays and objects. Real GeoJSON has about ten, and each takes room on the stack.
    private static let depthLimit = 32

    private func deeper() throws -> Self {
        guard depth < Self.depthLimit else {
            throw Diagnostic.broken("the GeoJSON is nested too deeply", line: input.position.line)
        }
        var inner = self
        inner.depth += 1
        return inner
    }
}
