import CWendSystem
import WendIO

extension Cells {
    /// How a row of CSV ended.
    package enum RowEnd {
        /// With a line end; the next row starts at that offset.
        case line(next: Int)
        /// With the bytes, which may have cut it short.
        case bytes
        /// With the bytes, inside the quote that opens at that offset.
        case openQuote(at: Int)
    }

    /// Takes the row that starts at `start` in padded bytes. It may end in CR, LF or both.
    package func scan(csv bytes: ByteView, from start: Int, separator: UInt8) -> RowEnd {
        removeAll()
        var index = start
        while true {
            var first = index
            while bytes.byte(at: first) == ascii(" ") { first &+= 1 }
            var end: Int?
            if bytes.byte(at: first) == ascii("\"") {
                guard let close = bytes.closingQuote(after: first) else { return .openQuote(at: first) }
                // A quote whose partner does not end the cell is only a character, as in `"Big" Apple`.
                end = bytes.cellEnd(directlyAfter: close, separator: separator)
                if end != nil { append(bytes.part(first + 1..<close), .quoted) }
            }
            let stop = end ?? bytes.cellEnd(from: first, separator: separator)
            if end == nil { append(bytes.part(first..<stop), .bare) }

            guard stop < bytes.count else { return .bytes }
            index = stop &+ 1
            if bytes[stop] != separator {
                endsInReturn = bytes[stop] == ascii("\r") && bytes.byte(at: index) == ascii("\n")
                return .line(next: endsInReturn ? index &+ 1 : index)
            }
        }
    }
}

extension ByteView {
    @inline(__always) fileprivate func cellEnd(from start: Int, separator: UInt8) -> Int {
        var index = start
        while index < count {
            let at = base + index
            let ends = wend_mask_equal(at, separator) | wend_mask_equal(at, 0x0A) | wend_mask_equal(at, 0x0D)
            if ends != 0 { return Swift.min(index &+ ends.trailingZeroBitCount, count) }
            index &+= 16
        }
        return count
    }

    fileprivate func cellEnd(directlyAfter quote: Int, separator: UInt8) -> Int? {
        var index = quote + 1
        while byte(at: index) == ascii(" ") { index += 1 }
        let next = byte(at: index)
        return index == count || next == separator || next == ascii("\n") || next == ascii("\r") ? index : nil
    }

    fileprivate func closingQuote(after opening: Int) -> Int? {
        var start = opening + 1
        while let quote = find(ascii("\""), from: start) {
            guard byte(at: quote + 1) == ascii("\"") else { return quote }
            start = quote + 2
        }
        return nil
    }
}
