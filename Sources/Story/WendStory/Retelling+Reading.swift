import WendFormatCore
import WendPlaces
import WendReading
import WendTimeline

/// Reading for a retelling, which skips the points and the timeline that cannot change its records.
extension Retelling {
    /// Reads the inputs, and works out their timeline only if the records depend on it.
    package init(reading inputs: [String], options: StoryOptions, audience: Audience, pipeline: Pipeline) throws {
        let inputs = options.reconciles ? inputs.sorted() : inputs
        let usesAllRecords = options.infers || options.reconciles || audience.needsTimeline
        func isTimelineNeeded(
            for read: RecordCounts, hasPoints: Bool, visits: some Collection<Visit>, settings: Timeline.Settings
        ) -> Bool {
            usesAllRecords || (audience.isAppendedTo && !settings.corrections.isEmpty)
                || (audience.getsRepairs && hasPoints && read.visits + read.moves > 0)
                || Self.needsNames(visits, settings: settings, options: options, audience: audience)
        }
        let (records, settings, needsTimeline): (LoadedRecords, Timeline.Settings, Bool)
        if let kept = try pipeline.loadKept(inputs, settings: options.reading) {
            records = kept
            settings = options.timelineSettings(corrections: kept.corrections, roads: kept.roads)
            needsTimeline = isTimelineNeeded(
                for: kept.report.read, hasPoints: kept.report.read.points > 0, visits: kept.history.visits,
                settings: settings)
        } else {
            var reading = options.reading
            // An archive can skip the points outside the period. If they turn out to matter, it is read again.
            if !usesAllRecords, !reading.quality.dropsOutliers, inputs.allSatisfy(pipeline.canReadAgain) {
                reading.input.wanted = options.selection.period.widestInstants
            }
            var read = try pipeline.read(inputs, settings: reading)
            settings = options.timelineSettings(corrections: read.corrections, roads: pipeline.findRoads(inputs))
            needsTimeline = isTimelineNeeded(
                for: read.report.read, hasPoints: read.report.read.points > 0 || read.hasSkippedPoints,
                visits: read.visits, settings: settings)
            let judgesCaptions = !read.captions.tracks.isEmpty && settings.hidesRecords
            if needsTimeline || judgesCaptions, read.hasSkippedPoints {
                read = try pipeline.read(inputs, settings: options.reading)
            }

            var replay = ReplayPhase(of: read, settings: options.reading, pipeline: pipeline)
            // Whether a path gives way, and whether a track keeps its caption, depends also on points that are not selected.
            let weighsLayers = audience.ignoredMarks.intersection(read.marks).contains(.layer)
            if !needsTimeline, !weighsLayers, options.visitPointStep == nil, !settings.corrections.changeEntries,
                !judgesCaptions
            {
                replay.pointSelection = options.selection
            }
            records = try replay.run()
        }
        let timeline =
            needsTimeline
            ? try Timeline(of: records, options: options, settings: settings, spool: pipeline.spool) : nil
        try self.init(
            of: records, settings: settings, timeline: timeline, options: options, audience: audience,
            spool: pipeline.spool)
    }

    /// Whether the place book could give any visit a name that its source did not.
    private static func needsNames(
        _ visits: some Collection<Visit>, settings: Timeline.Settings, options: StoryOptions, audience: Audience
    ) -> Bool {
        let format = audience.capabilities
        let showsNames =
            format.namesMoveEnds
            || (format.fields.contains(.name) && format.kinds.contains(.visit)
                && options.selection.kinds.contains(.visit))
        guard showsNames, !options.isAsImported, !visits.isEmpty || settings.corrections.changeEntries else {
            return false
        }
        guard settings.corrections.isEmpty, settings.rows.isEmpty else { return true }
        return visits.contains { $0.name == nil } && (format.showsTitles || visits.contains { $0.name != nil })
    }
}
