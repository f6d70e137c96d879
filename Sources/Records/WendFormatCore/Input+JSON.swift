import WendIO
import WendModel
import WendSyntax

/// Reading JSON of any size: the outer levels one token at a time, and the long arrays on every core.
extension Input {
    package typealias EntryReader = (inout JSONCursor, inout RecordBatch) throws -> Void

    /// The first byte of the next token, which is not consumed. Nil at the end of the file.
    package func peekToken() throws -> UInt8? {
        while true {
            let bytes = reader.peek(1)
            guard !bytes.isEmpty else { return try reader.failure.map { throw placed($0) } }
            guard let start = bytes.firstIndex(where: { $0 > 0x20 }) else {
                consume(bytes.count)
                continue
            }
            let token = bytes[start]
            consume(start)
            return token
        }
    }

    /// Calls `body` at each outermost value. Files that were joined end to end have several.
    package func forEachRoot(_ body: () throws -> Void) throws {
        while let token = try peekToken() {
            guard token == ascii("{") || token == ascii("[") else { throw brokenHere("expected { or [") }
            try body()
        }
    }

    /// Calls `body` at the value of each member of the object that comes next. A value that it leaves is skipped.
    package func forEachMember(_ body: (_ key: String) throws -> Void) throws {
        try forEachItem(between: "{", and: "}") {
            let key = try withWindow { bytes, _ in
                var json = JSONCursor(bytes)
                return (try json.key().part(upTo: 200).string, json.offset)
            }
            try skippingIfLeft { try body(key) }
        }
    }

    /// The same for each outermost object.
    package func forEachRootMember(_ body: (_ key: String) throws -> Void) throws {
        try forEachRoot { try forEachMember(body) }
    }

    /// Calls `body`, on one core, at each element of the array that comes next. One that it leaves is skipped.
    package func forEachElement(_ body: () throws -> Void) throws {
        try forEachItem(between: "[", and: "]") { try skippingIfLeft(body) }
    }

    /// Reads the next value in one piece. `body` runs again if the bytes ran out, so it must change only the batch.
    package func readValue<Value>(_ body: (inout JSONCursor, inout RecordBatch) throws -> Value) throws -> Value {
        _ = try peekToken()
        batch.sourceLocation = position.line
        let mark = batch.mark
        let value = try withWindow { bytes, isAll in
            var json = JSONCursor(bytes)
            do {
                let value = try body(&json, &batch)
                if json.offset == 0 { try json.skip() }
                // A number that ends with the bytes may go on.
                if !isAll { try json.requireMore() }
                return (value, json.offset)
            } catch {
                batch.rewind(to: mark)
                throw error
            }
        }
        try flushIfFull()
        return value
    }

    /// Calls `body`, on every core, at each element of the array that comes next. It must change only the batch.
    /// With `readLarge`, an element of megabytes is not held in memory: that takes it from the input.
    package func readElements(_ body: EntryReader, readLarge: (() throws -> Void)? = nil) throws {
        guard try take("[") else {
            return try readValue { json, batch in if json.peek() != ascii("n") { batch.skip(.malformed) } }
        }
        while true {
            try readRunOfElements(body, upToOneOf: readLarge == nil ? .max : chunkSize * 2)
            if try take("]") { return }
            try readLarge?()
            if try !take(","), try peekToken() != ascii("]") { throw brokenHere("expected , or ]") }
        }
    }

    /// Stops before the array's bracket, or before an element that is longer than `largeSize`.
    private func readRunOfElements(_ body: EntryReader, upToOneOf largeSize: Int) throws {
        _ = try peekToken()
        let opening = ElementOpening(reader.peek(256))
        try readChunks(boundary: opening.last) { bytes, _, batch in
            var json = JSONCursor(bytes)
            while json.peek() != ascii("]") {
                let start = json.offset
                let mark = batch.mark
                if json.isAtEnd { return .open(consumed: start) }
                batch.sourceLocation = start
                do {
                    try body(&json, &batch)
                    if json.offset == start { try json.skip() }
                    if !json.take(ascii(",")), json.peek() != ascii("]") { throw json.fault("expected , or ]") }
                } catch let fault as SyntaxFault {
                    batch.rewind(to: mark)
                    guard fault.problem == nil else { throw fault }
                    return bytes.count - start > largeSize ? .closed(consumed: start) : .open(consumed: start)
                }
            }
            return .closed(consumed: json.offset)
        }
    }

    /// Calls `body`, on every core, with the JSON on each line, from its first `{`. A broken line is a bad record.
    package func readJSONLines(_ body: EntryReader) throws {
        try readLines(makeState: { ByteBuffer() }) { line, padded, batch in
            guard let start = line.find(ascii("{")) else { return batch.skip(.malformed) }
            padded.removeAll()
            padded.append(line.part(from: start))
            var json = JSONCursor(padded.paddedView)
            while !json.isAtEnd {
                let start = json.offset
                let mark = batch.mark
                do {
                    guard json.peek() == ascii("{") else { throw json.fault("expected {") }
                    try body(&json, &batch)
                    if json.offset == start { try json.skip() }
                    if json.take(ascii(",")) { _ = json.peek() }
                } catch is SyntaxFault {
                    batch.rewind(to: mark)
                    return batch.skip(.malformed)
                }
            }
        }
    }

    private func forEachItem(between open: Unicode.Scalar, and close: Unicode.Scalar, _ body: () throws -> Void) throws
    {
        guard try take(open) else { return try skipValue() }
        while try !take(close) {
            try body()
            if try !take(","), try peekToken() != ascii(close) { throw brokenHere("expected , or \(close)") }
        }
    }

    private func skippingIfLeft(_ body: () throws -> Void) throws {
        _ = try peekToken()
        let before = (position.line, position.column)
        try body()
        if (position.line, position.column) == before { try skipValue() }
    }

    private func skipValue() throws {
        if try peekToken() == ascii("[") { try readElements { _, _ in } } else { try readValue { _, _ in } }
    }

    private func take(_ character: Unicode.Scalar) throws -> Bool {
        guard try peekToken() == ascii(character) else { return false }
        consume(1)
        return true
    }

    private func brokenHere(_ problem: String) -> Diagnostic {
        let bytes = reader.peek(1)
        return diagnostic(
            for: SyntaxFault(offset: 0, problem: bytes.isEmpty ? nil : "the JSON is broken: \(problem)"), in: bytes)
    }
}

/// How an array's first element begins, up to the end of its first key. With its indentation, that tells the
/// array's own elements from nested ones nearly always.
private struct ElementOpening {
    private let opening: [UInt8]

    init(_ head: ByteView) {
        let keyEnd = head.part(upTo: 256).find(ascii("\"")).flatMap {
            head.part(upTo: 256).find(ascii("\""), from: $0 + 1)
        }
        opening = head.first == ascii("{") ? Array(head.part(upTo: (keyEnd ?? 0) + 1)) : []
    }

    func last(in bytes: ByteView) -> Int? {
        guard !opening.isEmpty else { return nil }
        return bytes.indices.last { index in
            guard bytes[index] == ascii("{"), bytes.part(from: index).starts(with: opening) else { return false }
            let before = bytes.part(upTo: index).trimmed
            return before.last == ascii(",") && before.part(upTo: before.count - 1).trimmed.last == ascii("}")
        }
    }
}
