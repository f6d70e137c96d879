import WendFormatCore
import WendReading
import WendStory

/// A file whose records are to be written again. It may be their only copy, so whatever would be lost is an error.
struct ExistingFile {
    let path: String
    let exporter: Exporter
    let retelling: Retelling
    /// How each error begins.
    let refusal: Message
    let remedy: Message

    /// Exactly as the file has them. With `asInput`, what the user said about the inputs' tables holds for it too.
    func records(asInput: Bool = false) throws -> LoadedRecords {
        let given = retelling.options.reading
        var reading = ReadSettings(geography: exporter.pipeline.geography)
        reading.zone = given.zone
        reading.duplicates = nil
        reading.allowsNothing = true
        reading.input.zone = given.input.zone

        reading.input.isForRewriting = true
        if asInput {
            reading.input.encoding = given.input.encoding
            (reading.input.columns, reading.input.dateOrder) = (given.input.columns, given.input.dateOrder)
        }
        do { return try exporter.pipeline.quiet.load([path], settings: reading) } catch var problem as Diagnostic {
            problem.problemMessage = "\(refusal): \(problem.problemMessage)"
            problem.remedyMessage = remedy
            throw problem
        }
    }

    func requireNothingPrivate(in history: History, remedy: Message) throws {
        guard try retelling.findsPrivatePlace(in: history) else { return }
        throw Diagnostic("\(refusal): it already holds records in a private place", path: path, remedy: remedy)
    }

    /// Throws unless the file can be written again with all that it holds.
    func requireRewritable(_ old: LoadedRecords) throws {
        let format = exporter.plan.format
        var report = old.report
        try report.countLosses(of: old.history, captions: old.captions, in: format)
        if format.capabilities.showsLocalTimes { report.unwritableFields["offset"] = nil }
        if let towns = (format as? any TownWritingFormat)?.townField, report.unread.remove(towns) != nil,
            !exporter.plan.options.hasTowns
        {
            throw Diagnostic(
                "\(refusal): its towns would be lost", path: path, remedy: "\(.towns) writes them anew from the atlas")
        }
        if let obstacle = report.obstacleToRewriting(path, as: format) { throw refused(because: obstacle) }
    }

    func refused(because reason: String) -> Diagnostic {
        Diagnostic("\(refusal): \(reason)", path: path, remedy: remedy)
    }
}
