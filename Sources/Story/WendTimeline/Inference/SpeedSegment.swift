import WendGeometry
import WendModel

/// A part of a move that is long enough to have a speed.
struct SpeedSegment {
    let start: Instant
    var end: Instant
    let from: Position
    var to: Position
    var metres = 0.0
    /// Metres a second in a straight line, across this segment and its neighbours. Unlike `speed`, it does not rise
    /// with the scatter of the fixes. `measureProgress` sets it.
    var progress = 0.0
    /// Whether it leaves a silent stay, so that its time is only the usual one for its length.
    var isGuessed = false
    /// Whether it follows a phone export's path.
    var isPath = false
    /// Whether a fix in it has the speed or the altitude of an airliner.
    var isAirborne = false
    /// Whether the device reported fixes during it that were too vague to use.
    var hasVagueFixes = false

    init(at position: Position, time: Instant) {
        start = time
        end = time
        from = position
        to = position
    }

    var duration: TimeSpan { end - start }
    /// Metres a second.
    var speed: Double { metres / max(1, duration.seconds) }
    var heading: Heading { Heading(from: from, to: to) }
    var middle: Position { Plane(origin: from).position(at: heading.offset / 2) }

    mutating func extend(through later: SpeedSegment) {
        end = later.end
        to = later.to
        metres += later.metres
    }
}

extension [SpeedSegment] {
    /// Segments that last this long even out the scatter of fixes by themselves.
    private static let evenDuration = TimeSpan.minutes(1)
    /// A longer neighbour says little about the speed of a short segment.
    private static let longestNeighbour = TimeSpan.minutes(2)

    mutating func measureProgress() {
        func isNeighbour(_ index: Int) -> Bool {
            indices.contains(index) && !self[index].isGuessed && self[index].duration < Self.longestNeighbour
        }
        for index in indices {
            let isShort = self[index].duration < Self.evenDuration
            let first = self[isShort && isNeighbour(index - 1) ? index - 1 : index]
            let last = self[isShort && isNeighbour(index + 1) ? index + 1 : index]
            self[index].progress = first.from.distance(to: last.to) / Swift.max(1, (last.end - first.start).seconds)
        }
    }
}

extension ArraySlice<SpeedSegment> {
    /// Fixes are dense if most segments are shorter than this.
    private static let denseStep = TimeSpan.seconds(90)

    var metres: Double { reduce(0) { $0 + $1.metres } }

    var duration: TimeSpan {
        guard let first, let last else { return .zero }
        return last.end - first.start
    }

    /// Whether most of the segments follow a phone export's path.
    var isPath: Bool { 2 * count(where: \.isPath) > count }

    /// Whether most fixes follow each other closely enough to show halts and bursts of speed. A path's never do.
    var isDense: Bool { !isPath && 2 * count { $0.duration < Self.denseStep } > count }

    /// Whether the way gets that far from its start. Scatter around one spot adds to `metres`, but not to this.
    func reaches(metres: Double) -> Bool {
        guard let origin = first?.from else { return false }
        return contains { !$0.to.isWithin(metres, of: origin) }
    }
}
