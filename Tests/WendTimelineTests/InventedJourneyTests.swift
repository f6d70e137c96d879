import Testing
import WendKit
import WendTestSupport

/// Property tests: faults of phones are put into invented lives, and must make no journey and no mode.
@Suite struct InventedJourneyTests {
    /// A life as a tracker logs it, with a fix every ten minutes at rest, and as a source states it.
    private struct TrackedLife {
        var records = Records()

        init(seed: Int, days: Int = 10) {
            var chance = Chance(seed: seed)
            records = RoughLife(seed: seed, days: days).clean
            for index in records.points.indices { records.points[index].isPath = false }
            for visit in records.visits {
                for minute in stride(from: 5, to: Int((visit.instants.upperBound - visit.start).seconds / 60), by: 10) {
                    let spot = visit.position.moved(
                        north: Double(chance.number(-20...20)), east: Double(chance.number(-20...20)))
                    records.points.append(Point(time: visit.start + .minutes(minute), position: spot))
                }
            }
            records.points.sort { $0.time < $1.time }
        }

        var longStays: [Visit] { records.visits.filter { $0.instants.upperBound - $0.start > .hours(9) } }
        var longDrives: [Move] { records.moves.filter { $0.distance ?? 0 > 100_000 } }

        mutating func replacePoints(during time: Range<Instant>, with points: [Point]) {
            records.points = (records.points.filter { !time.contains($0.time) } + points).sorted { $0.time < $1.time }
        }
    }

    private func timeline(of records: Records, pointsAlone: Bool = false) throws -> TimelineJSON {
        var records = records
        if pointsAlone { (records.visits, records.moves) = ([], []) }
        let found = try TimelineJSON(records.workspace().wend("timeline", "./in", "--json"))
        #expect(found.impossibilities == [])
        return found
    }

    private func modes(in timeline: TimelineJSON) -> Set<String> { Set(timeline.entries.compactMap(\.mode)) }

    @Test(arguments: 0..<6) func aPhoneThatWakesLateDroveEarlier(seed: Int) throws {
        var chance = Chance(seed: seed)
        var records = RoughLife(seed: seed, days: 10).clean
        let index = try #require(records.moves.firstIndex { $0.distance ?? 0 > 100_000 })
        let drive = records.moves[index]
        let woke = drive.start + .minutes(chance.number(20...70))
        records.points.removeAll { (drive.start..<woke).contains($0.time) }
        // Some phones report their old position once more.
        if chance.flip() { records.points.append(Point(time: woke - .seconds(20), position: .berlin)) }
        records.points.sort { $0.time < $1.time }
        records.visits[index].end = woke
        records.moves[index].start = woke
        records.moves[index].from = drive.to?.moved(east: 200)
        records.moves[index].distance = 200

        let found = try timeline(of: records)
        #expect(modes(in: found) == ["driving"])
        let told = try #require(found.entries.first { $0.kind == "move" && $0.distance ?? 0 > 100_000 })
        #expect(abs(try #require(told.distance) / #require(drive.distance) - 1) < 0.02)
        #expect(told.basis == "repaired" && told.why?.contains("began to record only on the way") == true)
        // The life drives faster than people do in a straight line, so the estimate is early.
        #expect(told.instants.lowerBound <= drive.start && drive.start - told.instants.lowerBound < .minutes(45))
    }

    @Test func aRideBackToAStayAfterALongSilenceIsNoRoundTrip() throws {
        let (arrival, back) = (instant("2023-01-06T08:00:00Z"), instant("2023-01-07T14:00:00Z"))
        var records = Records()
        records.visits = [
            Visit(start: arrival, end: back, position: .berlin),
            Visit(start: back + .minutes(31), end: back + .hours(5), position: .berlin),
        ]
        var drive = Move(start: back, end: back + .minutes(31))
        (drive.from, drive.to, drive.mode, drive.distance) = (
            Position.berlin.moved(north: 9000), .berlin, .driving, 9000
        )
        records.moves = [drive]
        records.points =
            [Point(time: arrival + .minutes(1), position: .berlin)]
            + (1...31).map {
                Point(time: back + .minutes($0), position: Position.berlin.moved(north: Double(31 - $0) * 1000))
            }
        let entries = try timeline(of: records).entries
        #expect(entries.map(\.kind) == ["stay", "gap", "move", "stay"])
        #expect(entries.compactMap(\.distance).allSatisfy { abs($0 - 30_000) < 500 })
    }

