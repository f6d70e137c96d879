import WendCleaning
import WendModel

/// The way from one fix to the next.
package struct Step {
    package let start: Position
    package let time: Range<Instant>
    package let metres: Double
    /// Metres a second.
    package let speed: Double

    package init(from a: Point, to b: Point) {
        start = a.position
        time = a.time..<b.time
        metres = a.position.distance(to: b.position)
        speed = metres / max(1, (b.time - a.time).seconds + (a.isPath || b.isPath ? Point.timeRounding : 0))
    }

    package var duration: TimeSpan { time.upperBound - time.lowerBound }

    /// Whether it is too fast for any vehicle, and too long to be the error of a fix.
    package var isImpossible: Bool { speed > Outliers.impossibleSpeed && metres > Outliers.shortestJump }
}
