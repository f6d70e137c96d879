import WendIO
import WendTimeline

/// The lines that the built-in templates gave before notes had digests. These stay as they are when a template changes.
enum ReleasedLines {
    private static let everywhere = patterns(
        """
        *{{web_map}}*
        # {{date}}{{#a}} · {{where}}{{/a}}
        ← {{previous}}{{#a}} · {{month}}{{/a}}{{#a}} →{{/a}}
        {{#a}}{{month}} · {{/a}}{{next}} →
        """)

    private static let day = patterns(
        """
        On the trip to {{trip}}{{#a}} and {{trip}}{{/a}}.
        {{#a}}  {{/a}}- **{{time}}** {{place}}{{#a}}, {{bearing}}{{/a}}{{#a}} · {{time}}{{/a}}
        {{#a}}  {{/a}}- **{{time}}** {{name}}{{#a}} · {{time}}{{/a}} · {{web_map}}
          - {{notes}}
          - {{photos}}
        - {{time}} *{{name}} {{duration}}*{{#a}} · {{line}}{{/a}}{{#a}} · {{time}}{{/a}}
        - {{time}} *Travelled*{{#a}} · {{time}}{{/a}}
        - {{time}} *No record*{{#a}} · {{where}} in a straight line{{/a}}{{#a}} · {{time}}{{/a}}
        - **{{time}}** Moved {{distance}} {{where}}{{#a}} · {{duration}}{{/a}}
        - **{{time}}** Was {{where}}{{#a}} · {{duration}}{{/a}}
        - 🕑 Clocks go {{name}}
        **{{distance}}**{{#a}} {{travel_time}}{{/a}}{{#a}} · {{name}} {{distance}}{{/a}}{{#a}} · {{steps}} steps{{/a}}
        On the map: {{geo}}{{#a}} · {{geo}}{{/a}}
        {{point_count}} recorded.{{#a}} · {{gpx}}{{/a}}
        """)

    private static let compact = patterns(
        """
        - {{span}} {{link}}
        - {{time}} {{place}}
        - {{time}} *{{name}}*
        """)

    private static let table = patterns(
        """
        | Time | What | Duration | Distance |
        |---|---|--:|--:|
        | {{time}} | {{#a}}**{{/a}}{{name}}{{#a}}**{{name}}{{/a}}{{#a}}**{{/a}} | {{#a}}{{duration}}{{/a}} | {{#a}}{{distance}}{{/a}} |
        |  | Clocks go {{name}} |  |  |
        | | **Travelled** | {{#a}}{{travel_time}}{{/a}} | **{{distance}}** |
        """)

    private static let place = patterns(
        """
        {{#a}}{{address}} · {{/a}}[map](geo:{{position}}){{#a}} · {{web_map}}{{/a}}
        **{{visit_count}}**{{#a}}, {{duration}}{{/a}}, from {{first}} to {{last}}.
        **{{visit_count}}**{{#a}}, {{duration}}{{/a}}, on {{first}}.
        *The records give this place no name. The journal calls it whatever this note is called.*
        ## {{year}}
        - {{day_link}} {{time}}{{#a}} · {{duration}}{{/a}}{{#a}} · {{notes}}{{/a}}
        """)

    /// Of trips, months and years.
    private static let review = patterns(
        """
        # {{title}} · {{dates}}
        **{{day_count}}**{{#a}} so far{{/a}}{{#a}} · {{countries}}{{/a}}{{#a}} · **{{distance}}**{{/a}}{{#a}} {{travel_time}}{{/a}}
        The busiest day was {{day_link}}, with {{distance}}{{#a}}: {{towns}}{{/a}}.
        - {{name}}{{#a}}, {{town}}{{/a}} · {{first}}{{#a}} · {{distance}}{{/a}}{{#a}}, first on {{first}}{{/a}}
        - {{day_link}} {{start}} **{{name}}**{{#a}}, {{country}}{{/a}}{{#a}} · {{duration}}{{/a}}
        - {{day_link}} {{start}} *via {{name}}*{{#a}} · {{duration}}{{/a}}
        | Way | Distance | Time | Moves |
        |---|--:|--:|--:|
        | {{name}} | {{distance}} | {{#a}}{{duration}}{{/a}} | {{#a}}{{count}}{{/a}} |
        | Day | Where | Distance |
        | Month | Countries | Distance |
        |---|---|--:|
        | {{day_link}} | {{#a}}{{towns}}{{/a}} | {{#a}}{{distance}}{{/a}} |
        """
            + ["Trips", "Towns", "Travel", "Stops", "Days", "Months", "Most time", "Most days"].map { "\n## \($0)" }
            .joined() + ["places", "countries", "towns"].map { "\n## New \($0)" }.joined())

    /// Those for the kind of note that has these lines, none of which is blank.
    static func patterns(for lines: [ArraySlice<UInt8>], of metadata: NoteMetadata) -> [LinePattern] {
        if metadata.place != nil { return everywhere + place }
        if isReview(lines, of: metadata) { return everywhere + review }
        let isTable = lines.contains { $0.starts(with: "| Time | What |".utf8) }
        return everywhere + day + (isTable ? table : []) + (isCompact(lines) ? compact : [])
    }

    /// The indices of the lines that may be the one with nothing but a place's name, or with the towns of a compact
    /// day. The likeliest comes first.
    static func headings(in lines: [ArraySlice<UInt8>], of metadata: NoteMetadata) -> [Int] {
        if metadata.place != nil {
            let map = lines.firstIndex { $0.string.holds("[map](geo:") } ?? lines.count
            return (0..<map).filter { lines[$0].starts(with: "# ".utf8) }.reversed()
        }
        guard isCompact(lines), !isReview(lines, of: metadata) else { return [] }
        let withDistance = lines.indices.filter { lines[$0].string.contains(/^\*\*[^*]+\*\* · [\d.,]+ \w+$/) }
        return withDistance + lines.indices.prefix(1).filter { lines[$0].string.contains(/^\*\*[^*]+\*\*$/) }
    }

    private static func isReview(_ lines: [ArraySlice<UInt8>], of metadata: NoteMetadata) -> Bool {
        metadata.keys.contains { ["day_count", "first_day"].contains($0) }
            || lines.contains {
                $0.starts(with: "| Day | Where |".utf8) || $0.starts(with: "| Month | Countries |".utf8)
            }
    }

    /// Whether the line is nothing but a link to one of wend's sketches, tracks or months.
    static func isLinkToOwnFile(_ line: ArraySlice<UInt8>) -> Bool {
        guard let link = SpelledLink(startOf: line.first == ascii("!") ? line.dropFirst() : line) else { return false }
        return link.range.upperBound == line.endIndex
            && link.target.string.contains(/(?:Sketches\/.*|Route|Map)\.svg$|Track\.gpx$|\d{4}(?:-\d\d)? Location$/)
    }

    private static func isCompact(_ lines: [ArraySlice<UInt8>]) -> Bool {
        !lines.contains { $0.first == ascii("#") && $0.string.contains(/^# \w+day, \d/) }
    }

    private static func patterns(_ text: String) -> [LinePattern] {
        text.split(separator: "\n").compactMap { LinePattern($0) }
    }
}