    @Test(arguments: 0..<6, [true, false]) func jammingLeadsNowhere(seed: Int, pointsAlone: Bool) throws {
        var chance = Chance(seed: seed)
        var life = TrackedLife(seed: seed)
        let truth = try timeline(of: life.records, pointsAlone: pointsAlone)
        for stay in life.longStays where chance.flip() {
            let start = stay.start + .minutes(65) + .seconds(30)
            let minutes = 10 * chance.number(1...30) - 1
            let centre = chance.pick([Position.heathrow, .munich, .lisbon])
            // Jammed fixes go round in circles.
            let fixes = (0...minutes).map {
                Point(time: start + .minutes($0), position: centre.moved(north: Double($0 % 4) * 600))
            }
            life.replacePoints(during: start..<start + .minutes(minutes), with: fixes)
            life.records.visits.append(Visit(start: start, end: start + .minutes(minutes), position: centre))
        }
        life.records.visits.sort { $0.start < $1.start }
        let found = try timeline(of: life.records, pointsAlone: pointsAlone)
        #expect(found.entries.map(\.brief) == truth.entries.map(\.brief))
        #expect(found.days.map(\.countries) == truth.days.map(\.countries))
    }

    @Test(arguments: 0..<6, [true, false]) func mastsThatTakeTurnsLeadNowhere(seed: Int, isNear: Bool) throws {
        var chance = Chance(seed: seed)
        var life = TrackedLife(seed: seed)
        let truth = try timeline(of: life.records, pointsAlone: true)
        for stay in life.longStays {
            let reach = isNear ? 3000.0 : 12_000
            let masts = [(reach, 0), (0, reach), (-reach, 0)].prefix(chance.number(2...3)).map {
                stay.position.moved(north: $0, east: $1)
            }
            // The phone finds itself again after each round, or only after several.
            let (bouts, rounds) = chance.pick([(3, 1), (1, 3), (2, 2)])
            for bout in 0..<bouts {
                let start = stay.start + .minutes(65 + bout * 180)
                let fixes = (0..<rounds * masts.count).map {
                    Point(time: start + .minutes(10 * $0), position: masts[$0 % masts.count])
                }
                life.replacePoints(during: start..<start + .minutes(10 * fixes.count - 5), with: fixes)
            }
        }
        #expect(try timeline(of: life.records, pointsAlone: true).entries.map(\.brief) == truth.entries.map(\.brief))
    }

    /// Each long stay is silent for eight hours, apart from fixes elsewhere in the middle of them.
    private func withSilentExcursions(_ life: TrackedLife, to spot: (Int) -> Position, source: FixSource? = nil)
        -> TrackedLife
    {
        var life = life
        for stay in life.longStays where stay.instants.upperBound - stay.start > .hours(12) {
            let start = stay.start + .hours(2)
            let fixes = (0..<7).map { number in
                var fix = Point(time: start + .minutes(210 + 10 * number), position: spot(number))
                fix.source = source
                return fix
            }
            life.replacePoints(during: start..<start + .hours(8), with: fixes)
        }
        return life
    }

    @Test(arguments: 0..<4, [true, false]) func wrongFixesBetweenSilencesLeadNowhere(seed: Int, pointsAlone: Bool)
        throws
    {
        let life = TrackedLife(seed: seed)
        let truth = try timeline(of: life.records, pointsAlone: pointsAlone)
        let router: (Int) -> Position = { _ in .dresden }
        let jammer: (Int) -> Position = { position(53.5847, 14.9022).moved(north: Double(30 * $0)) }
        for spot in [router, jammer] {
            let found = try timeline(of: withSilentExcursions(life, to: spot).records, pointsAlone: pointsAlone)
            #expect(found.entries.map(\.brief) == truth.entries.map(\.brief))
        }
    }

