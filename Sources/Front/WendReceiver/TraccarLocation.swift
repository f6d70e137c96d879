import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The `location` of Traccar Client 9. Unlike the versions before and after it, it gives speeds in metres a second.
enum TraccarLocation {
    static func read(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        guard json.peek() == ascii("{") else { return batch.skip(.malformed) }
        var draft = PointDraft()

        try json.forEachMember { json, key in
            if key == "timestamp" { draft.time = try json.requiredTime() }
            guard key == "coords" else { return }
            draft.position = try json.position(latitude: "latitude", longitude: "longitude") { json, key in
                switch key {
                case "accuracy": draft.point.accuracy = try json.number()
                case "altitude": draft.point.altitude = try json.number()
                case "speed": draft.point.speed = try json.number()
                case "heading": draft.point.course = try json.number()
                default: break
                }
            }
        }

        batch.add(draft)
    }
}
