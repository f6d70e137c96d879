import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Makes records of the messages of one FIT file. Message and field numbers are those of the FIT profile.
struct FITRecording {
    private let input: Input

    /// The fields of a record that are read, by their numbers, and the names of the most common others.
    private static let readFields: Set = [0, 1, 2, 6, 8, 31, 73, 78, 253]
    private static let fieldNames = [3: "heart_rate", 4: "cadence", 7: "power"]
    /// Sensors report for minutes on end, so a look at one record in so many finds them all.
    private static let unreadCheckStep = 100

    /// Points wait here with the file's own times, since later messages may set the clock or call the ride virtual.
    private var held: [Point] = []
    private var trail = FixTrail()
    private var sessions: [FITSession] = []
    /// Of a course, which is a plan and has invented times.
    private var course: Shape?
    private var isVirtual = false
    /// The file's milliseconds since 1989 at the moment when the device was switched on, if it says so.
    private var switchedOn: Int?
    private var hasPositions = false
    private var sensorReadingCount = 0

    /// A day and a half at one fix a second. Longer recordings are handed over in parts.
    private static let heldLimit = 1 << 17
    private static let sessionLimit = 1000
    /// 1989-12-31T00:00:00Z, from which FIT counts.
    private static let epoch = Instant(milliseconds: 631_065_600_000)
    /// Smaller times count from when the device was switched on.
    private static let firstDate = 0x1000_0000 * 1000
    private static let courseFile = 6
    private static let zwift = 260

    private enum Kind {
        static let fileID = 0
        static let sport = 12
        static let session = 18
        static let record = 20
        static let savedLocation = 29
        static let course = 31
        static let coursePoint = 32
        static let timestampCorrelation = 162
    }

    init(input: Input) { self.input = input }

    mutating func take(_ message: FITMessage) throws {
        switch message.definition.kind {
        case Kind.record: return try takeRecord(message)
        case Kind.fileID:
            if message[0] == Self.courseFile { course = Shape(positions: []) }
            if message[1] == Self.zwift { isVirtual = true }
        case Kind.sport: if message[1] == FITSession.virtualActivity { isVirtual = true }
        case Kind.session:
            guard sessions.count < Self.sessionLimit else {
                input.batch.skip(.malformed.of(.move))
                break
            }
            let session = FITSession(message)
            sessions.append(session)
            if session.isVirtual { isVirtual = true }
        case Kind.course: course?.name = message.text(5)
        case Kind.coursePoint: addMarker(at: message.position(2, 3), named: message.text(6))
        case Kind.savedLocation: addMarker(at: message.position(1, 2), named: message.text(0))
        case Kind.timestampCorrelation:
            guard let utc = message.timestamp, let system = message[1] else { break }
            switchedOn = (utc - system) * 1000 + (message[4] ?? 0) - (message[5] ?? 0)
        default: break
        }
        try input.flushIfFull()
    }

    mutating func finish() throws {
        guard hasPositions else { return input.batch.ignore("file-without-positions") }
        try handOverPoints()
        input.batch.ignore("sensor-reading", count: sensorReadingCount)
        if let course {
            if !course.positions.isEmpty { input.batch.add(course) }
        } else {
            let fixes = trail.inTimeOrder
            for session in sessions { addMove(of: session, among: fixes) }
        }
        try input.flushIfFull()
    }

    private mutating func takeRecord(_ message: FITMessage) throws {
        let place = message.position(0, 1)
        // Watches log the pulse indoors and before the first fix, which is no fault.
        guard !place.isAbsent else { return sensorReadingCount += 1 }
        hasPositions = true
        if course != nil, let position = place.value {
            course?.positions.append(position)
            return
        }
        guard let position = place.value, let seconds = message.timestamp else {
            input.batch.skip(.point, lacking: place, or: .absent)
            return try input.flushIfFull()
        }
        var point = Point(time: Instant(milliseconds: Int64(seconds) * 1000), position: position)
        // The "enhanced" fields 78 and 73 are the wider forms of 2 and 6.
        point.altitude = (message[78] ?? message[2]).map { Double($0) / 5 - 500 }
        point.speed = (message[73] ?? message[6]).map { Double($0) / 1000 } ?? message.packedSpeed
        point.accuracy = message[31].map { Double($0) }
        if held.count % Self.unreadCheckStep == 0 { noteUnreadFields(of: message) }
        held.append(point)
        if held.count == Self.heldLimit { try handOverPoints() }
    }

