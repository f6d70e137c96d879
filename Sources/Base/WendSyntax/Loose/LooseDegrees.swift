import WendIO
import WendModel

/// A latitude or longitude as people write it: `−33,9`, `125.76W`, `N 52° 31.2'` or `52°31'12"N`.
package enum LooseDegrees {
    package enum Axis { case latitude, longitude }

    /// `hemisphere` is the letter from a column of its own. `O` is east in German and west in Romance languages,
    /// so it counts only with `isGerman`.
    package static func parse(_ text: ByteView, as axis: Axis, hemisphere: UInt8? = nil, isGerman: Bool = false)
        -> Double?
    {
        text.tidiedNumber { text in
            var body = text
            var letter = hemisphere
            if let (rest, own) = splitLetter(off: text) {
                body = rest
                letter = own
            }
            let isNegative = body.first == ascii("-")
            if isNegative || body.first == ascii("+") { body = body.part(from: 1).trimmed }
            let nmeaDigits = letter == nil ? nil : axis == .latitude ? 4 : 5
            guard let degrees = magnitude(of: body, nmeaDigits: nmeaDigits) else { return nil }
            switch (letter.map { $0 & ~0x20 }, axis) {
            case (nil, _), (ascii("N"), .latitude), (ascii("E"), .longitude): return isNegative ? -degrees : degrees
            case (ascii("O"), .longitude) where isGerman: return isNegative ? nil : degrees
            case (ascii("S"), .latitude), (ascii("W"), .longitude): return -degrees
            default: return nil
            }
        }
    }

    /// Both in one text, such as `52.52, 13.40`, `geo:52.52,13.40`, `52°31'N 13°24'E` or `E 13.4 N 52.52`. The latitude
    /// comes first, unless letters say otherwise. In a table's cell `48,85` is one number, and only where it `isTyped`
    /// as a position is it two.
    package static func parsePair(_ text: ByteView, isTyped: Bool = false) -> Position? {
        degrees(inPair: text, isTyped: isTyped).flatMap { Position(latitude: $0.x, longitude: $0.y) }
    }

    /// The same for what a person gave as a position, with an error that says what is wrong.
    package static func typedPosition(_ text: String) throws(Diagnostic) -> Position {
        let pair = text.withByteView { degrees(inPair: $0, isTyped: true) }
        if let position = pair.flatMap({ Position(latitude: $0.x, longitude: $0.y) }) { return position }
        throw .usage(
            pair == nil ? "this is not a position" : "the position is beyond 90° north or south, or 180° east or west",
            remedy: "latitude first, then longitude, such as 48.8584,2.2945")
    }

    private static func degrees(inPair text: ByteView, isTyped: Bool) -> SIMD2<Double>? {
        text.tidied { text in
            var text = text
            if text.hasPrefix("geo:") || text.hasPrefix("GEO:") {
                text = text.part(4..<(text.find(ascii("?")) ?? text.count))
            }
            if text.first == ascii("("), text.last == ascii(")") { text = text.part(1..<text.count - 1).trimmed }
            func pair(cutAt cut: Int) -> SIMD2<Double>? {
                let (first, second) = (text.part(upTo: cut).trimmed, text.part(from: cut + 1).trimmed)
                if let north = parse(first, as: .latitude), let east = parse(second, as: .longitude) {
                    return SIMD2(north, east)
                }
                return parse(second, as: .latitude).flatMap { north in
                    parse(first, as: .longitude).map { SIMD2(north, $0) }
                }
            }
            // Spaces and commas also occur within a coordinate, so the surest separator is tried first. It counts if
            // there is just one way to cut the text at it.
            let takesBareComma = isTyped || text.contains { $0 == ascii(".") || $0.isLetter }
            let separators: [(Int) -> Bool] = [
                { text[$0] == ascii(";") || text[$0] == ascii("/") },
                { text[$0] == ascii(",") && text.byte(at: $0 + 1) == ascii(" ") },
                { text[$0] == ascii(" ") || text[$0] == ascii("\t") },
                { text[$0] == ascii(",") && takesBareComma },
            ]
            for isSeparator in separators {
                let pairs = text.indices.filter(isSeparator).compactMap(pair)
                if let first = pairs.first { return pairs.allSatisfy { $0 == first } ? first : nil }
            }
            return nil
        }
    }

    private static func splitLetter(off text: ByteView) -> (rest: ByteView, letter: UInt8)? {
        let lead = text.end(from: 0, while: \.isLetter)
        let tail = text.count - text.reversed().prefix(while: \.isLetter).count
        let (word, rest) =
            lead > 0 ? (text.part(upTo: lead), text.part(from: lead)) : (text.part(from: tail), text.part(upTo: tail))
        // The last letter of 52d31m12s is no hemisphere.
        if word == "s", rest.contains(ascii("m")) { return nil }
        let isHemisphere =
            word.count == 1
            ? "NSEWO".utf8.contains(word[0] & ~0x20) : ["north", "south", "east", "west"].contains(word.string.folded)
        return isHemisphere ? (rest.trimmed, word[0]) : nil
    }

    /// Degrees, then perhaps minutes and seconds. Only the last may have a fraction.
    private static func magnitude(of text: ByteView, nmeaDigits: Int?) -> Double? {
        var degrees = 0.0
        var divisor = 1.0
        var index = 0
        repeat {
            let whole = text.end(from: index, while: \.isDigit)
            let mark = text.byte(at: whole) == ascii(",") ? ascii(",") : ascii(".")
            let (value, length) = NumberText.parsePrefix(text.part(from: index), decimalMark: mark)
            guard length > 0, text[index].isDigit || text[index] == mark, divisor <= 3600, divisor == 1 || value <= 60
            else { return nil }
            if length == text.count, whole == nmeaDigits {
                let minutes = value.truncatingRemainder(dividingBy: 100)
                return minutes < 60 ? (value - minutes) / 100 + minutes / 60 : nil
            }
            let hasFraction = index + length > whole
            degrees = degrees + value / divisor
            divisor = divisor * 60
            index = text.end(from: index + length) { "*'\": degms".utf8.contains($0) }
            if hasFraction, index < text.count { return nil }
        } while index < text.count
        return degrees
    }
}
