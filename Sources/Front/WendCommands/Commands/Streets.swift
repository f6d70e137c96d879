import WendActions
import WendIO
import WendModel
import WendNetwork
import WendPlaces
import WendReading
import WendRoutes
import WendStore
import WendStreetSource
import WendStreets
import WendSyntax

struct Streets: Command {
    static let page = CommandPage(
        name: "streets", usage: "ARCHIVE", summary: "Fetch the map of where you have been, and name places from it",
        details: """
            It copies squares of about 15 km around your stays and your ways on the ground into ARCHIVE.streets, \
            which the app and the journal then use without a network. Flights and private places add no square.
            It says which server would learn what, and asks. A later run fetches only what is new, and so does \
            `wend update` from then on.
            The names are one correction, which `wend edit --revert` takes back. Later runs leave those places alone.
            """,
        examples: [
            "From Protomaps' map of the planet": "wend streets history.wend",
            "From a file, with no network": "wend streets history.wend --from city.pmtiles",
        ])

    private var from: String?
    private var namesPlaces = true
    private var namesAgain = false
    private var placesFiles: [String] = []
    private var removes = false
    private var isConfirmed = false
    private var isDryRun = false
    private var connection = ConnectionOptions()
    private var reporting = ReportingOptions()
    private var given: [GivenOption] = []

    static var options: [OptionGroup<Self>] {
        let running = OptionGroup<Self>(
            "Running",
            [
                Option(
                    "from", .path("URL|FILE"), help: "A PMTiles file of Protomaps' basemap, in place of their planet."
                ) {
                    $0.from = $1
                },
                .flag("no-names", help: "Only fetch, and name no place.") { $0.namesPlaces = false },
                .flag("name-again", help: "Also name the places whose names you took back.") { $0.namesAgain = true },
                Option("places", .path("FILE"), help: "A places file. Its private places add no square.") {
                    $0.placesFiles.append($1)
                },
                .flag("once", help: "Do not let `wend update` fetch from there.") { _ in },
                .flag("remove", help: "Delete the streets. The names stay.") { $0.removes = true },
                .yes { $0.isConfirmed = true },
                .flag("dry-run", help: "Only say what would be asked of whom.") { $0.isDryRun = true },
            ])
        let connection = ConnectionOptions.group(exampleURL: "").without(["url"])
        return [running, connection.kept(in: \.connection), ReportingOptions.group.kept(in: \.reporting)]
    }

    mutating func note(_ option: GivenOption) {
        var option = option
        if option.name == "from" { option.isPath = option.value?.contains("://") == false }
        given.append(option)
    }

    func run(_ operands: [String], in console: Console) throws {
        let path = try Self.archivePath(in: operands)
        let streets = StreetsFile(beside: path)
        let store = SavedOutputs(in: console.environment)
        if removes {
            if !isDryRun, from == nil, let consent = try store.streetConsent(for: path) { try store.forget(consent) }
            return try remove(streets, in: console)
        }
        guard namesPlaces || !namesAgain else { throw Self.usageError("give --no-names or --name-again, not both") }
        let source = try connection.streetSource(from: from)
        if !isDryRun, !isConfirmed { try console.requireTerminal(remedy: "--dry-run to look, then --yes to fetch") }
        let history = try history(of: path, in: console)
        let wanted = try history.blocks()
        let fetch = try StreetFetch(of: wanted, from: source, into: streets)
        if !fetch.blocks.isEmpty { try run(fetch, from: source, in: console) }
        let names =
            namesPlaces && !isDryRun && streets.exists
            ? try history.nameThePlaces(from: streets, again: namesAgain, now: console.now.instant) : nil
        if !isDryRun { history.keepTimeline() }
        if !isDryRun, isLasting(in: console) {
            do {
                // Without a new square, no host has been named.
                if try !fetch.blocks.isEmpty || store.streetConsent(for: path)?.hosts == source.hosts {
                    try store.saveStreetConsent(for: path, hosts: source.hosts, options: given)
                }
            } catch let problem as Diagnostic { console.warn(of: problem) }
        }
        if reporting.isJSON {
            let (tally, missing) = (fetch.tally, isDryRun ? fetch.blocks.count : nil)
            return try console.print(
                JSONValue([
                    "blocks": tally.blocks, "tiles": tally.tiles, "bytes": tally.bytes, "names": names?.namedCount ?? 0,
                    "id": names?.correction?.id, "missing_blocks": missing, "hosts": isDryRun ? source.hosts : nil,
                    "warnings": fetch.warnings.map(\.problem),
                ]).pretty)
        }
        guard !reporting.isQuiet else { return }
        if fetch.blocks.isEmpty {
            console.tell([wanted.isEmpty ? "There is no stay or move to fetch streets for." : "No square is new."])
        } else if !isDryRun {
            let size = fetch.tally.bytes.asDataSize
            console.tell(["Stored \(fetch.tally.blocks.counted("square")), \(size), in \(streets.path)."])
        }
        if let count = names?.declinedCount, count > 0 {
            console.tell(["Left out \(count.counted("place")) whose name you took back. --name-again undoes that."])
        }
        guard let names, let id = names.correction?.id else { return }
        console.tell([
            "Named \(names.namedCount.grouped) of \(names.places.count.counted("nameless place")). "
                + "`wend edit \(path.asShellWord) --revert \(id)` takes that back.",
            SuggestionSource.openStreetMapCredit,
        ])
    }

