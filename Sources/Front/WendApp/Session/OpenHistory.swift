import WendIO
import WendModel
import WendPlaces
import WendReading
import WendStore
import WendStory

/// The inputs as they were read once, and the timelines made of them. It serves one thread at a time.
final class OpenHistory {
    /// The latest timeline of one kind.
    private typealias Latest = (corrections: [Correction], history: ShownHistory)

    /// The records as they were read, without corrections.
    let records: LoadedRecords
    private(set) var report: Report
    private(set) var corrections: [Correction]
    /// Where corrections and imports go. Nil unless just one file of the inputs is an archive, and it was named.
    let archive: (path: String, connection: Archive)?
    private let watch: InputWatch
    private let options: StoryOptions
    private let spool: Spool
    private var concealing: Latest?
    private var revealing: Latest?

    /// `earlier` are the chapters of the same inputs before they changed.
    init(of inputs: [String], watch: InputWatch, earlier: ChapterCache?, options: StoryOptions, pipeline: Pipeline)
        throws
    {
        var records = try pipeline.loadInAnyOrder(inputs, settings: options.reading)
        records.chapters = records.chapters ?? ChapterCache()
        records.chapters?.takeOver(from: earlier)
        self.records = records
        report = records.report
        report.warnOfImplausibleYears(beyond: options.reading.horizon)
        corrections = records.corrections
        archive = report.inputs.count { $0.format == ArchiveFormat().name } == 1 ? watch.archive : nil
        self.watch = watch
        self.options = options
        spool = pipeline.spool
        pipeline.meter?.begin("Working out the timeline", total: nil)
        report.warnings += try shown(revealing: false).timeline.warnings
    }

    /// The history to show. With `corrections`, it is told as if those were the archive's.
    func shown(revealing isAsked: Bool, with corrections: [Correction]? = nil) throws -> ShownHistory {
        let corrections = corrections ?? self.corrections
        let reveals = isAsked && !Privacy(options.places + corrections.places).isEmpty
        let slot = reveals ? \OpenHistory.revealing : \OpenHistory.concealing
        if let shown = self[keyPath: slot], shown.corrections == corrections { return shown.history }
        self[keyPath: slot] = nil
        var options = options
        options.revealsPrivatePlaces = reveals
        let story = try Story(of: records, corrections: corrections, options: options, spool: spool)
        let history = ShownHistory(story, report: report)
        self[keyPath: slot] = (corrections, history)
        return history
    }

    func requireArchive() throws -> (path: String, connection: Archive) {
        guard let archive else {
            throw Diagnostic("only an archive can be changed", remedy: "make one of what is shown, or open one alone")
        }
        return archive
    }

    /// Call it after storing through `archive`.
    func readCorrections() throws {
        corrections = try requireArchive().connection.corrections()
        watch.passOverOwnChange()
    }
}
