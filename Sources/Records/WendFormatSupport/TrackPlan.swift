import WendFormatCore

/// Where a history's points are cut into tracks: at local midnight, and where a move or a named track starts or ends.
package struct TrackPlan {
    package struct Stretch {
        var points: Range<Int>
        package let date: CalendarDate
        /// The index of the move that the points belong to.
        package let move: Int?
        /// The index of their caption.
        let track: Int?
        /// Whether it holds several devices or layers, which each get a track of their own.
        var isMixed = false
    }

    package private(set) var stretches: [Stretch] = []
    private let tracks: [Captions.Track]

    /// After a longer silence a new segment starts, so that viewers draw no line across it.
    package static let longGap = TimeSpan.minutes(30)
    /// The most points in a stretch with several devices or layers. They are parted in memory, so a longer one is cut.
    private static let mostMixedPoints = 200_000

    package init(_ history: History, captions: Captions) throws {
        tracks = captions.tracks.sorted { $0.instants.lowerBound < $1.instants.lowerBound }
        var moves = SpanCursor(history.moves.map { $0.start...max($0.start, $0.end) })
        var named = SpanCursor(tracks.map(\.instants))
        var current: Stretch?
        var firstKey = UInt64(0)
        try history.points.forEachBatch { points in
            // The stretch is worked on as a local, which stays in registers.
            var open = current ?? Stretch(points: 0..<0, date: CalendarDate(number: .min), move: nil, track: nil)
            for point in points {
                let date = point.localTime.date
                let move = moves.index(at: point.time)
                let track = named.index(at: point.time)
                let end = open.points.upperBound
                if open.date == date, open.move == move, open.track == track,
                    !open.isMixed || open.points.count < Self.mostMixedPoints
                {
                    open.points = open.points.lowerBound..<end + 1
                    open.isMixed = open.isMixed || point.trackKey != firstKey
                } else {
                    if !open.points.isEmpty { stretches.append(open) }
                    open = Stretch(points: end..<end + 1, date: date, move: move, track: track)
                    firstKey = point.trackKey
                }
            }
            if !open.points.isEmpty { current = open }
        }
        if let current { stretches.append(current) }
    }

    package func caption(of stretch: Stretch) -> Captions.Track? { stretch.track.map { tracks[$0] } }
}

extension TrackPlan.Stretch {
    /// One for each device and layer, in order of appearance.
    package func tracks(of series: PointSeries) throws -> [PointSeries] {
        let points = try series.selecting([self.points])
        guard isMixed else { return [points] }
        var tracks: [[Point]] = []
        var numbers: [UInt64: Int] = [:]
        try points.forEach { point in
            let number = numbers[point.trackKey] ?? tracks.count
            if number == tracks.count {
                numbers[point.trackKey] = number
                tracks.append([])
            }
            tracks[number].append(point)
        }
        return tracks.map(PointSeries.init)
    }
}

/// Finds the span under way at instants that never go back. Where spans overlap, it is the one that started last.
private struct SpanCursor {
    private let spans: [ClosedRange<Instant>]
    private var started: [Int] = []
    private var next = 0
    private var current: Int?
    private var validUntil = Instant(milliseconds: .min)

    init(_ spans: [ClosedRange<Instant>]) { self.spans = spans }

    mutating func index(at instant: Instant) -> Int? {
        if instant >= validUntil { advance(to: instant) }
        return current
    }

    private mutating func advance(to instant: Instant) {
        while next < spans.count, spans[next].lowerBound <= instant {
            started.append(next)
            next += 1
        }
        while let last = started.last, spans[last].upperBound < instant { started.removeLast() }
        current = started.last
        let ending = current.map { spans[$0].upperBound + TimeSpan(milliseconds: 1) } ?? .never
        validUntil = min(ending, next < spans.count ? spans[next].lowerBound : .never)
    }
}

extension Move {
    /// What a viewer lists it as, such as `2024-03-01 08:15 cycling`.
    package func title(on date: CalendarDate) -> String {
        let clock = localStart.date == date ? localStart.clock : nil
        return [date.description, clock, mode?.name, name].compactMap(\.self).joined(separator: " ")
    }
}
