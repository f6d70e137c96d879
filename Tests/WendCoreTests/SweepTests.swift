import Testing
import WendCleaning
import WendIO
import WendModel
import WendTestSupport

/// Holds the sweep to the rules written out plainly, comparing everything with everything.
@Suite struct SweepTests {
    private static let base = instant("2024-03-01T08:00:00Z")
    static let centres = [position(52.5, 13.4), position(-16.8, 180), position(89.9999, 0), position(-90, 0)]

    private func matches(_ a: Point, _ b: Point, rules: DuplicateRules) -> Bool {
        let (early, late) = (min(a.time, b.time).milliseconds, max(a.time, b.time).milliseconds)
        let metres = a.position.distance(to: b.position)
        guard metres <= rules.pointDistance, metres <= 1 || a.device == nil || b.device == nil || a.device == b.device
        else { return false }
        if let limit = rules.pointTime { return late - early <= limit.milliseconds }
        return (early + 500) / 1000 == (late + 500) / 1000 || (early == late / 1000 * 1000 && metres <= 1)
    }

    private func plainly(new: [Point], existing: [Point], rules: DuplicateRules) -> (new: [Point], existing: [Point]) {
        var kept = existing
        for point in new {
            func choice(among indices: Range<Int>) -> Int? {
                let matching = indices.filter { matches(kept[$0], point, rules: rules) }
                let twin = matching.first { kept[$0].time == point.time && kept[$0].position == point.position }
                return (rules.areDefault ? twin : nil) ?? matching.first
            }
            guard let index = choice(among: existing.indices) ?? choice(among: existing.count..<kept.count) else {
                kept.append(point)
                continue
            }
            kept[index].device = kept[index].device ?? point.device
            kept[index].altitude = kept[index].altitude ?? point.altitude
        }
        return (Array(kept[existing.count...]), Array(kept[..<existing.count]))
    }

    private func near(_ centre: Position, metres: Int, _ chance: inout Chance) -> Position {
        let latitude = max(
            -90, min(90, centre.latitude + Double(chance.number(-metres...metres)) / Position.metresPerDegree))
        let spread =
            abs(centre.latitude) > 89
            ? Double(chance.number(-180...180)) : Double(chance.number(-metres...metres)) / 90_000
        return position(latitude, (centre.longitude + spread).remainder(dividingBy: 360))
    }

    private func points(_ count: Int, near centre: Position, metres: Int, seconds: Int, _ chance: inout Chance)
        -> [Point]
    {
        let devices = [nil, Device("a"), Device("b")]
        return (0..<count).map { _ in
            let time = chance.number(0...seconds - 1) * 1000 + chance.pick([0, 0, 1, 499, 500, 999])
            var point = Point(
                time: Self.base + TimeSpan(milliseconds: Int64(time)), position: near(centre, metres: metres, &chance))
            (point.device, point.altitude) = (chance.pick(devices), chance.maybe { Double($0.number(0...99)) })
            return point
        }.sorted { $0.time < $1.time }
    }

    /// In small batches, so that windows reach across them.
    private func history(of points: [Point], spool: Spool) throws -> History {
        var series = PointSeries()
        for start in stride(from: 0, to: points.count, by: 37) {
            try spool.append(Array(points[start...].prefix(37)), to: &series)
        }
        return History(points: series)
    }

    /// Each new record is of a file of its own.
    private func compare(
        _ new: History, with existing: History = History(), rules: DuplicateRules, spool: Spool = Spool()
    )
        throws -> Comparison
    {
        try Deduplicator(rules: rules, spool: spool).compare(
            points: PointStream(new.points), others: { new }, with: existing)
    }

    private func check(new: [Point], existing: [Point], rules: DuplicateRules) throws {
        let spool = Spool(budget: 200)
        let result = try compare(
            history(of: new, spool: spool), with: history(of: existing, spool: spool), rules: rules, spool: spool)
        let expected = plainly(new: new, existing: existing, rules: rules)
        #expect(try Records(result.new).points == expected.new)
        #expect(try Records(result.existing).points == expected.existing)
        #expect(result.duplicates.points == new.count - expected.new.count)
        #expect((1..<new.count).contains(expected.new.count), "the case has both duplicates and new points")
    }

