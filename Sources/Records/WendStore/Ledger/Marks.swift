import WendModel

/// What the ledger keeps of a point: its UTC day, and in six bytes its second of that day and a digest of its position.
///
/// The digest only has to tell apart points of one second. With 24 bits, one of every 17 million positions fits it,
/// which is one in about every 40 m square of the Earth, so it gives no place away. This is a stored format.
struct Marking {
    static let size = 6

    let salt: UInt64

    static func day(of point: Point) -> Int64 { point.time.seconds.flooredQuotient(86400) }

    func mark(of point: Point) -> UInt64 {
        let seconds = point.time.seconds
        let position = point.position
        let place =
            UInt64(UInt32(bitPattern: position.latitudeE7)) << 32 | UInt64(UInt32(bitPattern: position.longitudeE7))
        let digest = Self.mix(Self.mix(salt ^ UInt64(bitPattern: seconds)) ^ place) >> 40
        return UInt64(seconds - Self.day(of: point) * 86400) << 24 | digest
    }

    /// The marks one after another, each with its most significant byte first.
    func bytes(of points: ArraySlice<Point>) -> [UInt8] {
        var bytes: [UInt8] = []
        bytes.reserveCapacity(points.count * Self.size)
        for point in points {
            let mark = mark(of: point)
            for shift in stride(from: 40, through: 0, by: -8) { bytes.append(UInt8(truncatingIfNeeded: mark >> shift)) }
        }
        return bytes
    }

    /// The finaliser of SplitMix64.
    private static func mix(_ value: UInt64) -> UInt64 {
        let first = (value ^ (value >> 30)) &* 0xBF58_476D_1CE4_E5B9
        let second = (first ^ (first >> 27)) &* 0x94D0_49BB_1331_11EB
        return second ^ (second >> 31)
    }
}

extension Ledger {
    package enum SendState: UInt64 {
        case accepted = 1
        /// Sent, and no answer was recorded.
        case uncertain
    }

    /// Tells which points of a history were sent before. It holds one day's marks at a time.
    package struct Lookup {
        private let marking: Marking
        private let load: (_ day: Int64) throws -> [(marks: [UInt8], state: SendState)]
        private var day: Int64?
        /// Ascending. Each is a mark followed by two bits: its state, or zero once a point has matched it.
        private var entries: [UInt64] = []

        init(marking: Marking, load: @escaping (Int64) throws -> [(marks: [UInt8], state: SendState)]) {
            self.marking = marking
            self.load = load
        }

        /// Nil for a point that was never sent. Ask in time order. A mark matches once, so that of two equal points
        /// with an interruption between them, the second is still sent.
        package mutating func take(_ point: Point) throws -> SendState? {
            if day != Marking.day(of: point) { try turn(to: Marking.day(of: point)) }
            guard !entries.isEmpty else { return nil }
            let used = marking.mark(of: point) << 2
            let index = entries.partitionPoint { $0 > used }
            guard index < entries.count, let state = SendState(rawValue: entries[index] - used) else { return nil }
            entries[index] = used
            return state
        }

        private mutating func turn(to day: Int64) throws {
            self.day = day
            entries.removeAll(keepingCapacity: true)
            for (marks, state) in try load(day) {
                for end in stride(from: Marking.size, through: marks.count, by: Marking.size) {
                    entries.append(UInt64(bigEndianBytes: marks[end - Marking.size..<end]) << 2 | state.rawValue)
                }
            }
            entries.sort()
        }
    }
}
