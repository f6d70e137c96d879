import WendFormatCore
import WendIO
import WendStory

/// Where and how to write.
package struct ExportOptions {
    package enum Existing: Sendable { case refuse, replace, append }

    package enum Destination {
        /// That of the pipeline.
        case standardOutput
        /// A file, or with any of `split`, `maximumRecords` and `name` a folder.
        case path(String)
        /// The files of a folder as one zip, each with that time.
        case zip(File, modified: Instant)

        package var path: String? { if case .path(let path) = self { path } else { nil } }
    }

    /// Which existing files belong to an output that is written again and again.
    package struct Ownership {
        /// What a run does about the files of earlier runs.
        package enum Duty {
            /// It removes those that it does not write.
            case removeOthers
            /// It removes those that it does not write if they hold what is now private or deleted.
            case removeRevealing
            /// It writes or removes these files alone, and so makes no new one.
            case renewOnlyThese
        }

        let earlier: Set<String>
        let duty: Duty
        let owns: (_ path: String) -> Bool

        package init(of earlier: Set<String>, duty: Duty, owns: @escaping (_ path: String) -> Bool) {
            self.earlier = earlier
            self.duty = duty
            self.owns = owns
        }

        func covers(_ path: String) -> Bool { duty != .renewOnlyThese || earlier.contains(path) }
    }

    package var destination = Destination.standardOutput
    /// Without it, the extension decides.
    package var format: String?
    package var split: SplitRule?
    package var maximumRecords: Int?
    package var name: String?
    package var existing = Existing.refuse
    package var isDryRun = false
    /// Whether each visit is written with its town.
    package var hasTowns = false
    /// If it is given, no other file is replaced or removed, and the rest of the output is still written.
    package var ownership: Ownership?

    package init() {}
}

