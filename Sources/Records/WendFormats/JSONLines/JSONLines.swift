import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// wend's own format, which loses nothing. Users keep these files, so a key is never renamed or given a new meaning.
struct JSONLines: ReadableFormat, WritableFormat {
    let name = "jsonl"
    let summary = "wend's own lossless format, one record a line"
    let fileExtension = "jsonl"
    let capabilities = Capabilities.everything.with(\.keepsStatements).with(\.holdsTrackCaptions)

    func recognise(_ probe: Probe) -> Confidence? {
        if let json = probe.json, let kind = json["kind"]?.text ?? json.element?["kind"]?.text {
            let record = json.element ?? json
            if RecordKind(rawValue: kind) != nil, record.has("time", "start", "coordinates") { return .certain }
        }
        // The first line may be the damaged one.
        return RecordKind.allCases.contains { probe.mentions("\n{\"kind\":\"\($0.rawValue)\"") } ? .plausible : nil
    }

    func read(_ input: Input) throws {
        // jq makes one array of the lines, or spreads each record over several.
        if try input.peekToken() == ascii("[") {
            return try input.forEachRoot { try input.readElements(JSONLine.read) }
        }
        let head = input.reader.peek(3)
        if head.hasPrefix("{\n") || head.hasPrefix("{\r") {
            return try input.forEachRoot { try input.readValue(JSONLine.read) }
        }
        try input.readJSONLines(JSONLine.read)
    }

    func write(_ history: History, to output: Output) throws {
        try output.encode(history, with: JSONLineEncoder())
    }
}
