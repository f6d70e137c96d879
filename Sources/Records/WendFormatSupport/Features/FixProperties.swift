import WendFormatCore
import WendIO
import WendSyntax

/// The properties of a feature that describe one fix, in every producer's spelling.
struct FixProperties {
    private(set) var draft = PointDraft()
    /// How surely the key of `draft.time` means the time of the fix: from 1 for `date` to 4 for `time`. 0 for none.
    private var timeRank = 0
    /// What properties with only a date or only a clock time have said.
    private var timeParts = LooseTime()
    private var place = Coordinates()
    /// The OwnTracks Recorder writes 0 for what is unknown, and the tracker's label as `name`.
    private var isFromRecorder = false
    /// Traccar's speeds are knots.
    private var isFromTraccar = false
    /// Overland marks an altitude that is not known by a negative accuracy, and sends it all the same.
    private var isAltitudeUnknown = false

    /// False when the key is none of these. A feature may have several keys for one value, so an empty one keeps what
    /// another has given.
    @inline(__always)
    mutating func read(_ key: ByteView, from json: inout JSONCursor, batch: inout RecordBatch) throws -> Bool {
        switch key {
        case "time", "timestamp": try readTime(&json, rank: 4)
        case "accuracy", "horizontal_accuracy": draft.point.accuracy = try json.number() ?? draft.point.accuracy
        case "altitude", "elevation", "ele": draft.point.altitude = try json.number() ?? draft.point.altitude
        case "speed", "velocity": draft.point.speed = try json.number() ?? draft.point.speed
        case "course", "bearing", "heading", "cog": draft.point.course = try json.number() ?? draft.point.course
        case "vertical_accuracy", "verticalAccuracy":
            let metres = try json.number()
            isAltitudeUnknown = metres ?? 0 < 0
            draft.point.verticalAccuracy = metres ?? draft.point.verticalAccuracy
        case "device", "device_id", "tracker_id", "tid":
            draft.point.device = batch.device(named: try json.textOrDigits()) ?? draft.point.device
        case "source", "provider": draft.point.source = try json.fixSource() ?? draft.point.source
        case "horizontalAccuracy", "acc": draft.point.accuracy = try json.nonZero() ?? draft.point.accuracy
        case "offset": draft.point.offset = try json.offsetMinutes()
        case "layer": draft.point.isPath = try json.text().map { $0 == "path" } ?? false
        case "outlier", "isOutlier", "anomaly": if try json.bool() == true { draft.point.isOutlier = true }
        case "inferred": draft.point.isInferred = try json.bool() ?? false
        default: return try readRarer(key, from: &json, batch: &batch)
        }
        return true
    }

    private mutating func readRarer(_ key: ByteView, from json: inout JSONCursor, batch: inout RecordBatch) throws
        -> Bool
    {
        switch key {
        case "tst":
            isFromRecorder = true
            try readTime(&json, rank: 4)
        case "Time", "TIME", "Timestamp", "TIMESTAMP", "timeStamp", "datetime", "dateTime", "DateTime", "date_time":
            try readTime(&json, rank: 3)
        case "isotst", "time_long", "timestampUnix", "timestamp_ms", "timestampMs", "recorded_at", "when":
            try readTime(&json, rank: 2)
        case "fixTime":
            isFromTraccar = true
            try readTime(&json, rank: 4)
        case "deviceId": draft.point.device = batch.device(named: try json.textOrDigits()) ?? draft.point.device
        case "valid", "fix":
            if try json.deniesFix() { draft.point.isOutlier = true }
            batch.leaveUnread(key)
        case "speed_kmh": draft.point.speed = try json.number().map(Double.kilometresAnHour) ?? draft.point.speed
        case "Speed", "SPEED", "enhanced_speed", "gps_speed", "speed_mps", "speed_ms":
            draft.point.speed = try json.number() ?? draft.point.speed
        case "speed_mph": draft.point.speed = try json.number().map(Double.milesAnHour) ?? draft.point.speed
        case "speed_kn", "speed_knots": draft.point.speed = try json.number().map(Double.knots) ?? draft.point.speed
        case "Altitude", "ALTITUDE", "Elevation", "ELEVATION", "enhanced_altitude", "gps_altitude", "altitude_m",
            "elevation_m":
            draft.point.altitude = try json.number() ?? draft.point.altitude
        case "Course", "COURSE", "Bearing", "BEARING", "Heading", "HEADING":
            draft.point.course = try json.number() ?? draft.point.course
        case "Accuracy", "ACCURACY", "gps_accuracy", "accuracy_m":
            draft.point.accuracy = try json.number() ?? draft.point.accuracy
        case "date", "Date":
            try readTime(&json, rank: 1)
            if draft.time.value == nil { batch.leaveUnread(key) }
        case "latitude", "lat": place.latitude = try json.requiredNumber().or(place.latitude)
        case "longitude", "lon", "lng": place.longitude = try json.requiredNumber().or(place.longitude)
        case "vel": draft.point.speed = try json.nonZero().map(Double.kilometresAnHour) ?? draft.point.speed
        case "alt": draft.point.altitude = try json.nonZero() ?? draft.point.altitude
        case "vac": draft.point.verticalAccuracy = try json.nonZero() ?? draft.point.verticalAccuracy
        default: return false
        }
        return true
    }

