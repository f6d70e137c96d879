import WendCleaning
import WendGeometry
import WendModel
import WendPlaces

/// The first explanation of a contradiction: the fixes are wrong. This finds the excursions that did not happen, which
/// come from jamming, a router that moved house or a distant mast, and the positions that were frozen.
struct WrongFixes {
    /// A longer sojourn is believed, however it was reached and left. If only one of its leaps is impossible, and that is
    /// shorter than `farAway` metres, the limit is `longestNearby`.
    private static let longestExcursion = TimeSpan.days(7)
    private static let longestNearby = TimeSpan.hours(1)
    private static let farAway = 50_000.0
    /// Metres that wrong fixes wander, as jammed ones do in circles. Whoever gets about more was really there.
    private static let widestExcursion = 5000.0
    /// An unseen excursion is believed if the person was gone for longer.
    private static let longestUnseen = TimeSpan.days(1)
    /// A tracker reports often if it has fixes in so many different minutes within twice the usual time for a way, which
    /// counts up to `time`.
    private static let often = (minutes: 5, time: TimeSpan.hours(6))
    /// It follows the person if it gives so many different positions in the `time` before and after. A tablet gives one
    /// for each router.
    private static let following = (positions: 20, time: TimeSpan.days(1))
    /// A stated move leads to or from a sojourn if it ends or begins within so many metres of it.
    private static let statedReach = 5000.0

    /// The indices of the wrong fixes.
    private(set) var ranges: [Range<Int>] = []
    /// The far places that no time was left to reach. A source may have made visits and flights of them.
    private(set) var falseStays: [FalseStay] = []
    private let geography: any Geography
    /// A private place is never taken for wrong, since its fixes all have the same coordinates here.
    private let privacy: Privacy
    /// By their starts.
    private let statedMoves: [Move]
    private let fixedCoordinates: FixedCoordinates
    private let fixes: FixReader

    init(
        among sojourns: [Sojourn], of track: PointSeries, statedMoves: [Move], privacy: Privacy,
        geography: any Geography
    ) throws {
        self.privacy = privacy
        self.geography = geography
        self.statedMoves = statedMoves
        fixedCoordinates = FixedCoordinates(among: sojourns, privacy: privacy)
        fixes = FixReader(track)
        // The first look leaves one sojourn of each mast in a long bounce between several, which the second takes as
        // one excursion. Jammed fixes make short leaps of their own, so the last look goes by the long leaps alone.
        var believed = sojourns
        for leap in [SojournFinder.shortestLeap, SojournFinder.shortestLeap, SojournFinder.longLeap] {
            believed = try withoutFalseExcursions(fixedCoordinates.joiningMasts(in: believed), shortestLeap: leap)
        }
        for (sojourn, next) in zip(believed, believed.dropFirst()) {
            try removeFrozenEnd(of: sojourn, before: next, in: track)
        }
    }

    // MARK: Excursions

    private enum Verdict { case believed, doubtful, impossible }

    private mutating func withoutFalseExcursions(_ sojourns: [Sojourn], shortestLeap: Double) throws -> [Sojourn] {
        func isOneSojourn(_ earlier: Sojourn, _ later: Sojourn) -> Bool {
            earlier.last.position.isWithin(shortestLeap, of: later.first.position)
        }
        var joined: [Sojourn] = []
        for sojourn in sojourns {
            if let last = joined.last, isOneSojourn(last, sojourn) {
                joined[joined.count - 1].extend(through: sojourn)
            } else {
                joined.append(sojourn)
            }
        }
        // The next one is last.
        var waiting = Array(joined.reversed())
        var kept: [Sojourn] = []
        while let sojourn = waiting.popLast() {
            guard var before = kept.last, let after = waiting.last,
                case let verdict = try verdict(on: sojourn, between: before, and: after), verdict != .believed,
                try verdict == .impossible || !yields(after, to: sojourn, before: waiting.dropLast().last)
            else {
                kept.append(sojourn)
                continue
            }
            ranges.append(sojourn.indices.lowerBound..<sojourn.indices.upperBound + 1)
            if !before.last.position.isWithin(SojournFinder.longLeap, of: sojourn.first.position),
                !fixedCoordinates.isMast(sojourn) || verdict == .impossible
            {
                falseStays.append(FalseStay(time: before.last.time..<after.first.time, at: sojourn.first.position))
            }
            // What was on both sides is judged again, as one sojourn.
            if isOneSojourn(before, after) {
                before.extend(through: after)
                kept.removeLast()
                waiting[waiting.count - 1] = before
            } else if verdict == .impossible, let earlier = kept.dropLast().last,
                leavesNoTime(from: earlier.last, to: before.first)
            {
                // Jamming can lead from one false place to the next.
                before.last(through: sojourn)
                kept.removeLast()
                waiting.append(before)
            }
        }
        return kept
    }

