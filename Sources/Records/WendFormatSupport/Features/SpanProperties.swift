import WendFormatCore
import WendIO
import WendSyntax

/// The properties of a feature that describe a visit, a move or a shape, in every producer's spelling.
struct SpanProperties {
    private(set) var draft = SpanDraft()
    /// What the feature says that it is.
    private(set) var kind: RecordKind?
    /// Whether it is written as wend writes it, with a move's ends apart from its route.
    private(set) var hasOwnEnds = false
    /// Whether the line begins, and ends, with a position that is no part of the route.
    private(set) var addedEnds = (from: false, to: false)
    /// Overland logs what the app does among its fixes.
    private(set) var isAppEvent = false
    /// A place saved or reviewed in Google Maps, or a geocache. Its date is not that of being there.
    private(set) var isBookmark = false
    /// Where its other properties put a bookmark whose geometry is 0,0.
    private(set) var pin: Position?
    /// Whether its type is that of a virtual ride or run.
    private(set) var isVirtual = false
    /// The keys that were understood.
    private(set) var keys: [String] = []

    /// Whether a Point with this property may be more than a fix, even if it has a time.
    static func mayMarkSpan(_ key: ByteView, word: ByteView?) -> Bool {
        switch key {
        case "kind", "type":
            word.map {
                $0 == "visit" || $0 == "move" || $0 == "trip" || $0 == "shape" || SavedPlaces.marksGeocache($0)
                    || VirtualWorkout.isType($0)
            }
                ?? false
        case "record_type", "action", "google_maps_url", "Google Maps URL", "startedAt", "arrived_at", "timespan",
            "start", "start_time", "startTime", "started_at",
            "begin", "arrivedAt", "arrival_time", "track_end":
            true
        default: false
        }
    }

    /// False when the key is none of these. A feature may have several keys for one value, so an empty one keeps what
    /// another has given.
    mutating func read(_ key: String, from json: inout JSONCursor) throws -> Bool {
        let isKnown = try readKind(key, &json) || readTimes(key, &json) || readPlace(key, &json) || readMove(key, &json)
        if isKnown { keys.append(key) }
        return isKnown
    }

    private mutating func readKind(_ key: String, _ json: inout JSONCursor) throws -> Bool {
        switch key {
        case "kind":
            kind = try json.string().flatMap(RecordKind.init) ?? kind
            hasOwnEnds = kind == .move
            return kind != nil
        case "record_type", "type", "sport_type", "activity_type":
            let word = try json.string()
            if word?.withByteView(VirtualWorkout.isType) == true { isVirtual = true }
            if word?.withByteView(SavedPlaces.marksGeocache) == true { isBookmark = true }
            guard word == "move" || word == "trip" else { return false }
            kind = .move
        case "action":
            guard let action = try json.string() else { return false }
            if action == "visit" { kind = .visit } else { isAppEvent = true }
        case "google_maps_url", "Google Maps URL":
            isBookmark = true
            pin = try pin ?? json.string().flatMap(SavedPlaces.position)
        default: return false
        }
        return true
    }

    private mutating func readTimes(_ key: String, _ json: inout JSONCursor) throws -> Bool {
        switch key {
        case "start", "start_time", "startTime", "started_at", "begin", "arrivedAt", "arrival_time", "arrival_date":
            return try Self.read(&draft.start, from: &json)
        case "end", "end_time", "endTime", "ended_at", "departedAt", "departure_time", "departure_date":
            return try Self.read(&draft.end, from: &json)
        case "end_offset": draft.endOffset = try json.offsetMinutes()
        case "timespan":
            try json.forEachMember { json, key in
                if key == "begin" { try Self.read(&draft.start, from: &json) }
                if key == "end" { try Self.read(&draft.end, from: &json) }
            }
        default: return try readTime(calledAsInTables: key, &json)
        }
        return true
    }

    /// False for a number that is no time.
    @discardableResult private static func read(_ time: inout Required<Timestamp>, from json: inout JSONCursor) throws
        -> Bool
    {
        guard try !json.isAtSmallNumber() else { return false }
        time = try json.featureTime().or(time)
        return true
    }

