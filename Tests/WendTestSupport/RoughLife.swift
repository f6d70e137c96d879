import WendKit

/// An invented life as a phone export tells it, and the same with the flaws of real exports.
package struct RoughLife {
    /// The visits and moves as they were, and a path point for each two minutes on the way.
    package private(set) var clean = Records()
    package private(set) var rough = Records()

    package init(seed: Int, days: Int) {
        var chance = Chance(seed: seed)
        let town = (0..<5).map { _ in
            Position.berlin.moved(north: Double(chance.number(3000...9000)), east: Double(chance.number(-9000...9000)))
        }
        var life = Life()
        for day in 0..<days {
            let isAway = day % 9 == 7
            stay(&life, until: instant("2023-01-02T08:00:00Z") + .days(day) + .minutes(chance.number(0...90)))
            for _ in 0..<chance.number(0...2) where life.here.isWithin(1, of: .berlin) {
                drive(&life, to: chance.pick(town))
                stay(&life, until: life.now + .minutes(chance.number(70...200)))
                drive(&life, to: .berlin)
                stay(&life, until: life.now + .minutes(chance.number(70...90)))
            }
            drive(&life, to: isAway ? chance.pick([.prague, .leipzig]) : .berlin)
        }
        stay(&life, until: life.now + .hours(9))
        clean.points = life.records.points.map { point in
            var point = point
            point.isPath = true
            return point
        }
        roughen(&chance)
    }

    private mutating func stay(_ life: inout Life, until end: Instant) {
        if clean.visits.last?.end == life.now {
            clean.visits[clean.visits.count - 1].end = end
        } else {
            clean.visits.append(Visit(start: life.now, end: end, position: life.here))
        }
        life.wait(end - life.now)
    }

    private mutating func drive(_ life: inout Life, to goal: Position) {
        guard goal != life.here else { return }
        var move = Move(start: life.now, end: life.now)
        move.from = life.here
        move.to = goal
        move.distance = life.here.distance(to: goal).rounded()
        move.mode = .driving
        life.go(to: goal, speed: move.distance ?? 0 > 50_000 ? 28 : 11, every: 120)
        life.fix()
        move.end = life.now
        clean.moves.append(move)
    }

    /// Each move, with the visits around it, may get one flaw.
    private mutating func roughen(_ chance: inout Chance) {
        rough = clean
        var lostVisits: Set<Instant> = []
        var lostMoves: Set<Instant> = []
        for (index, move) in clean.moves.enumerated() where index + 2 < clean.visits.count {
            switch chance.number(0...13) {
            case 0:
                rough.moves[index].from = move.to?.moved(east: 150)
                rough.moves[index].distance = 150
                rough.moves[index].mode = chance.pick([.walking, .driving])
            case 1:
                rough.moves[index].end = clean.visits[index + 1].end ?? move.end
                lostVisits.insert(move.end)
            case 2:
                rough.visits[index].end = move.end
                lostMoves.insert(move.start)
            case 3:
                rough.moves[index].from = .losAngeles
                rough.moves[index].distance = 9_300_000
            case 4:
                var again = move
                again.start = move.start + .seconds(70)
                again.end = move.end + .seconds(70)
                again.distance = move.distance.map { $0 * 0.99 }
                rough.moves.append(again)
            case 5:
                var cutOff = clean.visits[index]
                cutOff.end = cutOff.start + .minutes(20)
                rough.visits.append(cutOff)
            case 6: lostMoves.insert(move.start)
            default: break
            }
        }
        rough.visits = rough.visits.filter { !lostVisits.contains($0.start) }.sorted { $0.start < $1.start }
        rough.moves = rough.moves.filter { !lostMoves.contains($0.start) }.sorted { $0.start < $1.start }
    }
}

extension Records {
    /// A workspace with the records in `./in`.
    package func workspace() throws -> Workspace {
        let workspace = try Workspace()
        try workspace.write("in", written(as: "jsonl"))
        return workspace
    }
}
