import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Waypoints, which are visits where they show that someone was there, and else shapes.
extension GPXReader {
    private struct Waypoint {
        var draft = SpanDraft()
        var description: String?
        /// The warning to give if its time does not show that someone was there, so that it is read as a shape.
        var reasonForShape: String?
    }

    func readWaypoint(isFavourite: Bool) throws {
        input.batch.sourceLocation = xml.sourceLocation
        var waypoint = Waypoint(reasonForShape: isFavourite ? SavedPlaces.notVisits : nil)
        waypoint.draft.position = xml.position
        try readValues(into: &waypoint)
        var draft = waypoint.draft
        if let description = waypoint.description {
            apply(description, to: &draft.visit, isMarker: draft.start.isAbsent)
        }
        if dialect == .whereday, draft.visit.name == "Visit" { draft.visit.name = nil }
        if let reasonForShape = waypoint.reasonForShape, !draft.start.isAbsent {
            input.batch.tally(reasonForShape)
            input.batch.leaveUnread("a marker's time")
            draft.start = .absent
        }

        guard draft.start.isAbsent, let position = draft.position.value else {
            if draft.end.isAbsent { input.markAsWaypoint(&draft.visit) }
            return input.batch.addVisit(draft)
        }
        for field in draft.visit.fields.subtracting([.name, .notes]).names {
            input.batch.leaveUnread("a marker's \(field)")
        }
        input.batch.add(Shape(positions: [position], name: draft.visit.name, notes: draft.visit.notes))
    }

    /// Namespaces are not told apart, so an extension's `time` or `name` yields to the waypoint's own.
    private func readValues(into waypoint: inout Waypoint, isExtension: Bool = false) throws {
        try xml.forEachChild { name in
            if dialect == .wend, try readOwnValue(name, into: &waypoint.draft) { return }
            switch name {
            case "time" where !isExtension || waypoint.draft.start.isAbsent: waypoint.draft.start = try waypointTime()
            case "name" where !isExtension || waypoint.draft.visit.name == nil: waypoint.draft.visit.name = try string()
            case "cmt" where !isExtension || waypoint.draft.visit.notes == nil:
                waypoint.draft.visit.notes = try string()
            case "desc" where !isExtension || waypoint.description == nil: waypoint.description = try string()
            case "extensions": try readValues(into: &waypoint, isExtension: true)
            case "departedAt": waypoint.draft.end = try xml.requiredTime()
            case "address": waypoint.draft.visit.address = try string()
            case "durationMinutes": break
            case "confirmationStatus":
                waypoint.draft.visit.isConfirmed = WheredayValues.isConfirmed(status: try string())
            default: try readOtherValue(name.string, into: &waypoint)
            }
        }
    }

    /// False when the element is none of wend's.
    private func readOwnValue(_ name: ByteView, into draft: inout SpanDraft) throws -> Bool {
        switch name {
        case "type": draft.visit.label = try string()
        case "placeId": draft.visit.placeID = try string()
        case "offset": draft.offset = try xml.text().offsetMinutes
        case "endOffset": draft.endOffset = try xml.text().offsetMinutes
        case "nested": draft.visit.isNested = try xml.text().isTrue
        case "confirmed": draft.visit.isConfirmed = try xml.text().isTrue
        case "inferred": draft.visit.isInferred = try xml.text().isTrue
        case "distinct": draft.visit.isDistinct = try xml.text().isTrue
        default: return false
        }
        return true
    }

    /// These may change what the waypoint is, but wend could not write them again.
    private func readOtherValue(_ name: String, into waypoint: inout Waypoint) throws {
        input.batch.leaveUnread(name)
        switch name {
        case "cache": waypoint.reasonForShape = SavedPlaces.notVisits
        case "type", "sym":
            if SavedPlaces.marksGeocache(try xml.text().trimmed) { waypoint.reasonForShape = SavedPlaces.notVisits }
        case "fix":
            if try xml.text().trimmed == "none" {
                waypoint.reasonForShape = "waypoints without a fix were read as shapes"
            }
        case _ where waypoint.draft.end.isAbsent && TableField(key: name) == .end:
            if let end = try xml.requiredTime().value { waypoint.draft.end = .found(end) }
        default: break
        }
    }

    /// Absent for a bare date or a placeholder. The waypoint is then kept as a shape.
    private func waypointTime() throws -> Required<Timestamp> {
        let text = try xml.text().trimmed
        let time = CalendarDate(iso: text) == nil ? dialect.time(text) : .absent
        if time.isAbsent, !text.isEmpty { input.batch.tally("waypoints without a time of day were read as shapes") }
        return time
    }

    private func apply(_ description: String, to visit: inout Visit, isMarker: Bool) {
        switch dialect {
        case .wend where !isMarker && Self.repeatsExtensions(description, address: visit.address):
            // GPSBabel fills an empty comment from the description.
            if visit.notes == description { visit.notes = nil }
        case .whereday:
            let parts = description.split(separator: " — ", maxSplits: 1).map(String.init)
            visit.address = parts.first
            visit.notes = parts.dropFirst().first ?? visit.notes
        default:
            guard description != visit.notes else { return }
            visit.notes = [visit.notes, description].compactMap(\.self).joined(separator: "\n")
        }
    }

    /// Whether a description is as wend wrote it, and not something that the person has typed since.
    private static func repeatsExtensions(_ description: String, address: String?) -> Bool {
        let lead = address.map { "\($0); until " } ?? "until "
        return description == address || description.hasPrefix(lead) && description.hasSuffix(")")
    }
}
