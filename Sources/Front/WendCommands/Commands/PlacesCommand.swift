import WendActions
import WendIO
import WendModel
import WendReading
import WendSyntax
import WendTimeline

struct PlacesCommand: Command {
    /// How many places a table shows unless it is told otherwise.
    private static let usualLimit = 30

    static let page = CommandPage(
        name: "places", usage: "INPUT... [--find TEXT]", summary: "List places by time spent; when was I there?",
        details: """
            Stays belong to one place when they share a place id, a name or a position. --since, --until and \
            --between choose the stays that touch those times; names come from the whole input.
            """,
        examples: [
            "Where the time went last year": "wend places takeout.zip --since 2024 --until 2024",
            "Days in each town": "wend places takeout.zip --group town",
            "Every visit to a café, whatever its accents": #"wend places takeout.zip --find "cafe mowe""#,
        ])

    private var reading = ReadingOptions.inferring
    private var text: String?
    private var limit: Int?
    private var grouping: AreaSummary.Kind?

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
                .choice("group", help: "Add the places up by town or region, the most days first.") {
                    $0.grouping = $1 as AreaSummary.Kind
                },
            ])
        return [listing] + ReadingOptions.groups(in: \.reading)
    }

    func run(_ inputs: [String], in console: Console) throws {
        let story = try reading.story(of: inputs, for: Self.self, in: console)
        let limit = limit ?? (text == nil && !reading.reporting.isJSON ? Self.usualLimit : nil)
        let places = PlaceReport(of: story, matching: text, limit: grouping == nil ? limit : nil)
        if let grouping {
            let all = AreaSummary.all(grouping, of: places.entries)
            let shown = Array(all.prefix(limit ?? .max))
            return try reading.reporting.present(
                story.report, json: JSONValue(["places": shown]),
                lines: lines(of: shown, by: grouping) + rest(after: shown.count, of: all.count, grouping.rawValue),
                in: console)
        }
        let shown = places.entries
        let rest = rest(after: shown.count, of: places.totalCount, "place")
        let credit = places.credit.map { ["", $0] } ?? []
        try reading.reporting.present(
            story.report, json: places.json,
            lines: lines(of: shown) + rest + credit + namingHint(for: places, readAs: story.report),
            in: console)
    }

    private func rest(after shown: Int, of total: Int, _ noun: String) -> [String] {
        total > shown ? ["", "\(shown.grouped) of \(total.counted(noun)); --all lists every one."] : []
    }

    private func lines(of areas: [AreaSummary], by kind: AreaSummary.Kind) -> [String] {
        guard !areas.isEmpty else { return lines(of: []) }
        var table = Table(
            [kind.rawValue.capitalisingFirst, "In", "Days", "Time", "Places", "Visits", "First", "Last"],
            rightAligned: [2, 3, 4, 5])
        for area in areas {
            let around = [area.region == area.title ? nil : area.region, area.country?.name].compactMap(\.self)
            table.add([
                area.title, around.joined(separator: ", "), area.dayCount.grouped, area.time.wording,
                area.places.count.grouped, area.visitCount.grouped, "\(area.first.date)", "\(area.last.date)",
            ])
        }
        return table.lines()
    }

    /// The command that names the first place without a name.
    private func namingHint(for places: PlaceReport, readAs report: Report) -> [String] {
        let nameless = places.entries.first { $0.place.ownName == nil }
        guard let nameless, let stay = nameless.stays.max(by: { $0.duration < $1.duration }) else { return [] }
        let time = LocalTime(stay.instants.middle, offset: stay.start.offset)
        let archive = report.inputs.first { $0.format == "archive" }?.path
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
        var table = Table(
            ["Place", "Town", "Time", "Visits", "Days", "First", "Last", "Position"], rightAligned: [2, 3, 4])
        for entry in entries {
            let place = entry.place
            table.add([
                place.title, place.locality.town ?? place.locality.region ?? "", entry.time.wording,
                entry.stays.count.grouped, entry.dates.count.grouped, "\(entry.first.date)", "\(entry.last.date)",
                place.position.text(decimals: 4),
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
                end.map { start.clockTime(until: $0).wording } ?? "",
            ])
        }
        let count = "\(entry.stays.count.counted("visit")) on \(entry.dates.count.counted("day"))"
        return ["\(heading.printable): \(count), \(entry.time.wording)"]
            + table.lines(indent: "  ")
    }
}
