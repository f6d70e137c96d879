import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The `location_history.json` of Facebook's download in JSON.
struct Facebook: ReadableFormat {
    let name = "facebook"
    let summary = "Facebook's location history"
    let capabilities = Capabilities(kinds: [.point], fields: [])

    private static let lists = ["location_history", "location_history_v2"]

    func recognise(_ probe: Probe) -> Confidence? {
        guard let list = Self.lists.compactMap({ probe.json?[$0] }).first, list.isArray else { return nil }
        guard let entry = list.element else { return .plausible }
        return entry.has("coordinate", "creation_timestamp") ? .certain : nil
    }

    func read(_ input: Input) throws {
        try input.forEachRootMember { if Self.lists.contains($0) { try input.readElements(Self.readEntry) } }
    }

    private static func readEntry(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var draft = PointDraft()
        try json.forEachMember { json, key in
            switch key {
            case "coordinate": draft.position = try json.position(latitude: "latitude", longitude: "longitude")
            case "creation_timestamp": draft.time = try json.requiredTime()
            default: batch.leaveUnread(key)
            }
        }
        batch.add(draft)
    }
}
