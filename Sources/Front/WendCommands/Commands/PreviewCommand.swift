import WendActions
import WendIO
import WendReading
import WendStory
import WendSyntax

struct PreviewCommand: Command {
    static let page = CommandPage(
        name: "preview", usage: "INPUT... [--against X]", summary: "Show what is new and what is a duplicate",
        details: "It changes nothing. An import of the same inputs adds exactly what it shows as new.",
        examples: [
            "Before an import": "wend preview Timeline.json --against history.wend",
            "Two files, with wider limits, and every pair":
                "wend preview a.gpx --against b.gpx --point-time 60s --pairs pairs.csv",
        ])

    private var reading = ReadingOptions()
    private var against: [String] = []
    private var pairsPath: String?
    private var replaces = false

    static var options: [OptionGroup<Self>] {
        let comparing = OptionGroup<Self>(
            "Comparing",
            [
                Option(
                    "against", .path("INPUT"),
                    help: "What is there already: an archive or any other input. Repeat it for several."
                ) {
                    $0.against.append($1)
                },
                Option(
                    "pairs", .path("FILE"), help: "Write every duplicate, with the record that it matches, to this CSV."
                ) { $0.pairsPath = $1 },
                .flag("force", help: "Replace that CSV if it exists.") { $0.replaces = true },
            ])
        return [comparing] + ReadingOptions.groups(in: \.reading)
    }

    func run(_ inputs: [String], in console: Console) throws {
        let options = try reading.resolved(for: inputs, of: Self.self, in: console)
        let pipeline = console.pipeline(reading.reporting)
        let preview =
            try pairsPath.flatMap {
                try previewWritingPairs(to: $0, inputs: inputs, options: options, pipeline: pipeline)
            }
            ?? Preview(of: inputs, against: against, options: options, pipeline: pipeline)
        let text = PreviewText(summary: try PreviewSummary(preview), units: reading.reporting.units)
        try reading.reporting.present(preview.loaded.report, json: text.summary.json, lines: text.lines, in: console)
    }

    private func previewWritingPairs(to path: String, inputs: [String], options: StoryOptions, pipeline: Pipeline)
        throws
        -> Preview?
    {
        try OutputFile.requireNoInput(at: path, among: inputs + against + reading.placesFiles)
        var preview: Preview?
        try FileTransaction.write(path, replacing: replaces) { file in
            let rows = ByteBuffer()
            rows.appendHeaderOfPairs()
            preview = try Preview(of: inputs, against: against, options: options, pipeline: pipeline) { pair in
                rows.append(rowFor: pair)
                try rows.drainIfFull(into: file)
            }
            try file.write(rows.view)
        }
        return preview
    }
}
