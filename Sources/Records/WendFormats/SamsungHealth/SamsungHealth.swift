import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The `location_data.json` that Samsung Health's download has for each workout with a route.
struct SamsungHealth: ReadableFormat {
    let name = "samsung-health"
    let summary = "Samsung Health's download: the routes of workouts"
    let capabilities = Capabilities(kinds: [.point], fields: [.milliseconds, .accuracy, .altitude])

    /// Each table of the download starts with the name of its kind of data.
    private static let tableMark: StaticString = "com.samsung."

    func recognise(_ probe: Probe) -> Confidence? {
        // The tables are claimed too, since that of the weather has positions and times and would pass for visits.
        if probe.head(20).hasPrefix(Self.tableMark) { return .certain }
        guard let entry = probe.json?.element, entry.has("latitude"), entry.has("longitude"), entry.has("start_time"),
            !entry.has("end_time", "time", "timestamp")
        else { return nil }
        // Planned routes look the same, so in a folder only the file's name tells.
        return probe.path.fileName.contains("location_data") ? .certain : .lastResort
    }

    func read(_ input: Input) throws {
        if input.reader.peek(20).hasPrefix(Self.tableMark) { return input.batch.ignore("health-table") }
        try input.forEachRoot { try input.readElements(Self.readFix) }
    }

    private static func readFix(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var draft = PointDraft()
        draft.position = try json.position(latitude: "latitude", longitude: "longitude") { json, key in
            switch key {
            case "start_time": draft.time = try json.requiredTime()
            case "altitude": draft.point.altitude = try json.number()
            case "accuracy": draft.point.accuracy = try json.number()
            default: batch.leaveUnread(key)
            }
        }
        batch.add(draft)
    }
}
