import WendActions
import WendApp
import WendHTTP
import WendIO
import WendModel
import WendPlatform

struct Open: Command {
    static let page = CommandPage(
        name: "open", usage: "[INPUT...]", summary: "See, search and correct your history in a browser",
        details: """
            It prints the page's address, opens it, and serves until Ctrl-C. Only this computer can connect, and \
            only with the key in that address. The map needs no network, and streets are fetched once you ask.
            Corrections and imports are kept in an archive. For other inputs, the page offers to make one.
            """,
        examples: [
            "An archive": "wend open history.wend",
            "Any other input": "wend open takeout.zip",
            "Begin with a dropped file, or choose an archive that you have": "wend open",
            "A map of your own": "wend open history.wend --tiles city.mbtiles",
        ])

    private var reading = ReadingOptions.inferring
    private var port: UInt16 = 0
    private var opensBrowser = true
    private var tiles: String?
    private var streetsFrom: String?
    private var units: Units?

    static var options: [OptionGroup<Self>] {
        let serving = OptionGroup<Self>(
            "Serving",
            [
                Option("port", .text("N"), help: "The port on 127.0.0.1. Default: 0, which takes a free one.") {
                    $0.port = UInt16(try $1.asNumber(in: 0...Int(UInt16.max)))
                },
                .flag("no-browser", help: "Only print the address.") { $0.opensBrowser = false },
                Option(
                    "tiles", .path("ADDRESS|FILE"),
                    help:
                        "The online map: an address with {z}, {x} and {y}, or a raster MBTiles file. Default: OpenStreetMap."
                ) { $0.tiles = $1 },
                Option(
                    "streets-from", .path("URL|FILE"),
                    help: "Where the page fetches streets, as in `wend streets --from`."
                ) {
                    $0.streetsFrom = $1
                },
            ])
        let reporting = OptionGroup<Self>(
            ReportingOptions.group.title,
            [
                .flag("quiet", short: "q", help: "Say nothing but the address, warnings and errors.") {
                    $0.reading.reporting.isQuiet = true
                },
                .choice("units", help: "Those that the page starts with.") { $0.units = $1 as Units },
            ])
        return [serving] + ReadingOptions.groups(in: \.reading).filter { $0.title != reporting.title } + [reporting]
    }

    func run(_ inputs: [String], in console: Console) throws {
        var reading = reading
        reading.load.reading.allowsNothing = true
        let options = try reading.resolved(for: inputs, of: Self.self, in: console)
        // Each message is one write to standard error, which any thread may make.
        nonisolated(unsafe) let shared = console
        let session = try HistorySession(
            of: inputs, placesFiles: reading.placesFiles, options: options,
            pipeline: console.pipeline(reading.reporting), clock: console.runningClock
        ) { result in
            shared.clearProgress()
            switch result {
            case .success(let report): shared.warn(of: report)
            case .failure(let problem): shared.tell(error: problem)
            }
        }
        let tiles = try tiles.map { try TileSource($0) } ?? TileSource()
        let streets = try ConnectionOptions().streetSource(from: streetsFrom)
        let socket = try ListeningSocket(port: port)
        let outputs = AppOutputs(
            environment: console.environment, clock: console.runningClock, placesFiles: reading.placesFiles,
            streetsFrom: streetsFrom)
        let app = App(
            session: session, tiles: tiles, streets: streets, outputs: outputs, units: units, port: socket.port)
        let server = try HTTPServer(on: socket, handler: app.exchange)
        try console.print([app.address])
        if !reading.reporting.isQuiet { console.tell(["Serving at that address. Ctrl-C stops it."]) }

        let browser = opensBrowser ? Browser(showing: app.singleUseAddress, environment: console.environment) : nil
        session.refresh()
        if browser?.hasOpened() == false {
            console.warn(of: Diagnostic("could not open a browser", remedy: "open the address yourself"))
        }
        // A signal ends the process. Every temporary file is nameless, and goes with it.
        withExtendedLifetime(server) { while true { pause() } }
    }
}
