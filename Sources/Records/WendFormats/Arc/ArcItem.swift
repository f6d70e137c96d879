import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// One item of Arc's timeline: a visit, or a trip in one mode.
struct ArcItem {
    private var draft = SpanDraft()
    private var isVisit: Bool?
    private var isDeleted = false
    private var centre = Coordinates()
    private var place: ArcPlace?
    private var activity: (confirmed: String?, guessed: String?)
    private var ends = TrackEnds()
    /// Of the first and the last sample that state one.
    private var offsets: (first: UTCOffset?, last: UTCOffset?)

    static func read(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var item = ArcItem()
        try item.readMembers(&json, batch: &batch)
        item.add(to: &batch)
    }

    private mutating func readMembers(_ json: inout JSONCursor, batch: inout RecordBatch) throws {
        try json.forEachMember { json, key in
            switch key {
            case "base", "visit", "trip", "center": try readMembers(&json, batch: &batch)
            case "isVisit": isVisit = try json.bool()
            case "deleted", "disabled": if try json.bool() == true { isDeleted = true }
            case "startDate": draft.start = try json.arcTime()
            case "endDate": draft.end = try json.arcTime()
            case "latitude": centre.latitude = try json.requiredNumber()
            case "longitude": centre.longitude = try json.requiredNumber()
            case "place": place = try ArcPlace(reading: &json)
            case "placeId": draft.visit.placeID = try json.string()
            case "customTitle": draft.visit.name = try json.string()
            case "streetAddress": draft.visit.address = try json.string()
            case "manualPlace", "confirmedPlace": draft.visit.isConfirmed = try json.bool() ?? false
            case "notes": try readNotes(&json)
            case "confirmedActivityType": activity.confirmed = try json.arcActivity()
            case "activityType", "classifiedActivityType": activity.guessed = try json.arcActivity()
            case "distance": draft.move.distance = try json.positiveNumber()
            case "stepCount": draft.move.steps = try json.integer().map { Int($0) }
            case "samples": try json.forEachElement { include(try ArcSample.read(&$0, into: &batch)) }
            default: batch.leaveUnread(key)
            }
        }
    }

    private mutating func readNotes(_ json: inout JSONCursor) throws {
        var notes: [String] = []
        try json.forEachElement { json in
            if let body = try json.member("body", { try $0.string() }) { notes.append(body) }
        }
        draft.visit.notes = notes.isEmpty ? nil : notes.joined(separator: "\n")
    }

    private mutating func include(_ sample: PointDraft) {
        ends.include(sample)
        offsets = (offsets.first ?? sample.point.offset, sample.point.offset ?? offsets.last)
    }

    private mutating func add(to batch: inout RecordBatch) {
        guard !isDeleted else { return batch.ignore("deleted-entry") }
        guard let isVisit else { return batch.skip(.unknownKind) }
        draft.offset = offsets.first
        draft.endOffset = offsets.last
        if isVisit { addVisit(to: &batch) } else { addTrip(to: &batch) }
    }

    private mutating func addVisit(to batch: inout RecordBatch) {
        draft.position = centre.position.isAbsent ? place?.centre ?? .absent : centre.position
        draft.visit.name = draft.visit.name ?? place?.name
        draft.visit.address = draft.visit.address ?? place?.address
        draft.visit.placeID = draft.visit.placeID ?? place?.id
        draft.visit.label = place?.isHome == true ? "home" : nil
        batch.addVisit(draft)
    }

    private mutating func addTrip(to batch: inout RecordBatch) {
        let type = activity.confirmed ?? activity.guessed
        guard type != "bogus" else { return batch.ignore("bogus-trip") }
        let track = ends.move()?.move
        draft.move.from = track?.from
        draft.move.to = track?.to
        draft.move.mode = type == "stationary" ? nil : type.flatMap { TravelMode.named(inCamelCase: $0) }
        // Arc fills the time in which it did not record with a trip of which nothing is known.
        let isGap = draft.move.mode == nil && track == nil && draft.move.distance == nil
        if isGap { batch.ignore("data-gap") } else { batch.addMove(draft) }
    }
}
