import WendIO

/// A number as people and spreadsheets write it, such as `1.234,5 m`.
package struct LooseNumber {
    package let value: Double
    /// What follows the number, folded.
    package let unit: String

    /// Either mark may be the decimal one. `decimalMark` decides only where the other could group thousands.
    package init?(_ text: ByteView, decimalMark: UInt8) {
        guard let number = text.tidiedNumber({ Self(tidy: $0, decimalMark: decimalMark) }) else { return nil }
        self = number
    }

    private init?(tidy text: ByteView, decimalMark: UInt8) {
        let isNegative = text.first == ascii("-")
        var group = text.end(from: isNegative || text.first == ascii("+") ? 1 : 0) { $0 == ascii(" ") }
        var index = text.end(from: group, while: \.isDigit)
        var thousands = 0.0
        var groupMark: UInt8?
        let canGroup = (1...3).contains(index - group) && text[group] != ascii("0")
        while canGroup, text.startsGroup(at: index, after: groupMark, decimalMark: decimalMark) {
            thousands = (thousands + Double(text.integer(group..<index))) * 1000
            groupMark = text[index]
            group = index + 1
            index = index + 4
        }
        let mark = text.byte(at: index) == ascii(",") ? ascii(",") : ascii(".")
        let (rest, length) = NumberText.parsePrefix(text.part(from: group), decimalMark: mark)
        guard length > 0, text[group] != ascii("-"), rest.isFinite, text.byte(at: index) != groupMark else {
            return nil
        }
        let suffix = text.part(from: group + length).trimmed
        value = (thousands + rest) * (isNegative ? -1 : 1)
        unit = suffix == "'" ? "ft" : suffix == "*" ? "deg" : suffix.string.folded
        guard suffix.isEmpty || !unit.isEmpty else { return nil }
    }
}

extension ByteView {
    fileprivate func startsGroup(at index: Int, after groupMark: UInt8?, decimalMark: UInt8) -> Bool {
        let mark = byte(at: index)
        guard ".,' ".utf8.contains(mark), end(from: index + 1, while: \.isDigit) == index + 4 else { return false }
        if let groupMark { return mark == groupMark }
        return mark != decimalMark || (".,".utf8.contains(byte(at: index + 4)) && byte(at: index + 5).isDigit)
    }
}
