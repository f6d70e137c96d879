/// How fast a way was covered, in metres a second. Speeds count by distance, so that waiting does not lower them.
struct SpeedProfile {
    /// The fastest part of a way is left out of its top speed, since a few wrong fixes would set it.
    private static let topShare = 0.85

    /// Half of the distance was covered more slowly.
    let usual: Double
    /// 85% of the distance was covered more slowly.
    let top: Double

    init(_ segments: ArraySlice<SpeedSegment>) {
        let parts = segments.map { segment in
            let speed = segment.isPath ? segment.speed : segment.progress
            return (speed: speed, metres: speed * max(1, segment.duration.seconds))
        }
        .sorted { $0.speed < $1.speed }
        let metres = parts.reduce(0) { $0 + $1.metres }
        func speed(at share: Double) -> Double {
            var remaining = metres * share
            for part in parts {
                remaining -= part.metres
                if remaining <= 0 { return part.speed }
            }
            return 0
        }
        usual = speed(at: 0.5)
        top = speed(at: Self.topShare)
    }
}