    /// Of the keys whose time can be read, the one of the highest rank counts, but one with a zone comes before one
    /// without. A bare `date` never overrides another.
    @inline(__always) private mutating func readTime(_ json: inout JSONCursor, rank: Int) throws {
        let lacksZone = draft.time.value?.isFloating == true
        guard rank > timeRank || lacksZone && rank > 1 else { return }
        var again = json
        let time = try rank == 1 && json.isAtSmallNumber() ? .absent : json.featureTime()
        if let stamp = time.value {
            if stamp.isFloating, rank <= timeRank || !lacksZone && timeRank > 1 { return }
            draft.time = time
            timeRank = rank
        } else if let joined = try joinTime(with: &again) {
            draft.time = .found(joined)
        } else if draft.time.isAbsent, rank > 1 {
            // A `date` is often a day without a time, which is no fault in a marker.
            draft.time = time
        }
    }

    /// Joins a date and a clock time from two properties, as a table that was converted to GeoJSON has them.
    private mutating func joinTime(with json: inout JSONCursor) throws -> Timestamp? {
        guard let text = try json.text(), let part = LooseTime(text) else { return nil }
        if part.clock == nil { timeParts.date = part.date }
        if part.date == nil {
            timeParts.clock = part.clock
            timeParts.offset = part.offset
        }
        return Timestamp(complete: timeParts)
    }

    /// The position among the properties. It counts only when there is no geometry.
    var position: Required<Position> { place.position }

    /// `name` is the feature's, which only the Recorder uses for a device.
    @inline(__always) func point(at vertex: Vertex, named name: ByteView?, batch: inout RecordBatch) -> PointDraft {
        var draft = draft
        draft.position = Required(vertex.position)
        if isAltitudeUnknown { draft.point.altitude = nil }
        if !draft.point.storedAltitude.isKnown { draft.point.storedAltitude = vertex.altitude }
        if isFromTraccar { draft.point.speed = draft.point.speed.map(Double.knots) }
        if isFromRecorder, draft.point.device == nil { draft.point.device = batch.device(named: name) }
        return draft
    }
}

extension JSONCursor {
    /// A time as `timestamp` reads it, or as GDAL spells it: `2024/03/01 08:00:00+00`. A placeholder is no time.
    @inline(__always) mutating func featureTime() throws -> Required<Timestamp> {
        guard peek() == ascii("\"") else { return try requiredTime() }
        guard let text = try text()?.trimmed, !text.isEmpty else { return .absent }
        guard let stamp = Timestamp(isoOrEpoch: text) ?? Timestamp(loose: text) else {
            return text.isPlaceholderTime ? .absent : .unreadable
        }
        return .found(stamp)
    }

    /// Whether the next value is a number too small for an epoch time: a year, a kilometre mark or an index.
    func isAtSmallNumber() throws -> Bool {
        var json = self
        return try json.number().map { $0.magnitude < Vertex.smallestEpoch } ?? false
    }

    /// `false`, or a word such as `none`. A number may be a count, and says nothing.
    fileprivate mutating func deniesFix() throws -> Bool {
        if peek() == ascii("\"") { return try text().map(FixQuality.deniesFix) ?? false }
        return try peek() == ascii("f") && bool() == false
    }

    fileprivate mutating func nonZero() throws -> Double? { try number().flatMap { $0 == 0 ? nil : $0 } }
}
