import WendFormatCore
import WendFormatSupport

extension ReadPhase {
    /// The error for inputs without any record, which says what was there instead.
    func nothingFound(in inputs: [String]) -> Diagnostic {
        let formats = Dictionary(report.inputs.map { ($0.format, 1) }, uniquingKeysWith: +).sorted { $0.key < $1.key }
        var found = formats.map { $0.value.counted("\($0.key) file") }
        var ignored = report.ignored
        if let files = ignored.removeValue(forKey: "other-file") {
            found.append("\(files.counted("file")) of no known format")
        }
        var problem: Message = "\(hint?.problem ?? "no records"): found "
        if report.unreadPhotoCount > 0 {
            found.append(report.unreadPhotoCount.counted("photo"))
            problem = "\(problem)\(found.listed()), which \(.photos) would read"
            for format in readers where format is any PhotoFormat { ignored[format.name] = nil }
        } else {
            problem = "\(problem)\(found.isEmpty ? "no files" : found.listed())"
        }
        if !ignored.isEmpty { problem = "\(problem); ignored \(ignored.tally)" }
        if let first = report.skipExamples.first {
            problem = "\(problem); \(report.skipWording); the first is at \(first.place)"
        }
        if hint == nil, let first = report.warnings.first, let path = first.path, path != inputs.first {
            problem = "\(problem); \(path): \(first.problemMessage)"
        }
        let advice: Message? =
            photoInclusion.hasSeenTakeout ? "if this is your whole Takeout, \(GoogleTimeline.phoneExportAdvice)" : nil
        let isBlank = !report.inputs.isEmpty && report.skipped.isEmpty && report.ignored.isEmpty
        let fallback: Message =
            isBlank
            ? "it is empty, so export it again"
            : report.skipped.isEmpty
                ? "\(.wendFormats) lists what wend reads" : "look at that record: it needs a time and a position"
        let photoAdvice: Message? =
            report.ignored["photo-without-position"] == nil
            ? nil : "name your location history too, since a photo without a position gives no record"
        let remedy = hint?.remedyMessage ?? photoAdvice ?? report.warnings.first?.remedyMessage ?? advice ?? fallback
        return Diagnostic(problem, path: inputs.count == 1 && inputs != ["-"] ? inputs[0] : nil, remedy: remedy)
    }
}
