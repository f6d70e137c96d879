import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Check-ins of Swarm and Foursquare: the data export, pages of the API, or the lists that scripts make of those.
struct Swarm: ReadableFormat {
    let name = "swarm"
    let summary = "Check-ins of Swarm and Foursquare, as exported or from the API"
    let capabilities = Capabilities(
        kinds: [.visit], fields: [.offset, .name, .address, .notes, .placeID, .confirmed])

    func recognise(_ probe: Probe) -> Confidence? { probe.json.map(Self.holdsCheckIns) == true ? .certain : nil }

    func read(_ input: Input) throws { try input.readEntries(listedUnder: ["items", "checkins"], Self.readEntry) }

    /// The export's tips and photos have a `createdAt` too, but no offset.
    private static func holdsCheckIns(_ json: JSONOutline) -> Bool {
        if json.has("createdAt") { return json.has("timeZoneOffset") && json.has("venue", "location", "type") }
        return [json.element, json["response"], json["checkins"], json["items"]].compactMap(\.self)
            .contains(where: holdsCheckIns)
    }

    /// A check-in, or one of the objects and lists around them.
    private static func readEntry(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        if json.peek() == ascii("[") { return try json.forEachElement { try readEntry(&$0, into: &batch) } }
        var checkIn = CheckIn()
        var isWrapper = false
        let own = try json.position(latitude: "lat", longitude: "lng") { json, key in
            guard key == "response" || key == "checkins" || key == "items" else {
                return try checkIn.read(&json, key, noting: &batch)
            }
            isWrapper = true
            try readEntry(&json, into: &batch)
        }
        guard !isWrapper else { return }
        if checkIn.draft.position.isAbsent { checkIn.draft.position = own }
        checkIn.add(to: &batch)
    }

    private struct CheckIn {
        var draft = SpanDraft()

        mutating func read(_ json: inout JSONCursor, _ key: ByteView, noting batch: inout RecordBatch) throws {
            switch key {
            case "createdAt":
                // The export writes UTC without saying so.
                draft.start = try json.required { try $0.timestamp().map { Timestamp($0.instant) } }
            case "timeZoneOffset": draft.offset = try json.offsetMinutes()
            case "shout": draft.visit.notes = try json.string()
            case "venue": try readVenue(&json, noting: &batch)
            // Of a check-in without a venue.
            case "location" where draft.position.isAbsent: try readLocation(&json, noting: &batch)
            default: batch.leaveUnread(key)
            }
        }

        mutating func add(to batch: inout RecordBatch) {
            if draft.position.isAbsent, draft.visit.placeID != nil {
                batch.tally("check-ins were left out, since only Foursquare's API gives their venue's position")
            }
            draft.visit.isConfirmed = true
            batch.addVisit(draft)
        }

        private mutating func readVenue(_ json: inout JSONCursor, noting batch: inout RecordBatch) throws {
            try json.forEachMember { json, key in
                switch key {
                case "id": draft.visit.placeID = try json.string()
                case "name": draft.visit.name = try json.string()
                case "location": try readLocation(&json, noting: &batch)
                default: batch.leaveUnread(key)
                }
            }
        }

        private mutating func readLocation(_ json: inout JSONCursor, noting batch: inout RecordBatch) throws {
            var parts: (name: String?, street: String?, town: String?, country: String?)
            draft.position = try json.position(latitude: "lat", longitude: "lng") { json, key in
                switch key {
                case "name": parts.name = try json.string()
                case "address": parts.street = try json.string()
                case "city": parts.town = try json.string()
                case "country": parts.country = try json.string()
                default: batch.leaveUnread(key)
                }
            }
            let address = [parts.street, parts.town, parts.country].compactMap(\.self)
            draft.visit.address = address.isEmpty ? nil : address.joined(separator: ", ")
            draft.visit.name = draft.visit.name ?? parts.name
        }
    }
}