    @Test func aRouterIsSeenThroughAtAHomeWhoseFixesRepeatToo() throws {
        var life = TrackedLife(seed: 1)
        for (index, point) in life.records.points.enumerated() where point.position.isWithin(50, of: .berlin) {
            life.records.points[index].position = .berlin
        }
        let truth = try timeline(of: life.records, pointsAlone: true)
        // The next day's drive shows that the phone is no tablet.
        let drive = try #require(life.longDrives.first)
        let night = try #require(life.longStays.last { $0.start < drive.start })
        let start = night.instants.upperBound - .hours(9)
        let fixes = [210, 240].map { Point(time: start + .minutes($0), position: .dresden) }
        life.replacePoints(during: start..<start + .hours(8), with: fixes)
        #expect(try timeline(of: life.records, pointsAlone: true).entries.map(\.brief) == truth.entries.map(\.brief))
    }

    @Test(arguments: 0..<4) func aTripWhoseWaysNobodySawIsKept(seed: Int) throws {
        func visitsDresden(_ life: TrackedLife) throws -> Bool {
            try timeline(of: life.records, pointsAlone: true).stays.contains {
                $0.spot?.isWithin(500, of: .dresden) == true
            }
        }
        let life = TrackedLife(seed: seed)
        #expect(try visitsDresden(withSilentExcursions(life, to: { Position.dresden.moved(east: Double(9 * $0)) })))
        #expect(try visitsDresden(withSilentExcursions(life, to: { _ in .dresden }, source: .photo)))

        // A travel app reports every few hours, and a tablet gives one position for each place.
        var (sparse, tablet) = (life, life)
        sparse.records.points = life.records.points.enumerated().filter { $0.offset % 18 == 0 }.map(\.element)
        tablet.records.points = life.records.visits.flatMap { visit in
            life.records.points.filter { visit.instants.contains($0.time) }.map {
                Point(time: $0.time, position: visit.position)
            }
        }
        for device in [sparse, tablet] {
            #expect(try visitsDresden(withSilentExcursions(device, to: { _ in .dresden })))
        }
    }

    @Test(arguments: 0..<6) func aFrozenPositionIsNoFlight(seed: Int) throws {
        var chance = Chance(seed: seed)
        var life = TrackedLife(seed: seed)
        let truth = try timeline(of: life.records, pointsAlone: true)
        for drive in life.longDrives {
            let start = drive.start + .minutes(chance.pick([0, 10]))
            let frozen = start..<start + .minutes(chance.number(30...70))
            let fixes = life.records.points.filter { frozen.contains($0.time) }
            life.replacePoints(during: frozen, with: fixes.map { Point(time: $0.time, position: fixes[0].position) })
        }
        let found = try timeline(of: life.records, pointsAlone: true)
        #expect(modes(in: found) == ["driving"] && found.stays.count == truth.stays.count)
        #expect(abs(found.distance - truth.distance) < 0.01 * truth.distance)
    }

    @Test(arguments: 0..<6) func aLongSilenceInARideIsNoSlowDriving(seed: Int) throws {
        var chance = Chance(seed: seed)
        var records = RoughLife(seed: seed, days: 10).clean
        let index = try #require(records.moves.firstIndex { $0.distance ?? 0 > 100_000 })
        let drive = records.moves[index]
        // The source ends the stay hours before the points show the ride.
        let early = drive.start - .hours(chance.number(5...8))
        records.visits[index].end = early
        records.moves[index].start = early
        let found = try timeline(of: records)
        let told = try #require(found.entries.first { $0.kind == "move" && $0.distance ?? 0 > 100_000 })
        #expect(told.mode == "driving" && told.instants.upperBound == drive.end)
        #expect((told.instants.lowerBound - drive.start).magnitude < .minutes(5))
    }

