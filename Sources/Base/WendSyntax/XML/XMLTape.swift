import WendIO

/// A stretch of XML as tokens. libxml2 and `PlainXML` both write it, and readers cannot tell which did.
package struct XMLTape {
    enum Kind: UInt8 {
        /// With the local name. Its attributes follow on the same tape.
        case start
        /// With the local name, or `xmlns` for any declaration of a namespace. Its `value` follows.
        case attribute
        case value
        /// One text may come as several.
        case text
        case end
    }

    struct Token {
        let kind: Kind
        let range: Range<Int>
    }

    var tokens: [Token] = []
    /// What the tokens' ranges refer to.
    var bytes = ByteView("")

    @inline(__always) mutating func append(_ kind: Kind, _ range: Range<Int> = 0..<0) {
        tokens.append(Token(kind: kind, range: range))
    }
}

/// Where a cursor gets its tokens.
package protocol XMLSource: AnyObject {
    /// Replaces the tape with what comes next, which may be nothing yet. False after the last document.
    func refill(_ tape: inout XMLTape) throws -> Bool
    /// The line of a byte of the tape. Offsets never go back.
    func line(at offset: Int) -> Int
}
