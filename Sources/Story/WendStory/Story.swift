import WendIO
import WendModel
import WendPlaces
import WendReading
import WendTimeline

// The one way from what the sources said to what is shown. A `Story` gives reports their timeline, and a `Retelling`
// gives files their records, with that timeline's names and guesses. Both keep the hidden records to themselves.

/// A history, interpreted once.
package struct Story: Sendable {
    /// Limited to what the options select.
    package let timeline: Timeline
    package let options: StoryOptions
    private let wholeTimeline: Timeline
    private let records: LoadedRecords
    private let spool: Spool

    package init(reading inputs: [String], options: StoryOptions, pipeline: Pipeline) throws {
        let records = try pipeline.loadInAnyOrder(inputs, settings: options.reading)
        try self.init(of: records, options: options, spool: pipeline.spool)
    }

    /// `corrections` take the place of the records' own. When the same records are told again, their `chapters` save
    /// most of the work.
    package init(of records: LoadedRecords, corrections: [Correction]? = nil, options: StoryOptions, spool: Spool)
        throws
    {
        var settings = options.timelineSettings(corrections: corrections ?? records.corrections, roads: records.roads)
        settings.infers = options.infers
        settings.surveysPoints = true
        self.records = records
        self.options = options
        self.spool = spool
        wholeTimeline = try Timeline(of: records, options: options, settings: settings, spool: spool)
        timeline = try wholeTimeline.limited(to: options.selection, spool: spool)
    }

    /// The chapters from which its timeline was made.
    package var chapters: ChapterCache? { records.chapters }

    package var isEmpty: Bool { records.history.counts.total == 0 && timeline.entries.isEmpty }

    /// The same history for other people's eyes, in which the grid's blocks around homes are private places.
    package func withoutHomes() throws -> Story {
        let settings = wholeTimeline.settings
        var options = options
        options.places = (options.correctionUse == .all ? options.places : settings.rows) + wholeTimeline.homeBlocks
        options.revealsPrivatePlaces = false
        return try Story(of: records, corrections: settings.corrections, options: options, spool: spool)
    }

    package func excerptWithoutHomes(around instants: ClosedRange<Instant>) throws -> ExcerptWithoutHomes {
        try ExcerptWithoutHomes(
            of: wholeTimeline, around: instants, limitedTo: options.selection, statedVisits: records.history.visits,
            spool: spool)
    }

    /// What the timeline rests on: the records as the sources stated them, as far as they may be shown.
    package func evidence() throws -> Retelling {
        try Retelling(evidenceIn: records, for: wholeTimeline, options: options, spool: spool)
    }

    /// The records for a file. `options` may have another selection than the story, and other things to add or leave out.
    package func retold(for audience: Audience, options: StoryOptions) throws -> Retelling {
        try Retelling(
            of: records, settings: wholeTimeline.settings, timeline: wholeTimeline, options: options,
            audience: audience, spool: spool)
    }

    /// The points of every device during that time, also the vague ones.
    package func points(during time: Range<Instant>) throws -> PointSeries {
        let shown = try timeline.settings.shown(records.history.points.during(time), spool: spool)
        return try options.selection.applied(to: History(points: shown), spool: spool).points
    }

    package var photos: StoryPhotos { StoryPhotos(of: records, timeline: wholeTimeline, makePlacer: photoPlacer) }

    /// With private places, it takes the work of a second timeline.
    package func photoPlacer() throws -> PhotoPlacer {
        var settings = wholeTimeline.settings
        guard !settings.privacy.isEmpty else { return PhotoPlacer(shown: wholeTimeline, revealed: wholeTimeline) }
        settings.privacy = Privacy()
        let revealed = try Timeline(of: records, options: options, settings: settings, spool: spool)
        return PhotoPlacer(shown: wholeTimeline, revealed: revealed)
    }
}

extension Timeline {
    /// A fix after `horizon` comes from a wrong clock, and would add years of nothing.
    init(_ history: History, until horizon: Instant?, settings: Settings, spool: Spool, cache: ChapterCache? = nil)
        throws
    {
        var history = history
        if let horizon { history.points = try history.points.during(.earliest..<horizon) }
        try self.init(history, settings: settings, spool: spool, cache: cache)
    }

    init(of records: LoadedRecords, options: StoryOptions, settings: Settings, spool: Spool) throws {
        try self.init(
            records.history, until: options.reading.horizon, settings: settings, spool: spool, cache: records.chapters)
    }
}

extension Pipeline {
    /// Of two duplicates that differ a little, the earlier input's stays. A timeline must not depend on the order in
    /// which the inputs are named, so they are read in the order of their names.
    package func loadInAnyOrder(_ inputs: [String], settings: ReadSettings) throws -> LoadedRecords {
        try load(inputs.sorted(), settings: settings)
    }
}
