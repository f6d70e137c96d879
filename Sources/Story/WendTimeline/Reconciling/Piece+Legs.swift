import WendCleaning
import WendGeometry
import WendModel

extension [Piece] {
    /// Gives the legs that lie within a replaced move what the source said of it, as far as that fits them.
    mutating func takeValues(ofReplaced move: Piece) {
        let first = partitionPoint { $0.end > move.start }
        let inside = self[first...].prefix { $0.start < move.end }.indices.filter { self[$0].isInferred }
        let longest = inside.max { self[$0].metres < self[$1].metres }
        let isOneWorkout = move.isWorkout(covering: inside.reduce(0) { $0 + self[$1].metres })
        for index in inside {
            var leg = self[index]
            leg.isInferred = false
            // A source names the mode of the last leg. It is also better than wend at telling vehicles apart, and a brisk
            // walk or a bicycle from a slow car.
            let isStatedLeg =
                index == inside.last || leg.mode == nil || (leg.mode == .driving && move.mode.isHumanPowered)
                || (leg.mode.isMotorisedOnTheGround && move.mode.isMotorisedOnTheGround)
            // A path's times are rounded to the minute, so a short hop within one has no speed that could overrule the source.
            let isUntimed = leg.duration.seconds < Point.timeRounding && leg.metres < StayLimits.reach
            if isStatedLeg, let mode = move.mode, mode != .flying, isUntimed || leg.fitsUsualSpeed(of: mode) {
                leg.mode = mode
            }
            if move.mode == .flying, leg.mode == nil, leg.metres >= TravelLimits.shortestFlight { leg.mode = .flying }
            if isOneWorkout, !TravelLimits.isTooFast(leg.metres, in: leg.duration, by: move.mode) {
                leg.mode = move.mode
            }
            if inside.count == 1, move.move?.distance == move.distance, move.metres > leg.metres,
                !TravelLimits.isTooFast(move.metres, in: leg.duration, by: leg.mode)
            {
                var stated = leg
                stated.distance = move.distance
                if stated.fitsUsualSpeed(of: leg.mode) { leg = stated }
            }
            if index == longest, var source = leg.move {
                source.name = move.move?.name
                source.steps = move.move?.steps
                leg.source = .move(source)
            }
            // The last repair is the one for which the move was replaced.
            if let repair = move.repairs.last { leg.note(repair) }
            self[index] = leg
        }
    }
}
