import Testing
import WendIO
import WendModel
import WendTestSupport

@Suite struct SortingTests {
    enum Order: CaseIterable { case oldestFirst, newestFirst, shuffled }

    /// Each point's latitude is its place in the input, which shows whether equal times kept their order.
    @Test(arguments: Order.allCases, [0, 500, 100_000]) func sortsStablyWhateverSpills(order: Order, budget: Int) throws
    {
        var chance = Chance(seed: budget)
        let points = (0..<6000).map { index in
            let time = [.oldestFirst: index / 3, .newestFirst: -index / 3][order] ?? chance.number(0...900)
            return Point(time: Instant(milliseconds: Int64(time)), position: position(Double(index) / 1e4, 0))
        }
        let spool = Spool(budget: budget)
        var sorter = PointSorter(spool: spool)
        var rest = points[...]
        while !rest.isEmpty {
            let batch = rest.prefix(chance.number(0...150))
            try sorter.add(Array(batch))
            rest = rest.dropFirst(batch.count)
        }
        let series = try spool.collect(sorter.drain())
        let expected = points.sorted { ($0.time, $0.position.latitudeE7) < ($1.time, $1.position.latitudeE7) }
        #expect(try Records(History(points: series)).points == expected)

        let stretch = expected[1234].time..<expected[4321].time
        #expect(
            try Records(History(points: series.during(stretch))).points == expected.filter { stretch.contains($0.time) }
        )
    }

    /// Blocks of one point have no field that varies, and freed room is taken by blocks with other fields.
    @Test(arguments: 0..<10) func spilledPointsKeepEveryField(seed: Int) throws {
        var chance = Chance(seed: seed)
        let spool = Spool(budget: 0)
        for _ in 0..<5 {
            var points = chance.records().points
            points[1].localOffset = UTCOffset(minutes: -210) ?? .utc
            points[2].origin.value = Origin(7)
            var series = PointSeries()
            var rest = points[...]
            while !rest.isEmpty {
                let block = rest.prefix(chance.number(1...9))
                try spool.append(Array(block), to: &series)
                rest = rest.dropFirst(block.count)
            }
            let loaded = Array(try series.loaded())
            #expect(loaded == points)
            #expect(loaded.map(\.localOffset) == points.map(\.localOffset))
            #expect(loaded.map(\.origin.value) == points.map(\.origin.value))
            #expect(try series.selecting([2..<points.count - 1]).loaded() == points[2..<points.count - 1])
        }
    }

    @Test func parallelWorkIsDoneWhileACoreIsReserved() throws {
        let doubled = try OrderedWork.reservingCore { try OrderedWork.map(Array(0..<5000)) { $0 * 2 } }
        #expect(doubled == (0..<5000).map { $0 * 2 })
    }

    @Test func parallelWorkKeepsItsOrderAndItsFirstError() throws {
        #expect(try OrderedWork.map(Array(0..<5000)) { $0 * 2 } == (0..<5000).map { $0 * 2 })
        #expect(throws: Diagnostic("700")) {
            try OrderedWork.map(Array(0..<5000)) { if $0 >= 700 { throw Diagnostic("\($0)") } }
        }
    }
}
