import WendFormatCore
import WendIO
import WendSyntax

/// Reads GeoJSON features, for every format that is made of them.
///
/// A timed Point, of which there may be millions, is read in one pass without allocating. Anything else is read
/// again as a `Feature`, from memory or, when it is large, straight from the input.
package struct FeatureReader {
    /// Whether a feature without a time is a bad record, and not a shape.
    let requiresTime: Bool

    static let lists = ["features", "locations"]

    package init(requiresTime: Bool = false) { self.requiresTime = requiresTime }

    /// Reads collections, features and geometries: alone, in an array, one a line or end to end.
    package func read(_ input: Input) throws {
        if try input.holdsAnObjectALine() { return try input.readJSONLines(readFeature) }
        try input.forEachRoot {
            if try input.peekToken() == ascii("[") { return try readList(input, depth: 0) }
            if input.nextObject(lookingFor: Self.lists) == .small { return try input.readValue(readFeature) }
            try stream(input, depth: 0)
        }
    }

    func readList(_ input: Input, depth: Int) throws {
        try input.readElements(readFeature) { try stream(input, depth: depth) }
    }

    private func stream(_ input: Input, depth: Int) throws {
        var walker = InputJSONWalker(input: input, features: self, depth: depth)
        let line = input.position.line
        let feature = try Feature(reading: &walker)
        input.batch.sourceLocation = line
        try feature.addRecords(requiringTime: requiresTime, to: &walker)
    }

    package func readFeature(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        guard json.peek() == ascii("{") else { return batch.skip(.malformed) }
        let start = json.offset
        let mark = batch.mark
        if let fix = try Self.plainFix(&json, batch: &batch) { return batch.add(fix) }
        batch.rewind(to: mark)
        json.offset = start

        // The batch is lent, not copied, so that its arrays stay unique.
        var walker = CursorJSONWalker(json: json, batch: RecordBatch(settings: batch.settings), features: self)
        swap(&walker.batch, &batch)
        defer { swap(&walker.batch, &batch) }
        try Feature(reading: &walker).addRecords(requiringTime: requiresTime, to: &walker)
        json = walker.json
    }

    /// Nil unless the feature is a Point with a time and no sign of being anything but a fix.
    private static func plainFix(_ json: inout JSONCursor, batch: inout RecordBatch) throws -> PointDraft? {
        var fix = FixProperties()
        var vertex: Vertex?
        var name: ByteView?
        var isPlain = true
        try json.forEachMember { json, key in
            switch key {
            case "type": break
            case "geometry":
                try json.forEachMember { json, key in
                    if key == "coordinates", json.isAtPosition { vertex = try Vertex(reading: &json) }
                }
            case "properties":
                try json.forEachMember { json, key in
                    if try fix.read(key, from: &json, batch: &batch) { return }
                    let word = key == "kind" || key == "type" || key == "name" ? try json.text() : nil
                    if key == "kind", let word, word == "point" { return }
                    if key == "name" { name = word }
                    if SpanProperties.mayMarkSpan(key, word: word) { isPlain = false }
                    batch.leaveUnread(key)
                }
            case "features", "locations": isPlain = false
            default: batch.leaveUnread(key)
            }
        }
        guard isPlain, !batch.settings.holdsFavourites, let vertex, fix.draft.time.value != nil else { return nil }
        return fix.point(at: vertex, named: name, batch: &batch)
    }
}
