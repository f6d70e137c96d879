import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The files of location samples among Google Fit's data in a Takeout. Its other files hold no positions.
struct GoogleFit: ReadableFormat {
    let name = "google-fit"
    let summary = "Google Fit's location samples in a Takeout"
    let capabilities = Capabilities(kinds: [.point], fields: [.milliseconds, .accuracy, .altitude])

    private static let type = "com.google.location.sample"

    func recognise(_ probe: Probe) -> Confidence? {
        guard let json = probe.json, let list = json["Data Points"] else { return nil }
        let kind = json["Data Source"]?.text ?? list.element?["dataTypeName"]?.text
        return kind?.split(separator: ":").prefix(2).contains(Self.type[...]) == true ? .certain : nil
    }

    func read(_ input: Input) throws {
        try input.forEachRootMember { if $0 == "Data Points" { try input.readElements(Self.readSample) } }
    }

    private static func readSample(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var draft = PointDraft()
        try json.forEachMember { json, key in
            switch key {
            case "fitValue": try readValues(&json, into: &draft)
            // A sample is of one instant, which the API gives as its end. Its start may be left at 0.
            case "endTimeNanos": draft.time = try time(&json)
            case "startTimeNanos" where draft.time.isAbsent: draft.time = try time(&json)
            case "startTimeNanos", "dataTypeName": break
            default: batch.leaveUnread(key)
            }
        }
        batch.add(draft)
    }

    private static func time(_ json: inout JSONCursor) throws -> Required<Timestamp> {
        try json.required { json in
            guard let nanoseconds = try json.number(), (1..<1e19).contains(nanoseconds) else { return nil }
            return Timestamp(Instant(milliseconds: (nanoseconds / 1e6).nearestInteger))
        }
    }

    /// The values are known by their order: latitude, longitude, accuracy and altitude. Any may be empty.
    private static func readValues(_ json: inout JSONCursor, into draft: inout PointDraft) throws {
        var place = Coordinates()
        var index = 0
        try json.forEachElement { json in
            let value = try json.member("value") { try $0.member("fpVal") { try $0.number() } }
            switch index {
            case 0: place.latitude = value.map(Required.found) ?? .absent
            case 1: place.longitude = value.map(Required.found) ?? .absent
            case 2: draft.point.accuracy = value
            case 3: draft.point.altitude = value
            default: break
            }
            index += 1
        }
        draft.position = place.position
    }
}