    /// Fixes that go to and fro make each place look like an excursion from the other. The wrong one is then the one
    /// with less life in it.
    private func yields(_ later: Sojourn, to earlier: Sojourn, before next: Sojourn?) throws -> Bool {
        func life(_ sojourn: Sojourn) -> (Int, TimeSpan) {
            (sojourn.extent > StayLimits.spot ? 1 : 0, sojourn.duration)
        }
        guard let next, life(later) < life(earlier) else { return false }
        return try verdict(on: later, between: earlier, and: next) != .believed
    }

    private func verdict(on sojourn: Sojourn, between before: Sojourn, and after: Sojourn) throws -> Verdict {
        guard sojourn.extent <= Self.widestExcursion, after.first.time - sojourn.first.time <= Self.longestExcursion,
            sojourn.isExcursion(between: before, and: after), !privacy.hides(sojourn.first)
        else { return .believed }
        let out = Step(from: before.last, to: sojourn.first)
        let back = Step(from: sojourn.last, to: after.first)
        guard sojourn.extent < out.metres / 2, !GroundLimits.usual.isInTheAir(sojourn.first) else { return .believed }
        // Where the fixes show life, a position that was frozen is the likelier explanation: it takes no place away.
        // Two fixes are too few to show that there was none.
        let isAlive = sojourn.extent > 0 || sojourn.indices.count == 2
        let isEnteredTooFast = leavesNoTime(from: isAlive ? before.lastFreshFix : before.last, to: sojourn.first)
        let isLeftTooFast = leavesNoTime(from: isAlive ? sojourn.lastFreshFix : sojourn.last, to: after.first)
        guard !isReachedByStatedMove(sojourn, during: before.lastFreshFix.time..<after.first.time) else {
            return .believed
        }
        if isEnteredTooFast, isLeftTooFast { return .impossible }

        if isEnteredTooFast || isLeftTooFast, out.metres >= Self.farAway || sojourn.duration <= Self.longestNearby {
            return .doubtful
        }
        let time = out.duration + sojourn.duration + back.duration + .seconds(Int(Point.timeRounding))
        let hop = Hop(from: before.last.position, to: sojourn.first.position, geography: geography)
        guard hop.allowsReturn(over: out.metres + back.metres, in: time) else { return .doubtful }
        guard !before.endsInRide else { return .believed }
        return try fixedCoordinates.isMast(sojourn)
            || isUnseen(sojourn, between: before.last, and: after.first, by: hop)
            ? .doubtful : .believed
    }

    /// Whether nothing but its coordinates speaks for an excursion, although there was time for it: it shows no life, and
    /// a tracker that would have seen the ways saw nothing.
    private func isUnseen(_ sojourn: Sojourn, between left: Point, and back: Point, by hop: Hop) throws -> Bool {
        guard hop.metres > StayLimits.reach, back.time - left.time <= Self.longestUnseen,
            left.position.isWithin(SojournFinder.shortestLeap, of: back.position), sojourn.first.source != .photo
        else { return false }
        let isOnlyTouched =
            sojourn.extent == 0 && back.time - left.time < 2 * hop.travelTime && hop.metres >= Self.farAway
        guard fixedCoordinates.areRepeated(at: sojourn) || isOnlyTouched || isAtForeignAirport(sojourn, from: left)
        else { return false }
        return try wouldHaveSeen(hop, between: left.time, and: back.time)
    }

    /// A camera, a travel app or a tablet misses every way, and so keeps its trips.
    private func wouldHaveSeen(_ hop: Hop, between left: Instant, and back: Instant) throws -> Bool {
        func variety<Key: Hashable>(upTo limit: Int, in times: Range<Instant>..., by key: (Point) -> Key) throws -> Int
        {
            var keys: Set<Key> = []
            for time in times {
                try fixes.scan(from: time.lowerBound, to: time.upperBound) {
                    keys.insert(key($0))
                    return keys.count < limit
                }
            }
            return keys.count
        }
        let (minutes, positions) = (Self.often.minutes, Self.following.positions)
        let window = min(2 * hop.travelTime, Self.often.time)
        let isOften = try [left - window..<left, back..<back + window].allSatisfy { time in
            try variety(upTo: minutes, in: time) { Int(($0.time - time.lowerBound).seconds / 60) } >= minutes
        }
        let day = Self.following.time
        return try isOften
            && variety(upTo: positions, in: left - day..<left, back..<back + day, by: \.position) >= positions
    }

