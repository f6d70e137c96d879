import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The files beside a Takeout's history. They hold no records: only the names of devices, or the news that the
/// history has moved to the phone.
struct GoogleSettings: ReadableFormat {
    let name = "google-settings"
    let summary = "Google Takeout's Settings, for the names of devices"
    let capabilities = Capabilities(kinds: [], fields: [])

    func recognise(_ probe: Probe) -> Confidence? {
        guard let json = probe.json else {
            return probe.head(512).count < 512 && probe.mentions("encrypted Timeline backups") ? .certain : nil
        }
        return json.has("deviceSettings", "timelineEnabled", "historyEnabled") ? .certain : nil
    }

    func read(_ input: Input) throws {
        input.batch.note(
            .hint(problem: "this Takeout holds no location history", remedy: GoogleTimeline.phoneExportAdvice))
        guard try input.peekToken() == ascii("{") else { return }
        try input.forEachMember { key in
            if key == "deviceSettings" { try input.readElements(Self.readDevice) }
        }
    }

    private static func readDevice(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var (tag, name, model): (String?, String?, String?)
        try json.forEachMember { json, key in
            switch key {
            case "deviceTag": tag = try json.string()
            case "devicePrettyName": name = try json.string()
            case "deviceSpec": model = try json.member("model") { try $0.string() }
            default: break
            }
        }
        if let tag, let name = name ?? model { batch.note(.deviceName(Device(tag), name)) }
    }
}
