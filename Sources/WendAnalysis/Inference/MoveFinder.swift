import WendModel

/// Makes moves of the fixes between the entries of a timetable.
struct MoveFinder {
    /// Metres below which a step is only the jitter of a fix.
    private static let jitter = 25.0
    private static let shortestMove = 100.0
    /// Metres below which the way to or from a flight is part of it.
    private static let taxiway = 5000.0

    private(set) var moves: [Move] = []
    private let geography: any Geography
    private var origin: Timetable.Entry?
    private var strides: [Stride] = []
    /// The stride under way, which has no length at first.
    private var current: Stride?
    private var hasFixes = false

    init(geography: any Geography) { self.geography = geography }

    mutating func add(_ fix: Fix) {
        guard !fix.isPoor else { return }
        advance(to: fix)
        hasFixes = true
    }

    /// Ends the move under way at the entry, and starts the next after it. Nil is the end of the history.
    mutating func arrive(at entry: Timetable.Entry?) {
        if let entry, let position = entry.from { advance(to: Fix(time: entry.start, position: position)) }
        conclude(at: entry)
        origin = entry
        if let entry, let position = entry.to { current = Stride(at: position, time: entry.end) }
    }

    private mutating func advance(to fix: Fix) {
        guard var stride = current else { return current = Stride(at: fix.position, time: fix.time) }
        let (metres, silence) = (stride.to.distance(to: fix.position), fix.time - stride.end)
        if silence > .hours(1) {
            let usual = Hop(from: stride.to, to: fix.position, geography: geography).travelTime
            guard silence <= .days(2), silence.seconds <= 3600 + usual.seconds * (fix.isPhoto ? 2 : 6) else {
                conclude(at: nil)
                return current = Stride(at: fix.position, time: fix.time)
            }
        }
        stride.isGuessed = origin?.isInferred == true && stride.end == origin?.end && metres > 200
        stride.end = fix.time
        if metres >= max(Self.jitter, fix.accuracy) {
            (stride.to, stride.metres) = (fix.position, stride.metres + metres)
        }
        // Speeds mean little over less time, the more so when times are rounded to the minute.
        if stride.isGuessed || stride.duration >= .seconds(fix.isPath ? 180 : 30) {
            strides.append(stride)
            stride = Stride(at: stride.to, time: stride.end)
        }
        current = stride
    }

    private mutating func conclude(at destination: Timetable.Entry?) {
        defer {
            strides.removeAll(keepingCapacity: true)
            (current, origin, hasFixes) = (nil, nil, false)
        }
        if let rest = current {
            if strides.last?.isGuessed != false {
                strides.append(rest)
            } else {
                strides[strides.count - 1].extend(through: rest)
            }
        }
        let isWitnessed = hasFixes || origin?.isInferred == true || destination?.isInferred == true
        for (range, isFlight) in legs() where isWitnessed || isFlight {
            guard var move = move(along: strides[range], isFlight: isFlight) else { continue }
            if let origin, move.start == origin.end { move.fromName = origin.toName }
            if let destination, move.end == destination.start {
                (move.to, move.toName) = (destination.from, destination.fromName)
            }
            moves.append(move)
        }
    }

    /// The strides, cut where flights begin and end.
    private func legs() -> [(range: Range<Int>, isFlight: Bool)] {
        var legs: [(range: Range<Int>, isFlight: Bool)] = []
        func isShort(_ range: Range<Int>) -> Bool { strides[range].metres < Self.taxiway }
        var done = 0
        for flight in strides.flights(geography: geography) {
            let isJoined = isShort(done..<flight.lowerBound)
            if !isJoined { legs.append((done..<flight.lowerBound, false)) }
            legs.append(((isJoined ? done : flight.lowerBound)..<flight.upperBound, true))
            done = flight.upperBound
        }
        if let last = legs.last, isShort(done..<strides.count) {
            legs[legs.count - 1].range = last.range.lowerBound..<strides.count
        } else {
            legs.append((done..<strides.count, false))
        }
        return legs
    }

    private func move(along strides: ArraySlice<Stride>, isFlight: Bool) -> Move? {
        guard let first = strides.first, let last = strides.last, last.end > first.start,
            strides.metres >= Self.shortestMove
        else { return nil }
        var move = Move(start: first.start, end: last.end)
        (move.from, move.to, move.distance) = (first.from, last.to, strides.metres.rounded())
        move.mode = isFlight ? .flying : strides.surfaceMode(geography: geography)
        move.isInferred = true
        return move
    }
}
