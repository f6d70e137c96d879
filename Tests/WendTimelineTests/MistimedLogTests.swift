import Foundation
import Testing
import WendKit
import WendTestSupport

/// A log whose clock is hours off must add no journey, and one that is right must stay, wherever the phone was.
@Suite struct MistimedLogTests {
    private static let midnight = instant("2023-03-10T00:00:00Z")
    private static let home = Position.berlin
    private static let forest = home.moved(north: 28_000)

    private func time(_ hour: Int, _ minute: Int = 0) -> Instant { Self.midnight + .minutes(hour * 60 + minute) }

    private func move(_ start: Instant, _ end: Instant, from: Position, to: Position, by mode: TravelMode) -> Move {
        var move = Move(start: start, end: end)
        (move.from, move.to, move.mode) = (from, to, mode)
        return move
    }

    /// A drive to a forest, where the phone lies from 10:00 to 12:00, and a walk in the evening.
    private var phone: Records {
        let bakery = Self.home.moved(east: 400)
        var records = Records()
        records.visits = [
            Visit(start: time(0), end: time(9, 20), position: Self.home),
            Visit(start: time(10), end: time(12), position: Self.forest),
            Visit(start: time(12, 40), end: time(23), position: Self.home),
        ]
        records.moves = [
            move(time(9, 20), time(10), from: Self.home, to: Self.forest, by: .driving),
            move(time(12), time(12, 40), from: Self.forest, to: Self.home, by: .driving),
            move(time(23), time(23, 10), from: Self.home, to: bakery, by: .walking),
        ]
        return records
    }

    /// 110 minutes around a circle of 12.6 km.
    private func log(from spot: Position, at start: Instant, statesWorkout: Bool = true) -> Records {
        var records = Records()
        records.points = (0...660).map { step in
            let turn = Double(step) * .pi / 330
            let position = spot.moved(north: 2000 - 2000 * cos(turn), east: 2000 * sin(turn))
            return Point(time: start + .seconds(10 * step), position: position)
        }
        let (first, last) = (records.points[0], records.points[660])
        if statesWorkout {
            records.moves = [move(start, last.time, from: first.position, to: last.position, by: .hiking)]
        }
        return records
    }

    private func workspace(_ parts: Records...) throws -> Workspace {
        var records = Records()
        records.points = parts.flatMap(\.points).sorted { $0.time < $1.time }
        records.visits = parts.flatMap(\.visits).sorted { $0.start < $1.start }
        records.moves = parts.flatMap(\.moves).sorted { $0.start < $1.start }
        return try records.workspace()
    }

    private func ways(in workspace: Workspace) throws -> [String] {
        try TimelineJSON(workspace.wend("timeline", "./in", "--json")).entries.filter { $0.kind != "stay" }.map {
            "\($0.instants) \($0.mode ?? $0.kind) \(Int($0.distance ?? 0))"
        }
    }

    @Test(arguments: [-2, -1, 1, 2], [true, false])
    func aLogAtAWrongHourIsLeftOutAndCounted(hours: Int, statesWorkout: Bool) throws {
        let both = try workspace(phone, log(from: Self.forest, at: time(10 + hours, 5), statesWorkout: statesWorkout))
        #expect(try ways(in: both) == ways(in: workspace(phone)))
        let text = both.wend("timeline", "./in").output
        #expect(text.contains("left out 1 move.") && text.contains("\((11 + hours).padded(2)):05: A log is left out"))
    }

    @Test func itIsLeftOutBesideATrackerThatNamesNoDeviceEither() throws {
        var tracker = Records()
        tracker.points = stride(from: 0, to: 24 * 60, by: 4).map { minute in
            let share = min(max(Double(min(minute - 560, 760 - minute)) / 40, 0), 1)
            return Point(time: time(0, minute) + .seconds(3), position: Self.home.moved(north: 28_000 * share))
        }
        let both = try workspace(tracker, log(from: Self.forest, at: time(11, 5)))
        #expect(try ways(in: both) == ways(in: workspace(tracker)))
    }

