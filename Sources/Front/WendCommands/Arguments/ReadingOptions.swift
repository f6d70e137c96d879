import WendActions
import WendAtlas
import WendCleaning
import WendFormatSupport
import WendIO
import WendModel
import WendPlaces
import WendPlatform
import WendReading
import WendStory
import WendSyntax

/// The options of every command that reads history.
struct ReadingOptions {
    var load = StoryOptions(geography: Atlas.builtIn)
    var reporting = ReportingOptions()
    private var since: String?
    private var until: String?
    private var keepsDuplicates = false
    private(set) var placesFiles: [String] = []

    /// For a command that infers visits and moves unless it is given `--no-infer`.
    static var inferring: Self {
        var options = Self()
        options.load.infers = true
        return options
    }

    /// All of them, for a command that keeps them in `property`.
    static func groups<Settings: Command>(in property: WritableKeyPath<Settings, Self>) -> [OptionGroup<Settings>] {
        groups(infersByDefault: Settings()[keyPath: property].load.infers).map { $0.kept(in: property) }
    }

    /// All of them, as the help describes them.
    static var shared: [OptionSection] { OptionSection.joining(groups(infersByDefault: true)) }

    private static func groups(infersByDefault: Bool) -> [OptionGroup<Self>] {
        [
            choosingOptions, cleaningOptions, inference(isDefault: infersByDefault), duplicateOptions,
            awkwardInputOptions, ReportingOptions.group.kept(in: \Self.reporting),
        ]
    }

    /// Checks what depends on several options, and on the date.
    func resolved(for inputs: [String], of command: (some Command).Type, in console: Console) throws -> StoryOptions {
        guard !inputs.isEmpty || load.reading.allowsNothing else { throw command.usageError("no input is named") }
        guard inputs.count(where: { $0 == "-" }) <= 1 else {
            throw command.usageError("standard input can be read only once")
        }
        var options = load
        options.selection.period = try Period(
            since: since, until: until, today: console.today(in: load.reading.zone), zone: load.reading.zone)
        options.reading.input.now = console.now.instant
        if keepsDuplicates { options.reading.duplicates = nil }
        options.places += try placesFiles.flatMap { path in
            try PlacesFile.read(path, settings: load.reading.input) { console.warn(of: $0) }
        }
        return options
    }

    /// Reads the inputs for a report, in which `--since` and `--until` only choose what is told.
    func story(of inputs: [String], for command: (some Command).Type, in console: Console) throws -> PeriodStory {
        let options = try resolved(for: inputs, of: command, in: console)
        return try PeriodStory(reading: inputs, options: options, pipeline: console.pipeline(reporting))
    }

    private static var choosingOptions: OptionGroup<Self> {
        OptionGroup(
            "Choosing records",
            [
                Option(
                    "since", .text("DATE"),
                    help: "From this local date on: 2024, 2024-03, 2024-03-01, today, yesterday, 7d, or a time."
                ) { $0.since = $1 },
                Option("until", .text("DATE"), help: "Up to and including this local date.") { $0.until = $1 },
                Option("tz", .text("ZONE"), help: "The zone for days and clock times. Default: local, where you were.")
                {
                    $0.load.reading.zone = try ZoneChoice($1, geography: Atlas.builtIn)
                },
                Option("between", .text("HH:MM-HH:MM"), help: "Only this local time of day; it may wrap midnight.") {
                    $0.load.selection.window = try $1.asDailyWindow()
                },
                Option(
                    "only", .choice("KINDS", RecordKind.allCases.map(\.plural)),
                    help: "Kinds to keep, of points,visits,moves,shapes."
                ) {
                    $0.load.selection.kinds = Set(try $1.asList().map(kind))
                },
                Option("bbox", .text("W,S,E,N"), help: "Only records that touch this box.") {
                    $0.load.selection.box = try $1.asBox()
                },
                Option("device", .text("NAME"), help: "Of the points, only this device's. Repeat it for several.") {
                    // A name may hold a comma, so the whole text counts as well as its parts.
                    $0.load.reading.quality.devices = try ($0.load.reading.quality.devices ?? []) + [$1] + $1.asList()
                },
                Option(
                    "mode", .text("MODES"), help: "Of the moves, only those by these modes, such as cycling,walking."
                ) {
                    $0.load.selection.modes = ($0.load.selection.modes ?? []).union(
                        try $1.asList().compactMap(TravelMode.init))
                },
                Option("min-visit", .text("DURATION"), help: "Leave out visits shorter than this.") {
                    $0.load.selection.minimumVisit = try $1.asDuration()
                },
                .flag("completed", help: "Leave out visits that have no departure yet.") {
                    $0.load.selection.isCompletedOnly = true
                },
            ])
    }