    /// Jammed receivers often show an airport across the border. A traveller leaves it, or has come from another.
    private func isAtForeignAirport(_ sojourn: Sojourn, from origin: Point) -> Bool {
        guard !origin.position.isWithin(Self.farAway, of: sojourn.first.position) else { return false }
        let (here, there) = (geography.locality(at: origin.position), geography.locality(at: sojourn.first.position))
        return here.airport == nil && there.airport != nil && here.country != there.country
            && there.airport == geography.locality(at: sojourn.last.position).airport
    }

    /// Whether a source states a way there or back that took its usual time. It knows more than the fixes, such as the
    /// phone's motion, and makes impossibly short journeys of wrong ones.
    private func isReachedByStatedMove(_ sojourn: Sojourn, during time: Range<Instant>) -> Bool {
        let position = sojourn.first.position
        let first = max(0, statedMoves.partitionPoint { $0.start >= time.lowerBound } - 1)
        return statedMoves[first...].prefix { $0.start < time.upperBound }.contains { move in
            guard !move.isInferred, move.end > time.lowerBound, let from = move.from, let to = move.to,
                from.isWithin(Self.statedReach, of: position) != to.isWithin(Self.statedReach, of: position),
                case let hop = Hop(from: from, to: to, geography: geography), hop.metres > Self.statedReach
            else { return false }
            if move.mode == .flying { return hop.joinsAirports && !hop.leavesNoTimeToFly(in: move.duration) }
            return TravelLimits.fitsUsualSpeed(hop.metres, in: move.duration, by: move.mode ?? .driving)
        }
    }

    private func leavesNoTime(from start: Point, to end: Point) -> Bool {
        let step = Step(from: start, to: end)
        guard step.speed > TravelLimits.fastestTrain else { return false }
        if GroundLimits.usual.isInTheAir(start) || GroundLimits.usual.isInTheAir(end) { return step.isImpossible }
        return Hop(from: start.position, to: end.position, geography: geography)
            .leavesNoTimeToFly(in: .seconds(Int(step.metres / step.speed)))
    }

    // MARK: Frozen positions

    /// A position that repeats and then leaps was frozen for as long as the way took. But a leap at a plane's speed is a
    /// flight if it is long or leaves an airport, and one to a place that has just proved false is false again.
    private mutating func removeFrozenEnd(of sojourn: Sojourn, before next: Sojourn, in track: PointSeries) throws {
        guard let stale = sojourn.stale, leavesNoTime(from: sojourn.last, to: next.first) else { return }
        let hop = Hop(from: sojourn.last.position, to: next.first.position, geography: geography)
        let mayBeFlown = hop.isFar || geography.locality(at: sojourn.last.position).airport != nil
        guard Step(from: sojourn.last, to: next.first).isImpossible || !mayBeFlown,
            !falseStays.contains(where: { $0.isRepeated(by: next.first, within: Self.longestExcursion) })
        else { return }
        let first = max(stale.index, try track.index(at: next.first.time - hop.travelTime))
        if first <= sojourn.indices.upperBound { ranges.append(first..<sojourn.indices.upperBound + 1) }
    }
}

/// Where only wrong fixes put the person, between the last right fix before them and the first after.
struct FalseStay {
    /// Metres from the wrong fixes within which a source's visit, or the end of its move, was made of them.
    private static let reach = 5000.0

    let time: Range<Instant>
    let at: Position

    fileprivate func isRepeated(by fix: Point, within limit: TimeSpan) -> Bool {
        (time.upperBound...time.upperBound + limit).contains(fix.time) && at.isWithin(Self.reach, of: fix.position)
    }

    fileprivate func explains(_ instants: Range<Instant>, at positions: [Position?]) -> Bool {
        time.contains(instants.middle) && positions.contains { at.isNear($0, within: Self.reach) }
    }
}

extension History {
    /// Removes the visits and moves that a source made of wrong fixes.
    mutating func removeRecords(at falseStays: [FalseStay]) {
        guard !falseStays.isEmpty else { return }
        let stays = falseStays.sorted { $0.time.upperBound < $1.time.upperBound }
        func isFalse(_ instants: Range<Instant>, at positions: [Position?]) -> Bool {
            stays.element(stays.partitionPoint { $0.time.upperBound > instants.middle })?
                .explains(instants, at: positions) == true
        }
        visits.removeAll { isFalse($0.instants, at: [$0.position]) }
        moves.removeAll { isFalse($0.instants, at: [$0.from, $0.to]) }
    }
}
