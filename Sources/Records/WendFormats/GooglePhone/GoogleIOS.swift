import WendFormatCore
import WendSyntax

/// The Timeline export of an iPhone: a bare array of segments.
struct GoogleIOS: RevisableFormat {
    let name = "google-ios"
    let summary = "Google Timeline, exported from an iPhone"
    let capabilities = Capabilities(kinds: [.point, .visit, .move], fields: PhoneSegment.fields)

    func recognise(_ probe: Probe) -> Confidence? {
        guard let entry = probe.json?.element, entry.has("startTime") else { return nil }
        let hasBody = entry.has("timelinePath", "timelineMemory") || entry["visit"]?.isObject == true
        return hasBody || entry["activity"]?.isObject == true ? .certain : nil
    }

    func read(_ input: Input) throws {
        try input.forEachRoot { try input.readElements(PhoneSegment.read) }
    }
}
