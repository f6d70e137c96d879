import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// One raw fix of a Takeout, as far as it has been read.
struct GoogleRecord {
    /// The optional values.
    private var point = PointDraft().point
    /// An offset in it is that of the export and not of the place, so it is not kept.
    private var time = Required<Timestamp>.absent
    private var place = Coordinates()
    private var deviceTag: ByteView?

    /// Reads one member, however it is spelled.
    @inline(__always) mutating func read(_ key: ByteView, from json: inout JSONCursor, noting batch: inout RecordBatch)
        throws
    {
        switch key {
        case "latitudeE7": place.latitude = try json.degreesE7()
        case "longitudeE7": place.longitude = try json.degreesE7()
        case "timestamp": time = try json.requiredTime()
        case "timestampMs": time = try json.epochMilliseconds()
        case "accuracy": point.accuracy = try json.number()
        case "altitude": point.altitude = try json.number()
        case "verticalAccuracy": point.verticalAccuracy = try json.number()
        case "velocity": point.speed = try json.number()
        case "heading": point.course = try json.number()
        case "source": point.source = try json.fixSource()
        case "deviceTag": deviceTag = try json.textOrDigits()
        // `readPlainMembers` passes over it unseen, and both must give one report.
        case "platformType": break
        default: batch.leaveUnread(key)
        }
    }

    /// Reads the members that most fixes have, while they come in Google's order and spelling. The result is that of
    /// `read`.
    @inline(never) mutating func readPlainMembers(from json: inout JSONCursor) {
        var members = PlainMembers(at: json)
        if let number = members.integer(#""latitudeE7": "#) { place.latitude = Self.degrees(e7: number.value) }
        if let number = members.integer(#""longitudeE7": "#) { place.longitude = Self.degrees(e7: number.value) }
        if let number = members.integer(#""accuracy": "#) {
            point.storedAccuracy = Measure(whole: number.value).unlessNegative
        }
        if let number = members.integer(#""altitude": "#) { point.storedAltitude = Measure(whole: number.value) }
        if let number = members.integer(#""verticalAccuracy": "#) {
            point.storedVerticalAccuracy = Measure(whole: number.value).unlessNegative
        }
        if let word = members.word(#""source": "#) { point.source = FixSource(word: word) }
        if let number = members.integer(#""deviceTag": "#) { deviceTag = number.text }
        members.skip(#""platformType": "ANDROID""#)
        if let stamp = members.time(#""timestamp": "#) { time = .found(stamp) }
        members.handBack(to: &json)
    }

    /// Multiplying is quicker than dividing, and rounds back to the same seven decimals.
    @inline(__always) private static func degrees(e7: Int64) -> Required<Double> {
        .found(Double(e7).asSignedE7 * 1e-7)
    }

    mutating func add(to batch: inout RecordBatch) {
        point.device = batch.device(named: deviceTag)
        let position = place.position
        // Nearly every fix has a position and a time with a zone, and is spared the copies into and out of a draft.
        if let position = position.value, let stamp = time.value, !stamp.isFloating {
            point.time = stamp.instant
            point.position = position
            return batch.add(point)
        }
        var draft = PointDraft()
        (draft.time, draft.position, draft.point) = (time, position, point)
        batch.add(draft)
    }
}
