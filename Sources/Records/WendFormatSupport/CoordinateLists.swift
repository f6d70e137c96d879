import WendFormatCore
import WendIO
import WendSyntax

/// Lists of positions, as KML and wend's own GPX spell them.
extension ByteView {
    /// Calls `body` for each `longitude,latitude[,altitude]`. Spaces part them, but may also stand beside a comma.
    package func forEachCoordinate(_ body: (Required<Position>, _ altitude: Double?) -> Void) {
        var index = 0
        func skipSpace() { while index < count, self[index] <= 0x20 { index += 1 } }
        skipSpace()
        while index < count {
            var numbers = SIMD3<Double>(repeating: .nan)
            var found = 0
            var isSound = true
            let runStart = index
            while true {
                let start = index
                while index < count, self[index] > 0x20, self[index] != ascii(",") { index += 1 }
                let number = NumberText.parse(part(start..<index))
                if found < 3 { numbers[found] = number ?? .nan } else if index > start { isSound = false }
                found += 1
                skipSpace()
                guard byte(at: index) == ascii(",") else { break }
                index += 1
                if found < 3 { skipSpace() }
            }
            if !isSound, let tuples = part(runStart..<index).tuplesBetweenCommas {
                for tuple in tuples { body(.found(tuple.position), tuple.altitude) }
                continue
            }
            let position = isSound ? Position(latitude: numbers.y, longitude: numbers.x) : nil
            body(Required(position), numbers.z.isNaN ? nil : numbers.z)
        }
    }

    /// Those of a list of coordinates that can be read.
    package var positions: [Position] {
        var positions: [Position] = []
        forEachCoordinate { position, _ in if let position = position.value { positions.append(position) } }
        return positions
    }

    private typealias Tuple = (position: Position, altitude: Double?)

    /// Metres. Numbers that are cut into tuples in the wrong places jump farther than this from one to the next.
    private static let longestHop = 500_000.0

    /// The coordinates of a list that has commas between its tuples too. Nil unless it can be cut in only one way.
    private var tuplesBetweenCommas: [Tuple]? {
        // Without a decimal point, the commas may be decimal ones.
        guard contains(ascii(".")) else { return nil }
        var words = trimmed.indices.split(omittingEmptySubsequences: false) { [text = trimmed] in
            text[$0] == ascii(",")
        }
        if words.last?.isEmpty == true { words.removeLast() }
        let numbers = words.compactMap { NumberText.parse(trimmed.part($0).trimmed) }
        guard numbers.count == words.count else { return nil }
        let readings = [2, 3].compactMap { Self.tuples(of: numbers, width: $0) }
        guard numbers.count.isMultiple(of: 2) else { return readings.first }
        let likely = readings.filter { tuples in
            zip(tuples, tuples.dropFirst()).allSatisfy { $0.position.isWithin(Self.longestHop, of: $1.position) }
        }
        return likely.count == 1 ? likely[0] : nil
    }

    private static func tuples(of numbers: [Double], width: Int) -> [Tuple]? {
        guard numbers.count.isMultiple(of: width) else { return nil }
        let tuples = stride(from: 0, to: numbers.count, by: width).compactMap { start in
            Position(latitude: numbers[start + 1], longitude: numbers[start]).map {
                Tuple($0, width == 3 ? numbers[start + 2] : nil)
            }
        }
        return tuples.count * width == numbers.count ? tuples : nil
    }
}

extension ByteBuffer {
    /// `longitude,latitude` pairs with spaces between them.
    package func append(coordinates positions: [Position]) {
        for (index, position) in positions.enumerated() {
            if index > 0 { append(" ") }
            append(longitudeFirst: position)
        }
    }
}

extension RecordBatch {
    /// Adds the position to a line, or skips it with the reason.
    package mutating func extend(_ line: inout [Position], by position: Required<Position>) {
        if let position = position.value { line.append(position) } else { skip(.shape, lacking: position, or: .absent) }
    }

    /// A shape has no time, so that of an outline, of loose points or of a line without an end is lost.
    package mutating func noteShapeWithoutItsTime() {
        tally("areas, lines or groups of points that are no move were read as shapes, without their times")
    }

    /// Warns that so many points of a track became vertices of a line.
    package mutating func countUntimedTrackPoints(_ count: Int) {
        tally("track points without a time were read as shapes", count: count)
    }
}

extension SkipReason {
    /// One position of a line cannot be read. The line is kept without it.
    package static let badVertex = SkipReason("bad-vertex")
}
