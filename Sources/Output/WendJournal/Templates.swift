import CWendJournalTemplates
import WendIO
import WendModel

/// The files of Templates/journal, which are compiled in.
package enum BuiltInTemplate: String, CaseIterable, Sendable {
    case day, compact, table, place, trip, month, year, base

    package static let forDays: [Self] = [.day, .compact, .table]

    package var fileName: String { self == .base ? "Places.base" : rawValue + ".md" }

    package var text: String { String(cString: wend_journal_template(fileName)) }

    /// Copies them all into a folder. A file that is there already stays; those that differ are returned as `kept`.
    package static func copy(to folder: String) throws -> (created: [String], kept: [String]) {
        let transaction = FileTransaction()
        var created = [String]()
        var kept = [String]()
        for template in allCases {
            let path = folder.appendingPath(template.fileName)
            let content = Array(template.text.utf8)
            let outcome = try transaction.update(path) { old in
                if let old, old != content { kept.append(path) }
                return old ?? content
            }
            if outcome == .created { created.append(path) }
        }
        return (created, kept)
    }
}

/// The templates of one run, all checked.
struct Templates {
    let day: Template<DayFields>
    let place: Template<PlaceFields>
    let trip: Template<TripFields>
    let month: Template<PeriodFields>
    let year: Template<PeriodFields>
    let base: Template<BaseFields>
    /// The lines of the notes' templates that no built-in one has.
    let ownLines: [String]

    /// `day` is a file or the name of a built-in template. Files in `folder` replace the built-in ones of their name.
    init(day: String?, folder: String?) throws {
        let own = try folder.map { try FileSystem.names(in: $0) } ?? []
        if let folder, !BuiltInTemplate.allCases.contains(where: { own.contains($0.fileName) }) {
            throw Diagnostic(
                "holds no template", path: folder, remedy: "\(.wendTemplates) \(folder.asShellWord) copies them there")
        }
        func load<Root>(_ template: BuiltInTemplate) throws -> Template<Root> {
            guard let folder, own.contains(template.fileName) else {
                return try Template(template.text, path: template.fileName)
            }
            return try Template(file: folder.appendingPath(template.fileName))
        }
        let named = BuiltInTemplate.forDays.first { $0.rawValue == day ?? "day" }
        self.day = try named.map(load) ?? Template(file: day ?? "")
        place = try load(.place)
        trip = try load(.trip)
        month = try load(.month)
        year = try load(.year)
        base = try load(.base)
        let builtIn = Set(BuiltInTemplate.allCases.flatMap { $0.text.split(separator: "\n") })
        ownLines = [self.day.source, place.source, trip.source, month.source, year.source]
            .flatMap { $0.split(separator: "\n") }.filter { !builtIn.contains($0) }.map(String.init)
    }
}

extension Template {
    fileprivate init(file path: String) throws {
        guard FileStatus(path)?.isFolder != true else {
            throw Diagnostic.usage(
                "\(path) is a folder", remedy: "\(.templates) takes a folder, and \(.template) one file")
        }
        let content = ByteBuffer()
        try ByteReader(File(reading: path)).asText().copy(to: content)
        guard content.view.isUTF8 else {
            throw Diagnostic("the text is not UTF-8", path: path, remedy: "save it as UTF-8")
        }
        let lines = content.view.string.split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" }
        if let index = lines.firstIndex(where: { [NoteText.begin, NoteText.end].contains(String($0).onOneLine) }) {
            throw Diagnostic(
                "a template must not hold wend's markers", path: path, line: index + 1,
                remedy: "remove the line; wend puts them around what the template gives")
        }
        try self.init(lines.joined(separator: "\n"), path: path)
    }
}
