import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// A month of a Takeout's Semantic Location History: the only Google export with place names.
struct GoogleSemantic: RevisableFormat {
    let name = "google-semantic"
    let summary = "Google Takeout's Semantic Location History"
    let isTakeout = true
    let capabilities = Capabilities(
        kinds: [.point, .visit, .move],
        fields: [
            .milliseconds, .accuracy, .name, .address, .placeID, .label, .nested, .confirmed, .mode, .distance, .ends,
            .route,
        ])

    func recognise(_ probe: Probe) -> Confidence? {
        guard let json = probe.json else { return nil }
        return json.has("timelineObjects") || (json.element ?? json).has("placeVisit", "activitySegment")
            ? .certain : nil
    }

    func read(_ input: Input) throws {
        if try input.startsWithEntry(having: "placeVisit", "activitySegment") {
            return try input.readEntries(listedUnder: [], Self.readObject)
        }
        try input.forEachRootMember { if $0 == "timelineObjects" { try input.readElements(Self.readObject) } }
    }

    private static func readObject(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var isKnown = false
        try json.forEachMember { json, key in
            switch key {
            case "placeVisit": try readVisit(&json, isNested: false, into: &batch)
            case "activitySegment": try readMove(&json, into: &batch)
            default: return
            }
            isKnown = true
        }
        if !isKnown { batch.skip(.unknownKind) }
    }

    private static func readVisit(_ json: inout JSONCursor, isNested: Bool, into batch: inout RecordBatch) throws {
        var draft = SpanDraft()
        draft.visit.isNested = isNested
        var centre = Coordinates()
        var children: JSONCursor?
        try json.forEachMember { json, key in
            switch key {
            case "location": try readPlace(&json, into: &draft)
            case "centerLatE7": centre.latitude = try json.degreesE7()
            case "centerLngE7": centre.longitude = try json.degreesE7()
            case "duration": try readDuration(&json, into: &draft)
            case "editConfirmationStatus": draft.visit.isConfirmed = try json.string() == "CONFIRMED"
            case "simplifiedRawPath": _ = try readRawPath(&json, into: &batch)
            case "childVisits": children = json
            default: batch.leaveUnread(key)
            }
        }
        if draft.position.value?.isZero ?? true, !centre.latitude.isAbsent {
            draft.position = centre.position
        }
        batch.addVisit(draft)
        // Read last, so that a child that starts with its parent still follows it.
        try children?.forEachElement { try readVisit(&$0, isNested: true, into: &batch) }
    }

    private static func readPlace(_ json: inout JSONCursor, into draft: inout SpanDraft) throws {
        var visit = draft.visit
        draft.position = try json.positionE7 { json, key in
            switch key {
            case "name": visit.name = try json.string()
            case "address": visit.address = try json.string()
            case "placeId": visit.placeID = try json.string()
            case "semanticType": visit.label = try json.placeLabel()
            default: break
            }
        }
        draft.visit = visit
    }

    private static func readMove(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var draft = SpanDraft()
        var likeliestMode: TravelMode?
        var hasStatedMode = false
        var pathDistance: Double?
        var stops: [Position] = []
        try json.forEachMember { json, key in
            switch key {
            case "startLocation": draft.move.from = try json.positionE7().value
            case "endLocation": draft.move.to = try json.positionE7().value
            case "duration": try readDuration(&json, into: &draft)
            case "distance": draft.move.distance = try json.number()
            case "activityType":
                draft.move.mode = try json.travelMode()
                hasStatedMode = true
            case "activities": likeliestMode = try readLikeliestMode(&json)
            case "simplifiedRawPath": pathDistance = try readRawPath(&json, into: &batch) ?? pathDistance
            case "waypointPath", "transitPath":
                try json.forEachMember { json, key in
                    switch key {
                    case "waypoints": draft.move.route = try readRoute(&json)
                    case "transitStops": stops = try readRoute(&json)
                    case "name": draft.move.name = try json.string()
                    case "distanceMeters": pathDistance = try json.number()
                    default: batch.leaveUnread(key)
                    }
                }
            default: batch.leaveUnread(key)
            }
        }
        if !hasStatedMode { draft.move.mode = likeliestMode }
        if draft.move.route.isEmpty { draft.move.route = stops }
        draft.move.distance = draft.move.distance ?? pathDistance
        batch.addMove(draft)
    }

    private static func readDuration(_ json: inout JSONCursor, into draft: inout SpanDraft) throws {
        try json.forEachMember { json, key in
            switch key {
            case "startTimestamp": draft.start = try json.requiredTime()
            case "endTimestamp": draft.end = try json.requiredTime()
            case "startTimestampMs": draft.start = try json.epochMilliseconds()
            case "endTimestampMs": draft.end = try json.epochMilliseconds()
            default: break
            }
        }
    }

    private static func readLikeliestMode(_ json: inout JSONCursor) throws -> TravelMode? {
        var best: (mode: TravelMode?, probability: Double) = (nil, 0)
        try json.forEachElement { json in
            var candidate: (mode: TravelMode?, probability: Double) = (nil, 0)
            try json.forEachMember { json, key in
                if key == "activityType" { candidate.mode = try json.travelMode() }
                if key == "probability" { candidate.probability = try json.number() ?? 0 }
            }
            if candidate.probability > best.probability { best = candidate }
        }
        return best.mode
    }

    private static func readRoute(_ json: inout JSONCursor) throws -> [Position] {
        var route: [Position] = []
        try json.forEachElement { json in
            if let position = try json.positionE7().value { route.append(position) }
        }
        return route
    }

    /// Adds the path's points, and returns its length if it states one.
    private static func readRawPath(_ json: inout JSONCursor, into batch: inout RecordBatch) throws -> Double? {
        var distance: Double?
        try json.forEachMember { json, key in
            if key == "distanceMeters" { distance = try json.number() }
            guard key == "points" else { return }
            try json.forEachElement { json in
                var draft = PointDraft()
                let position = try json.positionE7 { json, key in
                    switch key {
                    case "timestamp": draft.time = try json.requiredTime()
                    case "timestampMs": draft.time = try json.epochMilliseconds()
                    case "accuracyMeters": draft.point.accuracy = try json.number()
                    default: batch.leaveUnread(key)
                    }
                }
                draft.position = position
                batch.add(draft)
            }
        }
        return distance
    }
}
