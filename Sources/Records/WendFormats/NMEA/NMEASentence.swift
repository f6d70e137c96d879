import WendFormatCore
import WendIO
import WendSyntax

/// One sentence, such as `$GPRMC,…*5E`, cut into its fields. It is valid until the bytes that it scanned change.
struct NMEASentence {
    enum Kind {
        case rmc, gga, gll, gns, zda, wpl, other
    }

    enum Ending {
        case checksum
        case wrongChecksum
        /// In noise, or at the start of the next sentence.
        case brokenOff
        /// Without a checksum, which old receivers leave out.
        case lineEnd
        case fileEnd
    }

    /// The standard allows 82 bytes, and precise receivers write more.
    static let lengthLimit = 250

    private(set) var kind = Kind.other
    private(set) var ending = Ending.brokenOff
    /// At least 1, and without the line's end.
    private(set) var length = 0
    private var bytes = ByteView("")
    /// Where each of the first fields ends. wend reads none beyond them.
    private var fieldEnds = SIMD16<UInt8>()
    private var fieldCount = 0

    /// `text` starts with the `$`.
    @inline(__always) mutating func scan(_ text: ByteView) {
        let bytes = text.part(upTo: Self.lengthLimit - 3)
        var ends = SIMD16<UInt8>()
        var count = 0
        var sum: UInt8 = 0
        var index = 1
        while index < bytes.count {
            let byte = bytes.base[index]
            if byte <= ascii(",") {
                if byte < 0x20 || byte == ascii("*") || byte == ascii("$") { break }
                if byte == ascii(","), count < 15 {
                    ends[count] = UInt8(truncatingIfNeeded: index)
                    count &+= 1
                }
            }
            sum ^= byte
            index &+= 1
        }
        ends[count] = UInt8(truncatingIfNeeded: index)
        self.bytes = bytes
        fieldEnds = ends
        fieldCount = count + 1
        kind = Self.kind(of: self[0])
        length = index
        switch text.byte(at: index) {
        case _ where index == text.count: ending = .fileEnd
        case ascii("\r"), ascii("\n"): ending = .lineEnd
        case ascii("*") where index + 3 > text.count && text[text.count - 1] > 0x20: ending = .fileEnd
        case ascii("*"):
            let isRight =
                Self.hexDigit(text.byte(at: index + 1)) << 4 | Self.hexDigit(text.byte(at: index + 2)) == Int(sum)
            ending = isRight ? .checksum : .wrongChecksum
            length += isRight ? 3 : 1
        default: ending = .brokenOff
        }
    }

    /// Field 0 is the address, such as `GPRMC`. One that the sentence lacks is empty.
    @inline(__always) subscript(field: Int) -> ByteView {
        guard field < fieldCount else { return ByteView("") }
        return bytes.part((field == 0 ? 1 : Int(fieldEnds[field - 1]) + 1)..<Int(fieldEnds[field]))
    }

    /// Whether it reaches beyond the last field that wend needs. Without a checksum, nothing else shows a cut.
    var isWhole: Bool {
        switch kind {
        case .rmc, .gga, .gns: fieldCount > 10
        case .gll, .zda, .wpl: fieldCount > 4
        case .other: true
        }
    }

    /// The two letters of the talker come first. An address with `P` is a maker's own, such as Garmin's `PGRMC`.
    @inline(__always) private static func kind(of address: ByteView) -> Kind {
        guard address.count == 5, address[0] != ascii("P") else { return .other }
        switch address.part(from: 2) {
        case "RMC": return .rmc
        case "GGA": return .gga
        case "GLL": return .gll
        case "GNS": return .gns
        case "ZDA": return .zda
        case "WPL": return .wpl
        default: return .other
        }
    }

    /// Too large for a checksum when the byte is no such digit.
    private static func hexDigit(_ byte: UInt8) -> Int {
        if byte.isDigit { return Int(byte - ascii("0")) }
        return (byte | 0x20) &- ascii("a") < 6 ? Int((byte | 0x20) - ascii("a")) + 10 : 0x100
    }
}

/// The values of fields.
extension NMEASentence {
    @inline(__always) func number(_ field: Int) -> Double? { NumberText.parse(self[field].trimmed) }

    /// From four fields, such as `4630.5,N,00730.25,E`.
    @inline(__always) func position(at field: Int) -> Required<Position> {
        Required(
            latitude: degrees(field, positive: "N", negative: "S"),
            longitude: degrees(field + 2, positive: "E", negative: "W"))
    }

    /// Milliseconds since midnight, UTC, from `hhmmss` with any fraction.
    @inline(__always) func clock(_ field: Int) -> Required<Int> {
        let text = self[field]
        guard !text.isEmpty else { return .absent }
        let hour = text.twoDigits(at: 0)
        let minute = text.twoDigits(at: 2)
        let second = text.twoDigits(at: 4)
        var index = 6
        let fraction = text.milliseconds(at: &index)
        let isAll = index == text.count || (text.count == 7 && text[6] == ascii("."))
        guard hour < 24, minute < 60, second <= 60, isAll else { return .unreadable }
        return .found(((hour * 60 + minute) * 60 + second) * 1000 + fraction)
    }

    /// From `ddmmyy`. GPS began in 1980.
    @inline(__always) func date(_ field: Int) -> CalendarDate? {
        let text = self[field]
        let year = text.twoDigits(at: 4)
        guard text.count == 6, year < 100 else { return nil }
        return CalendarDate(
            year: year + (year < 80 ? 2000 : 1900), month: text.twoDigits(at: 2), day: text.twoDigits(at: 0))
    }

    /// From three fields, such as `01,03,2024`.
    func date(startingAt field: Int) -> CalendarDate? {
        let parts = (field...field + 2).compactMap { number($0).flatMap { Int(exactly: $0) } }
        guard parts.count == 3, (1980...2200).contains(parts[2]) else { return nil }
        return CalendarDate(year: parts[2], month: parts[1], day: parts[0])
    }

    /// The last two whole digits are minutes.
    @inline(__always) private func degrees(_ field: Int, positive: Unicode.Scalar, negative: Unicode.Scalar)
        -> Required<Double>
    {
        guard !self[field].isEmpty else { return .absent }
        guard let value = number(field), value >= 0, value < 36_000 else { return .unreadable }
        let whole = Double(Int(value) / 100)
        let minutes = value - whole * 100
        let side = self[field + 1].byte(at: 0) & ~0x20
        // Rounding gives some receivers 60 minutes.
        guard minutes <= 60, side == ascii(positive) || side == ascii(negative) || value == 0 else {
            return .unreadable
        }
        return .found((whole + minutes / 60) * (side == ascii(negative) ? -1 : 1))
    }
}
