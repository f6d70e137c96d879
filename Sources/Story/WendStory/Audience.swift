import WendCleaning
import WendFormatCore
import WendIO

/// Who gets the records, which decides what becomes of them and how much of the timeline they need.
package struct Audience: Sendable {
    let capabilities: Capabilities
    /// Whether the caller reads the timeline too, as a split by trips does.
    package let needsTimeline: Bool
    /// Whether it is a file that holds earlier records, which the corrections must reach too.
    package var isAppendedTo = false
    /// Whether stated visits and moves are repaired.
    private(set) var getsRepairs = false
    /// The marks that it would take no notice of, among `outlier` and `layer`. Such points are left out.
    private(set) var ignoredMarks = RecordFields()

    /// For a caller within wend, which gets every record as it was stated.
    package init(_ capabilities: Capabilities, needsTimeline: Bool = false) {
        self.capabilities = capabilities
        self.needsTimeline = needsTimeline
    }

    /// For a file or a server, whose readers take each record for true.
    package init(publishing capabilities: Capabilities, options: StoryOptions, needsTimeline: Bool = false) {
        self.init(capabilities, needsTimeline: needsTimeline)
        guard !options.isAsImported else { return }
        let written = capabilities.kinds.intersection(options.selection.kinds)
        getsRepairs =
            !capabilities.keepsStatements
            && (!written.isDisjoint(with: [.visit, .move]) || options.visitPointStep != nil)
        ignoredMarks = RecordFields([.outlier, .layer]).subtracting(capabilities.isDrawn ? [] : capabilities.fields)
        if options.reading.quality.preferredLayer != nil { ignoredMarks.remove(.layer) }
    }

    /// Leaves out the points whose marks this audience would ignore.
    package func takes(_ points: PointSeries, spool: Spool) throws -> PointSeries {
        try points.unmarked(by: ignoredMarks, spool: spool)
    }
}

extension Capabilities {
    /// For a caller that only counts records.
    package static let withoutNames = Capabilities(
        kinds: Set(RecordKind.allCases), fields: RecordFields.all.subtracting(.name))

    /// For a server, which takes points and knows no marks.
    package static let server = Capabilities(kinds: [.point], fields: [])
}

extension PointSeries {
    /// For `outlier`, without the flagged fixes and those at 0,0. For `layer`, without a path where raw fixes show the
    /// same journey.
    package func unmarked(by marks: RecordFields = [.outlier, .layer], spool: Spool) throws -> PointSeries {
        let good = marks.contains(.outlier) ? try spool.filter(self) { !$0.isOutlier && !$0.position.isZero } : self
        return marks.contains(.layer) ? try spool.collect(PointQuality.Layer.raw.preferred(in: good)) : good
    }
}
