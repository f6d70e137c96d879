import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The JSON of Arc Timeline, whose items hold their places and samples, and of Arc Editor, which has files for each.
struct Arc: ReadableFormat {
    let name = "arc"
    let summary = "The JSON exports of Arc Timeline and Arc Editor"
    let capabilities = Capabilities(
        kinds: [.point, .visit, .move],
        fields: [
            .offset, .accuracy, .altitude, .verticalAccuracy, .speed, .course, .outlier, .name, .address, .notes,
            .placeID, .label, .confirmed, .mode, .distance, .steps, .ends,
        ])

    func recognise(_ probe: Probe) -> Confidence? {
        guard let json = probe.json else { return nil }
        if let items = json["timelineItems"], items.isArray {
            guard let item = items.element else { return .plausible }
            // The keys come in any order, and the samples of one item may fill the whole look ahead.
            return Self.entryReader(for: item) != nil || item.has("samples") ? .certain : nil
        }
        return Self.entryReader(for: json.element ?? json) == nil ? nil : .certain
    }

    func read(_ input: Input) throws {
        if let outline = try input.jsonOutline(), let readEntry = Self.entryReader(for: outline.element ?? outline) {
            return try input.readEntries(listedUnder: [], readEntry)
        }
        try input.forEachRootMember { if $0 == "timelineItems" { try input.readElements(ArcItem.read) } }
    }

    private static func entryReader(for entry: JSONOutline) -> Input.EntryReader? {
        if (entry["base"] ?? entry).has("isVisit") { return ArcItem.read }
        if entry.has("movingState"), entry.has("recordingState") {
            return { json, batch in _ = try ArcSample.read(&json, into: &batch) }
        }
        let isPlace = entry.has("radiusMean") && entry.has("isStale") || entry.has("placeId") && entry.has("center")
        guard isPlace, entry.has("name") else { return nil }
        return readPlace
    }

    private static func readPlace(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        let place = try ArcPlace(reading: &json)
        if let id = place.id, let name = place.name { batch.note(.placeName(placeID: id, name: name)) }
        batch.ignore("place")
    }
}
