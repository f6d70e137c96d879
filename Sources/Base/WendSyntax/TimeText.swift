import WendIO
import WendModel

/// A time as a file spells it, before any zone is assumed.
@usableFromInline package struct Timestamp: Equatable, Sendable, BitwiseCopyable {
    /// The instant; for a floating time, the instant at which a UTC clock shows the same.
    @usableFromInline package var instant: Instant
    /// Nil for `Z` and `+00:00`, which programs write wherever they are.
    @usableFromInline package var offset: UTCOffset?
    /// Whether the text gives a clock reading without a zone.
    @usableFromInline package var isFloating: Bool
    /// For a clock reading that came twice in its zone: the minutes from `instant` to the second time. Else 0.
    @usableFromInline package var minutesUntilRepeat: Int16 = 0
    /// For a floating time, what its text or its header says about the zone.
    @usableFromInline package var hint: ZoneHint?

    @inlinable package init(_ instant: Instant, offset: UTCOffset? = nil, isFloating: Bool = false) {
        self.instant = instant
        self.offset = offset
        self.isFloating = isFloating
    }

    /// ISO 8601 with a date and a time. Seconds and zone are optional, and digits beyond milliseconds are cut off.
    @inlinable package init?(iso text: ByteView) {
        guard text.count >= 16, text.byte(at: 4) == ascii("-"), text.byte(at: 7) == ascii("-"),
            text.byte(at: 10) | 0x20 == ascii("t") || text.byte(at: 10) == ascii(" "), text.byte(at: 13) == ascii(":")
        else { return nil }
        let century = text.twoDigits(at: 0)
        let year = text.twoDigits(at: 2)
        let hour = text.twoDigits(at: 11)
        let minute = text.twoDigits(at: 14)
        let hasSeconds = text.byte(at: 16) == ascii(":")
        let second = hasSeconds ? text.twoDigits(at: 17) : 0
        guard year < 100, minute < 60, second <= 60, hour < 24 || (hour == 24 && minute == 0 && second == 0),
            let date = CalendarDate(
                year: century &* 100 &+ year, month: text.twoDigits(at: 5), day: text.twoDigits(at: 8))
        else { return nil }
        var index = hasSeconds ? 19 : 16
        let fraction = hasSeconds ? text.milliseconds(at: &index) : 0
        let seconds = date.number &* 86400 &+ hour &* 3600 &+ minute &* 60 &+ second
        self.init(Instant(milliseconds: Int64(seconds &* 1000 &+ fraction)))
        if index &+ 1 != text.count || text.byte(at: index) != ascii("Z") {
            guard apply(zone: text.part(from: index)) else { return nil }
        }
        guard let supported = instant.ifSupported else { return nil }
        instant = supported
    }

    /// Of the spelling that most programs use, `2024-03-01T07:00:00.000Z`.
    @inlinable static var usualLength: Int { 24 }

    /// The same as `init?(iso:)` for that spelling alone, eight characters at a time. Nil at a leap second or 24:00.
    @inlinable @inline(__always) init?(usual text: ByteView) {
        guard text.count == Self.usualLength,
            let first = Digits.pairs(at: text.base, like: "0000-00-"),
            let second = Digits.pairs(at: text.base + 8, like: "00T00:00"),
            let third = Digits.pairs(at: text.base + 16, like: ":00.000Z"),
            second[3] < 24, second[6] < 60, third[1] < 60,
            let date = CalendarDate(year: first[0] &* 100 &+ first[2], month: first[5], day: second[0])
        else { return nil }
        let seconds = date.number &* 86400 &+ second[3] &* 3600 &+ second[6] &* 60 &+ third[1]
        // The last digit is paired with the Z, which counts as 0.
        let milliseconds = seconds &* 1000 &+ third[4] &* 10 &+ third[6] / 10
        guard let instant = Instant(milliseconds: Int64(milliseconds)).ifSupported else { return nil }
        self.init(instant)
    }

    /// ISO 8601, or an epoch number in seconds or milliseconds.
    @inlinable package init?(isoOrEpoch text: ByteView) {
        guard let stamp = Timestamp(iso: text) ?? Self.epoch(NumberText.parse(text)) ?? Self.inOtherDigits(text)
        else { return nil }
        self = stamp
    }

    /// Apps that format a time by the phone's language write it in that language's digits.
    @usableFromInline static func inOtherDigits(_ text: ByteView) -> Timestamp? {
        text.inASCIIDigits { Timestamp(iso: $0) ?? epoch(NumberText.parse($0)) }
    }

    @usableFromInline static func epoch(_ number: Double?) -> Timestamp? {
        number.flatMap(Instant.init(epoch:)).map { Timestamp($0) }
    }

    /// Reads what follows the clock: nothing, `Z`, `UTC`, `+07:00`, `-0700` or `+07`. False for anything else.
    @usableFromInline package mutating func apply(zone suffix: ByteView) -> Bool {
        // Java adds the zone's name in brackets.
        var zone = suffix.part(upTo: suffix.last == ascii("]") ? suffix.find(ascii("[")) ?? 0 : suffix.count).trimmed
        isFloating = suffix.trimmed.isEmpty
        if isFloating || zone == "Z" || zone == "z" || zone == "UTC" || zone == "GMT" { return true }
        if zone.hasPrefix("UTC") || zone.hasPrefix("GMT") { zone = zone.part(from: 3) }
        guard let stated = UTCOffset(zone) else { return false }
        instant = instant - stated.span
        offset = stated == .utc ? nil : stated
        return true
    }
}