    @Test(arguments: centres, [nil, TimeSpan.seconds(7)]) func points(centre: Position, pointTime: TimeSpan?) throws {
        var chance = Chance(seed: Int(centre.latitudeE7.magnitude))
        var rules = DuplicateRules()
        rules.pointTime = pointTime
        let new = points(300, near: centre, metres: 20, seconds: 30, &chance)
        try check(new: new, existing: points(150, near: centre, metres: 20, seconds: 40, &chance), rules: rules)
    }

    @Test(arguments: centres.prefix(3)) func thousandsOfPointsInOneSecond(centre: Position) throws {
        var chance = Chance(seed: 7)
        let new = points(2000, near: centre, metres: 35, seconds: 1, &chance)
        try check(
            new: new, existing: points(100, near: centre, metres: 35, seconds: 1, &chance), rules: DuplicateRules())
    }

    @Test func aFastLogGivesWhatItsThinnedCopyLacksAcrossBatches() throws {
        let log = (0..<500).map { step in
            Point(
                time: Self.base + TimeSpan(milliseconds: Int64(step * 100)),
                position: position(52.5 + Double(step) / 1e6, 13.4))
        }
        let thinned = log.indices.filter { $0 % 10 == 0 }.map { log[$0] }
        let spool = Spool(budget: 200)
        let result = try Deduplicator(rules: DuplicateRules(), spool: spool)
            .compare(history(of: log, spool: spool), with: history(of: thinned, spool: spool))
        #expect(try Records(result.new).points == log.filter { !thinned.contains($0) })
    }

    @Test func aCrowdInOneFileStaysAndItsRepeatsGo() throws {
        let crowd = (0..<600).map { Point(time: Self.base, position: position(52.5 + Double($0) / 1e7, 13.4)) }
        let result = try Deduplicator(rules: DuplicateRules(), spool: Spool())
            .compare(Records(points: crowd + crowd).history, with: History())
        #expect(try Records(result.new).points == crowd)
    }

    @Test func theDistanceLimitIsInclusive() throws {
        let pair = [position(52.5, 13.4), position(52.50007, 13.40009)].map { Point(time: Self.base, position: $0) }
        var rules = DuplicateRules()
        rules.pointDistance = pair[0].position.distance(to: pair[1].position)
        for (limit, kept) in [(rules.pointDistance, 1), (rules.pointDistance.nextDown, 2)] {
            rules.pointDistance = limit
            #expect(
                try compare(Records(points: pair).history, rules: rules)
                    .new.points.count == kept)
        }
    }

    @Test(arguments: centres) func visitsAndMoves(centre: Position) throws {
        var chance = Chance(seed: 11)
        var records = Records()
        for _ in 0..<250 {
            let start = Self.base + .seconds(chance.pick([0, 30, 60, 61, 120, 121]))
            let end = Self.base + .seconds(3600 + chance.pick([0, 300, 301, 600]))
            var visit = Visit(
                start: start, end: chance.flip() ? end : nil, position: near(centre, metres: 400, &chance))
            visit.isNested = chance.number(0...4) == 0
            var move = Move(start: start, end: end)
            move.from = chance.number(0...9) == 0 ? nil : visit.position
            move.to = near(centre, metres: 200, &chance)
            records.visits.append(visit)
            records.moves.append(move)
        }
        (records.visits, records.moves) = (records.visits.sortedByStart(), records.moves.sortedByStart())

        func close(_ a: Instant?, _ b: Instant?, _ seconds: Int) -> Bool {
            ((a ?? .earliest) - (b ?? .earliest)).magnitude <= .seconds(seconds)
        }
        func close(_ a: Position?, _ b: Position?) -> Bool { a.flatMap { b?.distance(to: $0) } ?? 0 <= 100 }
        var expected = Records()
        for b in records.visits {
            let isKnown = expected.visits.contains { a in
                close(a.start, b.start, 60) && close(a.end, b.end, 300) && a.isNested == b.isNested
                    && close(a.position, b.position)
            }
            if !isKnown { expected.visits.append(b) }
        }
        for b in records.moves {
            let index = expected.moves.firstIndex { a in
                close(a.start, b.start, 60) && close(a.end, b.end, 300) && close(a.from, b.from) && close(a.to, b.to)
            }
            if let index {
                expected.moves[index].from = expected.moves[index].from ?? b.from
            } else {
                expected.moves.append(b)
            }
        }
        #expect(
            try Records(
                compare(records.history, rules: DuplicateRules()).new)
                == expected)
    }
}
