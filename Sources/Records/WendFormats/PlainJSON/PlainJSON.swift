import WendFormatCore
import WendFormatSupport
import WendSyntax

/// Objects with a latitude, a longitude and a time, as scripts and the APIs of servers give them.
struct PlainJSON: ReadableFormat {
    let name = "json"
    let summary = "Any other JSON list of objects with a position and a time"
    let capabilities = Capabilities(
        kinds: [.point],
        fields: [.milliseconds, .offset, .accuracy, .altitude, .verticalAccuracy, .speed, .course, .device, .source])

    func recognise(_ probe: Probe) -> Confidence? {
        // Weather reports and lists of shops look the same, so the user must have meant this file.
        probe.json.map(Self.holdsPositions) == true ? .lastResort : nil
    }

    func read(_ input: Input) throws {
        try input.readEntries(listedUnder: PlainFixes.lists, PlainFixes.read)
    }

    private static func holdsPositions(_ json: JSONOutline) -> Bool {
        let entry = json.element ?? json
        if entry.has("lat", "latitude"), entry.has("lon", "lng", "longitude") { return true }
        return PlainFixes.lists.compactMap { entry[$0] }.contains(where: holdsPositions)
    }
}
