import Testing
import WendIO
import WendSyntax
import WendTestSupport

@Suite struct LongNumberTests {
    @Test func agreesWithTheStandardLibrary() {
        var chance = Chance(seed: 1)
        var texts = ["9007199254740993", "9007199254740993.001", ".9999999999999999999", "0.000000000000000000"]
        for _ in 0..<3000 {
            var digits = (0..<chance.number(15...21)).map { _ in String(chance.number(0...9)) }
            digits.insert(".", at: chance.number(0...digits.count - 1))
            texts.append(chance.pick(["", "-"]) + digits.joined())
        }
        for text in texts { #expect(text.withByteView { NumberText.parse($0) } == Double(text), "\(text)") }
    }
}
