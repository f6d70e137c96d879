import WendActions
import WendAtlas
import WendModel
import WendSyntax
import WendTimeline

struct Countries: Command {
    static let page = CommandPage(
        name: "countries", usage: "INPUT...", summary: "Count the days in each country, and list the regions seen",
        details: """
            A day counts once in each country where you were on that local date, so a travel day counts in both. \
            A silent day within a stay counts there, as inferred, and any other day without data counts nowhere. \
            Wrong fixes and countries that you only flew over do not count.
            """,
        examples: [
            "Overall and by year": "wend countries takeout.zip",
            "The evidence for one tax year":
                "wend countries history.wend --since 2024 --until 2024 --days > days.csv",
            "90 days in any 180": "wend countries history.wend --group schengen",
            "A rule of your own": "wend countries history.wend --group GB --limit 182/365",
        ])

    private var reading = ReadingOptions.inferring
    private var listsDays = false
    private var group: CountryGroup?
    private var rule: RollingCount.Rule?

    static var options: [OptionGroup<Self>] {
        let counting = OptionGroup<Self>(
            "Counting",
            [
                .flag("days", help: "Print a CSV with a row for each country on each date.") { $0.listsDays = true },
                Option(
                    "group", .choice("CODES", ["schengen"]),
                    help: "Add a rolling count over schengen, or over countries such as US,CA."
                ) {
                    $0.group = try group(named: $1)
                },
                Option("limit", .text("DAYS/WINDOW"), help: "The rule for --group. Default: 90/180.") {
                    $0.rule = try rule(from: $1)
                },
            ])
        return [counting] + ReadingOptions.groups(in: \.reading)
    }

    func run(_ inputs: [String], in console: Console) throws {
        let options = try reading.resolved(for: inputs, of: Self.self, in: console)
        guard !listsDays || !reading.reporting.isJSON else { throw Diagnostic.usage("give --days or --json, not both") }
        guard rule == nil || group != nil else {
            throw Diagnostic.usage("--limit needs --group", remedy: "--group US,CA")
        }
        guard !listsDays || group == nil else { throw Diagnostic.usage("give --days or --group, not both") }
        let countries = try CountryReport(
            of: inputs, rolling: group.map { ($0, rule ?? .schengen) }, today: console.today(in: options.reading.zone),
            options: options, pipeline: console.pipeline(reading.reporting))
        try reading.reporting.present(
            countries.report, json: countries.json, lines: listsDays ? countries.csv : countries.lines, in: console)
    }

    private static func group(named text: String) throws -> CountryGroup {
        if text.lowercased() == "schengen" { return .schengen }
        let codes = try text.uppercased().asList()
        if let wrong = codes.first(where: { !Atlas.builtIn.countryCodes.contains($0) }) {
            throw Diagnostic.usage(
                "'\(wrong)' is not a country code", remedy: "schengen, or two-letter ISO codes such as GB,IE")
        }
        return CountryGroup(codes: codes)
    }

    private static func rule(from text: String) throws -> RollingCount.Rule {
        let numbers = text.split(separator: "/").map { UInt16($0).map(Int.init) ?? 0 }
        guard numbers.count == 2, numbers[0] > 0, numbers[0] <= numbers[1] else {
            throw Diagnostic.usage("'\(text)' is not a rule", remedy: "90/180 means 90 days in any 180")
        }
        return RollingCount.Rule(limit: numbers[0], window: numbers[1])
    }
}
