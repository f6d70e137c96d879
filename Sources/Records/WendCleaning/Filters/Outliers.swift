import WendIO
import WendModel

/// Wrong fixes: those that the source flagged, and lone spikes that imply an impossible speed out and back.
package enum Outliers {
    /// Metres a second. No airliner is as fast over the ground, so a flight is never a spike.
    package static let impossibleSpeed = 400.0
    /// Metres below which even a rounded time can make a speed look impossible.
    package static let shortestJump = 500.0
    /// Metres a second at which no vehicle on the ground can go out and come back.
    private static let impossibleGroundSpeed = 100.0
    /// The fixes around a spike are on the ground if they lie at most this far apart in time, at under so many metres a
    /// second.
    private static let groundPassage = (time: TimeSpan.minutes(10), speed: 50.0)

    /// A zigzag is at least so many metres long, and lies between fixes that are at most this far apart.
    private static let shortestZigzag = 12.0
    private static let longestZigzag = TimeSpan.seconds(12)

    /// The points without the outliers.
    package static func removed(from points: PointSeries) throws -> PointStream {
        var spikes = try spikeIndices(in: points, isEager: false)[...]
        var index = -1
        return PointStream(points).changing { batch in
            batch = batch.filter { point in
                index += 1
                guard spikes.first == index else { return !point.isOutlier }
                spikes.removeFirst()
                return false
            }
        }
    }

    /// Each device and layer is followed on its own. When `isEager`, an impossible speed either out or back is enough,
    /// and so is a zigzag.
    package static func spikeIndices(in points: PointSeries, isEager: Bool) throws -> [Int] {
        var spikes: [Int] = []
        var tracks: [UInt64: Track] = [:]
        var key = UInt64(0)
        var track = Track()
        var index = -1
        try points.forEach { point in
            index += 1
            guard !point.isOutlier else { return }
            if point.trackKey != key {
                tracks[key] = track
                key = point.trackKey
                track = tracks[point.trackKey] ?? Track()
            }
            if let before = track.before, let suspect = track.latest,
                isSpike(suspect.point, between: before, and: point, isEager: isEager)
            {
                spikes.append(suspect.index)
            } else {
                track.before = track.latest?.point
            }
            track.latest = (point, index)
        }
        return spikes.sorted()
    }

    private struct Track {
        var before: Point?
        var latest: (point: Point, index: Int)?
    }

    /// Two devices without names, such as a watch and a phone, take turns in one track. Their clocks and positions differ
    /// a little, so the fixes of one are steps back and forth among those of the other.
    private static func isZigzag(_ point: Point, between before: Point, and after: Point) -> Bool {
        guard after.time - before.time <= longestZigzag, !point.isPath else { return false }
        let limit = 2 * before.position.distance(to: after.position)
        return !point.position.isWithin(limit, of: before.position)
            && !point.position.isWithin(limit, of: after.position)
    }

    private static func isSpike(_ point: Point, between before: Point, and after: Point, isEager: Bool) -> Bool {
        let bound = before.position.distanceBound(to: point.position)
        if isEager, bound >= shortestZigzag, isZigzag(point, between: before, and: after) { return true }
        guard bound >= shortestJump else { return false }
        let out = before.position.distance(to: point.position)
        let back = point.position.distance(to: after.position)
        let direct = before.position.distance(to: after.position)
        guard min(out, back) >= shortestJump, direct < min(out, back) / 2 else { return false }
        let slack = point.isPath ? Point.timeRounding : 1
        let speeds = (
            out / ((point.time - before.time).seconds + slack), back / ((after.time - point.time).seconds + slack)
        )
        if isEager, max(speeds.0, speeds.1) > impossibleSpeed { return true }
        let passage = after.time - before.time
        let isOnTheGround = direct / (passage.seconds + slack) < groundPassage.speed && passage <= groundPassage.time
        return min(speeds.0, speeds.1) > (isOnTheGround ? impossibleGroundSpeed : impossibleSpeed)
    }
}

extension Point {
    /// Seconds by which two times may be further apart than they say, since a phone export's path rounds them to the
    /// minute.
    @inlinable package static var timeRounding: Double { 60 }
}
