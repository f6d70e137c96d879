import WendKit

/// Seeded randomness for property tests, and records made from it.
package struct Chance: RandomNumberGenerator {
    private var state: UInt64

    package init(seed: Int) { state = UInt64(seed) }

    /// SplitMix64.
    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        let mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        let remixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
        return remixed ^ remixed >> 31
    }

    package mutating func number(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &self) }
    package mutating func flip() -> Bool { Bool.random(using: &self) }
    package mutating func pick<Value>(_ values: [Value]) -> Value { values[number(0...values.count - 1)] }
    package mutating func maybe<Value>(_ make: (inout Chance) -> Value?) -> Value? { flip() ? make(&self) : nil }

    /// Text that is markup, a formula or a separator in some format.
    package static let awkwardTexts = [
        "Bakery", "Fish & \"Chips\" 🐟", "<b>]]></b>", "=1+2", "'quoted", "'=kept", "-5", "@home", "a,b;c\td",
        "two\nlines",
        "back\\slash | bar", "旅館つばめ", "Café Zur Möwe", "null", "007", "#1 [x] *y*",
    ]

    package mutating func anyPosition() -> Position {
        position(Double(number(-900_000_000...900_000_000)) / 1e7, Double(number(-1_800_000_000...1_799_999_999)) / 1e7)
    }

    /// Records of every kind, in time order and without duplicates, with every field set somewhere.
    package mutating func records(count: Int = 40) -> Records {
        var records = Records()
        var time = instant("2024-03-30T20:00:00Z")
        for _ in 0..<count {
            time = time + TimeSpan(milliseconds: Int64(number(90_000...4_000_000)))
            let end = time + TimeSpan(milliseconds: Int64(number(60_000...9_000_000)))
            switch number(0...9) {
            case 0, 1: records.visits.append(visit(from: time, to: number(0...4) == 0 ? nil : end))
            case 2, 3: records.moves.append(move(from: time, to: end))
            case 4: records.shapes.append(Shape(positions: line(1...3), name: text()))
            default: records.points.append(point(at: time))
            }
        }
        return records
    }

    private mutating func text() -> String? { maybe { $0.pick(Self.awkwardTexts) } }
    private mutating func line(_ length: ClosedRange<Int>) -> [Position] {
        (0..<number(length)).map { _ in anyPosition() }
    }
    private mutating func measure(_ range: ClosedRange<Int>) -> Double? { maybe { Double($0.number(range)) / 1000 } }
    private mutating func offset() -> UTCOffset? { maybe { UTCOffset(minutes: $0.pick([-480, -210, 0, 60, 345])) } }

    private mutating func point(at time: Instant) -> Point {
        var point = Point(time: time, position: anyPosition())
        point.accuracy = measure(1000...900_000)
        point.altitude = measure(-400_000...9_000_000)
        point.verticalAccuracy = measure(1000...50_000)
        point.speed = measure(0...300_000)
        point.course = measure(0...359_000)
        point.device = text().map(Device.init)
        point.source = maybe { FixSource($0.pick(["gps", "wifi", "cell", "network"])) }
        point.offset = offset()
        (point.isPath, point.isOutlier, point.isInferred) = (flip(), flip(), flip())
        return point
    }

    private mutating func visit(from start: Instant, to end: Instant?) -> Visit {
        var visit = Visit(start: start, end: end, position: anyPosition())
        (visit.name, visit.address, visit.notes, visit.placeID) = (text(), text(), text(), text())
        visit.label = maybe { $0.pick(["home", "work"]) }
        visit.offset = offset()
        visit.endOffset = visit.offset != nil && end != nil && flip() ? UTCOffset(minutes: 120) : nil
        (visit.isNested, visit.isConfirmed, visit.isInferred) = (flip(), flip(), flip())
        return visit
    }

    private mutating func move(from start: Instant, to end: Instant) -> Move {
        var move = Move(start: start, end: end)
        move.mode = maybe { TravelMode($0.pick(["walking", "driving", "in subway"])) }
        (move.distance, move.steps) = (measure(0...900_000_000), maybe { $0.number(0...20_000) })
        (move.from, move.to, move.route) = (maybe { $0.anyPosition() }, maybe { $0.anyPosition() }, line(0...3))
        (move.name, move.fromName, move.toName) = (text(), text(), text())
        move.offset = offset()
        move.endOffset = move.offset != nil && flip() ? UTCOffset(minutes: 120) : nil
        move.isInferred = flip()
        return move
    }
}
