import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The days of the Moves app, which closed in 2018. Its `places` and `activities` files are parts of its `storyline`.
struct MovesStoryline: ReadableFormat {
    let name = "moves-storyline"
    let summary = "The storyline of the Moves app of 2013 to 2018"
    let capabilities = Capabilities(
        kinds: [.point, .visit, .move], fields: [.offset, .name, .placeID, .label, .mode, .distance, .steps, .ends])

    /// Before its second version, the API had these codes for activities.
    private static let earlyCodes = ["wlk": "walking", "cyc": "cycling", "trp": "transport"]

    func recognise(_ probe: Probe) -> Confidence? {
        guard let json = probe.json, case let day = json.element ?? json, let segments = day["segments"],
            let date = day["date"]?.text, date.utf8.count == 8, Int(date) != nil
        else { return nil }
        guard let segment = segments.element else { return .plausible }
        return segment.has("startTime") && segment.has("type") ? .certain : nil
    }

    func read(_ input: Input) throws {
        try input.readEntries(listedUnder: []) { json, batch in
            try json.forEachMember { json, key in
                if key == "segments" { try json.forEachElement { try Self.readSegment(&$0, into: &batch) } }
            }
        }
    }

    private static func readSegment(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var draft = SpanDraft()
        var type: String?
        var hasPlace = false
        var activities: [SpanDraft] = []
        try json.forEachMember { json, key in
            switch key {
            case "type": type = try json.string()
            case "startTime": draft.start = try json.compactTime()
            case "endTime": draft.end = try json.compactTime()
            case "place":
                hasPlace = true
                try readPlace(&json, into: &draft)
            case "activities": try json.forEachElement { activities.append(try readActivity(&$0, into: &batch)) }
            default: batch.leaveUnread(key)
            }
        }
        guard type != "move" else {
            for activity in activities.isEmpty ? [draft] : activities { batch.addMove(activity) }
            return
        }
        // Walking about within a place is no move.
        batch.ignore("activity-at-place", count: activities.count)
        switch type {
        case "place" where hasPlace: batch.addVisit(draft)
        case "place": batch.ignore("segment-without-place")
        case "off": batch.ignore("data-gap")
        default: batch.skip(.unknownKind)
        }
    }

    private static func readPlace(_ json: inout JSONCursor, into draft: inout SpanDraft) throws {
        var ids: (own: String?, foursquare: String?)
        try json.forEachMember { json, key in
            switch key {
            case "id": ids.own = try json.string()
            case "foursquareId": ids.foursquare = try json.string()
            case "name": draft.visit.name = try json.string()
            case "location": draft.position = try json.position(latitude: "lat", longitude: "lon")
            // The other types only say where the name came from.
            case "type":
                draft.visit.label = try json.string().flatMap { ["home", "work", "school"].contains($0) ? $0 : nil }
            default: break
            }
        }
        // Foursquare's identifier joins the place with the check-ins there.
        draft.visit.placeID = ids.foursquare ?? ids.own
    }

    /// Adds the activity's points, and returns its move.
    private static func readActivity(_ json: inout JSONCursor, into batch: inout RecordBatch) throws -> SpanDraft {
        var draft = SpanDraft()
        var ends = TrackEnds()
        try json.forEachMember { json, key in
            switch key {
            case "activity": draft.move.mode = try json.string().flatMap { TravelMode(earlyCodes[$0] ?? $0) }
            case "startTime": draft.start = try json.compactTime()
            case "endTime": draft.end = try json.compactTime()
            case "distance": draft.move.distance = try json.number()
            case "steps": draft.move.steps = try json.integer().map { Int($0) }
            case "trackPoints":
                try json.forEachElement { json in
                    let point = try readPoint(&json)
                    batch.add(point)
                    ends.include(point)
                }
            default: batch.leaveUnread(key)
            }
        }
        let track = ends.move()?.move
        draft.move.from = track?.from
        draft.move.to = track?.to
        return draft
    }

    private static func readPoint(_ json: inout JSONCursor) throws -> PointDraft {
        var draft = PointDraft()
        draft.position = try json.position(latitude: "lat", longitude: "lon") { json, key in
            if key == "time" { draft.time = try json.compactTime() }
        }
        return draft
    }
}

extension JSONCursor {
    /// ISO 8601 without its dashes and colons, such as `20150301T080000+0100`.
    fileprivate mutating func compactTime() throws -> Required<Timestamp> {
        try required { json in
            guard let text = try json.text()?.trimmed else { return nil }
            guard text.count >= 15, text[8] == ascii("T") else { return Timestamp(iso: text) }
            var spelled = Array(text)
            for (index, mark) in [(13, ascii(":")), (11, ascii(":")), (6, ascii("-")), (4, ascii("-"))] {
                spelled.insert(mark, at: index)
            }
            return spelled.withByteView { Timestamp(iso: $0) }
        }
    }
}
