import WendCleaning
import WendModel

/// A person chooses a workout's mode for the whole of it, and a watch measures all its length. Phones guess both, and
/// often for the last leg only.
extension Piece {
    /// The line through a workout's fixes may be this much longer than what the watch measured.
    private static let workoutTolerance = 1.25
    /// Metres a second. A slower mean shows that the distance is only that of the last leg of a longer way.
    private static let slowestWorkout = 0.5

    /// A sport with a distance and a pace but no positions, as Apple Health gives a workout. A phone's guess has
    /// positions.
    var isDeclaredWorkout: Bool {
        guard let move, move.from == nil, move.to == nil, move.route.isEmpty, let stated = sportDistance else {
            return false
        }
        return stated >= duration.seconds * Self.slowestWorkout
    }

    /// Whether its mode holds for legs of so many metres in all, however slow they were and however long the breaks.
    func isWorkout(covering metres: Double) -> Bool {
        isDeclaredWorkout || sportDistance.map { $0 == distance && metres <= $0 * Self.workoutTolerance } == true
    }

    /// Whether its distance is a workout's. One with positions has a title or steps too, unlike a phone's guess.
    var isMeasuredWorkout: Bool {
        isSport && sportDistance != nil && (isDeclaredWorkout || move?.name != nil || move?.steps != nil)
    }

    /// Whether the person started and stopped its recording, so that its ends are true, unlike those of a phone's guess.
    var isLoggedWorkout: Bool { isDeclaredWorkout || (isSport && (isOfLog || move?.name != nil)) }

    /// Whether a source calls it a move by a mode that is no vehicle.
    var isSport: Bool { kind == .move && !isInferred && mode?.isVehicle == false }

    /// The stated distance, unless the mode is unknown or a vehicle, whose journey may begin or end on foot.
    private var sportDistance: Double? { mode?.isVehicle == false ? move?.distance : nil }
}

extension [Piece] {
    mutating func markWorkouts(of logs: [TrackLog]) {
        guard !logs.isEmpty else { return }
        let logs = SpanIndex(logs)
        for index in indices {
            guard let move = self[index].move else { continue }
            self[index].isOfLog = logs.touching(move.instants).contains {
                $0.states(move) && $0.first.position == move.from
            }
        }
    }
}

extension TravelMode {
    /// Google's words for vehicles start with "in".
    fileprivate var isVehicle: Bool {
        let others = ["motorcycling", "motorcycle", "taxi", "tram", "metro", "subway", "transport"]
        return [.driving, .bus, .train, .boat, .flying].contains(self) || name.hasPrefix("in ") || others.contains(name)
    }
}
