import WendActions
import WendCleaning
import WendModel
import WendTimeline

struct TimelineCommand: Command {
    static let page = CommandPage(
        name: "timeline", usage: "INPUT... [--at TIME]", summary: "Show stays and moves, day by day; where was I?",
        details: """
            The timeline is what the records and the points agree on: stays, moves, and gaps where nothing is known. \
            What wend inferred is marked ~, what it repaired * with its reason, and what you corrected !.
            --since, --until and --between choose the entries that touch those times, whole.
            """,
        examples: [
            "One day": "wend timeline Timeline.json --since 2024-03-14 --until 2024-03-14",
            "Where was I?": #"wend timeline history.wend --at "2024-03-14 15:00""#,
            "On this day, in every year": "wend timeline history.wend --on today",
            "Where the nights were spent": "wend timeline takeout.zip --since 2024-03 --between 03:00-03:00",
        ])

    private var reading = ReadingOptions.inferring
    private var time: TypedTime?
    /// Gives the day that was asked for, from today's date.
    private var dayOfYear: ((CalendarDate) -> DayOfYear)?

    static var options: [OptionGroup<Self>] {
        let at = Option<Self>(
            "at", .text("TIME"),
            help: #"Only the entry at this time: "2024-03-14 15:00" where you were, or an instant."#
        ) { command, text in
            do { command.time = try TypedTime(text) } catch let problem as Diagnostic {
                throw problem.hinting(ifDate: text) { "--since \($0) --until \($0)" }
            }
        }
        let on = Option<Self>("on", .text("MM-DD|today"), help: "Only that day, in every year.") { command, text in
            let day = text.lowercased() == "today" ? nil : try DayOfYear(written: text)
            command.dayOfYear = { day ?? DayOfYear($0) }
        }
        return [OptionGroup("Asking", [at, on])] + ReadingOptions.groups(in: \.reading)
    }

    func run(_ inputs: [String], in console: Console) throws {
        let options = try reading.resolved(for: inputs, of: Self.self, in: console)
        guard time == nil || options.selection.period.isEverything else {
            throw Diagnostic.usage("give --at, or --since and --until, not both")
        }
        guard time == nil || dayOfYear == nil else { throw Diagnostic.usage("give --at or --on, not both") }
        let story = try PeriodStory(reading: inputs, options: options, pipeline: console.pipeline(reading.reporting))
        let day = dayOfYear?(console.today(in: options.reading.zone))
        let result = try day.map { try TimelineReport(of: story, on: $0) } ?? TimelineReport(of: story, at: time)
        let text = TimelineText(result: result, units: reading.reporting.units, width: console.width)
        var lines: [String] { text.lines + (result.credit.map { ["", $0] } ?? []) }
        try reading.reporting.present(story.report, json: result.json, lines: lines, in: console)
    }
}
