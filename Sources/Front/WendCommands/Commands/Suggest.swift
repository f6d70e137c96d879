import WendActions
import WendLookups
import WendModel
import WendNetwork
import WendOSM
import WendStore
import WendSyntax

struct Suggest: Command {
    static let page = CommandPage(
        name: "suggest", usage: "ARCHIVE SOURCE", summary: "Find names for nameless places, or titles for trips",
        details: """
            It shows what it would store, and asks. One run is one correction, which `wend edit --revert` takes back. \
            A suggestion never replaces what you or a source said, and none is made for a home or a private place.
            --names and --osm work offline. --geocoder and --model say what would go to which server, and ask first.
            """,
        examples: [
            "From your saved and labelled places": "wend suggest history.wend --names takeout.zip",
            "From an OpenStreetMap extract": "wend suggest history.wend --osm berlin-latest.osm.pbf",
            "From a geocoder of your own":
                "wend suggest history.wend --geocoder photon --url http://localhost:2322",
            "Trip titles from a local model":
                "wend suggest history.wend --model NAME --url http://localhost:8080/v1",
        ])

    private var nameInputs: [String] = []
    private var extract: String?
    private var geocoder: GeocoderKind?
    private var model: String?
    private var cache: String?
    private var limit: Int?
    private var isConfirmed = false
    private var isDryRun = false
    private var connection = ConnectionOptions()
    private var reporting = ReportingOptions()

    static var options: [OptionGroup<Self>] {
        let sources = OptionGroup<Self>(
            "The source",
            [
                Option("names", .path("INPUT"), help: "The named markers and visits of any input. It can be repeated.")
                {
                    $0.nameInputs.append($1)
                },
                Option("osm", .path("FILE"), help: "An OpenStreetMap extract, as .osm.pbf or .osm.") {
                    guard $0.extract == nil else { throw Diagnostic.usage("give one extract a run") }
                    $0.extract = $1
                },
                .choice("geocoder", help: "A server of this kind at --url.") { $0.geocoder = $1 as GeocoderKind },
                Option("model", .text("NAME"), help: "A language model at the OpenAI-compatible --url.") {
                    $0.model = $1
                },
            ])
        let running = OptionGroup<Self>(
            "Running",
            [
                .yes { $0.isConfirmed = true },
                .flag("dry-run", help: "Only show: store nothing, and send nothing.") { $0.isDryRun = true },
                Option("top", .text("N"), help: "Only the N most visited places, or the N latest trips.") {
                    $0.limit = try $1.asCount()
                },
                Option(
                    "cache", .path("FILE"), help: "A geocoder's answers. Default: ~/.local/state/wend/geocoder.sqlite."
                ) {
                    $0.cache = $1
                },
            ])
        let connection = ConnectionOptions.group(exampleURL: "http://localhost:2322")
        return [sources, running, connection.kept(in: \.connection), ReportingOptions.group.kept(in: \.reporting)]
    }

    func run(_ operands: [String], in console: Console) throws {
        let path = try Self.archivePath(in: operands)
        let source = try source()
        let address = try connection.address()
        if !isDryRun, !isConfirmed {
            try console.requireTerminal(beside: nameInputs, remedy: "--dry-run to look, then --yes to store")
        }
        let pipeline = console.pipeline(reporting)
        var run = try SuggestionRun(
            of: source, in: path, limit: limit, now: console.now.instant, pipeline: pipeline)
        if let extract {
            run.take(try OSMExtract(extract, meter: pipeline.meter).findings(for: run.places))
        } else if let geocoder, let address {
            try ask(geocoder, at: address, for: &run, in: console)
        } else if let model, let address {
            try ask(model, at: ChatModel.base(of: address), for: &run, in: console)
        } else {
            console.warn(of: try run.takeNames(from: nameInputs, pipeline: pipeline))
        }
        for warning in run.warnings { console.warn(of: warning) }
        try conclude(&run, path: path, in: console)
    }

    private func source() throws -> SuggestionSource {
        let chosen = [
            nameInputs.isEmpty ? nil : SuggestionSource.names, extract.map { _ in .osm }, geocoder?.source,
            model.map { _ in .model },
        ].compactMap(\.self)
        guard chosen.count == 1 else { throw Self.usageError("give one of --names, --osm, --geocoder and --model") }
        guard (geocoder != nil || model != nil) == (connection.url != nil) else {
            throw Self.usageError(connection.url == nil ? "no --url is given" : "--url goes with --geocoder or --model")
        }
        return chosen[0]
    }

    private func ask(_ kind: GeocoderKind, at address: ServerAddress, for run: inout SuggestionRun, in console: Console)
        throws
    {
        let answers = try GeocoderCache(cache ?? GeocoderCache.defaultPath(in: console.environment), isDryRun: isDryRun)
        if !isDryRun { try answers.forget(where: run.isPrivate) }
        var lookup = try GeocoderLookup(kind, at: address, for: run.places, cache: answers)
        let count = lookup.unansweredCount
        let what = "\(count.counted("position")), one for each nameless place,"
        if count > 0, let client = try client(for: lookup.address, sending: what, in: console) {
            let meter = console.meter(reporting)
            meter?.begin("Asking", total: count, unit: "places")
            do {
                try lookup.ask(client) { meter?.advance(by: 1) }
            } catch  where lookup.unansweredCount < count {
                console.tell(["The answers so far are remembered, and the next run asks only for the rest."])
                throw error
            }
        }
        run.take(lookup.findings)
    }

    private func ask(_ model: String, at address: ServerAddress, for run: inout SuggestionRun, in console: Console)
        throws
    {
        let what = "the names and lengths of the stops of \(run.trips.count.counted("trip"))"
        guard !run.trips.isEmpty, let client = try client(for: address, sending: what, in: console) else { return }
        let meter = console.meter(reporting)
        meter?.begin("Asking", total: run.trips.count, unit: "trips")
        try run.ask(ChatModel(named: model, client: client)) { meter?.advance(by: 1) }
    }

    /// Says what would go where, and throws unless the user agrees. Nil for a dry run.
    private func client(for address: ServerAddress, sending what: String, in console: Console) throws -> LookupClient? {
        if isDryRun || !isConfirmed || !reporting.isQuiet {
            console.tell(["\(isDryRun ? "Would send" : "To send:") \(what) to \(address.url)."])
        }
        guard !isDryRun else { return nil }
        if !isConfirmed { try console.confirm("Send them?", else: "nothing was sent") }
        var settings = connection.settings
        settings.userAgent = "wend/\(wendVersion) (names for a personal location history)"
        return LookupClient(
            address, transport: try CurlTransport(to: address, settings: settings), retries: connection.retries
        ) {
            if !reporting.isQuiet { console.tell(["Trying again in \($0.wording): \($1.problem)."]) }
        }
    }

    private func conclude(_ run: inout SuggestionRun, path: String, in console: Console) throws {
        let asks = !isDryRun && !isConfirmed && !run.isEmpty
        let lines = SuggestionText(run: run).lines
        if reporting.isJSON {
            if asks { console.tell(lines) }
        } else if asks || isDryRun || !reporting.isQuiet {
            try console.print(lines)
        }
        if asks { try console.confirm("Store \(run.wording) in \(path)?", else: "nothing was stored") }
        if !isDryRun { try run.store(at: console.now.instant) }
        if reporting.isJSON { return try console.print(run.json.pretty) }
        guard let id = run.correction?.id, !reporting.isQuiet else { return }
        console.tell(["Stored \(run.wording). `wend edit \(path.asShellWord) --revert \(id)` takes that back."])
    }
}
