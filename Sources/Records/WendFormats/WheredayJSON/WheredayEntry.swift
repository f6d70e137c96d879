import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Reads the entries of Whereday's JSON.
enum WheredayEntry {
    static func readPoint(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var draft = PointDraft()
        var place = Coordinates()
        var epoch = Required<Timestamp>.absent
        try json.forEachMember { json, key in
            switch key {
            case "latitude": place.latitude = try json.requiredNumber()
            case "longitude": place.longitude = try json.requiredNumber()
            case "timestamp": draft.time = try json.requiredTime()
            case "timestampUnix": if draft.time.value == nil { epoch = try json.requiredTime() }
            case "altitude": draft.point.altitude = try json.number()
            case "speed": draft.point.speed = try json.number()
            case "course": draft.point.course = try json.number()
            // The app stores 0 for a point that was imported without one.
            case "horizontalAccuracy": draft.point.accuracy = try json.positiveNumber()
            case "verticalAccuracy": draft.point.verticalAccuracy = try json.positiveNumber()
            case "isOutlier": draft.point.isOutlier = try json.bool() ?? false
            default: batch.leaveUnread(key)
            }
        }
        if draft.time.value == nil, !epoch.isAbsent { draft.time = epoch }
        draft.position = place.position
        batch.add(draft)
    }

    static func readVisit(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var draft = SpanDraft()
        draft.position = try json.position(latitude: "latitude", longitude: "longitude") { json, key in
            switch key {
            case "arrivedAt": draft.start = try json.requiredTime()
            case "departedAt": draft.end = try json.requiredTime()
            case "durationMinutes": break
            case "locationName": draft.visit.name = try json.string()
            case "address": draft.visit.address = try json.string()
            case "notes": draft.visit.notes = try json.string()
            case "confirmationStatus":
                if WheredayValues.isConfirmed(status: try json.string()) { draft.visit.isConfirmed = true }
            case "source":
                if try json.string() == "manual" { draft.visit.isConfirmed = true }
                batch.leaveUnread("source")
            default: batch.leaveUnread(key)
            }
        }
        batch.addVisit(draft)
    }

    /// A recording session becomes a move. The export does not hold its route.
    static func readOuting(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var draft = SpanDraft()
        var from = Coordinates()
        var to = Coordinates()
        var lastSeen = Required<Timestamp>.absent
        try json.forEachMember { json, key in
            switch key {
            case "startedAt": draft.start = try json.requiredTime()
            case "endedAt": draft.end = try json.requiredTime()
            case "effectiveEndAt": lastSeen = try json.requiredTime()
            case "title": draft.move.name = try json.string()
            case "distanceMeters": draft.move.distance = try json.number()
            case "startLatitude": from.latitude = try json.requiredNumber()
            case "startLongitude": from.longitude = try json.requiredNumber()
            case "endLatitude": to.latitude = try json.requiredNumber()
            case "endLongitude": to.longitude = try json.requiredNumber()
            default: break
            }
        }
        if draft.end.isAbsent { draft.end = lastSeen }
        draft.move.from = from.position.value
        draft.move.to = to.position.value
        batch.leaveUnread("outings")
        batch.addMove(draft)
    }
}
