import WendModel
import WendReading
import WendStore
import WendStory
import WendTimeline

extension KeptTimeline {
    /// Runs `change`, which stores something in the archive, and then updates what it keeps. If that gives places
    /// other numbers in their placeholders, a correction gives them back those that the user knows. The change stands
    /// even if that fails.
    static func update<Value>(
        in archive: Archive, at now: Instant, pipeline: Pipeline = .withAllFormats(), after change: () throws -> Value
    ) rethrows -> Value {
        let before = try? timeline(of: archive, at: now, pipeline: pipeline.quiet)
        let value = try change()
        update(in: archive, pipeline: pipeline)
        guard let before, let after = try? timeline(of: archive, at: now, pipeline: pipeline.quiet) else {
            return value
        }
        let changes = after.changes(keepingNumbersOf: before)
        var correction = Correction(
            time: now, summary: "Kept the numbers of \(changes.count.counted("place"))", changes: changes)
        correction.author = Correction.wend
        if !changes.isEmpty { _ = try? archive.add([correction], after: after.settings.corrections) }
        return value
    }

    /// Nil if the archive has kept none.
    private static func timeline(of archive: Archive, at now: Instant, pipeline: Pipeline) throws -> Timeline? {
        guard var records = try records(of: archive, pipeline: pipeline) else { return nil }
        records.roads = pipeline.findRoads([archive.path])
        let options = StoryOptions(forEditingAt: now, geography: pipeline.geography)
        return try Story(of: records, options: options, spool: pipeline.spool).timeline
    }
}
