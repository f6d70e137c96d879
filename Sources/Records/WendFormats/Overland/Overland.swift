import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The batches that the Overland app sends: GeoJSON features under `locations`.
struct Overland: ReadableFormat, WritableFormat {
    let name = "overland"
    let summary = "Overland's batches; its visits and trips are read too"
    let fileExtension = "json"
    let capabilities = OverlandEncoder.capabilities

    func recognise(_ probe: Probe) -> Confidence? {
        guard let json = probe.json, let entry = (json.element ?? json)["locations"]?.element else { return nil }
        return entry["properties"]?.has("timestamp", "time") == true ? .certain : nil
    }

    func read(_ input: Input) throws { try FeatureReader(requiresTime: true).read(input) }

    func write(_ history: History, to output: Output) throws {
        try output.write("{\"locations\":[\n")
        try output.encode(history, with: OverlandEncoder(), separator: ",\n")
        try output.write("\n]}\n")
    }
}
