import WendActions
import WendModel

struct Doubts: Command {
    private static let mostListed = 25

    static let page = CommandPage(
        name: "doubts", usage: "INPUT...", summary: "List the entries most worth correcting, the weightiest first",
        details: """
            These are gaps, moves of unknown mode, and entries whose sources disagree. One leaves the list when \
            `wend edit` corrects or confirms it. The first \(mostListed) are printed, and with --json all.
            """,
        examples: ["Review one year": "wend doubts history.wend --since 2024 --until 2024"])

    private var reading = ReadingOptions.inferring

    static var options: [OptionGroup<Self>] { ReadingOptions.groups(in: \.reading) }

    func run(_ inputs: [String], in console: Console) throws {
        let story = try reading.story(of: inputs, for: Self.self, in: console)
        let list = DoubtList(of: story, units: reading.reporting.units)
        try reading.reporting.present(story.report, json: list.json, lines: lines(of: list), in: console)
    }

    private func lines(of list: DoubtList) -> [String] {
        let units = reading.reporting.units
        let shown = list.doubts.prefix(Self.mostListed).flatMap { doubt in
            let length =
                doubt.entry.move?.distance.map { ", \(units.distance($0, isPartial: doubt.entry.isPartial))" } ?? ""
            return [
                "\(doubt.entry.start.dateAndClock)  \(list.title(of: doubt).printable)\(length)",
                "    \(doubt.reason(in: units))",
            ]
        }
        return shown + ["\(list.doubts.count.counted("doubtful entry", plural: "doubtful entries")) in all."]
    }
}
