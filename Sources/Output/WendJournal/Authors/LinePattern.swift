import WendIO

/// The lines that one line of a template can give. A field stands for text of its kind, and a section may come any
/// number of times.
struct LinePattern: Sendable {
    /// What a field can hold.
    private enum Kind: Sendable {
        /// Numbers, with the words for units, days and directions.
        case measure
        /// A measure that is a stretch of the day.
        case span
        /// A measure or a link.
        case date
        /// A link as wend writes it.
        case link
        /// Such a link, or a name or note that the history holds.
        case known
        /// The same, or words with capitals.
        case title
        /// Such a link, or any text without markup.
        case text
        case photos

        init(field: String) {
            switch field {
            case "time", "start", "end", "since", "until", "duration", "date", "dates", "weekday", "distance",
                "distance_km", "timed_distance", "travel_time", "steps", "count", "day_count", "visit_count",
                "place_count", "point_count", "position", "bearing":
                self = .measure
            case "span": self = .span
            case "day_link", "first", "last", "previous", "next", "month", "year": self = .date
            case "sketch", "geo", "web_map", "gpx": self = .link
            case "notes", "line", "place": self = .known
            case "link": self = .title
            case "photos": self = .photos
            default: self = .text
            }
        }
    }

    private enum Part: Sendable {
        case literal([UInt8])
        case field(Kind)
        case section([Part])
    }

    /// A line to match, with what is known of the history.
    struct Subject {
        let line: ArraySlice<UInt8>
        let isKnown: (ArraySlice<UInt8>) -> Bool
    }

    /// The words that a measure can end with, and those that only lead to another.
    private static let measureWords = words(
        """
        s min h d m km ft mi day days visit visits place places point points all home Monday Tuesday Wednesday Thursday
        Friday Saturday Sunday Mon Tue Wed Thu Fri Sat Sun January February March April May June July August September
        October November December Jan Feb Mar Apr Jun Jul Aug Sep Oct Nov Dec
        """)
    private static let leadingWords = words("until from continuing left arriving in of north east south west")
    private static let dash = Array("–".utf8)
    private static let dot = Array(" · ".utf8)

    private let parts: [Part]

    /// Nil for a line that gives nothing.
    init?(_ source: some StringProtocol) {
        guard var tokens = try? Tokenizer.tokens(of: String(source))[...] else { return nil }
        var parts: [Part] = []
        while !tokens.isEmpty { parts += Self.parts(of: &tokens) }
        // A line such as "- {{name}}" would fit whatever the user typed, so its fields must hold something known.
        let isTelling = parts.contains { part in
            switch part {
            case .literal(let text): text.contains { $0.isLetter || $0 >= 0x80 }
            case .field(let kind): [.measure, .span, .date, .link].contains(kind)
            case .section: false
            }
        }
        guard !parts.isEmpty else { return nil }
        self.parts = isTelling ? parts : parts.map(Self.narrowed)
    }

    private static func parts(of tokens: inout ArraySlice<Token>) -> [Part] {
        var parts: [Part] = []
        while let token = tokens.popFirst() {
            switch token {
            case .text(let text): if !text.isEmpty { parts.append(.literal(Array(text.utf8))) }
            case .tag(let tag):
                switch tag.kind {
                case .variable, .raw: parts.append(.field(Kind(field: tag.name)))
                case .section, .inverted: parts.append(.section(Self.parts(of: &tokens)))
                case .close: return parts
                case .silent: break
                }
            }
        }
        return parts
    }

    private static func narrowed(_ part: Part) -> Part {
        switch part {
        case .field(.text), .field(.title): .field(.known)
        case .section(let parts): .section(parts.map(narrowed))
        default: part
        }
    }

    private static func words(_ text: String) -> Set<ArraySlice<UInt8>> {
        Set(Array(text.utf8).split { !$0.isLetter })
    }

    /// Every index up to which the line fits the whole pattern.
    func ends(in subject: Subject) -> Set<Int> { Self.ends(of: parts, from: [subject.line.startIndex], in: subject) }

