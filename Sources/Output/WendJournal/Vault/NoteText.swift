import WendIO
import WendModel

/// One line of a note, as a slice of its bytes.
struct Line {
    /// Without the line's ending.
    let text: ArraySlice<UInt8>
    /// Where the next line starts.
    let next: Int

    var start: Int { text.startIndex }
    var indent: Int { text.prefix { $0 == ascii(" ") }.count }

    var isListItem: Bool {
        let rest = text.dropFirst(indent)
        return rest.first == ascii("-") && rest.dropFirst().first?.isBlank != false
    }

    /// Whether it holds `word` and then only blanks.
    func reads(_ word: String, after indent: Int = 0) -> Bool {
        let rest = text.dropFirst(indent)
        return rest.starts(with: word.utf8) && rest.dropFirst(word.utf8.count).allSatisfy(\.isBlank)
    }
}

extension UInt8 {
    var endsLine: Bool { self == ascii("\n") || self == ascii("\r") }
    var isBlank: Bool { self == ascii(" ") || self == ascii("\t") }
}

/// A note's bytes, and where its front matter and wend's block lie in them. They need not be valid UTF-8.
struct NoteText {
    static let begin = "<!-- wend:begin -->"
    static let end = "<!-- wend:end -->"

    let bytes: [UInt8]
    let lines: [Line]
    /// After any byte order mark.
    let start: Int
    /// The indices of the lines between the two `---`.
    private(set) var frontMatter: Range<Int>?
    /// The indices of the lines between the two markers.
    private(set) var block: Range<Int>?

    /// Fails for a note in which it is not certain what is wend's.
    init(_ bytes: [UInt8]) throws {
        guard !bytes.starts(with: [0xFF, 0xFE]), !bytes.starts(with: [0xFE, 0xFF]), !bytes.prefix(4).contains(0) else {
            throw Diagnostic("it is not UTF-8 text", remedy: "save it as UTF-8")
        }
        self.bytes = bytes
        start = bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0
        lines = Self.lines(of: bytes, from: start)
        frontMatter = try findFrontMatter()
        block = try findBlock()
    }

    /// How that line ends. New lines end as their neighbour does.
    func ending(ofLine index: Int) -> [UInt8] {
        guard index < lines.count, lines[index].next > lines[index].text.endIndex else { return [ascii("\n")] }
        return Array(bytes[lines[index].text.endIndex..<lines[index].next])
    }

    /// The bytes with other lines in place of some. The edits are in the order of the text.
    func replacing(_ edits: [(lines: Range<Int>, new: [ArraySlice<UInt8>])]) -> [UInt8] {
        func offset(ofLine index: Int) -> Int { index < lines.count ? lines[index].start : bytes.count }
        var result: [UInt8] = []
        var done = 0
        for edit in edits {
            result += bytes[done..<offset(ofLine: edit.lines.lowerBound)]
            let ending = ending(ofLine: edit.lines.lowerBound < lines.count ? max(0, edit.lines.lowerBound - 1) : 0)
            for line in edit.new { result += line + ending }
            done = offset(ofLine: edit.lines.upperBound)
        }
        return result + bytes[done...]
    }

    private static func lines(of bytes: [UInt8], from first: Int) -> [Line] {
        var lines: [Line] = []
        var start = first
        while start < bytes.count {
            let end = bytes[start...].firstIndex(where: \.endsLine) ?? bytes.count
            let isPair = end + 1 < bytes.count && bytes[end] == ascii("\r") && bytes[end + 1] == ascii("\n")
            lines.append(Line(text: bytes[start..<end], next: min(bytes.count, end + (isPair ? 2 : 1))))
            start = lines[lines.count - 1].next
        }
        return lines
    }

    private func findFrontMatter() throws -> Range<Int>? {
        guard lines.first?.reads("---") == true else { return nil }
        let stop = lines.dropFirst().firstIndex { $0.reads("---") || $0.reads(Self.begin) || $0.reads(Self.end) }
        guard let stop, lines[stop].reads("---") else {
            throw Diagnostic("its front matter is never closed", line: 1, remedy: "add a line with --- below it")
        }
        return 1..<stop
    }

    private func findBlock() throws -> Range<Int>? {
        let remedy = "leave one \(Self.begin) and after it one \(Self.end), each on a line of its own"
        var first = Int?.none
        var last = Int?.none
        var fence: (mark: Fence, line: Int)?
        for index in lines.indices.dropFirst(frontMatter.map { $0.upperBound + 1 } ?? 0) {
            let line = lines[index]
            let indent = lines[index].indent
            // Four spaces make a line code.
            guard indent < 4 else { continue }
            if let open = fence {
                if open.mark.isClosed(by: line) { fence = nil }
            } else if line.reads(Self.begin, after: indent) {
                guard first == nil else { throw Diagnostic("wend:begin comes twice", line: index + 1, remedy: remedy) }
                first = index
            } else if line.reads(Self.end, after: indent) {
                guard first != nil, last == nil else {
                    throw Diagnostic("wend:end has no wend:begin", line: index + 1, remedy: remedy)
                }
                last = index
            } else {
                fence = Fence(opening: line).map { ($0, index) }
            }
        }
        if let first, let last { return first + 1..<last }
        if let fence {
            throw Diagnostic("a code fence is never closed", line: fence.line + 1, remedy: "close it")
        }
        if let first { throw Diagnostic("wend:begin has no wend:end", line: first + 1, remedy: remedy) }
        return nil
    }
}

/// The backticks or tildes that open a block of code.
private struct Fence {
    private let mark: UInt8
    private let length: Int

    init?(opening line: Line) {
        // It may open a list item. One that is indented further cannot hide a marker.
        let lead = line.text.prefix(4).prefix { " -*+.)0123456789".utf8.contains($0) }
        let text = line.text.dropFirst(lead.count)
        guard let first = text.first, first == ascii("`") || first == ascii("~"), lead.count < 4,
            lead.last?.isBlank != false
        else { return nil }
        mark = first
        length = text.prefix { $0 == first }.count
        guard length >= 3, first == ascii("~") || !text.dropFirst(length).contains(first) else { return nil }
    }

    func isClosed(by line: Line) -> Bool {
        let text = line.text.dropFirst(line.indent)
        let count = text.prefix { $0 == mark }.count
        return count >= length && text.dropFirst(count).allSatisfy(\.isBlank)
    }
}
