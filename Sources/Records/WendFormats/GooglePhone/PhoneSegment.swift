import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// One entry of a phone export. Android and iOS spell the same bodies differently, and merged files hold both.
struct PhoneSegment {
    static let fields: RecordFields = [
        .milliseconds, .offset, .layer, .placeID, .label, .nested, .mode, .distance, .ends,
    ]

    private var draft = SpanDraft()
    private var hasVisit = false
    private var hasMove = false
    private var isMemory = false
    /// Kept for later, since iOS counts a path's times from a start that may come after it.
    private var path: JSONCursor?
    /// iOS spells times in the place's zone. Android spells all in the phone's, and has fields for the place's.
    private var isFromIOS = false

    static func read(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var segment = PhoneSegment()
        try json.forEachMember { try segment.readMember(&$0, key: $1, noting: &batch) }
        try segment.add(to: &batch)
    }

    private mutating func readMember(_ json: inout JSONCursor, key: ByteView, noting batch: inout RecordBatch) throws {
        switch key {
        case "startTime": draft.start = try json.requiredTime()
        case "endTime": draft.end = try json.requiredTime()
        case "startTimeTimezoneUtcOffsetMinutes": draft.offset = try json.offsetMinutes()
        case "endTimeTimezoneUtcOffsetMinutes": draft.endOffset = try json.offsetMinutes()
        case "visit": try readVisit(&json, noting: &batch)
        case "activity": try readMove(&json, noting: &batch)
        case "timelinePath": path = json
        case "timelineMemory": isMemory = true
        default: batch.leaveUnread(key)
        }
    }

    private mutating func add(to batch: inout RecordBatch) throws {
        if !isFromIOS {
            draft.start.forgetOffset()
            draft.end.forgetOffset()
        }
        if hasVisit { batch.addVisit(draft) }
        if hasMove { batch.addMove(draft) }
        let start = draft.start.value
        let length = start.flatMap { start in draft.end.value.map { $0.instant - start.instant } } ?? .days(1)
        try path?.forEachElement { try Self.readPathPoint(&$0, start: start, length: length, into: &batch) }
        guard !hasVisit, !hasMove, path == nil else { return }
        if isMemory { batch.ignore("timeline-memory") } else { batch.skip(.unknownKind) }
    }

    private mutating func readVisit(_ json: inout JSONCursor, noting batch: inout RecordBatch) throws {
        hasVisit = true
        try json.forEachMember { json, key in
            if key == "hierarchyLevel" { draft.visit.isNested = try json.integer() ?? 0 > 0 }
            guard key == "topCandidate" else { return }
            try json.forEachMember { json, key in
                switch key {
                case "placeId", "placeID": draft.visit.placeID = try json.string()
                case "semanticType": draft.visit.label = try json.placeLabel()
                case "placeLocation": draft.position = try readPosition(&json)
                default: batch.leaveUnread(key)
                }
            }
        }
    }

    private mutating func readMove(_ json: inout JSONCursor, noting batch: inout RecordBatch) throws {
        hasMove = true
        try json.forEachMember { json, key in
            switch key {
            case "start": draft.move.from = try readPosition(&json).value
            case "end": draft.move.to = try readPosition(&json).value
            case "distanceMeters": draft.move.distance = try json.number()
            case "topCandidate": draft.move.mode = try json.member("type") { try $0.travelMode() }
            default: batch.leaveUnread(key)
            }
        }
    }

    private mutating func readPosition(_ json: inout JSONCursor) throws -> Required<Position> {
        var ahead = json
        if json.peek() == ascii("\""), try ahead.text()?.hasPrefix("geo:") == true { isFromIOS = true }
        return try json.phonePosition()
    }

    /// How far outside its segment a path point may lie. Beyond it, its minutes are spoiled or in another unit, and the
    /// point is a bad record.
    private static let pathSlack = TimeSpan.hours(1)

    private static func readPathPoint(
        _ json: inout JSONCursor, start: Timestamp?, length: TimeSpan, into batch: inout RecordBatch
    ) throws {
        var draft = PointDraft()
        var counted = Required<Timestamp>.absent
        draft.point.isPath = true
        try json.forEachMember { json, key in
            switch key {
            case "point": draft.position = try json.phonePosition()
            case "time": draft.time = try json.requiredTime()
            case "durationMinutesOffsetFromStartTime":
                counted = try json.required { json in
                    guard var stamp = start, let minutes = try json.number(), minutes * 60 >= -pathSlack.seconds,
                        minutes * 60 <= (length + pathSlack).seconds
                    else { return nil }
                    stamp.instant = stamp.instant + TimeSpan(milliseconds: (minutes * 60_000).nearestInteger)
                    return stamp
                }
            default: batch.leaveUnread(key)
            }
        }
        if draft.time.value == nil, !counted.isAbsent { draft.time = counted }
        draft.time.forgetOffset()
        batch.add(draft)
    }
}

extension JSONCursor {
    /// `"48.85°, 2.35°"` or `"geo:48.85,2.35"`, bare or under `latLng`.
    mutating func phonePosition() throws -> Required<Position> {
        guard peek() != ascii("{") else { return try member("latLng") { try $0.phonePosition() } ?? .absent }
        return try required { json in
            guard var text = try json.text() else { return nil }
            let isURI = text.hasPrefix("geo:")
            if isURI { text = text.part(from: 4) }
            let (latitude, rest) = Self.degrees(startOf: text)
            guard let latitude, rest.first == ascii(",") else { return nil }
            let (longitude, end) = Self.degrees(startOf: rest.part(from: 1))
            // A geo URI may go on with an altitude or an uncertainty.
            guard let longitude, end.isEmpty || isURI && ",;".utf8.contains(end[0]) && text.contains(ascii(".")) else {
                return nil
            }
            return Position(latitude: latitude, longitude: longitude)
        }
    }

    /// The degree sign may have been through any encoding, so all that is not ASCII passes for it.
    private static func degrees(startOf text: ByteView) -> (value: Double?, rest: ByteView) {
        let text = text.trimmed
        let (value, length) = NumberText.parsePrefix(text)
        let rest = text.part(from: length)
        let end = rest.firstIndex { $0 > 0x20 && $0 < 0x80 && $0 != ascii("?") } ?? rest.count
        return (length > 0 ? value : nil, rest.part(from: end))
    }
}
