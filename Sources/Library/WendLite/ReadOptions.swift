import WendCleaning
import WendFormatCore
import WendFormatSupport
import WendIO
import WendStory
import WendSyntax

/// How to read, and what to keep. Text is written as for the command's option of the same meaning.
public struct ReadOptions: Sendable {
    /// The zone for days and clock times: `local`, an IANA name, or an offset such as `+05:30`.
    public var zone = "local" { didSet { givenZone = zone } }
    /// Nil until `zone` is set. A journal then takes the zone that its vault remembers.
    package private(set) var givenZone: String?
    /// The first local date, such as `2024`, `2024-03` or `2024-03-01`, or an instant. The description of a
    /// `CalendarDate`, an `Instant` or a `LocalTime` will do.
    public var since: String?
    /// The last local date, or an instant.
    public var until: String?
    /// The kinds of record to keep.
    public var only = Set(RecordKind.allCases)
    /// The name of the inputs' format, whatever their content looks like.
    public var from: String?
    /// The zone of times that name none, or `local`. Without it they are an error, unless the file implies one.
    public var inputZone: String?
    /// Whether a bad record is an error, and not skipped.
    public var isStrict = false
    /// Whether to keep what comes before the break in a cut or broken file.
    public var salvages = false
    /// Whether duplicates stay.
    public var keepsDuplicates = false
    /// Whether to add visits and moves where there are only points. A timeline and a journal go by `infersTimeline`.
    public var infers = false
    /// Whether a timeline and a journal work out stays and moves where there are only points.
    public var infersTimeline = true
    /// The person's own places. They name visits and settle homes, and whatever lies in a private one is left out.
    public var places: [NamedPlace] = []
    /// Whether an archive's corrections count. Its private places are hidden either way.
    public var appliesCorrections = true
    /// Whether files get the records as the sources stated them: without corrections, repairs or added names, and with
    /// their flagged fixes. Private places are hidden either way.
    public var isAsImported = false
    /// Whether the timeline's stays and moves take the place of those that the sources state. An import ignores it.
    public var reconciles = false
    /// Metres. Points that are less certain are left out.
    public var maximumAccuracy: Double?
    /// Whether points that the source flagged, and lone impossible spikes, are left out.
    public var dropsOutliers = false
    /// Whether photos are read also from a folder or zip that holds other history.
    public var readsPhotos = false
    /// The header that holds each field of a table, such as `["time": "When", "lat": "Y", "lon": "X"]`.
    public var columns: [String: String] = [:]
    /// How to read dates such as 04/03/2024: `dmy`, `mdy` or `ymd`.
    public var dateOrder: String?
    /// Of text that is not UTF-8, such as `windows-1251`. Without it, such text is an error.
    public var encoding: String?

    /// The defaults of the command.
    public init() {}

    /// The same, for a call in which something other than `infers` decides.
    package func inferring(_ infers: Bool) -> Self {
        var options = self
        options.infers = infers
        return options
    }

    func resolved(with geography: any Geography, now: LocalTime) throws -> StoryOptions {
        var options = StoryOptions(geography: geography)
        options.reading.input = try inputSettings(with: geography)
        options.reading.input.now = now.instant
        options.reading.zone = try ZoneChoice(zone, geography: geography)
        options.selection.period = try Period(
            since: since, until: until, today: options.reading.zone.date(at: now), zone: options.reading.zone)
        options.selection.kinds = only
        options.reading.format = from
        options.reading.isStrict = isStrict
        options.reading.salvages = salvages
        options.infers = infers
        if keepsDuplicates { options.reading.duplicates = nil }
        options.places = try places.map { try $0.checkedRow() }
        options.isAsImported = isAsImported
        options.correctionUse = appliesCorrections && !isAsImported ? .all : .onlyPrivatePlaces
        options.reconciles = reconciles
        guard maximumAccuracy ?? 0 >= 0 else { throw Diagnostic.usage("`maximumAccuracy` is not a distance") }
        options.reading.quality.maximumAccuracy = maximumAccuracy
        options.reading.quality.dropsOutliers = dropsOutliers
        return options
    }

    func inputSettings(with geography: any Geography) throws -> InputSettings {
        var settings = InputSettings(geography: geography)
        settings.zone = try inputZone.map { try ZoneChoice($0, geography: geography) }
        settings.readsPhotos = readsPhotos
        for field in columns.keys { _ = try TableField(option: field) }
        settings.columns = columns.sorted { $0.key < $1.key }.map { ($0.key.lowercased(), $0.value) }
        if let dateOrder {
            settings.dateOrder = DateOrder(rawValue: dateOrder.lowercased())
            guard settings.dateOrder != nil else {
                throw Diagnostic.unknown("date order", dateOrder, among: DateOrder.allCases.map(\.rawValue))
            }
        }
        if let encoding {
            settings.encoding = TextEncoding(encoding)
            guard settings.encoding != nil else {
                throw Diagnostic.usage("unknown encoding '\(encoding)'", remedy: "a name such as windows-1251")
            }
        }
        return settings
    }
}
