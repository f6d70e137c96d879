import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Reads the activities and courses of one `TrainingCenterDatabase`.
struct TCXReader {
    let xml: XMLCursor
    let input: Input

    func readGroup() throws {
        try xml.forEachChild { name in
            switch name {
            case "Activities", "Courses", "MultiSportSession", "FirstSport", "NextSport": try readGroup()
            case "Activity", "Transition": try readActivity()
            case "Course": try readCourse()
            case "Workouts": input.batch.ignore("workout-plan")
            default: input.batch.leaveUnread(name)
            }
        }
    }

    /// What the parts of an `Activity` add up to.
    private struct Activity {
        var ends = TrackEnds()
        var laps: (start: Timestamp, end: Timestamp)?
        var distance: Double?
        /// The positions without a time.
        var line: [Position] = []
        /// Where its fixes start in the batch.
        var firstPoint: Int
    }

    /// An activity names its creator last, and only that shows a virtual ride. So its fixes wait in the batch, up to a
    /// day and a half at one a second.
    private static let heldLimit = 1 << 17

    /// A recording gives its fixes, and one move for the whole.
    private func readActivity() throws {
        let line = xml.sourceLocation
        var mode = xml.attribute("Sport").flatMap { TravelMode.stated($0.string) }
        var isVirtual = xml.attribute("Sport").map(VirtualWorkout.isType) ?? false
        try input.flushIfFull()
        var activity = Activity(firstPoint: input.batch.points.count)
        try xml.forEachChild { name in
            switch name {
            case "Lap": try readLap(into: &activity)
            case "Track": try readTrack { try add($0, to: &activity) }
            // The schema knows only running and biking, so Google Fit names every other activity here.
            case "Notes" where mode == nil: mode = TravelMode.activity(try xml.text().trimmed.part(upTo: 40).string)
            case "Creator":
                try xml.forEachChild { name in
                    if name == "Name", try VirtualWorkout.isCreator(xml.string() ?? "") { isVirtual = true }
                }
            default: input.batch.leaveUnread(name)
            }
        }
        input.batch.sourceLocation = line
        if !activity.line.isEmpty {
            input.batch.add(Shape(positions: activity.line))
            input.batch.countUntimedTrackPoints(activity.line.count)
        }
        if isVirtual {
            let fixes = input.batch.points.indices.dropFirst(activity.firstPoint)
            for index in fixes { input.batch.points[index].isOutlier = true }
            input.batch.countVirtualFixes(fixes.count)
            return input.batch.ignore("virtual-workout")
        }
        guard var draft = activity.ends.move(over: activity.laps) else {
            return input.batch.ignore("workout-without-route")
        }
        draft.move.mode = mode
        draft.move.distance = activity.distance
        if activity.ends.goesNowhere(draft) { return input.batch.ignore("workout-on-the-spot") }
        input.batch.addMove(draft)
    }

    private func readLap(into activity: inout Activity) throws {
        let start = xml.attribute("StartTime")?.timeUnlessPlaceholder.value
        var seconds = 0.0
        try xml.forEachChild { name in
            switch name {
            case "TotalTimeSeconds": seconds = try xml.number(noting: &input.batch) ?? 0
            case "DistanceMeters":
                if let lap = try xml.number(noting: &input.batch) { activity.distance = (activity.distance ?? 0) + lap }
            case "Track": try readTrack { try add($0, to: &activity) }
            default: input.batch.leaveUnread(name)
            }
        }
        guard let start, (0...Self.longestLap.seconds).contains(seconds) else { return }
        var end = start
        end.instant = start.instant + TimeSpan(milliseconds: (seconds * 1000).nearestInteger)
        activity.laps = (activity.laps?.start ?? start, end)
    }

    /// A lap that claims to be longer is in another unit, and says nothing about when the workout ended.
    private static let longestLap = TimeSpan.days(2)

    private func add(_ draft: PointDraft, to activity: inout Activity) throws {
        if input.batch.points.count + input.batch.notes.count >= Self.heldLimit {
            try input.flushIfFull()
            activity.firstPoint = 0
        }
        // Watches log the pulse indoors and before the first fix, which is no fault.
        if draft.position.isAbsent { return input.batch.ignore("sensor-reading") }
        if draft.time.isAbsent { return input.batch.extend(&activity.line, by: draft.position) }
        input.batch.add(draft)
        activity.ends.include(draft)
    }

    /// A course is a planned route, so its times are left out.
    private func readCourse() throws {
        var course = Shape(positions: [])
        defer { if !course.positions.isEmpty { input.batch.add(course) } }
        try xml.forEachChild { name in
            switch name {
            case "Name": course.name = try xml.string()
            case "Track":
                try readTrack {
                    if !$0.position.isAbsent { input.batch.extend(&course.positions, by: $0.position) }
                    try input.flushIfFull()
                }
            case "CoursePoint": try readCoursePoint()
            default: input.batch.leaveUnread(name)
            }
        }
    }

    private func readCoursePoint() throws {
        input.batch.sourceLocation = xml.sourceLocation
        var marker = Shape(positions: [])
        try xml.forEachChild { name in
            switch name {
            case "Name": marker.name = try xml.string()
            case "Position": marker.positions = try readPosition().value.map { [$0] } ?? []
            default: input.batch.leaveUnread(name)
            }
        }
        input.batch.add(marker)
    }

    private func readTrack(_ body: (PointDraft) throws -> Void) throws {
        try xml.forEachChild { name in
            guard name == "Trackpoint" else { return }
            input.batch.sourceLocation = xml.sourceLocation
            var draft = PointDraft()
            try readValues(into: &draft)
            try body(draft)
        }
    }

    private func readValues(into draft: inout PointDraft) throws {
        try xml.forEachChild { name in
            switch name {
            case "Time": draft.time = try xml.text().timeUnlessPlaceholder
            case "Position": draft.position = try readPosition()
            case "AltitudeMeters": draft.point.altitude = try xml.number(noting: &input.batch)
            case "Extensions", "TPX", "ActivityTrackpointExtension": try readValues(into: &draft)
            case "Speed": draft.point.speed = try xml.number(noting: &input.batch)
            default: input.batch.leaveUnread(name)
            }
        }
    }

    private func readPosition() throws -> Required<Position> {
        var place = Coordinates()
        try xml.forEachChild { name in
            switch name {
            case "LatitudeDegrees": place.latitude = try xml.text().decimal
            case "LongitudeDegrees": place.longitude = try xml.text().decimal
            default: break
            }
        }
        return place.position
    }
}
