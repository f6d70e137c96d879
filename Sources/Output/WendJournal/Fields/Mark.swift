import WendTimeline

/// The sign after an entry that is not simply what a source stated. They are the terminal's signs, but with an asterisk
/// that Markdown does not take for emphasis.
enum Mark: String, CaseIterable {
    case inferred = "~"
    case repaired = "∗"

    private var meaning: String {
        switch self {
        case .inferred: "inferred from the positions around it"
        case .repaired: "partly inferred, since the record did not fit the rest"
        }
    }

    /// Explains the marks that these lines have. Nil if they have none.
    static func legend(for lines: [DayLine]) -> String? {
        let used = Set(lines.compactMap(\.mark))
        return used.isEmpty
            ? nil : allCases.filter(used.contains).map { "\($0.rawValue) \($0.meaning)" }.joined(separator: " · ")
    }
}

extension DayLine {
    var mark: Mark? {
        switch entry?.basis {
        case .inferred: .inferred
        case .repaired: .repaired
        default: nil
        }
    }
}
