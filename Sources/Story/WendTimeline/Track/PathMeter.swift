import WendModel

/// Measures the way along fixes, without their jitter.
struct PathMeter {
    /// Metres below which a step is only the jitter of a fix. So is a step below the fix's accuracy.
    private static let jitter = 25.0

    private(set) var metres = 0.0
    /// Where the next step is measured from.
    private(set) var anchor: Position?

    init(from start: Position? = nil) { anchor = start }

    static func isJitter(_ metres: Double, accuracy: Double) -> Bool { metres < max(jitter, accuracy) }

    mutating func add(_ position: Position, accuracy: Double = 0) {
        guard let last = anchor else { return anchor = position }
        let step = last.distance(to: position)
        guard !Self.isJitter(step, accuracy: accuracy) else { return }
        metres += step
        anchor = position
    }
}