    /// Words such as `left` mean other things too, so only a value that is clearly a time counts.
    private mutating func readTime(calledAsInTables key: String, _ json: inout JSONCursor) throws -> Bool {
        guard let field = TableField(key: key), field == .start || field == .end else { return false }
        var ahead = json
        guard let time = try ahead.featureTime().value, time.instant > Self.earliestClearTime else { return false }
        if field == .start, draft.start.value == nil { draft.start = .found(time) }
        if field == .end, draft.end.value == nil { draft.end = .found(time) }
        json = ahead
        return true
    }

    /// 2001, when epoch seconds reached ten digits. Smaller numbers are lengths, counts or map coordinates.
    private static let earliestClearTime = Instant(milliseconds: 1_000_000_000_000)

    private mutating func readPlace(_ key: String, _ json: inout JSONCursor) throws -> Bool {
        switch key {
        case "name", "Name", "locationName", "title", "Title": draft.visit.name = try json.string() ?? draft.visit.name
        case "address": draft.visit.address = try json.string() ?? draft.visit.address
        case "notes", "comment", "description", "desc": draft.visit.notes = try json.string() ?? draft.visit.notes
        case "place_id": draft.visit.placeID = try json.string()
        case "label": draft.visit.label = try json.string()
        case "nested": draft.visit.isNested = try json.bool() ?? false
        case "confirmed": draft.visit.isConfirmed = try json.bool() ?? false
        case "distinct": draft.visit.isDistinct = try json.bool() ?? false
        case "confirmationStatus": draft.visit.isConfirmed = WheredayValues.isConfirmed(status: try json.string())
        case "location", "Location": try readGooglePlace(&json)
        default: return false
        }
        return true
    }

    /// Older Takeouts spell the keys as titles. A place that is no business has only an address.
    private mutating func readGooglePlace(_ json: inout JSONCursor) throws {
        var name: String?
        var address: String?
        var place = Coordinates()
        func read(_ json: inout JSONCursor, key: ByteView) throws {
            switch key {
            case "name", "Business Name": name = try json.string()
            case "address", "Address": address = try json.string()
            case "Latitude": place.latitude = try json.requiredNumber()
            case "Longitude": place.longitude = try json.requiredNumber()
            case "Geo Coordinates": try json.forEachMember(read)
            default: break
            }
        }
        try json.forEachMember(read)
        draft.visit.name = name ?? draft.visit.name
        draft.visit.address = draft.visit.address ?? address
        if let position = place.position.value, !position.isZero { pin = position }
    }

    private mutating func readMove(_ key: String, _ json: inout JSONCursor) throws -> Bool {
        switch key {
        case "mode", "transport_mode":
            draft.move.mode =
                try json.string().flatMap(hasOwnEnds ? TravelMode.init : TravelMode.stated) ?? draft.move.mode
        case "distance", "distance_meters": draft.move.distance = try json.number() ?? draft.move.distance
        case "steps", "step_count": draft.move.steps = try json.integer().map(Int.init) ?? draft.move.steps
        case "from_name", "start_place": draft.move.fromName = try json.string() ?? draft.move.fromName
        case "to_name", "end_place": draft.move.toName = try json.string() ?? draft.move.toName
        case "from": draft.move.from = try Vertex(reading: &json).position ?? draft.move.from
        case "to": draft.move.to = try Vertex(reading: &json).position ?? draft.move.to
        case "start_location": draft.move.from = try Self.position(ofFeature: &json) ?? draft.move.from
        case "end_location": draft.move.to = try Self.position(ofFeature: &json) ?? draft.move.to
        case "from_added": addedEnds.from = try json.bool() ?? false
        case "to_added": addedEnds.to = try json.bool() ?? false
        default: return false
        }
        return true
    }

    private static func position(ofFeature json: inout JSONCursor) throws -> Position? {
        try json.member("geometry") { try $0.member("coordinates") { try Vertex(reading: &$0).position } }
    }
}
