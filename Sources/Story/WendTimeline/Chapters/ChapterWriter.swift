import WendCleaning
import WendGeometry
import WendIO
import WendModel

/// Cuts a history into chapters, takes those that a cache has, works out the others on every core, and joins them.
/// The cuts follow the calendar, so that they stay where they are when records come and go.
package struct ChapterWriter {
    /// Raise it with every change that gives another chapter for the same records, or packs one differently. What
    /// archives have kept is then worked out anew.
    package static let rules = 5
    /// An archive keeps its points in slices of this length. A chapter and its margins are whole slices, so that finding
    /// their points loads none.
    package static let slice = TimeSpan.days(8)
    private static let length = TimeSpan.days(96)
    /// A chapter whose first record comes later than this begins with that record, so that its seam has entries.
    private static let longestLead = TimeSpan.days(1)

    private(set) var warnings: [Diagnostic] = []
    private let history: History
    private let spans: (visits: SpanIndex<Visit>, moves: SpanIndex<Move>)
    private var settings: Timeline.Settings
    private let spool: Spool
    private let cache: ChapterCache?
    private var written: [Range<Instant>: Chapter] = [:]

    init(of history: History, settings: Timeline.Settings, spool: Spool, cache: ChapterCache?) {
        self.history = history
        spans = (SpanIndex(history.visits), SpanIndex(history.moves))
        self.settings = settings
        self.settings.surveysPoints = settings.surveysPoints || cache != nil
        self.spool = spool
        self.cache = cache
    }

    /// Only brings the cache up to date, which is less work than a timeline.
    package static func fill(_ cache: ChapterCache, from history: History, settings: Timeline.Settings, spool: Spool)
        throws
    {
        var writer = ChapterWriter(of: history, settings: settings, spool: spool, cache: cache)
        _ = try writer.chaptersAndSeams()
    }

    /// The whole history as one chapter.
    mutating func whole() throws -> Chapter {
        let (chapters, seams) = try chaptersAndSeams()
        written = [:]
        return try Chapter(joining: chapters, at: seams)
    }

    /// Two chapters that have no entry in common are worked out again as one.
    private mutating func chaptersAndSeams() throws -> (chapters: [Chapter], seams: [Seam]) {
        var cuts = try cuts()
        while true {
            let times = zip([.earliest] + cuts, cuts + [.latest + .days(1)]).map { $0..<$1 }
            try write(times.filter { written[$0] == nil }, areAll: written.isEmpty)
            let chapters = times.compactMap { written[$0] }
            let seams = cuts.indices.compactMap { Seam(at: cuts[$0], between: chapters[$0], and: chapters[$0 + 1]) }
            if seams.count == cuts.count { return (chapters, seams) }
            cuts = seams.map(\.cut)
        }
    }

    /// Where the chapters after the first begin.
    private func cuts() throws -> [Instant] {
        guard let extent = history.extent, settings.infers || history.visits.count + history.moves.count > 0 else {
            return []
        }
        let length = Self.length.milliseconds
        let second = (extent.lowerBound.milliseconds.flooredQuotient(length) + 1) * length
        return try stride(from: second, through: extent.upperBound.milliseconds, by: Int(length)).compactMap {
            let start = Instant(milliseconds: $0)
            // Two seams must stay apart.
            let time = start..<start + Self.length - Chapter.margin
            let firsts = [
                try history.points.during(time).blocks.first?.first, spans.visits.firstStart(from: start),
                spans.moves.firstStart(from: start),
            ]
            guard let first = firsts.compactMap(\.self).min(), time.contains(first) else { return nil }
            return first - start <= Self.longestLead ? start : first
        }
    }

    private mutating func write(_ times: [Range<Instant>], areAll: Bool) throws {
        let jobs = try OrderedWork.map(times) { [self] in try job(for: $0) }
        let drafts = jobs.compactMap(\.draft)
        let paths = drafts.flatMap { $0.paths.map(\.path) }
        let keeping: MatchKeeping = areAll && drafts.count == jobs.count ? .replacing : .adding
        var matches: ArraySlice<PathMatch> = []
        do {
            if let roads = settings.roads, !drafts.isEmpty {
                matches = try roads.matches(of: paths, keeping: settings.keepsRoutes ? keeping : .untouched)[...]
            }
        } catch let fault as Diagnostic {
            // A streets file that cannot be read leaves the moves as they are.
            warnings = [fault]
        }
        let shares = jobs.map { job in
            defer { matches = matches.dropFirst(job.draft?.paths.count ?? 0) }
            return (job: job, matches: matches.prefix(job.draft?.paths.count ?? 0))
        }
        let chapters = try OrderedWork.map(shares) { [self] job, matches in
            guard let chapter = job.draft?.finished(with: matches, settings: settings) else { return job.known }
            if let cache, warnings.isEmpty { cache[job.key] = try chapter.packed(among: job.points) }
            return chapter
        }
        for (time, chapter) in zip(times, chapters) { written[time] = chapter }
    }

    private struct Job {
        /// Those of the chapter and its margins.
        let points: PointSeries
        var key: [UInt8] = []
        var known: Chapter?
        var draft: ChapterDraft?
    }

    private func job(for time: Range<Instant>) throws -> Job {
        let window = time.lowerBound - Chapter.margin..<time.upperBound + Chapter.margin
        var settings = settings
        settings.corrections = settings.corrections.changingEntries(in: window)
        var job = Job(points: try history.points.during(window))
        if let cache {
            job.key = Chapter.key(for: window, of: job.points, digests: cache.digests, settings: settings)
            job.known = cache[job.key].flatMap { Chapter(unpacking: $0, among: job.points) }
        }
        guard job.known == nil else { return job }
        let records = History(
            points: job.points, visits: spans.visits.touching(window), moves: spans.moves.touching(window))
        job.draft = try ChapterDraft(of: records, during: time, settings: settings, spool: spool)
        return job
    }
}

extension [Correction] {
    /// With only the changes that bear on the entries and points of that time. A correction that shaped one of those
    /// entries stays, if only as its id.
    fileprivate func changingEntries(in time: Range<Instant>) -> [Correction] {
        func isInTime(_ change: Change) -> Bool {
            switch change {
            case .dropPoint(let instant, _): time.contains(instant)
            case .nameStay(let anchor, _), .joinPlace(let anchor): time.contains(anchor.time)
            default: change.span.map { $0.lowerBound < time.upperBound && $0.upperBound >= time.lowerBound } ?? false
            }
        }
        var shapers: Set<Int> = []
        for correction in self {
            for case .adjust(let outline, let adjustment) in correction.changes
            where isInTime(.adjust(outline, adjustment)) {
                shapers.formUnion(outline.shapedBy)
            }
        }
        return compactMap { correction in
            var reduced = correction
            reduced.changes = correction.changes.filter(isInTime)
            return reduced.changes.isEmpty && !shapers.contains(correction.id) ? nil : reduced
        }
    }
}