/// Export options that have been checked, which happens before any input is read.
package struct ExportPlan {
    let options: ExportOptions
    package let format: any WritableFormat
    /// Nil for a single file.
    private let template: NameTemplate?

    package init(_ options: ExportOptions, registry: FormatRegistry) throws {
        self.options = options
        let defaultName = options.split?.defaultName ?? options.maximumRecords.map { _ in "part" }
        template = try (options.name ?? defaultName).map(NameTemplate.init)
        if case .standardOutput = options.destination, template != nil || options.existing == .append {
            let need: Message = template != nil ? "several files need a folder" : "\(.append) needs a file"
            throw Diagnostic.usage(need, remedy: "name it with \(.output)")
        }
        if options.existing == .append, options.maximumRecords != nil {
            throw Diagnostic.usage(
                "\(.append) would make parts grow beyond \(.maxRecords)", remedy: "use \(.split) instead")
        }
        format = try Self.format(for: options, isFolder: template != nil, registry: registry)
        if options.hasTowns, !(format is any TownWritingFormat) {
            let choices = registry.writable.filter { $0 is any TownWritingFormat }.map(\.name).listed(with: "or")
            throw Diagnostic.usage("\(format.name) has no room for \(.towns)", remedy: "write \(choices)")
        }
    }

    var writesSeveralFiles: Bool { template != nil }

    /// The format, set up to write what the options add to the records.
    func writer(geography: any Geography) -> any WritableFormat {
        guard options.hasTowns, let format = format as? any TownWritingFormat else { return format }
        return format.writingTowns(from: geography)
    }

    private static func format(for options: ExportOptions, isFolder: Bool, registry: FormatRegistry) throws
        -> any WritableFormat
    {
        if !isFolder, let path = options.destination.path, path.hasSuffix("/") || FileStatus(path)?.isFolder == true {
            throw Diagnostic.usage("\(path) is a folder", remedy: "name a file in it, or \(add: .split) day")
        }
        if let name = options.format { return try registry.writer(named: name) }
        let fileExtension = (isFolder ? options.name : options.destination.path)?.fileExtension ?? ""
        if let implied = registry.writer(forExtension: fileExtension) { return implied }
        guard fileExtension != "wend" else {
            throw Diagnostic.usage(
                "convert does not write archives",
                remedy: Message(
                    command: "wend import INPUT... --into FILE", library: "`importRecords` adds to an archive"))
        }
        let fitting = registry.writable.filter { $0.fileExtension == fileExtension }
        let choices = (fitting.isEmpty ? registry.writable : fitting).map(\.name).listed(with: "or")
        let problem =
            fileExtension.isEmpty
            ? "no output format is given" : "the extension .\(fileExtension) does not say which format"
        throw Diagnostic.usage("\(problem)", remedy: "\(add: .to) with \(choices)")
    }

    package func audience(for story: StoryOptions) -> Audience {
        var audience = Audience(
            publishing: format.capabilities, options: story, needsTimeline: options.split?.needsTimeline == true)
        audience.isAppendedTo = options.existing == .append
        return audience
    }

    /// Each part with its path, or with its name in a zip.
    func files(for retelling: Retelling, geography: any Geography) throws -> [(path: String, part: Part)] {
        let history = retelling.history
        guard let template else {
            return history.counts.total == 0 ? [] : [(options.destination.path ?? "", Part(history: history))]
        }
        let kinds = retelling.options.selection.kinds
        let type = kinds.count == 1 ? kinds.map(\.plural).joined() : "all"
        var parts =
            try options.split?.parts(of: history, timeline: retelling.timeline)
            ?? (history.counts.total > 0 ? [Part(history: history)] : [])
        if options.split == .day, format.capabilities.kinds.contains(.visit) {
            parts = try parts.addingDays(inside: retelling.visitsAtAnyDate, during: retelling.options.selection.period)
        }
        if let limit = options.maximumRecords { parts = try parts.flatMap { try $0.cut(every: limit) } }

        var taken: Set<String> = []
        var repeats: [String: Int] = [:]
        return try parts.map { part in
            var part = part
            part.type = part.type ?? type
            var name = try name(of: part, template: template, geography: geography)
            // Two trips may have one title, as all times at home do.
            if let title = part.title, template.contains(.title) || template.contains(.name) {
                repeats[name.lowercased(), default: 0] += 1
                if let count = repeats[name.lowercased()], count > 1 {
                    part.title = "\(title) \(count)"
                    name = try self.name(of: part, template: template, geography: geography)
                }
            }
            // Many file systems ignore letter case.
            guard taken.insert(name.lowercased()).inserted else {
                throw Diagnostic.usage(
                    "several parts would be named \(name)",
                    remedy:
                        "give \(.name) a token that differs between them, such as \(options.split?.defaultName ?? "{part}")"
                )
            }
            return (options.destination.path?.appendingPath(name) ?? name, part)
        }
    }

    /// Nil unless the split is by day.
    func day(of part: Part) throws -> CalendarDate? { options.split == .day ? try part.opening()?.time.date : nil }

    /// The existing files that continue the numbers of these parts, or number them with another count of digits.
    func files(beyond files: [(path: String, part: Part)], geography: any Geography) throws -> [String] {
        guard let template, let folder = options.destination.path else { return [] }
        var found: [String] = []
        for var part in files.map(\.part) where part.isLast {
            guard let last = part.number, let count = Int(last) else { continue }
            for digits in Part.numberDigits {
                for number in (digits == last.count ? count + 1 : 1)... {
                    part.number = number.padded(digits)
                    let path = folder.appendingPath(try name(of: part, template: template, geography: geography))
                    guard FileStatus(path)?.isRegular == true else { break }
                    found.append(path)
                }
            }
        }
        return found
    }

    private func name(of part: Part, template: NameTemplate, geography: any Geography) throws -> String {
        let opening = try part.opening()
        let needsTime = NameTemplate.Token.allCases.contains {
            ![.type, .title, .name, .format, .part].contains($0) && template.contains($0)
        }
        let isUndated = opening == nil && (needsTime || ![nil, .kind].contains(options.split))
        let template = try (isUndated ? "undated" : part.fixedName).map(NameTemplate.init) ?? template
        var subject = NameTemplate.Subject(
            time: opening?.time ?? LocalTime(.earliest, offset: .utc), format: format.name
        ) {
            opening?.position.map(geography.locality)
        }
        subject.type = part.type ?? subject.type
        subject.title = part.title
        subject.part = part.number ?? subject.part
        let suffix = template.contains(.part) ? nil : part.number.map { "-" + $0 }
        return template.path(for: subject, suffix: suffix ?? "", fileExtension: format.fileExtension)
    }
}
