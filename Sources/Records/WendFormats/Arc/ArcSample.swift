import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// One of Arc's samples: a fix, or a reading of the motion sensors without a position.
enum ArcSample {
    /// Adds the sample as a point, and returns it.
    static func read(_ json: inout JSONCursor, into batch: inout RecordBatch) throws -> PointDraft {
        var draft = PointDraft()
        var place = Coordinates()
        var isDeleted = false
        func readValue(_ json: inout JSONCursor, _ key: ByteView) throws {
            switch key {
            case "date": draft.time = try json.arcTime()
            case "secondsFromGMT": draft.point.offset = try json.integer().flatMap { UTCOffset(minutes: Int($0 / 60)) }
            case "latitude": place.latitude = try json.requiredNumber()
            case "longitude": place.longitude = try json.requiredNumber()
            case "altitude": draft.point.altitude = try json.number()
            case "horizontalAccuracy": draft.point.accuracy = try json.number()
            case "verticalAccuracy": draft.point.verticalAccuracy = try json.number()
            case "speed": draft.point.speed = try json.number()
            case "course": draft.point.course = try json.number()
            case "confirmedType", "confirmedActivityType": draft.point.isOutlier = try json.arcActivity() == "bogus"
            case "deleted", "disabled": if try json.bool() == true { isDeleted = true }
            default: batch.leaveUnread(key)
            }
        }
        try json.forEachMember { json, key in
            if key == "location" { try json.forEachMember(readValue) } else { try readValue(&json, key) }
        }
        guard !isDeleted, !place.position.isAbsent else {
            batch.ignore(isDeleted ? "deleted-entry" : "sensor-reading")
            return PointDraft()
        }
        draft.position = place.position
        batch.add(draft)
        return draft
    }
}
