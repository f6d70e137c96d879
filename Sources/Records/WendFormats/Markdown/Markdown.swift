import WendFormatCore
import WendFormatSupport
import WendIO
import WendPlatform
import WendSyntax

/// Tables under a heading for each day: Whereday's export, and wend's own in the same manner.
struct Markdown: ReadableFormat, WritableFormat {
    let name = "md"
    let summary = "Markdown tables for each day; reads Whereday's too"
    let fileExtension = "md"

    static let title = "# Location history"

    let capabilities = Capabilities(
        kinds: [.point, .visit, .move],
        fields: [.accuracy, .altitude, .speed, .name, .address, .notes, .mode, .distance]
    ).with(\.namesMoveEnds).with(\.showsLocalTimes)

    func recognise(_ probe: Probe) -> Confidence? {
        guard probe.json == nil, probe.head(512).trimmed.first != ascii("<") else { return nil }
        guard ["|", "---", "## "].contains(where: probe.mentions) else { return nil }
        let lines = probe.text.utf8.split { $0 == ascii("\n") || $0 == ascii("\r") }.map {
            String(Substring($0)).trimmed()
        }
        let headers = lines.filter { $0.hasPrefix("|") }.map { $0.split(separator: "|").map { String($0).folded } }
        // Whereday's combined CSV has such a title too, but no days.
        let isMarkdown = lines.first == "---" || !headers.isEmpty || lines.contains { $0.hasPrefix("## ") }
        if isMarkdown, lines.contains(where: MarkdownReader.isWheredayMark) { return .certain }
        if lines.first == Self.title, headers.first?.contains("utcoffset") == true { return .certain }
        // A note in a vault may have such a table too, and is no input unless it is named.
        return headers.contains { $0.contains("lat") || $0.contains("latitude") } ? .lastResort : nil
    }

    func read(_ input: Input) throws {
        var reader = MarkdownReader(input)
        try reader.read()
    }

    func write(_ history: History, to output: Output) throws { try MarkdownWriter(output: output).write(history) }
}
