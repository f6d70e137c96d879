import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// OwnTracks messages as JSON: one, an array, one a line, or a reply of the Recorder.
struct OwnTracks: ReadableFormat, WritableFormat {
    let name = "owntracks"
    let summary = "OwnTracks messages, and the Recorder's replies"
    let fileExtension = "json"
    let capabilities = OwnTracksEncoder.capabilities

    func recognise(_ probe: Probe) -> Confidence? {
        guard probe.isText, probe.isNamed || !RecorderStore.isBookkeeping(probe.path) else { return nil }
        if let json = probe.json {
            let message = json.element ?? json["data"]?.element ?? json["locations"]?.element ?? json
            if message.has("tst"), message.has("lat") { return .certain }
            if let type = message["_type"]?.text, type.withByteView(OwnTracksMessage.otherType) != nil {
                // A broken file of settings beside the history must not fail the run.
                return json.isArray || message.has("tst", "data") ? .certain : .lastResort
            }
            if message["_type"]?.text == "location" { return .plausible }
            if Self.isListedByName(json) { return .certain }
        }
        guard probe.mentions(#""_type":"location""#) else { return nil }
        // The first line may be the damaged one.
        let lines = probe.text.utf8.split(separator: ascii("\n"), maxSplits: 3).prefix(3).compactMap { String($0) }
        return lines.contains { $0.hasPrefix("{") && $0.contains(#""_type":"location""#) } ? .plausible : nil
    }

    func read(_ input: Input) throws {
        guard try input.jsonOutline().map(Self.isListedByName) == true
        else { return try input.readEntries(listedUnder: Self.lists, OwnTracksMessage(storeDevice: nil).read) }
        input.batch.leaveUnread("the names above the messages")
        try input.forEachRootMember { try Self.readUser($0, from: input) }
    }

    private static let lists = ["data", "locations"]

    /// Whether messages lie under a user's name, or under that and a device's, as the web front end saves them.
    private static func isListedByName(_ json: JSONOutline) -> Bool {
        guard !json.has("_type", "tst"), !lists.contains(where: { json[$0]?.isArray == true }) else { return false }
        return json.members.values.flatMap { [$0] + $0.members.values }.contains { list in
            list.element.map { $0.has("_type") && $0.has("tst") && $0.has("lat") } == true
                && list.element?["_type"]?.text != "waypoint"
        }
    }

    private static func readUser(_ user: String, from input: Input) throws {
        if try input.peekToken() == ascii("[") {
            return try input.readElements(OwnTracksMessage(storeDevice: nil).read)
        }
        try input.forEachMember { device in
            guard try input.peekToken() == ascii("[") else { return }
            let sender = lists.contains(device) ? nil : Device("\(user)/\(device)")
            if let sender { RecorderStore.noteOwner(of: sender, in: input) }
            try input.readElements(OwnTracksMessage(storeDevice: sender).read)
        }
    }

    func write(_ history: History, to output: Output) throws {
        try output.write("[\n")
        try output.encode(history, with: OwnTracksEncoder(), separator: ",\n")
        try output.write("\n]\n")
    }
}
