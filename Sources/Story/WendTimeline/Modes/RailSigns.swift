import WendModel

/// What tells a train from a car at the same speed: regular halts or long tunnels, on a way with few corners.
struct RailSigns {
    /// Metres a second. A call of half a minute brings a segment under the first, and a train is soon over the second.
    private static let haltingSpeed = 5.0
    private static let runningSpeed = 15.0
    /// Metres a second that a bus or a car between traffic lights seldom reaches.
    private static let leastTopSpeed = 20.0
    /// A halt at a station lasts at most this long, and a train shows at least `fewestCalls` of them.
    private static let longestCall = TimeSpan.minutes(8)
    private static let fewestCalls = 3
    /// There must be one call for each such time, since a long drive has a few halts too.
    private static let longestTimeBetweenCalls = TimeSpan.minutes(15)
    /// Road tunnels are seldom longer.
    private static let shortestTunnel = TimeSpan.minutes(2)
    /// An underground line has this many tunnels at least, and they hold more than that share of its distance.
    private static let fewestTunnels = 2
    private static let leastTunnelShare = 1.0 / 3
    /// Metres that an underground line runs, on average, between two corners. Streets have many more.
    private static let leastWayBetweenCorners = 5000.0
    /// Metres over which a direction is taken, so that scatter makes no corners.
    private static let headingLength = 300.0

    let segments: ArraySlice<SpeedSegment>
    let speeds: SpeedProfile

    var suggestTrain: Bool { callsAtStations || runsUnderground }

    private var callsAtStations: Bool {
        guard speeds.top > Self.leastTopSpeed else { return false }
        let calls = callCount
        return calls >= Self.fewestCalls
            && segments.duration.seconds <= Double(calls) * Self.longestTimeBetweenCalls.seconds
            && cornerCount <= calls
    }

    /// Underground a phone goes on reporting, but only vague fixes. Silence is no sign, since phones also pause in
    /// cars.
    private var runsUnderground: Bool {
        guard segments.isDense else { return false }
        let tunnels = segments.filter {
            $0.hasVagueFixes && $0.duration > Self.shortestTunnel && $0.speed > Self.haltingSpeed
        }
        let metres = segments.metres
        return tunnels.count >= Self.fewestTunnels && tunnels[...].metres > Self.leastTunnelShare * metres
            && Double(cornerCount) * Self.leastWayBetweenCorners <= metres
    }

    /// The halts between two fast runs in one direction.
    private var callCount: Int {
        var calls = 0
        var hasHalted = false
        var lastFast: SpeedSegment?
        for segment in segments {
            if segment.speed < Self.haltingSpeed { hasHalted = true }
            guard segment.speed > Self.runningSpeed else { continue }
            if hasHalted, let lastFast, segment.start - lastFast.end <= Self.longestCall,
                segment.heading.agrees(with: lastFast.heading)
            {
                calls += 1
            }
            lastFast = segment
            hasHalted = false
        }
        return calls
    }

    private var cornerCount: Int {
        guard var anchor = segments.first?.from else { return 0 }
        var corners = 0
        var lastHeading: Heading?
        for segment in segments {
            let heading = Heading(from: anchor, to: segment.to)
            guard heading.metres > Self.headingLength else { continue }
            if lastHeading?.makesCorner(with: heading) == true { corners += 1 }
            lastHeading = heading
            anchor = segment.to
        }
        return corners
    }
}
