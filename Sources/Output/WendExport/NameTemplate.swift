import WendIO
import WendModel

/// A file name with tokens, such as `{year}/{date}`. Slashes make folders, and it never leaves its own.
package struct NameTemplate: Sendable {
    package enum Token: String, CaseIterable, Sendable {
        case date, year, month, monthName, dayNumber, day, weekday, quarter, week, weekYear, time, datetime
        case country, town, type, title, name, format, part
    }

    /// What the tokens stand for in one file.
    package struct Subject {
        package var time: LocalTime
        /// Asked only if a token needs it.
        package var locality: () -> Locality?
        package var type = "all"
        package var title: String?
        package var format: String
        package var part = "001"

        package init(time: LocalTime, format: String, locality: @escaping () -> Locality?) {
            self.time = time
            self.format = format
            self.locality = locality
        }
    }

    private enum Piece: Equatable {
        case text(String)
        case token(Token)
    }

    private let pieces: [Piece]

    package init(_ template: String) throws {
        let template = String(template.map { $0 == "\\" ? "/" : $0 })
        guard !template.hasPrefix("/"),
            !template.split(separator: "/").contains(where: { $0.filter { $0 != " " } == ".." })
        else {
            throw Diagnostic.usage(
                "the name '\(template)' leads out of the output folder", remedy: "put the folder in \(.output)")
        }
        var pieces: [Piece] = []
        var rest = template[...]
        while let open = rest.firstIndex(of: "{") {
            guard let close = rest[open...].firstIndex(of: "}") else {
                throw Diagnostic.usage("the name '\(template)' has a { without a }")
            }
            let word = String(rest[open...close])
            guard let token = Token(rawValue: String(word.dropFirst().dropLast())) else {
                throw Diagnostic.unknown("token", word, among: Token.allCases.map { "{\($0)}" })
            }
            pieces += [.text(String(rest[..<open])), .token(token)]
            rest = rest[close...].dropFirst()
        }
        self.pieces = pieces + [.text(String(rest))]
    }

    package func contains(_ token: Token) -> Bool { pieces.contains(.token(token)) }

    /// A relative path that every common system allows. `suffix` goes before the extension, which is added if missing.
    package func path(for subject: Subject, suffix: String = "", fileExtension: String) -> String {
        var path = pieces.map { piece in
            switch piece {
            case .text(let text): text
            case .token(let token): Self.value(of: token, for: subject).split(separator: "/").joined(separator: "-")
            }
        }.joined()
        if path.lowercased().hasSuffix("." + fileExtension) { path.removeLast(fileExtension.count + 1) }
        var parts = path.split(separator: "/", omittingEmptySubsequences: false).map { String($0).asFileName }
        let name = parts.removeLast()
        return (parts.filter { !$0.isEmpty } + ["\(name.isEmpty ? subject.type : name)\(suffix).\(fileExtension)"])
            .joined(separator: "/")
    }

    private static func value(of token: Token, for subject: Subject) -> String {
        let time = subject.time
        let date = subject.time.date
        switch token {
        case .date: return date.description
        case .year: return date.year.padded(4)
        case .month: return date.month.padded(2)
        case .monthName: return date.monthName
        case .dayNumber: return date.day.padded(2)
        case .day, .weekday: return date.weekdayName
        case .quarter: return "Q\((date.month + 2) / 3)"
        case .week: return date.isoWeek.week.padded(2)
        case .weekYear: return date.isoWeek.year.padded(4)
        case .time: return [time.hour, time.minute, time.second].map { $0.padded(2) }.joined(separator: "-")
        case .datetime: return "\(date)_\(value(of: .time, for: subject))"
        case .country: return subject.locality()?.country?.name ?? "Unknown"
        case .town: return subject.locality()?.town ?? "Unknown"
        case .type: return subject.type
        case .title, .name: return subject.title ?? subject.type
        case .format: return subject.format
        case .part: return subject.part
        }
    }
}
