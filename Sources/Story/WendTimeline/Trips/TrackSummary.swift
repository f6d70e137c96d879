import WendModel

/// What homes and trips need to know of the track, its hidden fixes included.
struct TrackSummary: Packable {
    /// Those that were taken on the ground.
    private(set) var photos: [Point] = []
    private(set) var extent: ClosedRange<Instant>?

    static var blank: TrackSummary { TrackSummary() }

    init() {}

    init(of track: PointSeries) throws {
        extent = History(points: track).extent
        try track.forEach { if $0.source == .photo, !GroundLimits.usual.isInTheAir($0) { photos.append($0) } }
    }

    mutating func append(_ later: TrackSummary) {
        photos += later.photos
        if let more = later.extent { extent = (extent ?? more).lowerBound...more.upperBound }
    }

    mutating func pass(through packing: inout Packing) {
        photos = Array(packing.passed(PackedPoints(photos[...])).points)
        packing.pass(&extent)
    }
}

extension [Entry] {
    /// A stay is a last sighting if its fixes end within `glimpse`, and a flight or so many unseen metres follow.
    private static let glimpse = TimeSpan.minutes(10)
    private static let longWay = 500_000.0

    mutating func markLastSightings(along track: PointSeries) throws {
        let fixes = FixReader(track)
        for index in indices.dropLast() where self[index].isStay && self[index].basis == .inferred {
            let (time, onward) = (self[index].instants, self[index + 1])
            guard onward.move?.mode == .flying || (onward.move?.mode == nil && onward.distance ?? 0 > Self.longWay)
            else { continue }
            let rest = Swift.min(time.lowerBound + Self.glimpse, time.upperBound)..<time.upperBound
            self[index].isLastSighting = try !fixes.hasAny(within: rest)
        }
    }
}
