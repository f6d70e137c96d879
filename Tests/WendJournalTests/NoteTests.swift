import Testing
import WendModel
import WendTestSupport

@testable import WendJournal

@Suite struct NoteTests {
    private static let (begin, end) = (NoteText.begin, NoteText.end)

    private static func note(_ number: Int) -> Note {
        Note(
            properties: [
                Property("date", .bare("2024-03-0\(number)")), Property("distance_km", .bare("\(number).0")),
                Property("places", .list(Array(["[[A|It's]]", "b: \"c\""].prefix(number)))),
                Property("locations", .any),
            ], body: Array("Body \(number)\n".utf8))
    }

    private func merge(_ number: Int, into bytes: [UInt8]) throws -> [UInt8] {
        try Self.note(number).merged(into: NoteText(bytes)).bytes
    }

    private func merge(_ number: Int, into text: String) throws -> String {
        String(decoding: Self.withoutDigests(try merge(number, into: Array(text.utf8))), as: UTF8.self)
    }

    private static func withoutDigests(_ bytes: [UInt8]) -> [UInt8] {
        guard let start = bytes.firstRange(of: " lines=".utf8),
            let end = bytes[start.upperBound...].firstRange(of: " -->".utf8)
        else { return bytes }
        return Array(bytes[..<start.lowerBound] + bytes[end.lowerBound...])
    }

    private func block(_ number: Int, keys: String = "date,distance_km,places,locations") -> String {
        "\(Self.begin)\n\nBody \(number)\n\n<!-- wend: keys=\(keys) -->\n\(Self.end)\n"
    }

    private let keys = "date: 2024-03-01\ndistance_km: 1.0\nplaces:\n  - \"[[A|It's]]\"\nlocations:\n"

    @Test func keysFollowTheUsersAndTheBlockGoesLast() throws {
        #expect(try merge(1, into: "") == "---\n\(keys)---\n\(block(1))")
        #expect(try merge(1, into: "Mine") == "---\n\(keys)---\nMine\n\n\(block(1))")
        #expect(try merge(1, into: "---\n---") == "---\n\(keys)---\n\n\(block(1))")
        #expect(try merge(1, into: "---\na: 1\n# c\n---\nMine\n") == "---\na: 1\n# c\n\(keys)---\nMine\n\n\(block(1))")
    }

    @Test func aByteOrderMarkStaysFirstAndLineEndsAreFollowed() throws {
        let expected = "\u{FEFF}---\n\(keys)---\nMine\n\n\(block(1))".replacing("\n", with: "\r\n")
        #expect(try merge(1, into: "\u{FEFF}Mine\r\n").utf8.elementsEqual(expected.utf8))
    }

    @Test(arguments: ["date: x", "\"date\": x", "'date' : x", "Date:", "date:\t[1,\n 2]", "date: |\n  'twas"])
    func theUsersOwnKeyIsNeverTaken(line: String) throws {
        let first: [UInt8] = try merge(1, into: Array("---\n\(line)\n---\n".utf8))
        let merged = try merge(2, into: String(decoding: first, as: UTF8.self))
        #expect(merged.hasPrefix("---\n\(line)\ndistance_km: 2.0\n"))
        #expect(merged.hasSuffix(block(2, keys: "distance_km,places,locations")))
    }

    @Test func aKeyInsideAnotherIsNotTheUsersKey() throws {
        let own = "trip:\n  date: 1\ntext: >\n  date: \"\n"
        #expect(try merge(1, into: "---\n\(own)---\n").hasPrefix("---\n\(own)\(keys)---\n"))
    }

    @Test(arguments: [
        "locations: []\nplaces:\n- '[[A|It''s]]'\ndistance_km: 1\ndate: \"2024-03-01\"\n",
        "date: 2024-03-01 # mine\ndistance_km:   1.00\nplaces: [\"[[A|It's]]\"]\nlocations:\n",
    ])
    func anotherStyleOfTheSameValuesStays(front: String) throws {
        let text = "---\n\(front)---\n\(block(1))"
        #expect(try merge(1, into: text) == text)
    }

