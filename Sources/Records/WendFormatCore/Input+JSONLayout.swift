import WendIO
import WendSyntax

/// The ways in which people store a series of JSON objects: in an array, under a key, one a line, or end to end.
extension Input {
    /// Calls `body` at each entry, however the file is laid out. `lists` are the keys under which an outer object
    /// may hold entries. A file with one such object a line gives `body` those objects, so it must know the keys too.
    package func readEntries(listedUnder lists: [String], _ body: EntryReader) throws {
        if try holdsAnObjectALine() { return try readJSONLines(body) }
        try forEachRoot {
            if try peekToken() == ascii("[") { return try readElements(body) }
            guard nextObject(lookingFor: lists) == .list else { return try readValue(body) }
            try forEachMember { key in
                if lists.contains(key) { try readElements(body) } else { batch.leaveUnread(key) }
            }
        }
    }

    /// The shape of the JSON that comes next, as far as the probe that recognised the file has seen it.
    package func jsonOutline() throws -> JSONOutline? {
        try peekToken() == nil ? nil : JSONOutline(reader.peek(Limits.lookAheadSize))
    }

    /// Whether the file begins with entries that have one of these keys, and not with the object that should hold them.
    package func startsWithEntry(having keys: String...) throws -> Bool {
        guard let outline = try jsonOutline() else { return false }
        return keys.contains { (outline.element ?? outline).has($0) }
    }

    package enum ObjectKind {
        /// It has an array under one of the keys.
        case list
        case small
        /// It goes on beyond the look ahead, or is broken.
        case unfinished
    }

    package func nextObject(lookingFor lists: [String]) -> ObjectKind {
        func kind(of bytes: ByteView) -> ObjectKind {
            var json = JSONCursor(bytes)
            var isList = false
            let end: Void? = try? json.forEachMember { json, key in
                isList = json.peek() == ascii("[") && lists.contains { $0.withByteView(key.equals) }
                if isList { throw json.fault("no need to look further") }
            }
            return isList ? .list : end == nil ? .unfinished : .small
        }
        // Filling the buffer moves its bytes, which would be too dear for each of many small objects.
        let known = kind(of: reader.peek(1))
        return known == .unfinished ? kind(of: reader.peek(Limits.lookAheadSize)) : known
    }

    package func holdsAnObjectALine() throws -> Bool {
        guard try peekToken() != ascii("[") else { return false }
        let head = reader.peek(Limits.lookAheadSize)
        var lines = [ByteView]()
        var start = 0
        while lines.count < 3, start < head.count {
            let end = head.find(position.lineEnd, from: start) ?? head.count
            if case let line = head.part(start..<end).trimmed, !line.isEmpty { lines.append(line) }
            start = end + 1
        }
        guard lines.count > 1 else { return false }
        if Self.isWholeObject(lines[0]) { return true }
        // The first line may be the damaged one.
        return Self.isWholeObject(lines[1]) && lines[1].last == ascii("}")
            && (lines.count == 3 ? lines[2].first == ascii("{") : lines[0].last != ascii("["))
    }

    private static func isWholeObject(_ line: ByteView) -> Bool {
        let padded = ByteBuffer(capacity: line.count)
        padded.append(line)
        return withExtendedLifetime(padded) {
            var json = JSONCursor(padded.paddedView)
            return json.peek() == ascii("{") && (try? json.skip()) != nil && line.count - json.offset <= 1
        }
    }
}
