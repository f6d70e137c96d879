import WendModel

/// What inference needs to know of a point.
struct Fix {
    /// Metres of uncertainty above which a fix is vague: it can keep a stay going, but begins none and shows no way.
    static let vagueAccuracy = 200.0

    var time: Instant
    var position: Position
    /// 0 when unknown.
    var accuracy = 0.0
    /// Its time is rounded to the minute.
    var isPath = false
    /// Silence after a photo does not mean staying, as it does after a tracker's fix.
    var isPhoto = false
    var isAirborne = false

    var isVague: Bool { accuracy > Self.vagueAccuracy }
}

extension Fix {
    init(_ point: Point) {
        self.init(
            time: point.time, position: point.position, accuracy: point.accuracy ?? 0, isPath: point.isPath,
            isPhoto: point.source == .photo, isAirborne: GroundLimits.usual.isInTheAir(point))
    }
}

extension Point {
    /// Whether it is too uncertain to show a place or a way.
    package var isVague: Bool { accuracy ?? 0 > Fix.vagueAccuracy }
}

extension FixReader {
    /// A raw fix this soon after the one before adds nothing to inference, and would make its work quadratic.
    private static let finestStep = TimeSpan.seconds(10)

    /// Calls `body` with the fixes that inference goes by, vague ones too.
    func forEachThinned(from start: Instant, before end: Instant, _ body: (Fix) -> Void) throws {
        var next = start
        try scan(from: start, to: end, includingVague: true) { point in
            guard point.time >= next, point.time < end else { return true }
            next = point.time + (point.isPath ? .zero : Self.finestStep)
            body(Fix(point))
            return true
        }
    }
}
