import WendAtlas
import WendFormatCore
import WendFormatSupport
import WendFormats
import WendHTTP
import WendIO
import WendStore
import WendSyntax

/// What one request says. Its content tells which app sent it: GPSLogger names no content type, and Traccar Client 9
/// repeats its fix as a form inside its JSON.
struct PhoneMessage {
    /// The start of 2001. In its OwnTracks mode Overland counts from there, so until 2032 its times seem to lie before it.
    private static let appleEpoch = Instant(milliseconds: 978_307_200_000)

    private(set) var app = PhoneApp.gpslogger
    private(set) var report = LiveReport()
    /// What the user should hear of. None holds any text of the request.
    private(set) var problems: Set<Diagnostic> = []
    private var batch: RecordBatch
    private var isBatch = false

    /// Throws for a request that must not be acknowledged, since it holds fixes that would be lost or misread. A single message
    /// that cannot be read is only counted: it would come again for ever, and hold up all those behind it.
    init(_ request: HTTPRequest, body padded: ByteView, from device: Device) throws {
        guard request.headers["content-encoding"].map({ $0.lowercased() == "identity" }) ?? true else {
            throw Diagnostic("a request is compressed", remedy: "have the app or the proxy send it as it is")
        }
        var settings = InputSettings(geography: Atlas.builtIn)
        settings.onlyDevice = device
        batch = RecordBatch(settings: settings)
        let parameters = FixParameters(query: request.query)
        if [ascii("{"), ascii("[")].contains(padded.trimmed.first) {
            try read(json: padded, beside: parameters)
        } else if !padded.trimmed.isEmpty || !request.query.isEmpty {
            read(form: padded.trimmed, beside: parameters)
        }
        try collect()
        for index in report.points.indices { report.points[index].device = device }
        if report.recordCount + report.unusable == 0 { report.withoutFix = max(1, report.withoutFix) }
        // In its OwnTracks mode, Overland still wants its own reply. It is known by the colon after its token,
        // which the Base64 of a real OwnTracks login never has.
        if app == .owntracks, request.headers["authorization"]?.hasSuffix(":") == true {
            app = .overland
            for (index, point) in report.points.enumerated() where point.time < Self.appleEpoch {
                report.points[index].time = point.time + TimeSpan(milliseconds: Self.appleEpoch.milliseconds)
            }
        }
    }

    private mutating func read(form: ByteView, beside parameters: FixParameters) {
        var parameters = parameters
        guard parameters.read(form: form) else { return batch.skip(.malformed) }
        add(parameters)
    }

    private mutating func add(_ parameters: FixParameters) {
        app = parameters.app
        if parameters.isEmpty { batch.skip(.unknownKind) } else { batch.add(parameters.draft) }
    }

    private mutating func read(json padded: ByteView, beside parameters: FixParameters) throws {
        var json = JSONCursor(padded)
        do {
            while json.peek() != 0 || !json.isAtEnd { try readRoot(&json, beside: parameters) }
        } catch is SyntaxFault {
            guard !isBatch else {
                throw Diagnostic("a batch is broken or cut short", remedy: "if it goes on, check the proxy on the way")
            }
            batch.skip(.malformed)
        }
    }

    private mutating func readRoot(_ json: inout JSONCursor, beside parameters: FixParameters) throws {
        let ownTracks = OwnTracksMessage(storeDevice: batch.settings.onlyDevice)
        if json.peek() == ascii("[") { return try readBatch(&json, from: .owntracks, with: ownTracks.read) }
        guard json.peek() == ascii("{") else { throw json.fault("expected {") }
        var whole = json
        var parameters = parameters
        var isRead = false
        var isOwnTracks = false
        try json.forEachMember { json, key in
            switch (key, json.peek()) {
            case ("locations", ascii("[")):
                try readBatch(&json, from: .overland, with: FeatureReader(requiresTime: true).readFeature)
            case ("data", ascii("[")): try readBatch(&json, from: .owntracks, with: ownTracks.read)
            case ("location", ascii("[")): try readBatch(&json, from: .traccar, with: TraccarLocation.read)
            case ("location", ascii("{")):
                app = .traccar
                try TraccarLocation.read(&json, into: &batch)
                try collect()
            case ("_type", _), ("tst", _):
                app = .owntracks
                isOwnTracks = true
                return
            default:
                if let value = try json.textOrDigits() { parameters.set(key, toEscaped: value) }
                return
            }
            isRead = true
        }
        guard !isRead else { return }
        if isOwnTracks { try ownTracks.read(&whole, into: &batch) } else { add(parameters) }
        try collect()
    }

    private mutating func readBatch(_ json: inout JSONCursor, from app: PhoneApp, with read: Input.EntryReader) throws {
        self.app = app
        isBatch = true
        try json.forEachElement { json in
            var entry = json
            try json.skip()
            guard json.offset - entry.offset <= ReceiverLimits.entrySize else {
                throw Diagnostic("an entry of a batch is longer than \(ReceiverLimits.entrySize >> 10) KB")
            }
            try read(&entry, &batch)
            try collect()
        }
    }

    private mutating func warn(_ problem: String) {
        problems.insert(Diagnostic(problem, remedy: "check the app's settings"))
    }

    /// Empties the batch into the report, so that its notes never pile up.
    private mutating func collect() throws {
        report.points += batch.points
        report.visits += batch.visits
        report.moves += batch.moves
        report.shapes += batch.shapes
        for (_, note) in batch.notes {
            switch note {
            // An encrypted message may hold a fix, so it counts as unusable. Its reader adds the warning.
            case .ignored("encrypted-message"): report.unusable += 1
            case .ignored: report.withoutFix += 1
            case .skipped(let reason) where reason.key == SkipReason.noPosition.key: report.withoutFix += 1
            case .skipped(let reason):
                report.unusable += 1
                let cause = reason.key.replacing("-", with: " ")
                warn("skipped a message that cannot be used (\(cause))")
            // The readers' own remedies name options for files, which are of no use here.
            case .warning(let problem, _): warn(problem.description)
            case .lacksZone:
                throw Diagnostic(
                    "a time has no zone", remedy: "have the sender add Z or an offset, or send epoch seconds")
            case .counted(let problem, _): warn(problem)
            default: break
            }
        }
        batch.removeAll()
        guard report.recordCount + report.withoutFix + report.unusable <= ReceiverLimits.entryCount else {
            throw Diagnostic(
                "a request holds more than \(ReceiverLimits.entryCount.grouped) entries",
                remedy: "choose smaller batches in the app")
        }
    }
}
