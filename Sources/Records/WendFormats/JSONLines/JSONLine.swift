import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Reads one record of the jsonl format.
enum JSONLine {
    static func read(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        batch.isStored = true
        switch try kind(of: json) {
        case .point: try readPoint(&json, into: &batch)
        case .visit: batch.addVisit(try readSpan(&json, batch: &batch))
        case .move: batch.addMove(try readSpan(&json, batch: &batch))
        case .shape: try readShape(&json, into: &batch)
        case nil: batch.skip(.unknownKind)
        }
    }

    private static func kind(of record: JSONCursor) throws -> RecordKind? {
        var json = record
        // It comes first unless another program has reordered the keys.
        if json.take(ascii("{")), json.peek() == ascii("\""), try json.key() == "kind",
            try json.text()?.equals(ByteView("point")) == true
        {
            return .point
        }
        json = record
        return try json.member("kind") { try $0.string() }.flatMap(RecordKind.init)
    }

    private static func readPoint(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var draft = PointDraft()
        var place = Coordinates()
        var track: TrackOpening?
        try json.forEachMember { json, key in
            switch key {
            case "kind": break
            case "time": draft.time = try json.requiredTime()
            case "lat": place.latitude = try json.requiredNumber()
            case "lon": place.longitude = try json.requiredNumber()
            case "offset": draft.point.offset = try json.offsetMinutes()
            case "accuracy": draft.point.accuracy = try json.number()
            case "altitude": draft.point.altitude = try json.number()
            case "vertical_accuracy": draft.point.verticalAccuracy = try json.number()
            case "speed": draft.point.speed = try json.number()
            case "course": draft.point.course = try json.number()
            case "device": draft.point.device = batch.device(named: try json.textOrDigits())
            case "source": draft.point.source = try json.fixSource()
            case "layer": draft.point.isPath = try json.text().map { $0 == "path" } ?? false
            case "outlier": draft.point.isOutlier = try json.bool() ?? false
            case "inferred": draft.point.isInferred = try json.bool() ?? false
            default:
                var opening = track ?? TrackOpening()
                if try opening.read(key, from: &json) { track = opening } else { batch.leaveUnread(key) }
            }
        }
        draft.position = place.position
        if let track { batch.add(draft, opening: track) } else { batch.add(draft) }
    }

    private static func readSpan(_ json: inout JSONCursor, batch: inout RecordBatch) throws -> SpanDraft {
        var draft = SpanDraft()
        draft.position = try json.position(latitude: "lat", longitude: "lon") { json, key in
            switch key {
            case "kind": break
            case "start": draft.start = try json.requiredTime()
            case "end": draft.end = try json.requiredTime()
            case "offset": draft.offset = try json.offsetMinutes()
            case "end_offset": draft.endOffset = try json.offsetMinutes()
            case "name": draft.visit.name = try json.string()
            case "address": draft.visit.address = try json.string()
            case "notes": draft.visit.notes = try json.string()
            case "place_id": draft.visit.placeID = try json.string()
            case "label": draft.visit.label = try json.string()
            case "nested": draft.visit.isNested = try json.bool() ?? false
            case "confirmed": draft.visit.isConfirmed = try json.bool() ?? false
            case "inferred": draft.visit.isInferred = try json.bool() ?? false
            case "distinct": draft.visit.isDistinct = try json.bool() ?? false
            case "mode": draft.move.mode = try json.travelMode()
            case "distance": draft.move.distance = try json.number()
            case "steps": draft.move.steps = try json.integer().map(Int.init)
            case "from": draft.move.from = try json.longitudeAndLatitude()
            case "to": draft.move.to = try json.longitudeAndLatitude()
            case "from_name": draft.move.fromName = try json.string()
            case "to_name": draft.move.toName = try json.string()
            case "route": draft.move.route = try readPositions(&json, batch: &batch)
            default: batch.leaveUnread(key)
            }
        }
        draft.move.name = draft.visit.name
        draft.move.isInferred = draft.visit.isInferred
        return draft
    }

    private static func readShape(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var shape = Shape(positions: [])
        try json.forEachMember { json, key in
            switch key {
            case "kind": break
            case "name": shape.name = try json.string()
            case "notes": shape.notes = try json.string()
            case "coordinates": shape.positions = try readPositions(&json, batch: &batch)
            default: batch.leaveUnread(key)
            }
        }
        batch.add(shape)
    }

    private static func readPositions(_ json: inout JSONCursor, batch: inout RecordBatch) throws -> [Position] {
        var positions: [Position] = []
        try json.forEachElement { json in
            if let position = try json.longitudeAndLatitude() {
                positions.append(position)
            } else {
                batch.skip(.badVertex)
            }
        }
        return positions
    }
}
