import WendActions
import WendFormatCore
import WendSyntax

struct Formats: Command {
    static let page = CommandPage(
        name: "formats", usage: "", summary: "List the formats, and what each can hold",
        examples: ["With every field": "wend formats --json"])

    private var reporting = ReportingOptions()

    static var options: [OptionGroup<Self>] { [ReportingOptions.group.kept(in: \.reporting)] }

    func run(_ operands: [String], in console: Console) throws {
        guard operands.isEmpty else { throw Self.usageError("formats takes no arguments") }
        let formats = console.pipeline(reporting).registry.formats
        try reporting.present(
            json: FormatList(formats).json,
            lines: [table(of: formats), losses(of: formats, width: console.width)].paragraphs, in: console)
    }

    private func table(of formats: [any Format]) -> [String] {
        var table = Table(["Format", "read", "write"] + RecordKind.allCases.map(\.plural))
        for format in formats {
            let marks =
                [format is any ReadableFormat, format is any WritableFormat]
                + RecordKind.allCases.map(format.capabilities.kinds.contains)
            table.add([format.name] + marks.map { $0 ? "yes" : "-" } + [format.summary])
        }
        return table.lines()
    }

    private func losses(of formats: [any Format], width: Int) -> [String] {
        var table = Table()
        for format in formats where format is any WritableFormat {
            let held = format.capabilities
            let kept = held.fields.names.map {
                held.roundedFields.names.contains($0) ? "\($0.spaced) (rounded)" : $0.spaced
            }
            let lost = RecordFields.all.subtracting(held.fields).names.map(\.spaced)
            let text = lost.isEmpty ? "all" : lost.count < 5 ? "all but " + lost.listed() : kept.joined(separator: ", ")
            for (index, line) in text.wrapped(to: width - 14).enumerated() {
                table.add([index == 0 ? format.name : "", line])
            }
        }
        return ["Values kept when writing, beside time and position"] + table.lines(indent: "  ")
    }
}