    @Test func aClockThatIsKnownToBeOffIsOffTheNextDayToo() throws {
        // By then the phone is at home, and might have been left there.
        var nextDay = Records()
        nextDay.visits = [
            Visit(start: time(34), end: time(36), position: Self.forest),
            Visit(start: time(36, 40), end: time(44), position: Self.home),
        ]
        let late = log(from: Self.forest, at: time(36, 5))
        #expect(
            try workspace(phone, nextDay, late).wend("timeline", "./in").output.contains("A log is left out") == false)
        let both = try workspace(phone, nextDay, late, log(from: Self.forest, at: time(12, 5)))
        #expect(both.wend("timeline", "./in").output.contains("left out 2 moves."))
    }

    /// A phone that goes from home to each spot until 12:00 of a day, and then rests at home.
    private func outings(to spots: [Position], from arrival: Int = 10) -> Records {
        var records = Records()
        records.visits = spots.enumerated().flatMap { day, spot in
            [
                Visit(start: time(24 * day), end: time(24 * day + arrival - 1), position: Self.home),
                Visit(start: time(24 * day + arrival), end: time(24 * day + 12), position: spot),
                Visit(start: time(24 * day + 13), end: time(24 * day + 24), position: Self.home),
            ]
        }
        return records
    }

    /// Long stays, as at an office, would fit any log from there, and one place may be part of a routine.
    @Test(arguments: [(10_000.0, 10, 3), (10_000, 4, 0), (0, 10, 0)])
    func logsThatAllNeedOneErrorAreLeftOut(metresApart: Double, arrival: Int, leftOut: Int) throws {
        let spots = (0..<3).map { Self.forest.moved(east: Double($0) * metresApart) }
        let logs = spots.enumerated().map { log(from: $1, at: time(24 * $0 + 16, 5)) }
        let both = try workspace(outings(to: spots, from: arrival), logs[0], logs[1], logs[2])
        #expect(try ways(in: both).count { $0.contains("hiking") } == 3 - leftOut)
    }

    @Test func oneLogAtItsRightHourClearsTheOthers() throws {
        let spots = (0..<4).map { Self.forest.moved(east: Double($0) * 10_000) }
        let logs = spots.enumerated().map { log(from: $1, at: time(24 * $0 + ($0 == 3 ? 10 : 16), 5)) }
        let both = try workspace(outings(to: spots), logs[0], logs[1], logs[2], logs[3])
        #expect(try ways(in: both).count { $0.contains("hiking") } == 4)
    }

    /// Someone who goes one round twice a day hits the whole hour now and then.
    @Test(arguments: [([0, 0, 0], 3), ([0, 0], 0), ([0, 0, 0, 20, 35], 0)])
    func logsAreLeftOutWhoseRoundsThePhoneAlwaysWentHoursBefore(minutes: [Int], leftOut: Int) throws {
        var carried = outings(to: minutes.map { _ in Self.forest })
        carried.visits.removeAll { $0.position == Self.forest }
        var logs = Records()
        for (day, minute) in minutes.enumerated() {
            let round = log(from: Self.forest, at: time(24 * day + 10, 5)).points
            carried.points += stride(from: 0, to: round.count, by: 22).map { round[$0] }
            let late = log(from: Self.forest, at: time(24 * day + 17, 5 + minute))
            (logs.points, logs.moves) = (logs.points + late.points, logs.moves + late.moves)
        }
        let text = try workspace(carried, logs).wend("timeline", "./in").output
        #expect(text.ranges(of: "A log is left out").count == leftOut)
    }

    @Test func convertStillWritesIt() throws {
        let both = try workspace(phone, log(from: Self.forest, at: time(9, 5)))
        let lines = both.wend("convert", "./in", "--to", "jsonl").output.split(separator: "\n")
        #expect(lines.count { $0.contains(#""point""#) } == 661 && lines.count { $0.contains("hiking") } == 1)
    }

    @Test func aLogAtTheRightHourStays() throws {
        let both = try workspace(phone, log(from: Self.forest, at: time(10, 5)))
        #expect(try ways(in: both).count { $0.contains("hiking") } == 1)
    }

    /// Even at a place where the phone was some hours before.
    @Test(arguments: [home.moved(east: -20_000), forest])
    func aLogStaysThatWasMadeWhileThePhoneLayAtHome(spot: Position) throws {
        let both = try workspace(phone, log(from: spot, at: time(16, 5)))
        #expect(try ways(in: both).count { $0.contains("hiking") } == 1)
    }

    @Test func aLogStaysThatWasMadeWhileThePhoneWasOff() throws {
        var off = Records()
        off.visits = [
            Visit(start: time(0), end: time(13), position: Self.home),
            Visit(start: time(14), end: time(23), position: Self.forest),
        ]
        let both = try workspace(off, log(from: Self.forest, at: time(10)))
        #expect(try ways(in: both).count { $0.contains("hiking") } == 1)
    }

    @Test func aRightLogStaysBesideItsWrongCopy() throws {
        let both = try workspace(
            phone, log(from: Self.forest, at: time(10, 5)), log(from: Self.forest, at: time(11, 5)))
        #expect(try ways(in: both).contains { $0.contains("hiking") })
    }

    @Test func noHikeLiesWithinAFlight() throws {
        let far = Self.home.moved(north: -1_500_000)
        var flight = Records()
        flight.visits = [
            Visit(start: time(0), end: time(6), position: far),
            Visit(start: time(10), end: time(23), position: Self.home),
        ]
        flight.moves = [move(time(6), time(10), from: far, to: Self.home, by: .flying)]
        #expect(try ways(in: workspace(flight, log(from: Self.home, at: time(8)))) == ways(in: workspace(flight)))
    }
}
