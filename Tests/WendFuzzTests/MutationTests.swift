import Testing
import WendTestSupport

/// A quick, seeded taste of `make fuzz`.
@Suite struct MutationTests {
    private static let damage = [
        "", "9999999999999999999999", "e999", "-", "\"", "\\ud800", "\0", "null", "\n", "{{", "<", "]",
    ]

    @Test(arguments: FuzzTarget.allCases) func damagedSeedsBreakNoPromise(target: FuzzTarget) throws {
        var chance = Chance(seed: 1)
        let seeds = try target.seeds()
        for seed in seeds { #expect(target.fault(in: seed) == nil) }
        for _ in 0..<60 {
            var bytes = chance.pick(seeds)
            let start = chance.number(0...bytes.count)
            bytes.replaceSubrange(
                start..<min(bytes.count, start + chance.pick([0, 1, 20])), with: chance.pick(Self.damage).utf8)
            #expect(target.fault(in: bytes) == nil, "\(String(decoding: bytes, as: UTF8.self))")
        }
    }
}
