import Testing
import WendKit
import WendTestSupport

@Suite struct PackingTests {
    @Test(arguments: 0..<20) func recordsComeBackAsTheyWere(seed: Int) throws {
        var chance = Chance(seed: seed)
        var records = chance.records()
        records.points[1].localOffset = UTCOffset(minutes: -210) ?? .utc
        let points = try #require(
            PackedPoints(records.points[...]).packed.flatMap(PackedPoints.init(unpacking:))?.points)
        #expect(Array(points) == records.points && points.map(\.localOffset) == records.points.map(\.localOffset))
        #expect(records.visits.packed.flatMap([Visit].init(unpacking:)) == records.visits)
        #expect(records.moves.packed.flatMap([Move].init(unpacking:)) == records.moves)
        #expect(records.shapes.packed.flatMap([Shape].init(unpacking:)) == records.shapes)
    }

    @Test(arguments: 0..<20) func cutBytesGiveNothingAndChangedOnesNoImpossiblePoint(seed: Int) throws {
        var chance = Chance(seed: seed)
        let records = chance.records()
        var bytes = try #require(PackedPoints(records.points[...]).packed)
        #expect(PackedPoints(unpacking: Array(bytes.prefix(chance.number(0...bytes.count - 1)))) == nil)
        #expect(records.moves.packed.flatMap { [Move](unpacking: $0.dropLast()) } == nil)
        for _ in 0..<50 {
            bytes[chance.number(0...bytes.count - 1)] = UInt8(chance.number(0...255))
            let times = PackedPoints(unpacking: bytes)?.points.map(\.time) ?? []
            #expect(times == times.sorted() && times.allSatisfy(\.isSupported))
        }
    }
}
