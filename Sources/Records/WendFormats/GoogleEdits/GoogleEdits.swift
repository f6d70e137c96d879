import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// `Timeline Edits.json`: a few days' signals and corrections, often mistaken for the history.
struct GoogleEdits: ReadableFormat {
    let name = "google-edits"
    let summary = "Google Takeout's Timeline Edits"
    let capabilities = Capabilities(
        kinds: [.point, .visit, .move],
        fields: [
            .milliseconds, .offset, .accuracy, .altitude, .speed, .device, .source, .placeID, .label, .nested,
            .confirmed, .mode, .distance, .ends,
        ])

    private struct Segment {
        var draft = SpanDraft()
        var kind: RecordKind?
        var isEdited = false
        var line = 0

        var instants: Range<Instant>? {
            guard let start = draft.start.value?.instant, let end = draft.end.value?.instant, start < end else {
                return nil
            }
            return start..<end
        }
    }

    func recognise(_ probe: Probe) -> Confidence? { probe.json?.has("timelineEdits") == true ? .certain : nil }

    func read(_ input: Input) throws {
        input.batch.warn(
            "Timeline Edits hold only a few days and corrections, not the whole history",
            remedy: "if history is missing, \(GoogleTimeline.phoneExportAdvice)")
        var segments: [Segment] = []
        defer { Self.add(segments, to: &input.batch) }
        try input.forEachRootMember { key in
            guard key == "timelineEdits" else { return }
            try input.forEachElement { segments += try input.readValue(Self.readEntry) }
        }
    }

    /// Where the user corrected a guess of Google's, only the correction counts.
    private static func add(_ segments: [Segment], to batch: inout RecordBatch) {
        let edited = Coverage(segments.filter(\.isEdited).compactMap(\.instants))
        for segment in segments {
            batch.sourceLocation = segment.line
            if !segment.isEdited, let guess = segment.instants, edited.contains(guess.middle) {
                batch.ignore("corrected-guess")
            } else if segment.kind == .visit {
                batch.addVisit(segment.draft)
            } else if segment.kind == .move {
                batch.addMove(segment.draft)
            } else {
                batch.ignore("other-segment")
            }
        }
    }

    private static func readEntry(_ json: inout JSONCursor, into batch: inout RecordBatch) throws -> [Segment] {
        var segments: [Segment] = []
        var device: Device?
        var fix: PointDraft?
        try json.forEachMember { json, key in
            switch key {
            case "deviceId": device = batch.device(named: try json.textOrDigits())
            case "rawSignal":
                fix = try json.member("signal") { try $0.member("position") { try readPosition(&$0, noting: &batch) } }
                if fix == nil { batch.ignore("other-signal") }
            case "userEditedSemanticSegment", "inferredSemanticSegment":
                var segment = Segment(isEdited: key == "userEditedSemanticSegment", line: batch.sourceLocation)
                try readSegment(&json, into: &segment, noting: &batch)
                segments.append(segment)
            default: batch.ignore("aggregate")
            }
        }
        fix?.point.device = device
        if let fix { batch.add(fix) }
        return segments
    }

    private static func readPosition(_ json: inout JSONCursor, noting batch: inout RecordBatch) throws -> PointDraft? {
        var draft = PointDraft()
        try json.forEachMember { json, key in
            switch key {
            case "point": draft.position = try json.positionE7()
            case "timestamp": draft.time = try json.requiredTime()
            case "accuracyMm": draft.point.accuracy = try json.number().map { $0 / 1000 }
            case "altitudeMeters": draft.point.altitude = try json.number()
            case "speedMetersPerSecond": draft.point.speed = try json.number()
            case "source": draft.point.source = try json.fixSource()
            default: batch.leaveUnread(key)
            }
        }
        return draft
    }

    private static func readSegment(
        _ json: inout JSONCursor, into segment: inout Segment, noting batch: inout RecordBatch
    ) throws {
        segment.draft.visit.isConfirmed = segment.isEdited
        try json.forEachMember { json, key in
            switch key {
            case "startTime": segment.draft.start = try json.requiredTime()
            case "endTime": segment.draft.end = try json.requiredTime()
            case "startTimeTimezoneUtcOffsetMinutes": segment.draft.offset = try json.offsetMinutes()
            case "endTimeTimezoneUtcOffsetMinutes": segment.draft.endOffset = try json.offsetMinutes()
            case "segment":
                try json.forEachMember { json, key in
                    guard key == "visit" || key == "activity" else { return }
                    segment.kind = key == "visit" ? .visit : .move
                    try readBody(&json, into: &segment.draft, noting: &batch)
                }
            default: batch.leaveUnread(key)
            }
        }
    }

    private static func readBody(_ json: inout JSONCursor, into draft: inout SpanDraft, noting batch: inout RecordBatch)
        throws
    {
        try json.forEachMember { json, key in
            switch key {
            case "topCandidate": try readBody(&json, into: &draft, noting: &batch)
            case "hierarchyLevel": draft.visit.isNested = try json.integer() ?? 0 > 0
            case "placeId": draft.visit.placeID = try json.string()
            case "semanticType": draft.visit.label = try json.placeLabel()
            case "placeLocation": draft.position = try json.positionE7()
            case "start": draft.move.from = try json.positionE7().value
            case "end": draft.move.to = try json.positionE7().value
            case "distanceMeters": draft.move.distance = try json.number()
            case "type": draft.move.mode = try json.travelMode()
            default: batch.leaveUnread(key)
            }
        }
    }
}