    @Test(arguments: 0..<3, [true, false]) func laterRecordsLeaveThePastAlone(seed: Int, pointsAlone: Bool) throws {
        let all = RoughLife(seed: seed, days: 50).rough
        let cut = instant("2023-02-05T12:00:00Z")
        var early = all
        early.points.removeAll { $0.time >= cut }
        early.visits.removeAll { $0.start >= cut }
        early.moves.removeAll { $0.start >= cut }
        let settled = try [early, all].map { records in
            try timeline(of: records, pointsAlone: pointsAlone).entries.filter {
                $0.instants.upperBound < cut - .days(14)
            }
            .map {
                "\($0.instants) \($0.brief) \([$0.lat, $0.lon, $0.distance]) \([$0.mode, $0.why, $0.place])"
            }
        }
        #expect(settled[0].count > 20 && settled[0] == settled[1])
    }

    /// Waypoints that were set on a map within some minutes, in a town or all over a continent.
    private func pins(at start: Instant, apart metres: Int, chance: inout Chance) -> [Visit] {
        (1...6).map { number in
            let spot = Position.berlin.moved(north: Double(chance.number(0...metres)), east: Double(-number * metres))
            return Visit(start: start + .seconds(number * 40), end: nil, position: spot)
        }
    }

    @Test(arguments: [3000, 150_000]) func pinsOnAMapAreNoJourney(metres: Int) throws {
        var chance = Chance(seed: metres)
        var records = Records()
        records.visits = pins(at: instant("2023-01-06T19:00:00Z"), apart: metres, chance: &chance)
        #expect(try timeline(of: records).entries == [])
        #expect(try records.workspace().wend("timeline", "./in").output.contains("left out 6 visits"))
    }

    @Test(arguments: 0..<4, [1, 6]) func pinsThatWereSetAtHomeChangeNothingAndAreKept(seed: Int, count: Int) throws {
        var chance = Chance(seed: seed)
        var records = TrackedLife(seed: seed).records
        let truth = try timeline(of: records, pointsAlone: true)
        let evening = try #require(records.visits.first { $0.duration ?? .zero > .hours(9) }).start + .hours(1)
        var pins = Array(pins(at: evening, apart: 40_000, chance: &chance).prefix(count))
        if count == 1, seed.isMultiple(of: 2) { pins[0].end = pins[0].start + .minutes(2) }
        (records.visits, records.moves) = (pins, [])
        #expect(try timeline(of: records).entries == truth.entries)
        let written = try records.workspace().wend("convert", "./in", "--to", "gpx", "-o", "-").output
        #expect(written.ranges(of: "<wpt ").count == pins.count { $0.end == nil })
    }

    @Test(arguments: 0..<3) func aWatchAndAPhoneRecordOneRunInEitherOrder(seed: Int) throws {
        var chance = Chance(seed: seed)
        let start = instant("2023-01-06T07:00:00Z")
        func log(every step: Int, lag: Int) throws -> [UInt8] {
            var records = Records()
            records.points = stride(from: 0, to: 1500, by: step).map { second in
                let spot = Position.berlin.moved(north: 3.3 * Double(second - lag), east: Double(chance.number(-2...2)))
                return Point(time: start + .seconds(second), position: spot)
            }
            return try records.written(as: "jsonl")
        }
        let workspace = try Workspace()
        try workspace.write("watch", log(every: 1, lag: 0))
        try workspace.write("phone", log(every: 30, lag: chance.pick([2, 20, -30])))
        let found = try [["./watch", "./phone"], ["./phone", "./watch"]].map {
            try TimelineJSON(workspace.wend(["timeline", "--json"] + $0))
        }
        #expect(found[0].entries == found[1].entries && abs(found[0].distance - 4950) < 150)
    }
}
