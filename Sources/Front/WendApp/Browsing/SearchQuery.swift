import WendCleaning
import WendIO
import WendModel
import WendPlaces
import WendSyntax
import WendTimeline

/// What was typed into the search field, taken apart: `cycling paris may 2024` has a mode, a word and a time.
struct SearchQuery {
    /// No time is written in more words than `Friday the 1st of March 2024`.
    private static let mostWordsOfTime = 6

    /// Whether a date lies in the time that was typed. Nil if none was.
    private(set) var isWanted: ((CalendarDate) -> Bool)?
    private(set) var mode: TravelMode?
    /// What is left, as search words.
    private(set) var words: [String] = []

    var isEmpty: Bool { isWanted == nil && mode == nil && words.isEmpty }

    /// Only `modes` are understood, so that a word for a mode which the history lacks stays a word.
    init(_ text: String, modes: [TravelMode]) {
        var parts = text.split(whereSeparator: \.isWhitespace).map(String.init)
        // The time stands at the end or at the start, and the longest reading wins.
        let lengths = (0..<min(parts.count, Self.mostWordsOfTime)).reversed().map { $0 + 1 }
        for range in lengths.flatMap({ [parts.count - $0..<parts.count, 0..<$0] }) {
            isWanted = Self.time(in: parts[range].joined(separator: " "))
            guard isWanted != nil else { continue }
            let hasPreposition =
                range.lowerBound > 0 && ["in", "on"].contains(parts[range.lowerBound - 1].lowercased())
            parts.removeSubrange(range.lowerBound - (hasPreposition ? 1 : 0)..<range.upperBound)
            break
        }
        words = parts.joined(separator: " ").searchWords
        for (index, word) in words.enumerated() {
            mode = modes.first { $0.isCalled(word) }
            guard mode != nil else { continue }
            words.remove(at: index)
            break
        }
        // Beside other words a month is more likely part of a name, as in `May Street`.
        if isWanted == nil, words.count == 1, words[0].count >= 3,
            let index = CalendarDate.monthNames.firstIndex(where: { $0.lowercased().hasPrefix(words[0]) })
        {
            isWanted = { $0.month == index + 1 }
            words = []
        }
    }

    /// The year, month, date or day of the year that the whole text is. `04/03/2024` is two dates.
    private static func time(in text: String) -> ((CalendarDate) -> Bool)? {
        func written(_ text: String) -> LooseDate? { text.withByteView { LooseTime($0) }?.date }
        guard text.contains(where: \.isNumber) else { return nil }
        if case .date(let first) = try? Period.Limit(text, isEnd: false, today: nil, zone: .local),
            case .date(let last) = try? Period.Limit(text, isEnd: true, today: nil, zone: .local)
        {
            return { first <= $0 && $0 <= last }
        }
        let numbers = text.split { !$0.isNumber }
        if numbers.count == 1, numbers[0].count <= 2 {
            guard case .known(let date) = written("\(text) \(DayOfYear.leapYear)") else { return nil }
            return DayOfYear(date).isDay
        }
        // A month in words is read as its first day.
        if text.first?.isLetter == true, text.searchWords.count == 2, case .known(let first) = written("1 " + text) {
            return CalendarUnit.month.dates(around: first).contains
        }
        let dates = [DateOrder.dmy, .mdy].compactMap { written(text)?.date(in: $0) }
        return dates.isEmpty ? nil : { dates.contains($0) }
    }
}

extension TravelMode {
    /// Whether a word such as `cycling`, `bike`, `cycled` or `flights` means it.
    fileprivate func isCalled(_ word: String) -> Bool {
        word == noun || word == verb.lowercased() || TravelMode(word) == self
            || (word.hasSuffix("s") && TravelMode(String(word.dropLast())) == self)
    }
}