    /// All ways of matching go on side by side, so no line can make this take exponential time.
    private static func ends(of parts: [Part], from starts: Set<Int>, in subject: Subject) -> Set<Int> {
        var reached = starts
        for part in parts where !reached.isEmpty {
            switch part {
            case .literal(let text):
                reached = Set(reached.filter { subject.line[$0...].starts(with: text) }.map { $0 + text.count })
            case .field(let kind): reached = Set(reached.flatMap { ends(of: kind, in: subject.line[$0...], subject) })
            case .section(let inner):
                var new = reached
                while !new.isEmpty {
                    new = ends(of: inner, from: new, in: subject).subtracting(reached)
                    reached.formUnion(new)
                }
            }
        }
        return reached
    }

    private static func ends(of kind: Kind, in text: ArraySlice<UInt8>, _ subject: Subject) -> [Int] {
        let link = SpelledLink(startOf: text.first == ascii("!") ? text.dropFirst() : text)
        let linkEnds = link.flatMap { $0.alias != nil || subject.isKnown($0.label) ? [$0.range.upperBound] : nil } ?? []
        func plainEnds(where fits: (ArraySlice<UInt8>) -> Bool) -> [Int] {
            linkEnds + endsOfPlainText(text).filter { fits(text[..<$0]) }
        }
        switch kind {
        case .measure: return endsOfMeasure(text)
        case .span: return endsOfMeasure(text).filter { text.first?.isDigit == false || text[..<$0].contains(dash) }
        case .date: return linkEnds + endsOfMeasure(text)
        case .link: return linkEnds
        case .known: return linkEnds + endsOfWords(text).filter { subject.isKnown(text[..<$0]) }
        case .title:
            return ends(of: .known, in: text, subject)
                + plainEnds {
                    $0.string.split(separator: " ").allSatisfy { $0.first?.isLowercase == false || $0 == "place" }
                }
        case .text: return ends(of: .known, in: text, subject) + plainEnds { _ in true }
        case .photos:
            let pictures =
                /(?i)(?:(?:!\[\[[^\]]+\|140\]\]|!\[140\]\(\S+\)|\[[^\]]+\]\(file:\S+\)|\[\[[^\]|]+\.\w+\|[^\]]+\]\]|[^\s\[]+\.(?:jpe?g|hei[cf]|png|mp4|mov|tiff?|dng)) ?)++(?:and [\d,]+ more)?/
            return text.string.prefixMatch(of: pictures).map { [min(text.endIndex, text.startIndex + $0.0.utf8.count)] }
                ?? []
        }
    }

    private static func endsOfWords(_ text: ArraySlice<UInt8>) -> [Int] {
        text.indices.filter { !text[$0].isBlank && text.isBetweenWords($0 + 1) }.map { $0 + 1 }
    }

    /// wend escapes all markup in a name, and puts a dot between the parts of a line.
    private static func endsOfPlainText(_ text: ArraySlice<UInt8>) -> [Int] {
        let stop = text.indices.first { index in
            let isEscaped = index > text.startIndex && text[index - 1] == ascii("\\")
            return (!isEscaped && "*_#`~[]<>|".utf8.contains(text[index])) || text[index...].starts(with: dot)
        }
        return endsOfWords(text[..<(stop ?? text.endIndex)])
    }

    private static func endsOfMeasure(_ text: ArraySlice<UInt8>) -> [Int] {
        var ends: [Int] = []
        var rest = text
        while let first = rest.first {
            let word = rest.prefix { first.isDigit ? $0.isDigit : $0.isLetter }
            if first.isDigit || measureWords.contains(word) {
                ends.append(word.endIndex)
            } else if word.isEmpty
                ? !" ,.:-".utf8.contains(first) && !rest.starts(with: dash) : !leadingWords.contains(word)
            {
                break
            }
            rest = rest.dropFirst(rest.starts(with: dash) ? dash.count : max(1, word.count))
        }
        return ends
    }
}
