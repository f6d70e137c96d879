import WendIO
import WendPlatform

/// One row of a CSV or Markdown table. The cells borrow the bytes that were scanned, and the next scan replaces them.
@usableFromInline package final class Cells {
    @usableFromInline enum Spelling { case bare, quoted, markdown }

    @usableFromInline struct Cell {
        @usableFromInline let bytes: ByteView
        let spelling: Spelling
    }

    /// Far more than any real table has.
    private static let limit = 4096

    @usableFromInline let storage = UnsafeMutablePointer<Cell>.allocate(capacity: limit)
    @usableFromInline @exclusivity(unchecked) package private(set) var count = 0
    /// Whether the row ended in CR LF, which the line ends inside its cells then do too.
    @exclusivity(unchecked) var endsInReturn = false

    package init() {}

    deinit { storage.deallocate() }

    /// The bytes without padding or quotes, but still escaped. Empty for a column that the row does not have.
    @inlinable package subscript(index: Int) -> ByteView {
        UInt(bitPattern: index) < UInt(bitPattern: count) ? storage[index].bytes.trimmed : ByteView("")
    }

    /// What the cell says. Nil when it is empty.
    package func text(at index: Int) -> String? {
        guard (0..<count).contains(index) else { return nil }
        let cell = storage[index]
        let text =
            switch cell.spelling {
            case .bare: cell.bytes.trimmed.string.trimmed()
            case .quoted: unquoted(cell.bytes)
            case .markdown: String(markdownCell: cell.bytes.trimmed)
            }
        let isGuarded = cell.spelling != .markdown && text.utf8.first == ascii("'") && text.looksLikeFormula
        return text.isEmpty ? nil : isGuarded ? String(text.unicodeScalars.dropFirst()) : text
    }

    /// Whether `text(at:)` is just the cell's bytes.
    package func isVerbatim(at index: Int) -> Bool {
        guard (0..<count).contains(index) else { return true }
        return storage[index].spelling == .bare && self[index].byte(at: 0) != ascii("'")
    }

    package var texts: [String] { (0..<count).map { text(at: $0) ?? "" } }

    /// Whether every cell from that column on is empty.
    @inlinable package func isBlank(from start: Int = 0) -> Bool {
        start >= count || (start..<count).allSatisfy { self[$0].isEmpty }
    }

    /// Takes out those of these cells that the row has. The ones after them move up.
    package func remove(_ indices: Range<Int>) {
        let indices = indices.clamped(to: 0..<count)
        (storage + indices.lowerBound).update(from: storage + indices.upperBound, count: count - indices.upperBound)
        count -= indices.count
    }

    @inline(__always) func removeAll() { count = 0 }

    @inline(__always) func append(_ bytes: ByteView, _ spelling: Spelling) {
        // Past the limit, the last cell stands for all that are not empty.
        if count < Self.limit { count &+= 1 } else if bytes.isEmpty { return }
        (storage + (count &- 1)).initialize(to: Cell(bytes: bytes, spelling: spelling))
    }

    private func unquoted(_ bytes: ByteView) -> String {
        var plain: [UInt8] = []
        var index = 0
        while index < bytes.count {
            let isLineEnd = endsInReturn && bytes[index] == ascii("\r") && bytes.byte(at: index + 1) == ascii("\n")
            if bytes[index] == ascii("\"") || isLineEnd { index += 1 }
            plain.append(bytes.byte(at: index))
            index += 1
        }
        return plain.withByteView(\.string)
    }
}