    @Test func commentsOnOwnedKeysSurviveAChange() throws {
        let front = "distance_km: 1.0  # far\nplaces:\n  # why\n  - \"[[L/Places/x|x]]\" # old\n\n# next\nmood: ok\n"
        let merged = try merge(0, into: "---\n\(front)---\n\(block(1, keys: "distance_km,places"))")
        #expect(
            merged.hasPrefix("---\ndistance_km: 0.0  # far\nplaces: []\n  # why\n # old\n\n# next\nmood: ok\ndate:"))
    }

    @Test(arguments: ["{a: 1}", "  a: 1", "- a", "just words", "a: \"open\ndate: 1\"", "? a\n: b", "a: 1\n..."])
    func strangeFrontMatterGetsNoKeys(front: String) throws {
        #expect(try merge(1, into: "---\n\(front)\n---\n") == "---\n\(front)\n---\n\n\(block(1, keys: ""))")
    }

    @Test(arguments: [
        ("\(begin)\nMine\n", 1), ("Mine\n\(end)\n", 2), ("\(end)\n\(begin)\n", 1), ("\(begin)\n\(begin)\n\(end)\n", 2),
        ("\(begin)\n\(end)\n\(begin)\n\(end)\n", 3), ("\(begin)\n\(end) and mine\n", 1), ("---\na: 1\nMine\n", 1),
        ("---\na: 1\n\(begin)\n\(end)\n---\n", 1), ("Mine\n```\ncode\n", 2), ("~~~~\n~~~\n\(begin)\n\(end)\n", 1),
    ])
    func damageIsNamedWithItsLine(text: String, line: Int) {
        #expect(#expect(throws: Diagnostic.self) { try merge(1, into: text) }?.line == line)
    }

    @Test func utf16IsRefused() {
        #expect(throws: Diagnostic.self) { try merge(1, into: [0xFF, 0xFE, 0x41, 0]) }
    }

    private static let ownKeys = [
        "mood: 'tired'   # really", "# a comment", "", "tags:\n- a\n-   b", "\"a: b\": \"c # d\"", "x: [1,\n  2\n]",
        "poem: |\n  it's\n\n  # no comment\n  date: no", "'DATE': mine", "places: [mine]", "nested:\n  locations: 1",
    ]
    private static let ownText = [
        "Words.", "", "---", "trailing  ", "\t", "`\(begin)`", "> \(end)", "    \(begin)", "``` not ` a fence",
        "```md\n\(begin)\n~~~\n```", "~~~~\n\(end)\n~~~\n~~~~~", "- ```\n  \(end)\n  ```", "<!-- wend: keys=mood -->",
    ]

    /// The note must be the user's pieces, untouched and in order, with wend's keys and block between them.
    @Test(arguments: 0..<300) func noByteOutsideWendsOwnChanges(seed: Int) throws {
        var chance = Chance(seed: seed)
        let ending = chance.pick(["\n", "\n", "\r\n", "\r"])
        func bytes(_ text: String) -> [UInt8] { Array(text.replacing("\n", with: ending).utf8) }
        func prose() -> [UInt8] {
            let lines = (0..<chance.number(0...6)).map { _ in chance.pick(Self.ownText) + "\n" }
            return bytes("Mine\n" + lines.joined()) + chance.pick([[], [0xE9, 0x20, 0xFF], Array("no newline".utf8)])
        }
        let mark: [UInt8] = chance.flip() ? [0xEF, 0xBB, 0xBF] : []
        let front = chance.maybe { $0.flip() ? [] : Self.ownKeys.shuffled(using: &$0).prefix($0.number(1...6)) }
        let (above, below) = (prose(), prose())
        let head = mark + bytes("---\n" + (front ?? []).map { $0 + "\n" }.joined())
        let original = (front == nil ? mark : head + bytes("---\n")) + above

        func expected(_ number: Int) -> [UInt8] {
            let own = Self.note(number).properties.filter { property in
                !(front ?? []).contains { $0.lowercased().replacing("'", with: "").hasPrefix(property.key + ":") }
            }
            let gap =
                above.last != ending.utf8.last
                ? "\n\n" : above.reversed().starts(with: bytes("\n\n").reversed()) ? "" : "\n"
            return head + bytes((own.flatMap(\.lines) + ["---", ""]).joined(separator: "\n")) + above
                + bytes(gap + block(number, keys: own.map(\.key).joined(separator: ",")))
        }
        let first = try merge(1, into: original)
        #expect(Self.withoutDigests(first) == expected(1))
        let second = try merge(2, into: first + below)
        #expect(Self.withoutDigests(second) == expected(2) + below)
        #expect(try merge(2, into: second) == second)
    }
}
