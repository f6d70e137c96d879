import WendIO
import WendModel

/// A line between wend's markers, and who wrote which part of it.
struct BlockLine {
    /// Bytes up to which a line is searched for words that were put into it, and for words that were added at its end.
    private static let longest = (withInsertion: 500, beforeAddition: 4000)
    /// How many of wend's missing lines a changed line is compared with. Each adds to the odds of a false match.
    private static let mostCandidates = 16

    let text: ArraySlice<UInt8>
    /// The line as wend wrote it. Nil for a blank line, and for one that is the user's.
    var own: ArraySlice<UInt8>?
    /// What the user added to wend's line.
    var addition: ArraySlice<UInt8> = []

    var isBlank: Bool { text.isBlank }
    var isUsers: Bool { own == nil && !isBlank }

    /// The addition as a line of its own, which goes below wend's.
    var additionLine: ArraySlice<UInt8>? {
        guard let own, !addition.isBlank else { return nil }
        let words = addition.drop { $0.isBlank || $0 == ascii(",") }
        let lead = own.drop(while: \.isBlank)
        if lead.first == ascii("|") { return ArraySlice("| ".utf8) + words + " |".utf8 }
        let indent = lead.starts(with: "- ".utf8) ? own[..<lead.startIndex] + "  ".utf8 : []
        return words.isEmpty ? nil : indent + "- ".utf8 + words
    }

    /// Takes the line for wend's, but for that part.
    mutating func split(adding range: Range<Int>) {
        own = text[..<range.lowerBound] + text[range.upperBound...]
        addition = text[range]
    }

    /// If the line is one of `missing` with words put in at one point, splits it and gives the index of that one.
    mutating func split(asOneOf missing: some Collection<Digest>) -> Int? {
        let candidates = Array(missing.prefix(Self.mostCandidates))
        guard !candidates.isEmpty else { return nil }
        let cuts = text.indices.prefix(Self.longest.beforeAddition).filter(text.isBetweenWords)
        var ranges = cuts.reversed().map { $0..<text.endIndex }
        if text.count <= Self.longest.withInsertion {
            ranges += cuts.flatMap { start in cuts.filter { $0 > start }.map { start..<$0 } }
                .sorted { $0.count < $1.count }
        }
        for range in ranges {
            let rest = Digest(text[..<range.lowerBound] + text[range.upperBound...])
            guard let index = candidates.firstIndex(of: rest) else { continue }
            split(adding: range)
            return index
        }
        return nil
    }
}

extension [BlockLine] {
    /// Finds wend's lines by the digests of those that it wrote.
    mutating func attribute(by written: [Digest]) {
        let filled = indices.filter { !self[$0].isBlank }
        let digests = filled.map { Digest(self[$0].text) }
        let twins = digests.twins(in: written)
        let found = Set(twins.values)
        var missing = written.indices.filter { !found.contains($0) }
        for (number, index) in filled.enumerated() {
            if twins[number] == nil {
                // The user may have moved one of wend's lines.
                guard let moved = missing.firstIndex(where: { written[$0] == digests[number] }) else { continue }
                missing.remove(at: moved)
            }
            self[index].own = self[index].text
        }
        var previous = -1
        for (number, index) in filled.enumerated() where !missing.isEmpty {
            previous = twins[number] ?? previous
            guard self[index].isUsers else { continue }
            let next = (number..<filled.count).lazy.compactMap { twins[$0] }.first ?? written.count
            let between = missing.filter { $0 > previous && $0 < next }
            if let match = self[index].split(asOneOf: between.map { written[$0] }) {
                missing.removeAll { $0 == between[match] }
            }
        }
    }

