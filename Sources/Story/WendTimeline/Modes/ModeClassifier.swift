import WendModel

/// Tells the mode of one leg. It tries boat, walking, running, cycling and train in that order, and all else is
/// driving. `SpeedProfile` defines the usual and the top speed. The limits were chosen on labelled tracks, against
/// which Tools/score_inference.py measures them.
struct ModeClassifier {
    /// The usual and the top speed that a mode stays under, in metres a second.
    private struct SpeedLimit {
        let usual: Double
        let top: Double

        func allows(_ speeds: SpeedProfile) -> Bool { speeds.usual < usual && speeds.top < top }
    }

    private static let walking = SpeedLimit(usual: 2.2, top: 5)
    private static let cycling = SpeedLimit(usual: 7, top: 9)
    /// Sparse fixes hide the bursts of speed that give a car in town away.
    private static let sparseCycling = SpeedLimit(usual: 5.5, top: 7)
    /// The usual speed that a run stays under, in metres a second.
    private static let fastestRun = 3.8
    /// The top speed of a run, as a multiple of its mean. A bicycle that is as slow speeds up and halts more.
    private static let runningSpread = 1.25
    /// Over less time, an even speed says nothing.
    private static let shortestRun = TimeSpan.minutes(5)
    /// The usual speed that a boat stays under, in metres a second.
    private static let fastestBoat = 20.0
    /// A way is by boat if more than this share of it lies at sea, where the atlas knows no country.
    private static let leastShareAtSea = 1.0 / 3
    /// Metres between two looks at the atlas.
    private static let seaCheckStep = 4000.0
    /// Metres a second that cars do not keep up.
    private static let highSpeedTrain = 45.0
    /// The metres and the time for which such a speed must last, since stale fixes make short jumps look as fast.
    private static let shortestFastDistance = 20_000.0
    private static let shortestFastTime = TimeSpan.minutes(3)
    /// Metres with a measured time that are needed to go by speed.
    private static let shortestTimedWay = 200.0
    /// Metres. Without a speed, only a short way and a long one have a likely mode.
    private static let longestGuessedWalk = Hop.longestWalk
    private static let shortestGuessedDrive = 3000.0

    let geography: any Geography

    /// Nil when nothing tells.
    func mode(of segments: ArraySlice<SpeedSegment>) -> TravelMode? {
        let metres = segments.metres
        func fits(_ mode: TravelMode) -> Bool { TravelLimits.fitsUsualSpeed(metres, in: segments.duration, by: mode) }
        // A speed that no train keeps up, outside a flight, comes from a late fix.
        let timed = segments.filter { !$0.isGuessed && $0.speed <= FlightFinder.cruisingSpeed }[...]
        guard timed.metres >= min(Self.shortestTimedWay, metres) else {
            let isWalk = metres < Self.longestGuessedWalk && fits(.walking)
            return isWalk ? .walking : metres > Self.shortestGuessedDrive ? .driving : nil
        }
        let speeds = SpeedProfile(timed)

        if speeds.usual < Self.fastestBoat, isAtSea(segments) { return .boat }
        // A long guessed hop was no walk or ride on a bicycle, however slow the rest is.
        let isMostlyGuessed = metres - timed.metres > max(Self.shortestGuessedDrive, timed.metres)
        if !isMostlyGuessed, let mode = unpoweredMode(of: timed, speeds: speeds) {
            // The measured part may be a walk to or from a vehicle, of which nothing is known.
            return fits(mode) ? mode : nil
        }
        // On a path, so slow a way is as often a walk with a wrong fix or a short ride as it is a drive.
        if timed.isPath, !isMostlyGuessed, metres < segments.duration.seconds * Self.walking.usual { return nil }
        if speeds.usual > Self.highSpeedTrain, metres > Self.shortestFastDistance {
            let fast = timed.filter { $0.speed > Self.highSpeedTrain }
            // One fast step does not tell a train from a plane or a late fix.
            if fast.reduce(.zero, { $0 + $1.duration }) >= Self.shortestFastTime {
                return fast.count > 1 ? .train : nil
            }
        }
        return !timed.isPath && RailSigns(segments: timed, speeds: speeds).suggestTrain ? .train : .driving
    }

    private func unpoweredMode(of segments: ArraySlice<SpeedSegment>, speeds: SpeedProfile) -> TravelMode? {
        if Self.walking.allows(speeds) { return .walking }
        // A path evens speeds out so much that a drive through town looks like a bicycle ride, and it is far likelier.
        if segments.isPath { return nil }
        guard segments.isDense else { return Self.sparseCycling.allows(speeds) ? .cycling : nil }
        let mean = segments.reduce(0) { $0 + $1.progress } / Double(segments.count)
        if segments.duration >= Self.shortestRun, speeds.usual < Self.fastestRun, speeds.top < Self.runningSpread * mean
        {
            return .running
        }
        return Self.cycling.allows(speeds) ? .cycling : nil
    }

    private func isAtSea(_ segments: ArraySlice<SpeedSegment>) -> Bool {
        var unchecked = 0.0
        var afloat = 0.0
        for segment in segments {
            unchecked += segment.metres
            guard unchecked >= Self.seaCheckStep else { continue }
            if geography.country(at: segment.middle) == nil { afloat += unchecked }
            unchecked = 0
        }
        return afloat > segments.metres * Self.leastShareAtSea
    }
}
