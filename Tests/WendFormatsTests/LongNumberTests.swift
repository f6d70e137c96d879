import Testing
import WendIO
import WendSyntax
import WendTestSupport

@Suite struct LongNumberTests {
    @Test(arguments: [
        (0, "0"), (-0.00000004, "0"), (-0.00000006, "-0.0000001"), (100, "100"), (-12.5, "-12.5"),
        (0.99999996, "1"), (52.5402194, "52.5402194"), (-123_456_789.5, "-123456789.5"),
    ])
    func aReportSpellsUpToSevenDecimals(value: Double, text: String) { #expect(value.json.pretty == text + "\n") }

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
