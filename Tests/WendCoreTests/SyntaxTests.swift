import Foundation
import Testing
import WendIO
import WendModel
import WendSyntax
import WendTestSupport

@Suite struct SyntaxTests {
    private func text(_ write: (ByteBuffer) -> Void) -> String {
        let buffer = ByteBuffer(capacity: 1)
        write(buffer)
        return buffer.view.string
    }

    private func scan<Value>(_ json: String, _ body: (inout JSONCursor) throws -> Value) rethrows -> Value {
        let buffer = ByteBuffer()
        buffer.append(verbatim: json)
        var cursor = JSONCursor(buffer.paddedView)
        return try withExtendedLifetime(buffer) { try body(&cursor) }
    }

    @Test func numbersAreReadAsTheStandardLibraryReadsThem() {
        var chance = Chance(seed: 1)
        for _ in 0..<2000 {
            let digits = [chance.number(1...9), chance.number(0...14)].map {
                (0..<$0).map { _ in String(chance.number(0...9)) }.joined()
            }
            let spelled =
                chance.pick(["", "-"]) + digits[0] + (digits[1].isEmpty ? "" : "." + digits[1])
                + chance.pick(["", "", "e-5", "E+12"])
            #expect(spelled.withByteView { NumberText.parse($0) } == Double(spelled), "\(spelled)")
        }
        for wrong in ["", "-", ".", "1.2.3", "1e", "1e999", "nan", "0x10", "1 ", "1234567:9", "1234/6789", "123456é9"] {
            #expect(wrong.withByteView { NumberText.parse($0) } == nil, "\(wrong)")
        }
    }

    @Test func numbersAndTimesReadBackAsTheyWereWritten() {
        var chance = Chance(seed: 2)
        for _ in 0..<2000 {
            let integer = chance.number(.min ... .max) >> chance.number(0...63)
            #expect(text { $0.append(integer: integer) } == String(integer))
            let degrees = Int32(chance.number(-1_800_000_000...1_800_000_000) >> chance.number(0...30))
            #expect(text { $0.append(degreesE7: degrees) } == (Double(degrees) / 1e7).json.pretty.dropLast())
            let time = Instant(
                milliseconds: Int64(
                    chance.number(Int(Instant.earliest.milliseconds)...Int(Instant.latest.milliseconds))))
            #expect(text { $0.append(time) } == time.description)
            #expect(instant(time.description) == time)
        }
    }

    @Test(arguments: [
        ("2024-03-01T08:00:00.1239999Z", "2024-03-01T08:00:00.123Z", nil),
        ("2024-03-01 08:00:00,5+05:30", "2024-03-01T02:30:00.500Z", 330),
        ("2024-03-01T08:00-0700", "2024-03-01T15:00:00.000Z", -420),
        ("2024-03-01T08:00:00+00:00", "2024-03-01T08:00:00.000Z", nil),
        ("2024-03-01T08:00:00+01:00[Europe/Berlin]", "2024-03-01T07:00:00.000Z", 60),
        ("2024-02-29T24:00:00Z", "2024-03-01T00:00:00.000Z", nil),
        ("1709280000.25", "2024-03-01T08:00:00.250Z", nil),
        ("1709280000250", "2024-03-01T08:00:00.250Z", nil),
    ])
    func times(spelled: String, utc: String, offset: Int?) {
        let stamp = spelled.withByteView { Timestamp(isoOrEpoch: $0) }
        #expect(stamp?.instant.description == utc)
        #expect(stamp?.offset?.minutes == offset)
    }

    @Test(arguments: [
        "2023-02-29T08:00:00Z", "2024-03-00T08:00:00Z", "2024-03-01T08:60:00Z", "2024-03-01T08:00:00+25:00",
        "2024-03-01T08:00:00 PM", "1e30",
    ])
    func impossibleTimes(spelled: String) {
        #expect(spelled.withByteView { Timestamp(isoOrEpoch: $0) } == nil)
    }

    @Test func stringsKeepEveryCharacter() throws {
        #expect(try scan(#""a\u00e9\ud83d\udc1f\n\"\/\ud800!""#) { try $0.string() } == "aé🐟\n\"/\u{FFFD}!")
        for original in Chance.awkwardTexts + ["\u{1}\u{7F}"] {
            #expect(try scan(text { $0.append(json: original) }) { try $0.string() } == original)
        }
        #expect([0x42, 0xE4, 0x80, 0xC3, 0xA9].withByteView(\.string) == "B\u{FFFD}é")
    }

    @Test func skippingEndsWhereTheValueDoes() throws {
        var chance = Chance(seed: 3)
        func value(depth: Int) -> String {
            let items = (0..<(depth == 0 ? 0 : chance.number(0...4))).map { _ in value(depth: depth - 1) }
            let string =
                "\""
                + (0..<chance.number(0...40)).map { _ in chance.pick(["a", "]", "{", "\\\\", "\\\"", "é"]) }.joined()
                + "\""
            let object = "{" + items.map { "\(string): \($0)" }.joined(separator: ",") + "}"
            return chance.pick(["[\(items.joined(separator: ",\n  "))]", object, object, string, "-1.5e3", "null"])
        }
        for _ in 0..<300 {
            let json = value(depth: 3)
            try scan(json + #" ,"]}""#) { cursor in
                try cursor.skip()
                #expect(cursor.offset == json.utf8.count, "\(json)")
            }
        }
    }

    @Test func xmlTextStaysText() {
        #expect(text { $0.append(xml: "<a b=\"c\">&\u{0}\u{FFFF}\n") } == "&lt;a b=&quot;c&quot;&gt;&amp;&#10;")
    }
}
