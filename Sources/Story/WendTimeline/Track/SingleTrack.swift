import WendModel

/// Follows one device and one layer at a time, raw before path, so that two phones never zigzag.
struct SingleTrack {
    /// When the followed track is silent for longer, another takes over if it is at the same place, takes a photo, or
    /// is of a lower layer, as a phone export's path is.
    private static let pause = TimeSpan.minutes(30)
    /// After a longer silence, any other track that moves takes over. A device that a stated visit shows to have been
    /// left behind is also passed over for up to this long before and after that visit.
    private static let longSilence = TimeSpan.hours(36)
    /// A track that is silent for this long counts as ended, so that what it reports weeks later changes nothing.
    private static let lastingSilence = TimeSpan.days(7)
    /// Metres within which two devices are in the same place.
    private static let samePlace = 1000.0
    /// How many tracks can compete to be followed first, which bounds the work for an input with very many devices.
    private static let mostRivals = 8

    private var tracks: [DeviceTrack] = []
    private var numbers: [UInt64: Int] = [:]
    private var last: Point?

    /// The history's visits show when a device was left behind.
    init(of history: History) throws {
        var key = UInt64.max
        var number = 0
        try history.points.forEachBatch { batch in
            for point in batch where !point.isOutlier {
                if point.layerKey != key {
                    key = point.layerKey
                    number = numbers[key] ?? tracks.count
                    if number == tracks.count {
                        numbers[key] = number
                        tracks.append(DeviceTrack(first: point))
                    }
                }
                tracks[number].note(point, pause: Self.pause)
            }
        }
        let paths = tracks.filter { $0.layer == .path }
        for index in tracks.indices {
            tracks[index].findTimesLeftBehind(by: history, paths: paths, margin: Self.longSilence)
        }
    }

    var denseRuns: [TrackLog] { tracks.flatMap(\.denseRuns) }
    var hasRawFixes: Bool { tracks.contains { $0.layer == .raw && !$0.isCamera } }

    /// Whether the point is part of the followed track. Call it in time order, with points that this was made from.
    mutating func follows(_ point: Point) -> Bool {
        guard !point.isOutlier else { return false }
        if tracks.count == 1 { return !tracks[0].leftBehind.contains(point.time) }
        guard let number = numbers[point.layerKey], !tracks[number].leftBehind.contains(point.time) else {
            return false
        }
        guard last.map({ continues(with: point, of: number, after: $0) }) ?? isBest(number, at: point.time) else {
            // The path fills the long steps of a thin track, which is followed all the same.
            return point.isPath && last.flatMap { numbers[$0.layerKey] }.map { tracks[$0].lacks(point) } == true
        }
        last = point
        return true
    }

    private func continues(with point: Point, of new: Int, after last: Point) -> Bool {
        guard point.layerKey != last.layerKey, let old = numbers[last.layerKey] else { return true }
        let isTogether = point.position.isWithin(Self.samePlace, of: last.position)
        // A photo shows where the person was, however seldom the camera is used.
        let isCarried = point.source == .photo || tracks[new].hasOuting(around: point.time)
        if outranks(new, old, at: point.time) || tracks[old].leftBehind.contains(point.time) { return true }
        // Photos show single moments, however many are taken, and the path shows the way between them.
        if last.source == .photo, tracks[new].layer == .path { return true }
        guard let silence = tracks[old].silence(around: point.time) else { return false }
        if isTogether || point.source == .photo || tracks[new].layer < tracks[old].layer { return true }
        guard silence.upperBound - silence.lowerBound < Self.lastingSilence else {
            return isCarried || point.time - last.time > Self.longSilence
        }
        return isCarried && silence.upperBound - silence.lowerBound > Self.longSilence
    }

    /// Whether no better track is about to begin.
    private func isBest(_ number: Int, at time: Instant) -> Bool {
        // Tracks are numbered in the order in which they begin.
        let rivals = tracks.indices.prefix(Self.mostRivals).filter {
            !tracks[$0].isCamera && tracks[$0].start <= time + Self.pause && !tracks[$0].leftBehind.contains(time)
                && tracks[$0].silence(around: time)?.contains(time + Self.lastingSilence) != true
        }
        return !rivals.contains { outranks($0, number, at: time) }
    }

    private func outranks(_ a: Int, _ b: Int, at time: Instant) -> Bool {
        // Among equals, the track that began first wins.
        func rank(_ number: Int) -> (DeviceTrack.Layer, Double, Int) {
            (tracks[number].layer, tracks[number].activityScore(at: time), -number)
        }
        return rank(a) > rank(b)
    }
}

extension Point {
    fileprivate var layerKey: UInt64 { trackKey << 1 | (isInferred ? 1 : 0) }
}