extension UTCOffset {
    /// `+07:00`, `-0700`, `+07` or `+7`.
    package init?(_ text: ByteView) {
        guard text.first == ascii("+") || text.first == ascii("-") else { return nil }
        var hours = text.twoDigits(at: 1)
        var minutes = 0
        switch text.count {
        case 2 where text[1].isDigit: hours = Int(text[1] - ascii("0"))
        case 3: break
        case 5: minutes = text.twoDigits(at: 3)
        case 6 where text[3] == ascii(":"): minutes = text.twoDigits(at: 4)
        default: return nil
        }
        guard minutes < 60 else { return nil }
        self.init(minutes: (hours * 60 + minutes) * (text[0] == ascii("-") ? -1 : 1))
    }
}

extension CalendarDate {
    /// Exactly `YYYY-MM-DD`.
    package init?(iso text: ByteView) {
        guard text.count == 10, text[4] == ascii("-"), text[7] == ascii("-"), text.twoDigits(at: 2) < 100 else {
            return nil
        }
        let year = text.twoDigits(at: 0) * 100 + text.twoDigits(at: 2)
        self.init(year: year, month: text.twoDigits(at: 5), day: text.twoDigits(at: 8))
    }
}

extension ByteView {
    /// A value too large for any field when these are not two digits.
    @inlinable @inline(__always) package func twoDigits(at index: Int) -> Int {
        let tens = byte(at: index) &- ascii("0")
        let ones = byte(at: index &+ 1) &- ascii("0")
        return tens < 10 && ones < 10 ? Int(tens) &* 10 &+ Int(ones) : 10_000
    }

    /// Reads a fraction of a second, if one is at `index`.
    @inlinable @inline(__always) package func milliseconds(at index: inout Int) -> Int {
        guard byte(at: index) == ascii(".") || byte(at: index) == ascii(","), byte(at: index &+ 1).isDigit
        else { return 0 }
        index &+= 1
        var value = 0
        for _ in 0..<3 {
            let digit = byte(at: index) &- ascii("0")
            value = value &* 10 &+ (digit < 10 ? Int(digit) : 0)
            if digit < 10 { index &+= 1 }
        }
        while byte(at: index).isDigit { index &+= 1 }
        return value
    }
}

extension ByteBuffer {
    /// UTC with milliseconds: `2024-03-01T07:00:00.000Z`.
    @inlinable package func append(_ instant: Instant) { write(upTo: TextPen.valueSize) { $0.write(instant) } }
}
