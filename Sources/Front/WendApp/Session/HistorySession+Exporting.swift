import WendCleaning
import WendExport
import WendFormatCore
import WendIO

/// A file for the user to keep. It has no path.
package struct Download {
    /// ASCII, without quotes or spaces.
    package let name: String
    package let file: File
    /// What the user should know of it, such as what the format could not hold.
    package let remarks: [String]
}

extension HistorySession {
    /// What `wend convert` writes of these dates, so never anything of a private place.
    package func export(
        _ dates: ClosedRange<CalendarDate>, as name: String, zipsDays: Bool, reconciles: Bool, hidesHomes: Bool = false
    ) throws
        -> Download
    {
        // Only taking the story needs the lock. It never changes, so other questions are answered meanwhile.
        let story = try hidesHomes ? shown().story.withoutHomes() : shown().story
        var pipeline = exclusively { self.pipeline.quiet }
        let file = try File.scratch()
        pipeline.standardOutput = file
        var export = ExportOptions()
        export.format = name
        if zipsDays {
            export.split = .day
            export.destination = .zip(file, modified: clock().instant)
        }
        let plan = try ExportPlan(export, registry: pipeline.registry)
        var options = story.options
        options.selection.period = Period(since: .date(dates.lowerBound), until: .date(dates.upperBound))
        options.infers = false
        options.reconciles = reconciles
        let retelling = try story.retold(for: plan.audience(for: options), options: options)
        let counts = retelling.history.counts
        let kinds = plan.format.capabilities.kinds
        let around = kinds.contains(.visit) ? retelling.visitsAtAnyDate.first { $0.dates.overlaps(dates) } : nil
        guard retelling.history.keeping(kinds).counts.total > 0 || (zipsDays && around != nil) else {
            if let around {
                throw Diagnostic(
                    "those dates lie within a stay that began before", remedy: "begin with \(around.dates.lowerBound)")
            }
            throw counts.total == 0
                ? Diagnostic("those dates have no record", remedy: "choose others")
                : Diagnostic("\(name) cannot hold \(counts.wording)", remedy: "choose another format")
        }
        let report = try Exporter(plan, pipeline: pipeline).write(retelling)
        let stem = "wend-" + [dates.lowerBound, dates.upperBound].distinct.map(\.description).joined(separator: "-to-")
        let warnings = report.warnings.dropFirst(retelling.report.warnings.count).map {
            $0.problem.capitalisingFirst + "."
        }
        return Download(
            name: "\(stem).\(zipsDays ? "zip" : plan.format.fileExtension)", file: file,
            remarks: warnings + [report.lostValuesWording(in: name)].compactMap(\.self))
    }
}