    private static var cleaningOptions: OptionGroup<Self> {
        OptionGroup(
            "Cleaning and adding",
            [
                Option(
                    "max-accuracy", .text("DISTANCE"),
                    help: "Leave out points that are less certain than this, such as 100m."
                ) {
                    $0.load.reading.quality.maximumAccuracy = try $1.asDistance()
                },
                .flag("drop-outliers", help: "Leave out points that the source flagged, and lone impossible spikes.") {
                    $0.load.reading.quality.dropsOutliers = true
                },
                Option(
                    "places", .path("FILE"),
                    help: "Your own places, as a CSV of name,lat,lon,radius,role. Private ones are left out."
                ) { $0.placesFiles.append($1) },
                .flag(
                    "as-imported",
                    help: "Keep records as stated: no corrections, repairs or added names. Private places stay hidden."
                ) {
                    $0.load.isAsImported = true
                    $0.load.correctionUse = .onlyPrivatePlaces
                },
                .choice("prefer", help: "Where a phone export has both raw fixes and a path, keep this one.") {
                    $0.load.reading.quality.preferredLayer = $1 as PointQuality.Layer
                },
                .flag("photos", help: "Read photos also from a folder or Takeout that holds other history.") {
                    $0.load.reading.input.readsPhotos = true
                },
                Option(
                    "visit-points", .text("DURATION"),
                    help: "Add a point this often through each closed visit, such as 10min."
                ) {
                    $0.load.visitPointStep = try $1.asDuration()
                    guard $0.load.visitPointStep ?? .zero >= .seconds(1) else {
                        throw Diagnostic.usage("it must be at least 1s")
                    }
                },
            ])
    }

    private static func inference(isDefault: Bool) -> OptionGroup<Self> {
        let help = "Add visits and moves where there are only points. Commands that show a timeline do so anyway."
        let on = Option<Self>.flag("infer", help: help) { $0.load.infers = true }
        let off = Option<Self>.flag(
            "no-infer", help: "For those commands: use only the visits and moves that the inputs state."
        ) {
            $0.load.infers = false
        }
        return OptionGroup(cleaningOptions.title, isDefault ? [on, off] : [on])
    }

    private static var duplicateOptions: OptionGroup<Self> {
        OptionGroup(
            "Duplicates",
            [
                .flag("keep-duplicates", help: "Drop none.") { $0.keepsDuplicates = true },
                Option(
                    "point-time", .text("DURATION"),
                    help: "Points match this far apart in time. Default: in the same second."
                ) {
                    $0.load.reading.duplicates?.pointTime = try $1.asDuration()
                },
                Option("point-distance", .text("DISTANCE"), help: "Points match this far apart. Default: 10m.") {
                    $0.load.reading.duplicates?.pointDistance = try $1.asDistance()
                },
                Option(
                    "visit-arrival", .text("DURATION"),
                    help: "Visits and moves match with starts this far apart. Default: 60s."
                ) {
                    $0.load.reading.duplicates?.visitArrival = try $1.asDuration()
                },
                Option("visit-departure", .text("DURATION"), help: "The same for their ends. Default: 5min.") {
                    $0.load.reading.duplicates?.visitDeparture = try $1.asDuration()
                },
                Option("visit-distance", .text("DISTANCE"), help: "The same for their positions. Default: 100m.") {
                    $0.load.reading.duplicates?.visitDistance = try $1.asDistance()
                },
            ])
    }

    private static var awkwardInputOptions: OptionGroup<Self> {
        let readable = Pipeline.withAllFormats().registry.readable.map(\.name)
        return OptionGroup(
            "Awkward inputs",
            [
                Option(
                    "from", .choice("FORMAT", readable), help: "Read as this format, whatever the content looks like."
                ) { $0.load.reading.format = $1 },
                .flag("strict", help: "Fail at a bad record instead of skipping it.") {
                    $0.load.reading.isStrict = true
                },
                .flag("salvage", help: "From a cut or broken file, keep what comes before the break.") {
                    $0.load.reading.salvages = true
                },
                Option(
                    "input-tz", .text("ZONE"),
                    help: "The zone of times that name none, or local for that of each position."
                ) {
                    $0.load.reading.input.zone = try ZoneChoice($1, geography: Atlas.builtIn)
                },
                .choice("date-order", help: "How to read dates such as 04/03/2024.") {
                    $0.load.reading.input.dateOrder = $1 as DateOrder
                },
                Option("encoding", .text("NAME"), help: "Of text that is not UTF-8, such as windows-1252.") {
                    $0.load.reading.input.encoding = try encoding($1)
                },
                Option(
                    "columns", .text("FIELD=HEADER,..."), help: "Name a CSV's columns, such as time=When,lat=Y,lon=X."
                ) {
                    $0.load.reading.input.columns += try $1.asList().map(column)
                },
            ])
    }

    private static func kind(_ word: String) throws -> RecordKind {
        guard let kind = RecordKind.allCases.first(where: { [$0.plural, $0.rawValue].contains(word.lowercased()) })
        else {
            throw Diagnostic.unknown("kind", word, among: RecordKind.allCases.map(\.plural))
        }
        return kind
    }

    private static func encoding(_ name: String) throws -> TextEncoding {
        guard let encoding = TextEncoding(name) else {
            throw Diagnostic.usage("unknown encoding '\(name)'", remedy: "windows-1251, or another from `iconv -l`")
        }
        return encoding
    }

    private static func column(_ pair: String) throws -> (field: String, header: String) {
        let parts = pair.split(separator: "=", maxSplits: 1)
        guard parts.count == 2 else {
            throw Diagnostic.usage("'\(pair)' is not FIELD=HEADER", remedy: "time=When,lat=Y,lon=X")
        }
        _ = try TableField(option: String(parts[0]))
        return (parts[0].lowercased(), String(parts[1]).trimmed())
    }
}