    private func history(of path: String, in console: Console) throws -> StreetsOfHistory {
        let pipeline = console.pipeline(reporting)
        let places = try placesFiles.flatMap { file in
            try PlacesFile.read(file, settings: ReadSettings(geography: pipeline.geography).input, warn: console.warn)
        }
        return try StreetsOfHistory(ofArchiveAt: path, places: places, now: console.now.instant, pipeline: pipeline)
    }

    /// Whether agreeing to this fetch is a consent for `wend update` too.
    private func isLasting(in console: Console) -> Bool {
        !given.has("once") && SavedOutputs(in: console.environment).canSave
    }

    private func run(_ fetch: StreetFetch, from source: StreetSource, in console: Console) throws {
        let asks = !isConfirmed && !isDryRun && !source.hosts.isEmpty
        if asks || isDryRun || !reporting.isQuiet {
            let notice = "`wend update` will then fetch new squares from there too, until you have it forget that."
            console.tell(source.disclosure(of: fetch.blocks) + (isLasting(in: console) ? [notice] : []))
        }
        guard !isDryRun else { return }
        guard try !asks || console.confirm("Fetch them?") else {
            throw Diagnostic("nothing was fetched").ofKind(.declined)
        }
        defer { for warning in fetch.warnings { console.warn(of: warning) } }
        do {
            try fetch.run(meter: console.meter(reporting)) { bytes in
                let size = "That is \(bytes.asDataSize)."
                if !isConfirmed, bytes >= StreetFetch.largeSize {
                    try console.confirm("\(size) Go on?", else: "no tile was fetched")
                } else if !reporting.isQuiet {
                    console.tell([size])
                }
            }
        } catch  where fetch.tally.tiles > 0 {
            console.tell(["The tiles so far are kept, and the next run asks only for the rest."])
            throw error
        }
    }

    private func remove(_ streets: StreetsFile, in console: Console) throws {
        guard from == nil else { throw Self.usageError("give --from or --remove, not both") }
        let existed = FileStatus(streets.path) != nil
        if !isDryRun {
            try streets.remove()
            try RoutesFile(beside: streets).remove()
            if existed, let archive = try? Archive(path: streets.archive) { KeptTimeline.update(in: archive) }
        }
        if reporting.isJSON { return try console.print(JSONValue(["removed": existed && !isDryRun]).pretty) }
        guard isDryRun || !reporting.isQuiet else { return }
        console.tell([existed ? "\(isDryRun ? "Would remove" : "Removed") \(streets.path)." : "There are no streets."])
    }
}

extension Streets: SavableCommand {
    func runAgain(_ saved: SavedOutput, in update: OutputUpdate) throws -> OutputResult {
        var command = self
        command.reporting = update.reporting
        command.placesFiles = try update.placesFiles()
        let streets = StreetsFile(beside: update.archive)
        let history = try command.history(of: update.archive, in: update.console)
        var result = update.fetchesStreets ? try fetchAgain(history.blocks(), as: saved, in: update) : OutputResult()
        if namesPlaces, streets.exists {
            let now = update.console.now.instant
            result.names = try history.nameThePlaces(from: streets, isDryRun: update.isDryRun, now: now).namedCount
        }
        if !update.isDryRun { history.keepTimeline() }
        return result
    }

    private func fetchAgain(_ blocks: StreetBlocks, as saved: SavedOutput, in update: OutputUpdate) throws
        -> OutputResult
    {
        let console = update.console
        // A map's file is large, and is often deleted once it has been copied from.
        if let from, saved.hosts?.isEmpty == true, FileStatus(from) == nil {
            let again = "wend streets \(update.archive.asShellWord)"
            return OutputResult(warnings: [
                Diagnostic("it is gone, so no streets were added", path: from, remedy: again)
            ])
        }
        let source = try connection.streetSource(from: from)
        if let host = source.hosts.first(where: { saved.hosts?.contains($0) != true }) {
            throw Diagnostic("you have not agreed to fetch from \(host)", remedy: saved.commandLine)
        }
        let fetch = try StreetFetch(of: blocks, from: source, into: StreetsFile(beside: update.archive))
        guard !update.isDryRun else { return OutputResult(blocks: fetch.blocks.count) }
        try fetch.run(meter: console.meter(update.reporting)) { bytes in
            guard !update.isConfirmed, bytes >= StreetFetch.largeSize else { return }
            guard try console.isInteractive && console.confirm("The new streets are \(bytes.asDataSize). Go on?") else {
                throw Diagnostic(
                    "the new streets are \(bytes.asDataSize), and were not fetched", remedy: saved.commandLine)
            }
        }
        return OutputResult(blocks: fetch.tally.blocks, warnings: fetch.warnings)
    }
}

extension Diagnostic.Kind {
    /// The user has answered no.
    static let declined = Self(rawValue: "declined")
}

extension ConnectionOptions {
    /// The source at that address or path. Without one, it is Protomaps' map of the planet.
    func streetSource(from: String?) throws -> StreetSource {
        var settings = settings
        settings.userAgent = "wend/\(wendVersion) (an offline map for a personal location history)"
        let connector = Connector(retries: retries) { [settings] in try CurlTransport(to: $0, settings: settings) }
        return try StreetSource(from: from, allowsHTTP: allowsHTTP, connector: connector)
    }
}
