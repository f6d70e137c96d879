import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The states of Home Assistant's entities, as its REST and WebSocket APIs give their history.
struct HomeAssistant: ReadableFormat {
    let name = "home-assistant"
    let summary = "Home Assistant's history of its device trackers"
    let capabilities = Capabilities(
        kinds: [.point], fields: [.milliseconds, .accuracy, .altitude, .verticalAccuracy, .course, .device])

    func recognise(_ probe: Probe) -> Confidence? {
        guard let json = probe.json else { return nil }
        let state = json.element?.element ?? json.element ?? json
        if state.has("entity_id"), state.has("last_updated", "last_changed") { return .certain }
        let isCompressed = (json["result"] ?? json).members.contains { entity, states in
            entity.contains(".") && states.element?.has("lu") == true
        }
        return isCompressed ? .certain : nil
    }

    func read(_ input: Input) throws {
        let readState: Input.EntryReader = { try Self.readState(&$0, of: nil, into: &$1) }
        if try input.peekToken() == ascii("{"), try input.startsWithEntry(having: "entity_id") {
            return try input.readEntries(listedUnder: [], readState)
        }
        try input.forEachRoot {
            guard try input.peekToken() == ascii("[") else { return try Self.readEntities(input) }
            // The REST API gives a list for each entity.
            try input.forEachElement {
                if try input.peekToken() == ascii("[") {
                    try input.readElements(readState)
                } else {
                    try input.readValue(readState)
                }
            }
        }
    }

    /// The WebSocket API lists the states under each entity's name.
    private static func readEntities(_ input: Input, isInResult: Bool = false) throws {
        try input.forEachMember { key in
            if key == "result", !isInResult { return try readEntities(input, isInResult: true) }
            if key.contains(".") { try input.readElements { try readState(&$0, of: key, into: &$1) } }
        }
    }

    private static func readState(_ json: inout JSONCursor, of listed: String?, into batch: inout RecordBatch) throws {
        var state = State(entity: listed)
        try json.forEachMember { json, key in
            switch key {
            case "entity_id": state.entity = try json.string()
            // `last_changed` is when the zone last changed, and so stands in only where the other is missing.
            case "last_updated", "lu": state.draft.time = try json.requiredTime()
            case "last_changed" where state.draft.time.isAbsent: state.draft.time = try json.requiredTime()
            case "attributes", "a": try state.readAttributes(&json, noting: &batch)
            default: break
            }
        }
        state.add(to: &batch)
    }

    private struct State {
        var entity: String?
        var draft = PointDraft()
        var place = Coordinates()
        /// The tracker from which a person's position comes.
        var tracker: String?

        /// The speed is left out, since each integration has its own unit for it.
        mutating func readAttributes(_ json: inout JSONCursor, noting batch: inout RecordBatch) throws {
            try json.forEachMember { json, key in
                switch key {
                case "latitude": place.latitude = try json.requiredNumber()
                case "longitude": place.longitude = try json.requiredNumber()
                case "gps_accuracy": draft.point.accuracy = try json.number()
                case "altitude": draft.point.altitude = try json.number()
                case "vertical_accuracy": draft.point.verticalAccuracy = try json.number()
                case "course": draft.point.course = try json.number()
                case "source": tracker = try json.string()
                default: batch.leaveUnread(key)
                }
            }
        }

        /// Only trackers and persons give points. Others, such as zones and weather stations, have positions too.
        mutating func add(to batch: inout RecordBatch) {
            let isPerson = entity?.hasPrefix("person.") == true
            guard isPerson || entity?.hasPrefix("device_tracker.") != false else { return batch.ignore("other-entity") }
            guard !place.position.isAbsent else { return batch.ignore("state-without-position") }
            draft.position = place.position
            draft.time.forgetOffset()
            let device = isPerson ? tracker ?? entity : entity
            draft.point.device = device?.withByteView { batch.device(named: $0) }
            batch.add(draft)
        }
    }
}