    /// The lines of `body`, which take the place of wend's, with the user's below the lines that they stood below.
    func usersLines(wovenInto body: [ArraySlice<UInt8>]) -> [ArraySlice<UInt8>] {
        guard contains(where: { $0.isUsers || !$0.addition.isEmpty }) else { return body }
        let old = indices.filter { self[$0].own != nil }
        let new = body.indices.filter { !body[$0].isBlank }
        let twins = old.map { Digest(self[$0].own ?? []) }.twins(in: new.map { Digest(body[$0]) })
        var body = body
        // The user's lines, by the index of the line of `body` that they follow.
        var passages = [-1: self[..<(old.first ?? count)].map(\.text)]
        var position = -1
        var lastTwin = -1
        for (number, index) in old.enumerated() {
            let line = self[index]
            let twin = twins[number].map { new[$0] }
            lastTwin = twin ?? lastTwin
            var passage = self[index + 1..<(old.element(number + 1) ?? count)].map(\.text)
            if let twin, !line.addition.isEmpty, body[twin].withoutBlanks == line.own?.withoutBlanks {
                body[twin] = line.text
            } else if let addition = line.additionLine {
                passage.insert(addition, at: 0)
            }
            guard !passage.allSatisfy(\.isBlank) else { continue }
            if index == old.last, passage[0].isBlank {
                position = body.count - 1
            } else if let twin {
                position = Swift.max(position, twin)
            } else {
                let nextTwin = (number..<old.count).lazy.compactMap { twins[$0] }.first.map { new[$0] } ?? body.count
                let changed = new.filter { $0 > lastTwin && $0 >= position && $0 < nextTwin }
                let words = (line.own ?? []).words
                let likeness = changed.map { words.likeness(to: body[$0].words) }
                let likest = likeness.max().flatMap(likeness.firstIndex).map { changed[$0] }
                position = likest ?? Swift.max(position, lastTwin)
            }
            passages[position, default: []] += passage
        }
        return Self.join(body, with: passages)
    }

    /// Each passage keeps the blank lines around it, and gets no second one from `body`.
    private static func join(_ body: [ArraySlice<UInt8>], with passages: [Int: [ArraySlice<UInt8>]])
        -> [ArraySlice<UInt8>]
    {
        var lines: [ArraySlice<UInt8>] = []
        var isAfterPassage = false
        for index in -1..<body.count {
            if index >= 0, !(isAfterPassage && body[index].isBlank) {
                lines.append(body[index])
                isAfterPassage = false
            }
            guard let passage = passages[index], let last = passage.lastIndex(where: { !$0.isBlank }) else { continue }
            let endsParagraph =
                last + 1 < passage.count || (!passage[0].isBlank && body.element(index + 1)?.isBlank == true)
            lines += passage[...last] + (endsParagraph ? [[]] : [])
            isAfterPassage = true
        }
        return lines
    }
}

extension ArraySlice<UInt8> {
    var isBlank: Bool { allSatisfy(\.isBlank) }
    var string: String { String(decoding: self, as: UTF8.self) }

    var trimmed: ArraySlice<UInt8> {
        let rest = drop(while: \.isBlank)
        return rest.dropLast(rest.reversed().prefix(while: \.isBlank).count)
    }

    fileprivate var withoutBlanks: [UInt8] { filter { !$0.isBlank } }

    /// Whether a cut before that index leaves every character, and every word in Latin letters, whole.
    func isBetweenWords(_ index: Int) -> Bool {
        guard index > startIndex, index < endIndex else { return true }
        return self[index] & 0xC0 != 0x80 && !(self[index].isAlphanumeric && self[index - 1].isAlphanumeric)
    }

    /// Its words and clock times, and its first mark, which tells a heading from a list item.
    fileprivate var words: Set<ArraySlice<UInt8>> {
        Set(split { !$0.isAlphanumeric && $0 != ascii(":") } + [trimmed.prefix(1)])
    }
}

extension Set<ArraySlice<UInt8>> {
    /// The share of the words that both lines have. A clock time counts for several, since it outlasts a new name.
    fileprivate func likeness(to other: Self) -> Double {
        func weight(of words: Self) -> Double { words.reduce(0) { $0 + ($1.contains(ascii(":")) ? 8 : 1) } }
        return weight(of: intersection(other)) / weight(of: union(other))
    }
}

extension UInt8 {
    var isAlphanumeric: Bool { isDigit || isLetter }
}
