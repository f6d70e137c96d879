import WendActions
import WendTimeline

struct Stats: Command {
    static let page = CommandPage(
        name: "stats", usage: "INPUT... [--by year|month|week]",
        summary: "Add up distances, places and trips by year, month or week",
        details: """
            Each period that has a record gets a row, and the last one a review beside the period before. A period \
            that is not over is compared with the same part of the one before.
            --since and --until choose the dates; what is new is judged by the whole input.
            """,
        examples: [
            "Every year": "wend stats history.wend",
            "One year in review": "wend stats history.wend --since 2024 --until 2024",
            "The months of a year, for a script": "wend stats takeout.zip --by month --since 2024 --json",
        ])

    private var reading = ReadingOptions.inferring
    private var unit = CalendarUnit.year

    static var options: [OptionGroup<Self>] {
        let by = Option<Self>.choice("by", help: "The length of a period. Default: year.") {
            $0.unit = $1 as CalendarUnit
        }
        return [OptionGroup("Counting", [by])] + ReadingOptions.groups(in: \.reading)
    }

    func run(_ inputs: [String], in console: Console) throws {
        let story = try reading.story(of: inputs, for: Self.self, in: console)
        let result = try StatisticsReport(of: story, by: unit)
        let text = StatisticsText(result: result, units: reading.reporting.units)
        try reading.reporting.present(story.report, json: result.json, lines: text.lines, in: console)
    }
}