    private func noteUnreadFields(of message: FITMessage) {
        for number in 0..<256 where !Self.readFields.contains(number) && message[number] != nil {
            input.batch.leaveUnread(Self.fieldNames[number] ?? "record field \(number)")
        }
    }

    private mutating func handOverPoints() throws {
        for part in stride(from: 0, to: held.count, by: Spool.blockSize) {
            handOver(held[part...].prefix(Spool.blockSize), to: &input.batch)
            try input.flushIfFull()
        }
        if isVirtual { input.batch.countVirtualFixes(held.count) }
        held.removeAll(keepingCapacity: true)
    }

    private mutating func handOver(_ points: ArraySlice<Point>, to batch: inout RecordBatch) {
        for var point in points {
            guard let time = instant(Int(point.time.milliseconds)) else {
                batch.skip(.noTime.of(.point))
                continue
            }
            point.time = time
            point.isOutlier = isVirtual
            batch.add(point)
            trail.append(point)
        }
    }

    /// Nil for a time since switching on that no message ties to a date.
    private func instant(_ milliseconds: Int) -> Instant? {
        let sinceEpoch = milliseconds >= Self.firstDate ? milliseconds : switchedOn.map { $0 + milliseconds }
        return sinceEpoch.map { Self.epoch + TimeSpan(milliseconds: Int64($0)) }
    }

    private mutating func addMarker(at place: Required<Position>, named name: String?) {
        hasPositions = true
        guard let position = place.value else { return input.batch.skip(.shape, lacking: place, or: .absent) }
        input.batch.add(Shape(positions: [position], name: name))
    }

    private func addMove(of session: FITSession, among fixes: [FixTrail.Fix]) {
        guard !isVirtual else { return input.batch.ignore("virtual-workout") }
        guard let span = session.span, let start = instant(span.lowerBound), let end = instant(span.upperBound) else {
            return input.batch.skip(.noTime.of(.move))
        }
        // Fixes have whole seconds, so the last may lie just behind the session's end.
        let first = fixes.partitionPoint { $0.time >= start }
        var ends = TrackEnds()
        for fix in fixes[first...].prefix(while: { $0.time < end + .seconds(1) }) {
            var draft = PointDraft()
            draft.time = .found(Timestamp(fix.time))
            draft.position = .found(fix.position)
            ends.include(draft)
        }
        guard var draft = ends.move(over: (Timestamp(start), Timestamp(end))) else {
            return input.batch.ignore("workout-without-route")
        }
        draft.end = .found(Timestamp(end))
        draft.move.mode = session.mode
        draft.move.distance = session.distance
        if ends.goesNowhere(draft) { input.batch.ignore("workout-on-the-spot") } else { input.batch.addMove(draft) }
    }
}

extension FITMessage {
    /// From two fields in semicircles, of which 2³¹ make 180 degrees.
    @inline(__always) fileprivate func position(_ latitude: Int, _ longitude: Int) -> Required<Position> {
        guard let north = self[latitude], let east = self[longitude] else { return .absent }
        let degrees = 180 / Double(1 << 31)
        return Required(Position(latitude: Double(north) * degrees, longitude: Double(east) * degrees))
    }

    /// Older watches pack speed, in cm/s, and distance into twelve bits each.
    fileprivate var packedSpeed: Double? {
        let packed = bytes(8)
        guard packed.count == 3, packed.contains(where: { $0 != 0xFF }) else { return nil }
        return Double(Int(packed[0]) | Int(packed[1] & 0x0F) << 8) / 100
    }
}
