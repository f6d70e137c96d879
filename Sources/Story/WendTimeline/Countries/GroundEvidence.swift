import WendCleaning
import WendIO
import WendModel
import WendPlatform

/// Picks out the points of the followed track that prove a person to have been on the ground in a country. A point is
/// judged by the steps to its neighbours: it counts if a short step is slow, if both steps are slow, or if it is at an
/// airport and each fast step is long. It never counts during a stated flight, above the strict `GroundLimits`, or
/// on a boat that only passes the coast.
struct GroundEvidence {
    struct Sighting {
        let time: LocalTime
        let country: Country
        let region: String?
    }

    private static let limits = GroundLimits.strict
    /// Metres. A slow step up to this long proves the ground by itself. A longer one may be half a flight and a long
    /// silence.
    private static let shortStep = 50_000.0
    /// Metres from the last sighting of its date within which a point can add nothing. The atlas's borders are no more
    /// exact.
    private static let sameSpot = 100.0
    /// One lookup in this many metres is enough to find every region.
    private static let sameRegion = 1000.0
    /// Metres of uncertainty above which a fix is checked for reaching across a border. The atlas's borders are true to
    /// about as much.
    private static let certainAccuracy = 50.0
    /// How many points one thread gets at least.
    private static let pointsInAShare = 16_384

    private let geography: any Geography
    private let flights: Coverage
    private let crossings: SpanIndex<Move>
    private let findsRegions: Bool
    private var sightings: [Sighting] = []
    private var lastSighted: Position?
    /// The latest position that was found to add nothing to the last sighting.
    private var lastPassedOver: Position?
    private var lastLookup: (country: Country?, validIn: Box) = (nil, .nowhere)
    private var previous: Point?
    /// The point that waits for the next, without which it cannot be judged.
    private var waiting: Point?

    /// In time order. Each date is judged by itself, so the work is shared out by dates.
    static func sightings(
        along track: PointSeries, beside entries: [Entry], findsRegions: Bool, geography: any Geography
    )
        throws -> [Sighting]
    {
        let flights = Coverage(
            entries.filter { $0.move.map { !$0.isInferred && $0.mode == .flying } ?? false }.map(\.instants))
        let crossings = SpanIndex(entries.compactMap(\.move).filter { $0.mode == .boat })
        let starts = try stride(from: 0, to: track.count, by: pointsInAShare).compactMap { index -> Int? in
            index == 0
                ? 0 : try firstIndexOfNextDate(in: track, within: index..<min(track.count, index + pointsInAShare))
        }
        let shares = zip(starts, starts.dropFirst() + [track.count]).map { $0..<$1 }
        return try OrderedWork.map(shares) { share in
            var evidence = GroundEvidence(
                geography: geography, flights: flights, crossings: crossings, findsRegions: findsRegions)
            return try evidence.judge(share, of: track)
        }.flatMap(\.self)
    }

    private static func firstIndexOfNextDate(in track: PointSeries, within range: Range<Int>) throws -> Int? {
        var index = range.lowerBound
        var date: CalendarDate?
        for block in try track.selecting([range]).blocks {
            for point in try block.load() {
                guard date ?? point.localTime.date == point.localTime.date else { return index }
                date = point.localTime.date
                index += 1
            }
        }
        return nil
    }

    /// The points just outside the range are read too, as neighbours.
    private mutating func judge(_ range: Range<Int>, of track: PointSeries) throws -> [Sighting] {
        var index = max(0, range.lowerBound - 1)
        try track.selecting([index..<min(track.count, range.upperBound + 1)]).forEach { point in
            if index > range.lowerBound { judgeWaitingPoint(before: point) }
            previous = waiting
            waiting = point
            index += 1
        }
        if range.upperBound == track.count { judgeWaitingPoint(before: nil) }
        return sightings
    }

    private mutating func judgeWaitingPoint(before next: Point?) {
        guard let point = waiting else { return }
        let position = point.position
        let isSameDate = sightings.last?.time.date == point.localTime.date
        if isSameDate,
            position.isNear(lastSighted, within: Self.sameSpot)
                || position.isNear(lastPassedOver, within: Self.sameSpot)
        {
            return
        }
        if !lastLookup.validIn.contains(position) { lastLookup = geography.countryAndBox(at: position) }
        guard let country = lastLookup.country else { return }
        if isSameDate, country.code == sightings.last?.country.code,
            !findsRegions || position.isNear(lastSighted, within: Self.sameRegion)
        {
            return lastPassedOver = position
        }
        let steps = [previous.map { Step(from: $0, to: point) }, next.map { Step(from: point, to: $0) }]
        guard isOnTheGround(point, steps: steps.compactMap(\.self).filter { $0.duration > .zero }),
            isSurelyIn(country, point), !isOnlyPassing(country, point)
        else { return }
        lastSighted = position
        lastPassedOver = nil
        let region = findsRegions ? geography.locality(at: position).region : nil
        if !isSameDate || sightings.last?.region != region || sightings.last?.country != country {
            sightings.append(Sighting(time: point.localTime, country: country, region: region))
        }
    }

    private func isOnTheGround(_ point: Point, steps: [Step]) -> Bool {
        guard !Self.limits.isInTheAir(point), !flights.contains(point.time) else { return false }
        let slow = steps.filter { !Self.limits.isTooFast($0) }
        if slow.count == steps.count || slow.contains(where: { $0.metres <= Self.shortStep }) { return true }
        // A layover may have left one fix only.
        return steps.allSatisfy { !Self.limits.isTooFast($0) || $0.metres > Self.shortStep }
            && geography.locality(at: point.position).airport != nil
    }

    /// Whether it is on a boat at sea that neither comes from the country nor goes there.
    private func isOnlyPassing(_ country: Country, _ point: Point) -> Bool {
        crossings.touching(point.time..<point.time).contains { crossing in
            guard let from = crossing.from, let to = crossing.to else { return false }
            return !geography.isOnLand(point.position) && ![from, to].map(geography.country).contains(country)
        }
    }

    /// False when the fix is so uncertain that it could lie across a border.
    private func isSurelyIn(_ country: Country, _ point: Point) -> Bool {
        guard let accuracy = point.accuracy, accuracy > Self.certainAccuracy else { return true }
        let north = accuracy / Position.metresPerDegree
        let east = north / max(0.01, cos(point.position.latitude * .pi / 180))
        return [(north, 0), (-north, 0), (0, east), (0, -east)].allSatisfy { north, east in
            let edge = Position(latitude: point.position.latitude + north, longitude: point.position.longitude + east)
            return edge.flatMap(geography.country)?.code ?? country.code == country.code
        }
    }
}
