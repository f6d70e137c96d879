import WendIO
import WendModel

/// A date, a clock time or both, as people, spreadsheets and loggers write them.
package struct LooseTime {
    package var date: LooseDate?
    /// Milliseconds since midnight.
    package var clock: Int?
    /// Nil when the text names no zone.
    package var offset: UTCOffset?
    /// Its letters, where they stand for several zones.
    package var hint: ZoneHint?

    package init(date: LooseDate? = nil, clock: Int? = nil, offset: UTCOffset? = nil) {
        self.date = date
        self.clock = clock
        self.offset = offset
    }

    /// Such as `13.03.2024 09:00`, `Sat, March 8, 2025 1:05 PM EST`, an epoch number or a spreadsheet's serial date.
    package init?(_ text: ByteView) {
        let time = text.tidied { text in
            var scanner = TimeScanner(text)
            return Self(number: text) ?? scanner.scan()
        }
        guard let time else { return nil }
        self = time
    }

    /// A bare number in a column of clock times: `hhmmss`, or a spreadsheet's fraction of a day.
    package init?(clockNumber text: ByteView, mayLackZeros: Bool) {
        var index = text.end(from: 0, while: \.isDigit)
        if index == 6 || (mayLackZeros && (1...5).contains(index)) {
            let digits = text.integer(0..<index)
            let fraction = text.milliseconds(at: &index)
            guard index == text.count, let clock = Self.clock(digits: digits) else { return nil }
            self.init(clock: clock + fraction)
        } else {
            guard let (days, decimals) = Self.number(text), (0..<1).contains(days) else { return nil }
            self.init(clock: Self.milliseconds(ofDays: days, decimals: decimals))
        }
    }

    private init?(number text: ByteView) {
        guard let (value, decimals) = Self.number(text) else { return nil }
        let whole = text.allSatisfy(\.isDigit) && text.count <= 18 ? text.integer(0..<text.count) : nil
        if let whole, let compact = Self(compact: whole, digits: text.count) {
            self = compact
        } else if Self.serialDays.contains(value) {
            let day = CalendarDate(number: Int(value) - Self.serialDayOf1970)
            let clock = Self.milliseconds(ofDays: value - value.rounded(.down), decimals: decimals)
            self.init(date: .known(day), clock: whole == nil ? clock : nil)
        } else {
            // Smaller numbers count from the start of a recording, not from 1970.
            let epoch = value >= 1e17 ? value / 1e6 : value >= 1e14 ? value / 1e3 : value
            guard value >= 1e8, let instant = Instant(epoch: epoch) else { return nil }
            let utc = LocalTime(instant, offset: .utc)
            self.init(date: .known(utc.date), clock: utc.millisecondOfDay, offset: .utc)
        }
    }

    /// `yyyymmdd`, perhaps followed by `hhmm` or `hhmmss`.
    private init?(compact number: Int, digits: Int) {
        guard let scale = [8: 1, 12: 10000, 14: 1_000_000][digits], let date = Self.date(digits: number / scale)
        else { return nil }
        self.init(date: .known(date), clock: Self.clock(digits: number % scale * (1_000_000 / scale)))
        if digits == 8 { clock = nil } else if clock == nil { return nil }
    }

    /// 1980 to 2099, as days since the end of 1899.
    private static let serialDays = 29221.0..<73051
    private static let serialDayOf1970 = 25569

    static func date(digits: Int) -> CalendarDate? {
        guard (1900..<2100).contains(digits / 10000) else { return nil }
        return CalendarDate(year: digits / 10000, month: digits / 100 % 100, day: digits % 100)
    }

    static func clock(digits: Int) -> Int? {
        clock(hour: digits / 10000, minute: digits / 100 % 100, second: digits % 100)
    }

    package static func clock(hour: Int, minute: Int, second: Int) -> Int? {
        let isValid = (0...24).contains(hour) && (0..<60).contains(minute) && (0...60).contains(second)
        return isValid && (hour < 24 || minute + second == 0) ? (hour * 3600 + minute * 60 + second) * 1000 : nil
    }

    private static func number(_ text: ByteView) -> (value: Double, decimals: Int)? {
        let point = text.end(from: 0, while: \.isDigit)
        let mark = text.byte(at: point) == ascii(",") ? ascii(",") : ascii(".")
        guard point > 0, !text.isRoundedBySpreadsheet else { return nil }
        if let value = NumberText.parse(text, decimalMark: mark) { return (value, max(0, text.count - point - 1)) }
        // An epoch number with its thousands grouped.
        guard text.count >= 13, text.last?.isDigit == true, let grouped = LooseNumber(text, decimalMark: ascii(".")),
            grouped.unit.isEmpty
        else { return nil }
        return (grouped.value, 0)
    }

    /// The whole second, where the decimals are too few to tell it from that.
    private static func milliseconds(ofDays days: Double, decimals: Int) -> Int {
        let exact = days * 86_400_000
        let second = (exact / 1000).rounded() * 1000
        let step = 86_400_000 / NumberText.powerOfTen(min(decimals, 15))
        return Int(abs(exact - second) <= step ? second : exact.rounded())
    }
}

