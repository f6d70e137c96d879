import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The raw fixes of a Takeout: `Records.json`, and before 2022 `Location History.json`.
struct GoogleRecords: ReadableFormat {
    let name = "google-records"
    let summary = "Google Takeout's raw records, in every vintage"
    let capabilities = Capabilities(
        kinds: [.point],
        fields: [.milliseconds, .accuracy, .altitude, .verticalAccuracy, .speed, .course, .device, .source])

    func recognise(_ probe: Probe) -> Confidence? {
        guard let json = probe.json else { return nil }
        guard let locations = json["locations"], locations.isArray else {
            // People cut the large file up with jq, which leaves a bare array or one record a line.
            let record = json.element ?? json
            return record.has("latitudeE7") && record.has("timestamp", "timestampMs") ? .certain : nil
        }
        // Other formats have a `locations` array too.
        guard let entry = locations.element else { return .plausible }
        if entry.members.isEmpty { return entry.text == nil && !entry.isArray ? .plausible : nil }
        if entry.has("latitudeE7") || entry.has("timestampMs") && !entry.has("latitude") { return .certain }
        return entry.has("timestamp") && !entry.has("lat", "latitude", "geometry") ? .plausible : nil
    }

    func read(_ input: Input) throws {
        if try input.startsWithEntry(having: "latitudeE7") {
            return try input.readEntries(listedUnder: [], Self.readRecord)
        }
        try input.forEachRootMember { key in
            switch key {
            case "locations": try input.readElements(Self.readRecord)
            case "somePointsTruncated":
                try input.readValue { json, batch in
                    if try json.bool() == true { batch.warn("Google says that it left points out of this export") }
                }
            default: break
            }
        }
    }

    private static func readRecord(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var record = GoogleRecord()
        try json.forEachMember(after: { record.readPlainMembers(from: &$0) }) { json, key in
            try record.read(key, from: &json, noting: &batch)
        }
        record.add(to: &batch)
    }
}
