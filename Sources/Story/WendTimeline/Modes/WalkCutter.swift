import WendModel

/// Cuts a way into rides and the walks or waits around them, since that is where people change vehicles.
struct WalkCutter {
    struct Stretch {
        var range: Range<Int>
        /// A walk or a wait, and not a ride.
        var isSlow: Bool
    }

    /// Metres a second of progress that a walker stays under.
    private static let walkingSpeed = 2.0
    /// Traffic lights and station calls take less time.
    private static let shortestChange = TimeSpan.minutes(5)
    /// At the start or the end of a way. Parking takes less time.
    private static let shortestEndWalk = TimeSpan.minutes(3)
    /// Metres from its start that a walk reaches.
    private static let shortestWalk = 100.0
    /// Metres from its start that a ride reaches. Fixes that jump between buildings stay closer.
    private static let shortestRideDistance = 500.0
    /// A quicker ride is a single jump of the fixes.
    private static let shortestRideTime = TimeSpan.minutes(1)
    /// Metres over which the direction of a ride is taken.
    private static let headingLength = 300.0

    let segments: ArraySlice<SpeedSegment>
    let geography: any Geography

    /// Slow and fast stretches in turn, which cover all segments.
    func stretches() -> [Stretch] {
        var stretches: [Stretch] = []
        for index in segments.indices {
            stretches.extend(over: index..<index + 1, isSlow: segments[index].progress < Self.walkingSpeed)
        }
        stretches = stretches.relabelled { stretches[$0].isSlow && allowsChange(stretches[$0].range) }
        stretches = stretches.relabelled { stretches[$0].isSlow || !isRide(stretches[$0].range) }
        return stretches.relabelled { stretches[$0].isSlow && !isAboard(at: $0, in: stretches) }
    }

    private func allowsChange(_ range: Range<Int>) -> Bool {
        let part = segments[range]
        let isAtEnd = range.lowerBound == segments.startIndex || range.upperBound == segments.endIndex
        guard isAtEnd else { return part.duration >= Self.shortestChange }
        return part.duration >= Self.shortestEndWalk && part.reaches(metres: Self.shortestWalk)
    }

    private func isRide(_ range: Range<Int>) -> Bool {
        segments[range].duration >= Self.shortestRideTime && segments[range].reaches(metres: Self.shortestRideDistance)
    }

    /// Whether a slow stretch was spent in the vehicle: out at sea, or in a jam or a long halt, through which the way
    /// keeps its direction.
    private func isAboard(at index: Int, in stretches: [Stretch]) -> Bool {
        guard stretches.count > 1 else { return false }
        let range = stretches[index].range
        let start = segments[range.lowerBound].from
        let end = segments[range.upperBound - 1].to
        if geography.country(at: start) == nil { return true }
        guard index > 0, index < stretches.count - 1,
            let before = segments[stretches[index - 1].range].last(where: { isFar($0.from, from: start) }),
            let after = segments[stretches[index + 1].range].first(where: { isFar($0.to, from: end) })
        else { return false }
        let approach = Heading(from: before.from, to: start)
        let crawl = Heading(from: start, to: end)
        return approach.agrees(with: Heading(from: end, to: after.to))
            && (crawl.metres < Self.shortestWalk || approach.agrees(with: crawl))
    }

    private func isFar(_ position: Position, from other: Position) -> Bool {
        !position.isWithin(Self.headingLength, of: other)
    }
}

extension [WalkCutter.Stretch] {
    fileprivate mutating func extend(over range: Range<Int>, isSlow: Bool) {
        if let last, last.isSlow == isSlow {
            self[count - 1].range = last.range.lowerBound..<range.upperBound
        } else {
            append(Element(range: range, isSlow: isSlow))
        }
    }

    /// With a new label for each index, and neighbours joined that then have the same.
    fileprivate func relabelled(isSlow: (Int) -> Bool) -> Self {
        indices.reduce(into: []) { $0.extend(over: self[$1].range, isSlow: isSlow($1)) }
    }
}
