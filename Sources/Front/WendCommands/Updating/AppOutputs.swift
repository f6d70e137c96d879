import WendApp
import WendIO
import WendJournal
import WendModel
import WendSyntax

/// The saved outputs, for the page of `wend open`.
struct AppOutputs: OutputKeeper {
    let environment: [String: String]
    let clock: @Sendable () -> LocalTime
    /// What the page hides, the outputs and the streets that it sets up must hide too.
    var placesFiles: [String] = []
    var streetsFrom: String?

    private var store: SavedOutputs { SavedOutputs(in: environment) }
    private var placesOptions: [GivenOption] {
        placesFiles.map { GivenOption(name: "places", value: $0, isPath: true) }
    }

    var streetNotice: [String] {
        store.canSave
            ? ["“wend update” will then fetch new squares from there too, until you stop that in Settings."] : []
    }

    func noteStreets(of archive: String, from hosts: [String]) throws {
        guard store.canSave else { return }
        let from = streetsFrom.map { [GivenOption(name: "from", value: $0, isPath: hosts.isEmpty)] } ?? []
        try store.saveStreetConsent(for: archive, hosts: hosts, options: from + placesOptions)
    }

    func knownArchives() -> [String] { store.knownArchives(home: environment["HOME"]) }

    /// The archive is there whether or not this works.
    func remember(madeArchive path: String) { try? store.remember(madeArchive: path) }

    func outputs(of archive: String) throws -> [JSONValue] { try store.outputs(of: archive).map(\.json) }

    func addOutput(of archive: String, in folder: String, format: String?, units: Units) throws -> JSONValue {
        let daily = format.map {
            [("to", $0), ("split", "day")].map { GivenOption(name: $0, value: $1, isPath: false) }
        }
        let options = daily ?? [GivenOption(units: units)].compactMap(\.self)
        return Self.json(
            of: try update(of: archive).add(
                daily == nil ? .journal : .convert, in: folder, options: options + placesOptions))
    }

    func forgetOutput(_ number: Int, of archive: String) throws {
        try store.forget(store.output(numbered: number, of: archive))
    }

    func updateOutputs(of archive: String) throws -> [JSONValue] {
        try update(of: archive).run(store.outputs(of: archive)).filter { $0.output.command != .streets }.map(Self.json)
    }

    func rebuildJournal(_ number: Int, of archive: String) throws -> [JSONValue] {
        var update = update(of: archive)
        update.rebuildsJournals = true
        return try update.run([store.output(numbered: number, of: archive)].filter { $0.command == .journal }).map(
            Self.json)
    }

    private static func json(of run: (output: SavedOutput, result: OutputResult)) -> JSONValue {
        run.result.json(of: run.output).adding([
            "outcome": run.result.wording(isDryRun: false),
            "refusal": run.result.failures.first { $0.kind == .needsRebuild }?.problem,
        ])
    }

    /// Its console asks nothing and shows nothing, since the page tells the results.
    private func update(of archive: String) -> OutputUpdate {
        let unseen = ByteBuffer()
        let console = Console(
            input: File.standardInput, output: unseen, errors: unseen, environment: environment, now: clock())
        return OutputUpdate(archive: archive, console: console, fetchesStreets: false)
    }
}