extension ByteView {
    /// Whether it is like `1.70928E+12`, which a spreadsheet saves in place of a long whole number.
    package var isRoundedBySpreadsheet: Bool {
        guard let exponent = firstIndex(where: { $0 | 0x20 == ascii("e") }) else { return false }
        return exponent < 9 && byte(at: exponent + 1) != ascii("-")
    }
}

extension TimeSpan {
    /// Such as `45m`, `1h 5m`, `1:05` or `1:05:00`. A bare number counts only with the seconds of its `unit`.
    package init?(loose text: ByteView, unit: Double?) {
        let seconds = text.tidied { text -> Double? in
            var total = 0.0
            var index = 0
            var place = 3600.0
            let isClock = text.contains(ascii(":"))
            while index < text.count {
                let mark = text.contains(ascii(".")) ? ascii(".") : ascii(",")
                let (value, length) = NumberText.parsePrefix(text.part(from: index), decimalMark: mark)
                let next = text.end(from: index + length) { !$0.isDigit }
                let word = text.part(index + length..<next).string.folded
                guard length > 0, let scale = isClock ? place : word.isEmpty ? unit : Self.secondsIn[word] else {
                    return nil
                }
                total = total + value * scale
                index = next
                place = place / 60
            }
            return total
        }
        guard let seconds, !text.isEmpty, (0..<1e10).contains(seconds) else { return nil }
        self.init(milliseconds: (seconds * 1000).nearestInteger)
    }

    package static let secondsIn: [String: Double] = [
        "ms": 0.001, "s": 1, "sec": 1, "secs": 1, "seconds": 1, "m": 60, "min": 60, "mins": 60, "minutes": 60,
        "h": 3600, "hr": 3600, "hrs": 3600, "hour": 3600, "hours": 3600, "d": 86400, "day": 86400, "days": 86400,
    ]
}

extension Timestamp {
    /// A date and a clock time in any spelling that leaves no doubt, such as `2024/3/1 8:00:00+01`.
    package init?(loose text: ByteView) {
        guard let time = LooseTime(text) else { return nil }
        self.init(complete: time)
    }

    /// Nil unless it has both a clock time and a date that needs no order.
    package init?(complete time: LooseTime) {
        guard let date = time.date?.date(in: nil), let clock = time.clock else { return nil }
        let written = date.start(offset: time.offset ?? .utc) + TimeSpan(milliseconds: Int64(clock))
        guard let instant = written.ifSupported else { return nil }
        self.init(instant, offset: time.offset == .utc ? nil : time.offset, isFloating: time.offset == nil)
        if isFloating { hint = time.hint }
    }
}
