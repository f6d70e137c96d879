import Testing
import WendIO
import WendKit
import WendSyntax
import WendTestSupport

/// The shortcut through GPX and KML as wend spells them.
@Suite struct SpelledXMLTests {
    /// What stands in for a value: some that the shortcut may take, and some that only look so.
    static let values = [
        "", " 5", "5 ", "-1", "+.5", "5.", "1e2", "1e", "1e999", "0", "91", "1,5", "0.30000000000000004", "12 m",
        "&#53;",
        String(repeating: "1", count: 40), "true", "GPS", "UNKNOWN", "manual", "é", "<![CDATA[5]]>", "<a/>", "1 2",
        "1 2 0", "1 2 3 4", "1  2", "1 91", "1,2,3", "1970-01-01T00:00:00.000Z", "2024-02-30T08:00:00.000Z",
        "2016-12-31T23:59:60.000Z", "2024-03-01T08:00:00.000", "2024-03-01T08:00:00-08:00",
    ]

    static let betweenElements = [
        "\r\n", "\r", "\t \n", "<!-- <when> -->", "<other>1</other>", "words", "<trkpt lat=\"1\" lon=\"2\"></trkpt>",
    ]

    /// One device's points, so that their lists are longer than the bytes that are read at a time.
    private func file(as format: String, chance: inout Chance) throws -> String {
        var points = chance.records(count: 1000).points
        for index in points.indices {
            points[index].time = instant("2024-03-01T08:00:00Z") + .seconds(index)
            points[index].device = nil
            points[index].isPath = false
        }
        return String(decoding: try Records(points: points).written(as: format), as: UTF8.self)
    }

    /// It changes values and what stands between the elements, and leaves the XML well formed.
    private func varied(_ text: String, rarity: Int, chance: inout Chance) -> String {
        var parts = text.utf8.split(separator: ascii("<")).map { String(decoding: $0, as: UTF8.self) }
        let valueTags = [
            "ele", "time", "src", "wend:", "gpxtpx:speed", "gpxtpx:course", "when", "gx:coord", "gx:value",
        ]
        for index in parts.indices.dropFirst(2).dropLast() where chance.number(0...rarity) == 0 {
            if parts[index].hasPrefix("/") {
                parts[index] += chance.pick(Self.betweenElements)
            } else if parts[index].hasPrefix("trkpt") {
                parts[index] = "trkpt lat=\"\(chance.pick(Self.values.filter { !$0.contains("<") }))\" lon=\"2\">"
            } else if valueTags.contains(where: parts[index].hasPrefix) {
                parts[index] = parts[index].prefix { $0 != ">" } + ">" + chance.pick(Self.values)
            }
        }
        return "<" + parts.joined(separator: "<")
    }

    /// The same records, notes and lines, or the same error at the same place.
    @Test(arguments: ["gpx", "kml"], 1...4) func itReadsWhatLibxml2Reads(format: String, seed: Int) throws {
        var chance = Chance(seed: seed)
        var text = varied(try file(as: format, chance: &chance), rarity: seed * seed * 30, chance: &chance)
        // Without wend's namespace, an altitude of 0 and the start of 1970 mean nothing.
        if seed == 2 { text = text.replacing("urn:wend:kml:1", with: "urn:other") }
        for damage in 0..<3 {
            var bytes = Array(text.utf8)
            if damage == 1 { bytes[chance.number(1000...bytes.count - 1)] = chance.pick(Array("<>&/\" x\u{0}".utf8)) }
            if damage == 2 { bytes.removeLast(chance.number(1...bytes.count / 2)) }
            func read(isPlainRead: Bool) -> Result<XMLReading, Diagnostic> {
                Result { try XMLReading(bytes, as: format, isPlainRead: isPlainRead) }
                    .mapError { $0 as? Diagnostic ?? Diagnostic("\($0)") }
            }
            let expected = read(isPlainRead: false)
            if damage == 0 { #expect(try expected.get().records.points.count > 300) }
            #expect(read(isPlainRead: true) == expected, "damage \(damage)")
        }
    }

    @Test func itStopsBeforeTheFirstElementThatIsSpelledOtherwise() {
        let buffer = ByteBuffer()
        buffer.append("<a>1</a>\r\n <a>-2.5</a>\n<a>3 </a><a>4</a>")
        var text = SpelledXML(padded: buffer.paddedView, at: TextPosition(for: buffer.view))
        var numbers: [Double] = []
        text.takeEach { $0.number("<a>", "</a>").map { numbers.append($0) } != nil }
        withExtendedLifetime(buffer) {}
        #expect(numbers == [1, -2.5] && text.length == 22 && text.line == 2)
    }
}
