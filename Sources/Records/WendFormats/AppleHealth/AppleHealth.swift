import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The `export.xml` of Apple Health, for its workouts. Their routes lie beside it as GPX files, or in old exports in it.
struct AppleHealth: ReadableFormat {
    let name = "apple-health"
    let summary = "Apple Health's export: the workouts that have a route"
    let capabilities = Capabilities(
        kinds: [.point, .move], fields: [.accuracy, .altitude, .verticalAccuracy, .speed, .course, .mode, .distance])

    func recognise(_ probe: Probe) -> Confidence? { probe.xmlRoot == "HealthData" ? .certain : nil }

    func read(_ input: Input) throws {
        var workouts = HealthWorkouts(input: input)
        let outcome = Result { try HealthTags.forEach(in: input) { try workouts.take($0) } }
        // What came before a break is handed over too, so that it can be salvaged.
        workouts.finish()
        try outcome.get()
    }
}

private struct HealthWorkouts {
    let input: Input
    private var open: Workout?
    /// Those that have ended with no route inside them.
    private var routeless: [Workout] = []
    /// Of the routes that stand outside any workout.
    private var routeStarts: [Instant] = []

    private struct Workout {
        let line: Int
        var draft = SpanDraft()
        var hasRoute = false
        /// An interval or a leg repeats its share of the workout's statistics.
        var isInActivity = false
        var metres: (whole: Double?, ofActivities: Double?)
        /// The names of its other values, which count only if it becomes a move.
        var unread: [String] = []
    }

    private static let typePrefix: StaticString = "HKWorkoutActivityType"
    private static let metresInUnit = ["m": 1, "km": 1000, "mi": 1609.344, "yd": 0.9144, "ft": 0.3048]

    /// The attributes that are read, and `duration`, which follows from the times.
    private static let readOfWorkout: [StaticString] = [
        "startDate", "endDate", "workoutActivityType", "totalDistance", "totalDistanceUnit", "duration", "durationUnit",
    ]
    private static let readOfFix: [StaticString] = [
        "date", "latitude", "longitude", "altitude", "horizontalAccuracy", "verticalAccuracy", "course", "speed",
    ]

    init(input: Input) { self.input = input }

    mutating func take(_ tag: HealthTags.Tag) throws {
        switch tag.name {
        case "Workout":
            endWorkout()
            open = Self.workout(tag)
            if tag.isEmptyElement { endWorkout() }
        case "/Workout": endWorkout()
        case "WorkoutActivity": open?.isInActivity = !tag.isEmptyElement
        case "/WorkoutActivity": open?.isInActivity = false
        case "WorkoutStatistics": addStatistics(tag)
        case "WorkoutRoute":
            open?.hasRoute = true
            if open == nil, let start = tag.time("startDate").value { routeStarts.append(start.instant) }
        case "WorkoutEvent": leaveUnread("WorkoutEvent")
        case "MetadataEntry": leaveUnread(tag["key"]?.string)
        case "Location": addFix(tag)
        default: break
        }
        try input.flushIfFull()
    }

    private mutating func leaveUnread(_ name: String?) {
        guard let name, let known = open?.unread.count, known < RecordBatch.mostUnreadNames,
            open?.unread.contains(name) == false
        else { return }
        open?.unread.append(name)
    }

    mutating func finish() {
        routeStarts.sort()
        for workout in routeless {
            let start = workout.draft.start.value?.instant ?? .latest
            let route = routeStarts[routeStarts.partitionPoint { $0 >= start }...].first
            if let route, let end = workout.draft.end.value, route < end.instant {
                add(workout)
            } else {
                input.batch.ignore("workout-without-route")
            }
        }
    }

    private static func workout(_ tag: HealthTags.Tag) -> Workout {
        var workout = Workout(line: tag.line)
        tag.forEachAttribute(besides: readOfWorkout) { workout.unread.append($0.string) }
        workout.draft.start = tag.time("startDate")
        workout.draft.end = tag.time("endDate")
        workout.draft.move.distance = metres(tag.number("totalDistance"), in: tag["totalDistanceUnit"])
        if let type = tag["workoutActivityType"], type.hasPrefix(typePrefix) {
            workout.draft.move.mode = TravelMode.named(
                inCamelCase: type.part(from: typePrefix.utf8CodeUnitCount).string)
        }
        return workout
    }

    /// Apps write 0 for a distance that they did not measure.
    private static func metres(_ amount: Double?, in unit: ByteView?) -> Double? {
        guard let amount, amount > 0, let unit, let size = metresInUnit[unit.string] else { return nil }
        return amount * size
    }

    /// Since iOS 16, the distance is one of the statistics, with one for each sport of the workout.
    private mutating func addStatistics(_ tag: HealthTags.Tag) {
        guard tag["type"]?.hasPrefix("HKQuantityTypeIdentifierDistance") == true else {
            return leaveUnread(tag["type"]?.string)
        }
        guard var workout = open, let metres = Self.metres(tag.number("sum"), in: tag["unit"]) else { return }
        if workout.isInActivity {
            workout.metres.ofActivities = (workout.metres.ofActivities ?? 0) + metres
        } else {
            workout.metres.whole = (workout.metres.whole ?? 0) + metres
        }
        open = workout
    }

    private func addFix(_ tag: HealthTags.Tag) {
        var draft = PointDraft()
        draft.time = tag.time("date")
        draft.position = Required(
            latitude: tag["latitude"]?.decimal ?? .absent, longitude: tag["longitude"]?.decimal ?? .absent)
        draft.point.altitude = tag.number("altitude")
        draft.point.accuracy = tag.number("horizontalAccuracy")
        draft.point.verticalAccuracy = tag.number("verticalAccuracy")
        draft.point.course = tag.number("course")
        draft.point.speed = tag.number("speed")
        tag.forEachAttribute(besides: Self.readOfFix) { input.batch.leaveUnread($0) }
        input.batch.sourceLocation = tag.line
        input.batch.add(draft)
    }

    private mutating func endWorkout() {
        guard let workout = open else { return }
        open = nil
        if workout.hasRoute { add(workout) } else { routeless.append(workout) }
    }

    private func add(_ workout: Workout) {
        var draft = workout.draft
        draft.move.distance = draft.move.distance ?? workout.metres.whole ?? workout.metres.ofActivities
        input.batch.sourceLocation = workout.line
        input.batch.addMove(draft)
        for name in workout.unread { input.batch.leaveUnread(name) }
    }
}

extension HealthTags.Tag {
    fileprivate func forEachAttribute(besides known: [StaticString], _ body: (ByteView) -> Void) {
        _ = attribute { name in
            if !known.contains(where: { name == $0 }) { body(name) }
            return false
        }
    }

    fileprivate func number(_ attribute: StaticString) -> Double? { self[attribute]?.decimal.value }

    /// Every time has the offset that the phone had when it exported, wherever the workout was.
    fileprivate func time(_ attribute: StaticString) -> Required<Timestamp> {
        var time = self[attribute]?.requiredTime ?? .absent
        time.forgetOffset()
        return time
    }
}
