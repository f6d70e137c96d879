import WendActions
import WendCleaning
import WendModel
import WendSyntax
import WendTimeline

struct PlacesCommand: Command {
    /// How many places a table shows unless it is told otherwise.
    private static let usualLimit = 30

    static var page: CommandPage {
        CommandPage(
            name: "places", usage: "INPUT... [--find TEXT]", summary: "List places by time spent; when was I there?",
            details: """
                Stays belong to one place when they share a place id, a name or a position. --since, --until and \
                --between choose the stays that touch those times; names come from the whole input.
                """,
            examples: [
                "Where the time went last year": "wend places takeout.zip --since 2024 --until 2024",
                "Every visit to a café, whatever its accents": #"wend places takeout.zip --find "cafe mowe""#,
            ])
    }

    private var reading = ReadingOptions.inferring
    private var text: String?
    private var limit: Int?

    static var options: [OptionGroup<Self>] {
        let listing = OptionGroup<Self>(
            "Listing",
            [
                Option(
                    "find", .text("TEXT"), help: "List the visits to places with these words in title, address or town."
                ) {
                    guard $1.contains(where: { !$0.isWhitespace && !$0.isPunctuation }) else {
                        throw Diagnostic.usage("there is no word to look for")
                    }
                    $0.text = $1
                },
                Option(
                    "top", .text("N"),
                    help: "Only the first N places. Default: \(usualLimit), or all with --find or --json."
                ) {
                    $0.limit = try $1.asCount()
                },
                .flag("all", help: "Every place.") { $0.limit = .max },
            ])
        return [listing] + ReadingOptions.groups(in: \.reading)
    }

    func run(_ inputs: [String], in console: Console) throws {
        let options = try reading.resolved(for: inputs, of: Self.self, in: console)
        let limit = limit ?? (text == nil && !reading.reporting.isJSON ? Self.usualLimit : nil)
        let places = try PlaceReport(
            of: inputs, matching: text, limit: limit, options: options, pipeline: console.pipeline(reading.reporting))
        let shown = places.entries
        let rest =
            places.totalCount > shown.count
            ? ["", "\(shown.count.grouped) of \(places.totalCount.grouped) places; --all lists every one."] : []
        let credit = places.credit.map { ["", $0] } ?? []
        try reading.reporting.present(
            places.report, json: places.json, lines: lines(of: shown) + rest + credit + namingHint(for: places),
            in: console)
    }

    /// The command that names the first place without a name.
    private func namingHint(for places: PlaceReport) -> [String] {
        let nameless = places.entries.first { $0.place.ownName == nil }
        guard let nameless, let stay = nameless.stays.max(by: { $0.duration < $1.duration }) else { return [] }
        let time = LocalTime(stay.instants.middle, offset: stay.start.offset)
        let archive = places.report.inputs.first { $0.format == "archive" }?.path
        // With its offset, a time is also right where the clocks showed it twice.
        let command =
            "wend edit \((archive ?? "history.wend").asShellWord) --at \(time.date)T\(time.clock)\(time.offset.text) --name NAME"
        let steps = archive == nil ? "import into an archive, and run" : "run"
        return [
            "", "To name “\(nameless.place.title)”, \(steps):", "  \(command)",
            "`wend suggest` names many places at once.",
        ]
    }

    private func lines(of entries: [PlaceSummary]) -> [String] {
        guard !entries.isEmpty else {
            return [text.map { "No visit to a place that matches '\($0.printable)'." } ?? "No visits."]
        }
        guard text == nil else { return Array(entries.map(visits).joined(separator: [""])) }
        var table = Table(["Place", "Town", "Time", "Visits", "First", "Last", "Position"], rightAligned: [2, 3])
        for entry in entries {
            let place = entry.place
            // A place without a name shows its position, ready for a places file.
            let position = place.position.text(decimals: 4)
            table.add([
                place.title, place.locality.town ?? place.locality.region ?? "", entry.time.wording,
                entry.stays.count.grouped, "\(entry.first.date)", "\(entry.last.date)",
                place.name == nil ? position : "",
            ])
        }
        return table.lines()
    }

    private func visits(to entry: PlaceSummary) -> [String] {
        let place = entry.place
        let position = place.position.text(decimals: 4)
        let address = (place.address ?? place.locality.town).flatMap { place.title.contains($0) ? nil : $0 }
        let heading =
            [place.title, address].compactMap(\.self).joined(separator: ", ")
            + (place.name == nil ? " (\(position))" : "")
        var table = Table(rightAligned: [2])
        for stay in entry.stays {
            let start = stay.start
            let end = stay.stay?.isOpen == true ? nil : stay.end
            table.add([
                "\(start.date.weekdayName.prefix(3)) \(start.dateAndClock)",
                end.map { $0.wording(asEndOf: start) } ?? "no departure",
                end == nil ? "" : stay.duration.wording,
            ])
        }
        return ["\(heading.printable): \(entry.stays.count.counted("visit")), \(entry.time.wording)"]
            + table.lines(indent: "  ")
    }
}
