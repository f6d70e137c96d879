import WendIO

/// A line and a column in bytes, both from 1.
package struct TextPosition {
    /// A line feed, unless the file has only carriage returns.
    package let lineEnd: UInt8
    package private(set) var line = 1
    package private(set) var column = 1

    /// The start of the file that begins with `head`.
    package init(for head: ByteView) {
        let hasOnlyReturns = head.find(ascii("\n")) == nil && head.find(ascii("\r")) ?? .max < head.count - 1
        lineEnd = hasOnlyReturns ? ascii("\r") : ascii("\n")
    }

    /// `lineEnds` is their number in `bytes`, where another core has counted them already.
    package mutating func advance(over bytes: ByteView, lineEnds: Int? = nil) {
        let lineEnds = lineEnds ?? bytes.occurrences(of: lineEnd)
        line += lineEnds
        column = lineEnds > 0 ? bytes.count - (bytes.lastIndex(of: lineEnd) ?? 0) : column + bytes.count
    }
}
