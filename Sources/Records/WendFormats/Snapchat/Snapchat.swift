import WendFormatCore
import WendIO
import WendSyntax

/// The `location_history.json` of Snapchat's download. Its other lists sum up days or name towns, and hold no fixes.
struct Snapchat: ReadableFormat {
    let name = "snapchat"
    let summary = "Snapchat's location history"
    let capabilities = Capabilities(kinds: [.point], fields: [.accuracy])

    private static let list = "Location History"

    func recognise(_ probe: Probe) -> Confidence? {
        guard let json = probe.json else { return nil }
        // The lists before the history may fill the whole look ahead.
        if json.has("Frequent Locations", "Daily Top Locations") { return .certain }
        guard let entry = json[Self.list]?.element else { return nil }
        return entry.has("Latitude, Longitude") || entry.element?.text?.hasSuffix("UTC") == true ? .certain : nil
    }

    func read(_ input: Input) throws {
        try input.forEachRootMember { if $0 == Self.list { try input.readElements(Self.readEntry) } }
    }

    /// An object in older downloads, and a pair of time and position in newer ones.
    private static func readEntry(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var draft = PointDraft()
        if json.peek() == ascii("[") {
            var index = 0
            try json.forEachElement { json in
                if index == 0 { draft.time = try json.required(time) }
                if index == 1 { try readPosition(&json, into: &draft) }
                index += 1
            }
        } else {
            try json.forEachMember { json, key in
                switch key {
                case "Time": draft.time = try json.required(time)
                case "Latitude, Longitude": try readPosition(&json, into: &draft)
                default: batch.leaveUnread(key)
                }
            }
        }
        batch.add(draft)
    }

    /// `2024-03-01 08:00:00 UTC`, or the same with slashes.
    private static func time(_ json: inout JSONCursor) throws -> Timestamp? {
        try json.text()?.trimmed.map { $0 == ascii("/") ? ascii("-") : $0 }.withByteView { Timestamp(iso: $0) }
    }

    /// `46.512, 7.534`, or `46.512 ± 39.66 meters, 7.534 ± 39.66 meters`.
    private static func readPosition(_ json: inout JSONCursor, into draft: inout PointDraft) throws {
        guard let text = try json.string() else { return }
        let halves = text.split(separator: ",").map { $0.split(whereSeparator: \.isWhitespace).map(String.init) }
        func number(_ word: String?) -> Double? { word?.withByteView { NumberText.parse($0) } }
        guard halves.count == 2 else { return draft.position = .unreadable }
        draft.position = Required(
            latitude: Required(number(halves[0].first)), longitude: Required(number(halves[1].first)))
        draft.point.accuracy = halves.filter { $0.count == 4 && $0[3] == "meters" }.compactMap { number($0[2]) }.max()
    }
}
