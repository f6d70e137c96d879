import WendModel
import WendReading
import WendStore
import WendStory
import WendSyntax
import WendTimeline

/// A correction that was added to an archive, and what it does to the timeline. Everything is worked out before the
/// one transaction that stores it, so an edit that fails changes nothing.
package struct ArchiveEdit {
    /// Some entries of a timeline.
    package struct Excerpt {
        package let timeline: Timeline
        package let entries: [Entry]

        /// The entries of that time, with a neighbour on each side.
        init(of timeline: Timeline, around time: Range<Instant>) {
            self.timeline = timeline
            entries = Array(timeline.entries(during: time))
        }
    }

    package let correction: Correction
    package let isStored: Bool
    /// Nil for an edit that is about no one time.
    package let excerpts: (before: Excerpt, after: Excerpt)?
    /// Of a place that was named, how many stays bear the name now.
    package private(set) var namedStayCount: Int?
    /// What the user may not expect of it.
    package private(set) var warnings: [Diagnostic] = []

    package var hidesPlace: Bool { [correction].places.contains(where: \.isPrivate) }

    /// From this many entries on, an edit that replaces them may well be a slip.
    private static let manyEntries = 10

    /// `ask` is given a question before many entries are replaced, and throws to refuse.
    package static func apply(
        _ request: EditRequest, to path: String, now: Instant, isDryRun: Bool, pipeline: Pipeline,
        ask: (String) throws -> Void = { _ in }
    ) throws -> ArchiveEdit {
        try request.check()
        let archive = try Archive(path: path)
        let options = StoryOptions(forEditingAt: now, geography: pipeline.geography)
        var records = try pipeline.load([path], settings: options.reading)
        records.chapters = records.chapters ?? ChapterCache()
        return try apply(request, to: archive, after: records.corrections, now: now, isDryRun: isDryRun, ask: ask) {
            try Story(of: records, corrections: $0, options: options, spool: pipeline.spool)
        }
    }

    /// `shown` gives the story that the user sees with certain corrections.
    package static func apply(
        _ request: EditRequest, to archive: Archive, after earlier: [Correction], now: Instant, isDryRun: Bool,
        ask: (String) throws -> Void, shown: ([Correction]) throws -> Story
    ) throws -> ArchiveEdit {
        let story = try shown(earlier)
        let before = story.timeline
        let plan = try EditPlanner(request, in: story, now: now)
        if !isDryRun, plan.replaced.count >= manyEntries { try ask(plan.question) }
        var draft = Correction(time: now, summary: plan.summary, changes: plan.changes)
        draft.id = try archive.nextCorrectionID()
        var after = try shown(earlier + [draft]).timeline
        if case let numbers = after.changes(keepingNumbersOf: before), !numbers.isEmpty {
            draft.changes += numbers
            after = try shown(earlier + [draft]).timeline
        }
        var edit = ArchiveEdit(
            correction: isDryRun ? draft : try archive.add([draft], after: earlier)[0], isStored: !isDryRun,
            excerpts: (Excerpt(of: before, around: plan.focus), Excerpt(of: after, around: plan.focus)))
        if let name = request.name,
            let stay = edit.excerpts?.after.entries.compactMap(\.stay).first(where: { $0.ownName == name })
        {
            edit.namedStayCount = after.staysByPlace()[stay.place].count
        }
        if !isDryRun { KeptTimeline.update(in: archive, reusing: story.chapters) }
        edit.warnings = request.warnings(privacy: after.settings.privacy)
        return edit
    }

    /// Keeps the rows of a places file.
    package static func remember(
        _ places: [UserPlace], from file: String, in archive: Archive, now: Instant, isDryRun: Bool
    ) throws -> ArchiveEdit {
        guard !places.isEmpty else {
            throw Diagnostic("it holds no place", path: file, remedy: "add a row below the header")
        }
        let draft = Correction(remembering: places, from: file.fileName, at: now)
        guard !isDryRun else { return ArchiveEdit(correction: draft, isStored: false, excerpts: nil) }
        let stored = try KeptTimeline.update(in: archive, at: now) {
            try archive.add([draft], after: archive.corrections())
        }
        return ArchiveEdit(correction: stored[0], isStored: true, excerpts: nil)
    }
}

extension Correction {
    /// The first word of the summary of a places file, which holds no name of a place and no time.
    static let remembered = "Remembered"

    init(remembering places: [UserPlace], from source: String, at time: Instant) {
        let privateCount = places.count(where: \.isPrivate)
        let summary =
            "\(Self.remembered) \(places.count.counted("place")) from \(source)"
            + (privateCount > 0 ? ", \(privateCount) private" : "")
        self.init(time: time, summary: summary, changes: places.map(Change.addPlace))
    }
}

extension ArchiveEdit: JSONConvertible {
    package var json: JSONValue {
        func entries(_ excerpt: Excerpt?) -> [JSONValue]? { excerpt.map { $0.entries.map($0.timeline.json(of:)) } }
        return JSONValue([
            "id": isStored ? correction.id : nil, "summary": correction.summary, "before": entries(excerpts?.before),
            "after": entries(excerpts?.after), "hides_place": hidesPlace ? true : nil,
            "warnings": warnings.isEmpty ? nil : warnings.map(\.description),
        ])
    }
}

extension StoryOptions {
    /// The timeline that `wend timeline` shows of an archive without any option.
    init(forEditingAt now: Instant, geography: any Geography) {
        self.init(geography: geography)
        infers = true
        reading.allowsNothing = true
        reading.input.now = now
    }
}
