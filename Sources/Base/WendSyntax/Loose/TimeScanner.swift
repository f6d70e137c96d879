import WendIO
import WendModel

/// Reads the numbers and words of a written time from left to right. Anything that it does not know fails the whole.
struct TimeScanner {
    private let text: ByteView
    private var index = 0
    private var time = LooseTime()
    /// The numbers of the date so far.
    private var numbers = SIMD4<Int>()
    private var numberCount = 0
    private var startsWithYear = false
    private var separator: UInt8 = 0
    private var month: Int?
    private var isAfterNoon: Bool?
    private var hasSeconds = false

    init(_ text: ByteView) { self.text = text }

    mutating func scan() -> LooseTime? {
        while index < text.count {
            guard step() else { return nil }
        }
        if numberCount > 0 || month != nil {
            guard time.date == nil, let date = date() else { return nil }
            time.date = date
        }
        if let isAfterNoon {
            let halfDay = 43_200_000
            guard let clock = time.clock, clock < halfDay + 3_600_000 || isAfterNoon else { return nil }
            time.clock = clock % halfDay + (isAfterNoon ? halfDay : 0)
        }
        return time.date == nil && time.clock == nil ? nil : time
    }

    private var hasDate: Bool { time.date != nil || numberCount == (month == nil ? 3 : 2) }

    private mutating func step() -> Bool {
        switch text[index] {
        case let byte where byte.isDigit: return takeNumber()
        case let byte where byte.isLetter || byte >= 0x80: return takeWord()
        case ascii("+"), ascii("-"):
            // Without a date or seconds, 08:00-09:00 is a span and no offset.
            let followsClock = time.clock != nil && (hasDate || hasSeconds || time.offset != nil)
            if followsClock, text.byte(at: index + 1).isDigit { return takeOffset() }
        case ascii("("), ascii("["):
            // JavaScript and Java add the zone's name after its offset.
            if time.offset != nil { index = text.count }
        case let byte: guard " ,./:_')]".utf8.contains(byte) else { return false }
        }
        index += 1
        return true
    }

    private mutating func takeNumber() -> Bool {
        let end = text.end(from: index, while: \.isDigit)
        let digits = end - index
        let next = text.byte(at: end)
        guard digits <= 8 else { return false }
        let value = text.integer(index..<end)
        let isExifDate = separator == ascii(":") && !hasDate
        if time.clock == nil, digits <= 2, hasDate || (!isExifDate && (next == ascii(":") || isBareHour(end))) {
            index = end
            return takeClock(hour: value)
        }
        index = end
        if hasDate {
            guard time.clock == nil, digits == 4 || digits == 6,
                let clock = LooseTime.clock(digits: digits == 4 ? value * 100 : value)
            else { return false }
            time.clock = clock + text.milliseconds(at: &index)
        } else if digits == 8, numberCount == 0 {
            guard let date = LooseTime.date(digits: value) else { return false }
            time.date = .known(date)
        } else {
            guard digits <= 2 || digits == 4, numberCount < 3 else { return false }
            if numberCount == 0 {
                startsWithYear = digits == 4
                separator = next
            }
            numbers[numberCount] = value
            numberCount += 1
        }
        return true
    }

    /// Whether the number that ends here is the hour of `8h30` or `8 pm`.
    private func isBareHour(_ end: Int) -> Bool {
        let word = text.end(from: end) { $0 == ascii(" ") }
        let first = text.byte(at: word) | 0x20
        let second = text.byte(at: word + 1)
        return first == ascii("h") && !second.isLetter
            || (first == ascii("a") || first == ascii("p")) && second | 0x20 == ascii("m")
    }

    private mutating func takeClock(hour: Int) -> Bool {
        let mark = text.byte(at: index)
        func takePart() -> Int? {
            let end = text.end(from: index + 1, while: \.isDigit)
            // One digit after a dot would be a fraction of an hour.
            guard text.byte(at: index) == mark, end - index == 3 || (end - index == 2 && mark == ascii(":"))
            else { return nil }
            defer { index = end }
            return text.integer(index + 1..<end)
        }
        let minute = ":.h-".utf8.contains(mark) ? takePart() : nil
        let second = minute == nil ? nil : takePart()
        guard minute != nil || isBareHour(index),
            let clock = LooseTime.clock(hour: hour, minute: minute ?? 0, second: second ?? 0)
        else { return false }
        hasSeconds = second != nil
        time.clock = clock + (hasSeconds ? text.milliseconds(at: &index) : 0)
        return true
    }

    private mutating func takeOffset() -> Bool {
        let end = text.end(from: index + 1) { $0.isDigit || $0 == ascii(":") }
        guard let offset = UTCOffset(loose: text.part(index..<end)) else { return false }
        time.offset = offset
        index = end
        return true
    }

    private mutating func takeWord() -> Bool {
        var end = text.end(from: index) { $0.isLetter || $0 >= 0x80 }
        var word = text.part(index..<end).string.folded
        if word == "a" || word == "p", text.byte(at: end) == ascii(".") {
            // a.m. and p. m.
            let letter = text.end(from: end + 1) { $0 == ascii(" ") }
            if text.byte(at: letter) | 0x20 == ascii("m") {
                word = word + "m"
                end = letter + 1
            }
        }
        index = end
        switch TimeWord(folded: word) {
        // A weekday may have been taken for a month, as in "mar. 5 mars".
        case .month(let number): month = number
        case .beforeNoon: isAfterNoon = false
        case .afterNoon: isAfterNoon = true
        case .zone(let minutes): time.offset = time.offset ?? UTCOffset(minutes: minutes)
        case .nothing: time.hint = ZoneHint(letters: word) ?? time.hint
        case nil: return word.hasPrefix("日") || word.hasSuffix("曜日")
        }
        return true
    }

    private func date() -> LooseDate? {
        let first = numbers[0]
        let second = numbers[1]
        let third = numbers[2]
        guard numberCount == (month == nil ? 3 : 2) else { return nil }
        if let month {
            let (year, day) = startsWithYear ? (first, second) : (LooseDate.fullYear(second), first)
            return CalendarDate(year: year, month: month, day: day).map(LooseDate.known)
        }
        guard startsWithYear else { return .unordered(first, second, third, separator: separator) }
        return CalendarDate(year: first, month: second, day: third).map(LooseDate.known)
    }
}

extension UTCOffset {
    /// Also `+5:30`.
    package init?(loose text: ByteView) {
        guard text.byte(at: 2) == ascii(":") else {
            self.init(text)
            return
        }
        guard let offset = ([text[0], ascii("0")] + text.dropFirst()).withByteView({ UTCOffset($0) }) else {
            return nil
        }
        self = offset
    }

    /// What an abbreviation such as `CEST` stands for, if it stands for only one offset.
    package init?(abbreviation: String) {
        guard case .zone(let minutes) = TimeWord(folded: abbreviation.lowercased()) else { return nil }
        self.init(minutes: minutes)
    }
}
