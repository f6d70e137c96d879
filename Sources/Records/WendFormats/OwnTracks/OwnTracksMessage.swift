import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Reads one OwnTracks message. Only messages of type location are points, though regions also have a position and a time.
package struct OwnTracksMessage {
    /// The device whose folder holds the file, or under whose name the messages are listed.
    let storeDevice: Device?

    package init(storeDevice: Device?) { self.storeDevice = storeDevice }

    package func read(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        guard json.peek() == ascii("{") else { return batch.skip(.malformed) }
        var draft = PointDraft()
        var place = Coordinates()
        var sender = Sender()
        var type: ByteView?
        var built: Instant?
        var isList = false
        try json.forEachMember { json, key in
            switch key {
            case "_type": type = try json.text()?.trimmed
            case "lat": place.latitude = try json.requiredNumber()
            case "lon": place.longitude = try json.requiredNumber()
            case "tst": draft.time = try json.requiredTime()
            case "created_at":
                built = try json.requiredTime().value?.instant
                batch.leaveUnread("created_at")
            case "acc": draft.point.accuracy = try json.positiveNumber()
            case "vac": draft.point.verticalAccuracy = try json.positiveNumber()
            case "alt": draft.point.altitude = try json.number()
            case "vel": draft.point.speed = try json.number().map(Double.kilometresAnHour)
            case "cog": draft.point.course = try json.number()
            case "tid": sender.label = try json.textOrDigits()
            case "topic": sender.topic = try json.text()
            case "username": sender.user = try json.text()
            case "device": sender.device = try json.text()
            case "data" where json.peek() == ascii("["), "locations" where json.peek() == ascii("["):
                isList = true
                try json.forEachElement { try read(&$0, into: &batch) }
            default: batch.leaveUnread(key)
            }
        }
        if isList { return }
        if let type, !(type == "location"), !type.isEmpty, type.string.lowercased() != "location" {
            guard Self.otherType(type) != nil || place.position.isAbsent else { return batch.skip(.unknownKind) }
            return Self.passOver(type, in: &batch)
        }
        // The app on Android sends 0 for an altitude that it does not know, and then has no accuracy for it.
        if draft.point.altitude == 0, draft.point.verticalAccuracy == nil { draft.point.altitude = nil }
        draft.position = place.position
        draft.point.device = storeDevice ?? sender.device(in: &batch)
        FixQuality.checkClock(of: &draft, builtAt: built, batch: &batch)
        batch.add(draft)
    }

    /// What the report calls a message that is no fix. The names are fixed, so that no text of the file reaches the report.
    static func otherType(_ type: ByteView) -> String? {
        switch type {
        case "waypoint", "waypoints": "region"
        case "transition": "region-event"
        case "encrypted": "encrypted-message"
        case "lwt", "card", "cmd", "steps", "beacon", "status", "request", "configuration", "dump": "other-message"
        default: nil
        }
    }

    private static func passOver(_ type: ByteView, in batch: inout RecordBatch) {
        batch.ignore(otherType(type) ?? "other-message")
        if type == "encrypted" {
            batch.warn("some messages are encrypted", remedy: "the Recorder stores them readable once it has the key")
        }
    }
}

/// The names that a message gives its sender.
private struct Sender {
    var label: ByteView?
    var topic: ByteView?
    var user: ByteView?
    var device: ByteView?

    /// `user/device` where that is known, since two phones may share a label.
    func device(in batch: inout RecordBatch) -> Device? {
        if let topic, !(topic == OwnTracksEncoder.anonymousTopic), let slash = topic.find(ascii("/")) {
            return batch.device(named: topic.part(from: slash + 1))
        }
        if let user, let device { return batch.device(named: device, of: user) }
        return batch.device(named: label ?? device)
    }
}
