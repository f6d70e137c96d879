import WendIO
import WendModel

/// Which fixes the user trusts. It applies before anything is inferred from them.
package struct PointQuality: Equatable, Sendable {
    package enum Layer: String, CaseIterable, Sendable { case raw, path }

    package var maximumAccuracy: Double?
    package var dropsOutliers = false
    /// Names or tags.
    package var devices: [String]?
    package var preferredLayer: Layer?

    package init() {}

    /// The checks that need no other point. `wantedDevices` is what `devices` stands for in this input.
    package func filter(_ points: inout [Point], wantedDevices: Set<Device>?) {
        if let maximumAccuracy { points.removeAll { $0.accuracy ?? 0 > maximumAccuracy } }
        if let wantedDevices { points.removeAll { $0.device.map(wantedDevices.contains) != true } }
    }
}

extension PointQuality.Layer {
    /// A layer covers the time between its points when they are at most this far apart.
    private static let longestGap = TimeSpan.minutes(15)
    /// It also covers this much around each point, since path times are rounded to the minute.
    private static let margin = TimeSpan.minutes(1)

    /// Drops the other layer's points wherever this one covers the time.
    package func preferred(in points: PointSeries) throws -> PointStream {
        var coverage = Coverage()
        var previous: Instant?
        try points.forEach { point in
            guard point.isPath == (self == .path) else { return }
            let start = previous.flatMap { point.time - $0 <= Self.longestGap ? $0 : nil } ?? point.time
            coverage.append(start - Self.margin..<point.time + Self.margin)
            previous = point.time
        }
        return PointStream(points).changing { [coverage] batch in
            batch.removeAll { $0.isPath != (self == .path) && coverage.contains($0.time) }
        }
    }
}
