import WendActions
import WendAtlas
import WendFormatCore
import WendPlaces
import WendStore

struct Edit: Command {
    static let page = CommandPage(
        name: "edit", usage: "ARCHIVE WHERE CHANGE...", summary: "Correct the timeline of an archive",
        details: """
            A correction lies over the imported records and never changes them. It holds through later imports and \
            undo, every command sees it, and where two overlap the later wins. `wend edits` lists them.
            A TIME is a clock time where you were, such as "2024-03-14 15:00", or an instant.
            """,
        examples: [
            "Name a place, for all its stays": #"wend edit history.wend --at "2024-03-14 15:00" --name Dentist"#,
            "Add a stay that was never recorded":
                "wend edit history.wend --span 2024-02-10..2024-02-17 --stay 61.1153,10.4662 --name Cabin",
            "Keep a places file in the archive": "wend edit history.wend --remember places.csv",
            "Take a correction back": "wend edit history.wend --revert 3",
        ])

    private var request = EditRequest()
    private var placesFile: String?
    private var revertedID: Int?
    private var isDryRun = false
    private var isConfirmed = false
    private var reporting = ReportingOptions()

    static var options: [OptionGroup<Self>] {
        let other = OptionGroup<Self>(
            "Other edits",
            [
                Option("remember", .path("FILE"), help: "Keep a places file, as if --places were always given.") {
                    guard $0.placesFile == nil else { throw Diagnostic.usage("remember one file at a time") }
                    $0.placesFile = $1
                },
                Option("revert", .text("N"), help: "Take this correction back.") {
                    guard $0.revertedID == nil else { throw Diagnostic.usage("take back one correction at a time") }
                    $0.revertedID = try $1.asCount()
                },
                .flag("dry-run", help: "Only show what would change.") { $0.isDryRun = true },
                .flag("yes", short: "y", help: "Replace many entries without asking. Only a terminal is ever asked.") {
                    $0.isConfirmed = true
                },
            ])
        return [targetOptions, changeOptions].map { $0.kept(in: \Self.request) } + [
            other, ReportingOptions.group.kept(in: \.reporting),
        ]
    }

    private static var targetOptions: OptionGroup<EditRequest> {
        OptionGroup(
            "Where",
            [
                option(.at, "TIME", help: "The stay or move at this time."),
                option(.span, "START..END", help: "Everything between two times, or on these whole dates."),
            ])
    }

    private static var changeOptions: OptionGroup<EditRequest> {
        OptionGroup(
            "Changes",
            [
                option(.name, "TEXT", help: "Name the stay's place; with --span, the stay that --stay makes."),
                option(.stay, "PLACE", help: "Move the stay to LAT,LON or a known place; with --span, make one there."),
                option(.mode, "MODE", help: "Change the move's mode; with --span, make that time one move."),
                option(.distance, "DISTANCE", help: "Set the move's length, such as 12.5km."),
                option(.purpose, "TEXT", help: "Why you drove; at a stay, for all drives to and from its place."),
                option(.delete, help: "Hide it, and its points."),
                option(.dropPoint, help: "Hide the one point nearest to that time, and leave the move whole."),
                option(.start, "TIME", help: "Move its start. The neighbour gives way."),
                option(.end, "TIME", help: "Move its end."),
                option(.split, help: "Cut it in two at that time."),
                option(.note, "TEXT", help: "Add a note to it. An empty one removes yours."),
                option(.confirm, help: "Keep it as it is, whatever later imports say."),
                option(.role, "ROLE", help: "Give the place a role: home, routine, destination, transit or private."),
                option(
                    .radius, "DISTANCE", help: "How far that role reaches. Default: 100m; for private, 500m or more."),
                option(.title, "TEXT", help: "Title the trip at that time."),
            ])
    }

    private static func option(_ key: EditRequest.Key, _ placeholder: String? = nil, help: String) -> Option<
        EditRequest
    > {
        Option(key.rawValue, placeholder.map { .text($0) } ?? .none, help: help) { request, text in
            do { try request.set(key, to: text) } catch let problem as Diagnostic where key == .at {
                throw problem.hinting(ifDate: text) { "--span \($0)" }
            }
        }
    }

    func run(_ operands: [String], in console: Console) throws {
        let path = try Self.archivePath(in: operands)

        guard [!request.isEmpty, placesFile != nil, revertedID != nil].count(where: \.self) == 1 else {
            throw Self.usageError("give either --at or --span with a change, or --remember, or --revert")
        }
        if let revertedID { return try revert(revertedID, in: path, console: console) }

        let now = console.now.instant
        let edit: ArchiveEdit
        if let placesFile {
            let places = try PlacesFile.read(
                placesFile, settings: InputSettings(geography: Atlas.builtIn), warn: console.warn)
            edit = try ArchiveEdit.remember(
                places, from: placesFile, in: Archive(path: path), now: now, isDryRun: isDryRun)
        } else {
            edit = try ArchiveEdit.apply(
                request, to: path, now: now, isDryRun: isDryRun, pipeline: console.pipeline(reporting)
            ) { question in
                if console.isInteractive, !isConfirmed { try console.confirm(question, else: "nothing was changed") }
            }
        }
        for warning in edit.warnings { console.warn(of: warning) }
        if edit.isStored, edit.hidesPlace,
            (try? SavedOutputs(in: console.environment).outputs(of: path))?.contains(where: { $0.destination != nil })
                == true
        {
            console.warn(
                of: Diagnostic(
                    "your saved outputs still show what is now private", remedy: "wend update \(path.asShellWord)"))
        }
        guard reporting.isJSON || !reporting.isQuiet else { return }
        try reporting.present(json: edit.json, lines: lines(of: edit, in: path), in: console)
    }

    private func revert(_ id: Int, in path: String, console: Console) throws {
        let revert = try EditRevert.revert(id, in: Archive(path: path), now: console.now.instant, isDryRun: isDryRun)
        let summary = "\(isDryRun ? "Would take" : "Took") back correction \(id). \(revert.summary)."
        try reporting.conclude(json: revert.json, summary: [summary], in: console)
    }

    private func lines(of edit: ArchiveEdit, in path: String) -> [String] {
        let views = edit.excerpts.map { [("Before", $0.before), ("After", $0.after)] } ?? []
        let tables = views.map { title, excerpt in
            [title] + EntryText(timeline: excerpt.timeline, units: reporting.units).rows(of: excerpt.entries)
        }
        let id = edit.correction.id
        let closing = [
            "\(edit.correction.summary).", edit.namedStayCount.map { "The place has \($0.counted("stay"))." },
            edit.isStored ? "`wend edit \(path.asShellWord) --revert \(id)` takes it back." : "Nothing was stored.",
        ]
        return (tables + [closing.compactMap(\.self)]).paragraphs
    }
}
