import Foundation
import Testing
import WendIO
import WendTestSupport

@Suite struct TextTests {
    private func decoded(_ bytes: [UInt8], as name: String?) throws -> String {
        let text = ByteBuffer()
        let source = ByteReader(MemorySource(bytes, pieceSize: 1001))
        try source.asText(encoding: name.flatMap(TextEncoding.init)).copy(to: text)
        return String(decoding: text.view, as: UTF8.self)
    }

    @Test func theCheckForUTF8AgreesWithSwiftAtEveryOffset() {
        let tails: [[UInt8]] =
            ["é", "旅", "🐟"].map { Array($0.utf8) } + [[0xE9], [0x80], [0xE6, 0x97], [0xC3, 0xA9, 0xA9]]
        for length in 0...400 {
            for tail in tails {
                for following in [0, 1, 300] {
                    let bytes =
                        [UInt8](repeating: 0x61, count: length) + tail + Array(repeating: 0x62, count: following)
                    #expect(bytes.withByteView(\.isUTF8) == (String(validating: bytes, as: UTF8.self) != nil))
                }
            }
        }
    }

    @Test(arguments: 0..<4) func noCharacterIsCutBetweenBlocks(shift: Int) throws {
        let start = String(repeating: "a", count: 4 + shift)
        let text = start + String(repeating: "🐟", count: 40_000)
        #expect(try decoded(text.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 255)] }, as: "utf-16be") == text)
        #expect(try decoded(Array(text.utf8), as: "utf-8") == text)
        let japanese = Array(start.utf8) + Array(repeating: [0x95, 0x5C], count: 70_000).joined()
        #expect(try decoded(japanese, as: "cp932") == start + String(repeating: "表", count: 70_000))
    }

    @Test func aLetterThatWaitsForAnAccentIsNotLostAtTheEnd() throws {
        #expect(try decoded([0xF9, 0xEC, 0xE5, 0xED], as: "windows-1255") == "שלום")
    }
}
