import WendActions
import WendExport
import WendModel
import WendReading

struct Convert: Command {
    static let page = CommandPage(
        name: "convert", usage: "INPUT... -o OUT", summary: "Write any format as any other, whole or split",
        details: """
            All inputs are merged in time order, and duplicates are left out. \(HelpText.inputs)
            Tokens for --name, from each file's first record in local time: \
            \(NameTemplate.Token.allCases.map { "{\($0)}" }.joined(separator: " ")). \
            {day} is the weekday's name, and {dayNumber} the day of the month.
            """,
        examples: [
            "A Google Takeout as one GPX file": "wend convert takeout.zip -o history.gpx",
            "A file for each day, in folders":
                #"wend convert Timeline.json -o days --to gpx --split day --name "{year}/{year}-{month}/{date}""#,
            "Every drive as a record":
                "wend convert takeout.zip --reconcile --only moves --mode driving --since 2024 -o drives.csv",
        ])

    private(set) var reading = ReadingOptions()
    private(set) var export = ExportOptions()
    private var given: [GivenOption] = []

    static var options: [OptionGroup<Self>] {
        let formats = Pipeline.withAllFormats().registry.writable.map(\.name)
        let writing = OptionGroup<Self>(
            "Writing",
            [
                Option(
                    "output", short: "o", .path("PATH"),
                    help: "The file, or for several the folder. Default: standard output."
                ) {
                    $0.export.destination = $1 == "-" ? .standardOutput : .path($1)
                },
                Option(
                    "to", .choice("FORMAT", formats), help: "\(formats.listed(with: "or")). Default: by the extension."
                ) {
                    $0.export.format = $1
                },
                .choice(
                    "split", "UNIT", help: "A file for each \(SplitRule.allCases.map(\.rawValue).listed(with: "or"))."
                ) {
                    $0.export.split = $1 as SplitRule
                },
                Option(
                    "max-records", .text("N"), help: "Numbered parts of at most N records, for importers with limits."
                ) {
                    $0.export.maximumRecords = try $1.asCount()
                },
                Option("name", .text("TEMPLATE"), help: "File names below -o. Slashes make folders.") {
                    $0.export.name = $1
                },
                Option(
                    "omit", .choice("FIELDS", RecordFields.names),
                    help: "Values to leave out, such as altitude,speed,accuracy,name,address,notes."
                ) {
                    for name in try $1.asList() { $0.reading.load.omitted.formUnion(try fields(omittedBy: name)) }
                },
                .flag(
                    "reconcile",
                    help: "Write the whole timeline: also the stays and moves that it infers, and its gaps."
                ) {
                    $0.reading.load.reconciles = true
                },
                .flag("towns", help: "In csv and tsv, add a column with each visit's town.") {
                    $0.export.hasTowns = true
                },
                .flag("force", help: "Replace existing files that have other content.") { try $0.choose(.replace) },
                .flag("append", help: "Merge into existing files, without duplicates.") { try $0.choose(.append) },
                .flag("dry-run", help: "Only report, and list the files.") { $0.export.isDryRun = true },
                .save,
            ])
        return [writing] + ReadingOptions.groups(in: \.reading)
    }

    mutating func note(_ option: GivenOption) { given.append(option) }

    func run(_ inputs: [String], in console: Console) throws {
        let options = try reading.resolved(for: inputs, of: Self.self, in: console)
        let pipeline = console.pipeline(reading.reporting)
        let plan = try ExportPlan(export, registry: pipeline.registry)
        if reading.reporting.isJSON, export.destination.path == nil, !export.isDryRun {
            throw Diagnostic.usage(
                "the records and the --json report would both go to standard output", remedy: "add -o FILE")
        }
        let saving = try Saving(.convert, inputs: inputs, given: given, in: console)
        let report = try Exporter(plan, pipeline: pipeline).convert(inputs, options: options)
        let saved = try saving?.finish(written: report.files) ?? []
        try reading.reporting.conclude(
            report, json: report.json, summary: summary(of: report, plan: plan) + saved,
            planned: export.isDryRun ? report.files : nil, in: console)
    }

    private func summary(of report: Report, plan: ExportPlan) -> [String] {
        var lines = report.readingSummary + [report.lostValuesWording(in: plan.format.name)].compactMap(\.self)
        if !report.removedFiles.isEmpty {
            let files =
                report.removedFiles.count == 1 ? report.removedFiles[0] : report.removedFiles.count.counted("file")
            lines.append(
                "\(export.isDryRun ? "Would remove" : "Removed") \(files): now private, deleted, taken back, renamed or beyond the last part."
            )
        }
        if report.correctedCount > 0 {
            lines.append(
                "\(export.isDryRun ? "Would correct" : "Corrected") \(report.correctedCount.counted("record")) written earlier."
            )
        }
        guard !report.files.isEmpty || (export.destination.path == nil && report.written.total > 0) else {
            return lines
        }
        let place =
            report.files.count > 1
            ? "\(report.files.count.counted("file")) in \(export.destination.path ?? "")" : report.files.first
        let verb = export.existing == .append ? ("Added", "add") : ("Wrote", "write")
        let records =
            report.written.total == 0 && report.repeatedDayCount > 0
            ? "visits that began earlier" : report.written.wording
        var line =
            "\(export.isDryRun ? "Would \(verb.1)" : verb.0) \(records) to \(place ?? "standard output")"
        if report.unchangedFileCount > 0 {
            line +=
                report.files.count == 1
                ? ", which was already up to date" : " (\(report.unchangedFileCount.grouped) already up to date)"
        }
        lines.append(line + ".")
        return lines
    }

    private mutating func choose(_ existing: ExportOptions.Existing) throws {
        guard [.refuse, existing].contains(export.existing) else {
            throw Diagnostic.usage("give --force or --append, not both")
        }
        export.existing = existing
    }

    private static func fields(omittedBy name: String) throws -> RecordFields {
        guard let field = RecordFields(name: name.lowercased()) else {
            throw Diagnostic.unknown("field", name, among: RecordFields.names)
        }
        return field == .accuracy ? [.accuracy, .verticalAccuracy] : field
    }
}
