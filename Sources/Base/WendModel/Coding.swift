// How the values that need more than the compiler's own coding are encoded. Programs store these forms, so they stay
// as they are. Decoding refuses whatever an initialiser would.

extension Decoder {
    fileprivate func decode<Plain: Decodable, Value>(_ expected: String, _ make: (Plain) -> Value?) throws -> Value {
        guard let value = make(try singleValueContainer().decode(Plain.self)) else {
            throw DecodingError.dataCorrupted(.init(codingPath: codingPath, debugDescription: "not \(expected)"))
        }
        return value
    }
}

extension Instant: Codable {
    /// From milliseconds since 1970.
    public init(from decoder: any Decoder) throws {
        self = try decoder.decode("a time in the years 1 to 9999") { (milliseconds: Int64) in
            let instant = Instant(milliseconds: milliseconds)
            return instant.isSupported ? instant : nil
        }
    }

    /// As milliseconds since 1970. A time that decoding would refuse is refused here, while there is still an original.
    public func encode(to encoder: any Encoder) throws {
        guard isSupported else {
            throw EncodingError.invalidValue(
                self, .init(codingPath: encoder.codingPath, debugDescription: "not a time in the years 1 to 9999"))
        }
        try milliseconds.encode(to: encoder)
    }
}

extension UTCOffset: Codable {
    /// From minutes east of UTC.
    public init(from decoder: any Decoder) throws {
        self = try decoder.decode("an offset of at most 18 hours") { UTCOffset(minutes: $0) }
    }

    /// As minutes east of UTC.
    public func encode(to encoder: any Encoder) throws { try minutes.encode(to: encoder) }
}

extension CalendarDate: Codable {
    /// From text such as `2024-03-01`.
    public init(from decoder: any Decoder) throws {
        self = try decoder.decode("a date") { CalendarDate(written: $0) }
    }

    /// As text such as `2024-03-01`.
    public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension TravelMode: Codable {
    /// From its name.
    public init(from decoder: any Decoder) throws {
        self = try decoder.decode("a mode") { TravelMode($0 as String) }
    }

    /// As its name.
    public func encode(to encoder: any Encoder) throws { try name.encode(to: encoder) }
}

extension FixSource: Codable {
    /// From its name.
    public init(from decoder: any Decoder) throws {
        self = try decoder.decode("a source of fixes") { FixSource($0 as String) }
    }

    /// As its name.
    public func encode(to encoder: any Encoder) throws { try name.encode(to: encoder) }
}

extension Device: Codable {
    /// From its name.
    public init(from decoder: any Decoder) throws {
        self = try decoder.decode("a name") { Device($0 as String) }
    }

    /// As its name.
    public func encode(to encoder: any Encoder) throws { try name.encode(to: encoder) }
}

extension Position: Codable {
    private struct Degrees: Codable {
        let latitude: Double
        let longitude: Double
    }

    /// From `latitude` and `longitude` in degrees.
    public init(from decoder: any Decoder) throws {
        self = try decoder.decode("a position on Earth") { (degrees: Degrees) in
            Position(latitude: degrees.latitude, longitude: degrees.longitude)
        }
    }

    /// As `latitude` and `longitude` in degrees.
    public func encode(to encoder: any Encoder) throws {
        try Degrees(latitude: latitude, longitude: longitude).encode(to: encoder)
    }
}

extension Point: Codable {
    /// A point as its properties show it, and not as it is packed.
    private struct Unpacked: Codable {
        let time: Instant
        let position: Position
        let accuracy: Double?
        let altitude: Double?
        let verticalAccuracy: Double?
        let speed: Double?
        let course: Double?
        let device: Device?
        let offset: UTCOffset?
        let source: FixSource?
        let isPath: Bool
        let isOutlier: Bool
        let isInferred: Bool
        let localOffset: UTCOffset
    }

    /// From its properties by their names.
    public init(from decoder: any Decoder) throws {
        let point = try Unpacked(from: decoder)
        self.init(time: point.time, position: point.position)
        accuracy = point.accuracy
        altitude = point.altitude
        verticalAccuracy = point.verticalAccuracy
        speed = point.speed
        course = point.course
        device = point.device
        offset = point.offset
        source = point.source
        isPath = point.isPath
        isOutlier = point.isOutlier
        isInferred = point.isInferred
        localOffset = point.localOffset
    }

    /// As its properties by their names.
    public func encode(to encoder: any Encoder) throws {
        try Unpacked(
            time: time, position: position, accuracy: accuracy, altitude: altitude, verticalAccuracy: verticalAccuracy,
            speed: speed, course: course, device: device, offset: offset, source: source, isPath: isPath,
            isOutlier: isOutlier, isInferred: isInferred, localOffset: localOffset
        ).encode(to: encoder)
    }
}

extension History: Codable {
    private struct Records: Codable {
        var points: [Point] = []
        let visits: [Visit]
        let moves: [Move]
        let shapes: [Shape]
    }

    /// From a list for each kind of record.
    public init(from decoder: any Decoder) throws {
        let records = try Records(from: decoder)
        self.init(points: records.points, visits: records.visits, moves: records.moves, shapes: records.shapes)
    }

    /// As a list for each kind of record. All points are in memory meanwhile.
    public func encode(to encoder: any Encoder) throws {
        var records = Records(visits: visits, moves: moves, shapes: shapes)
        try points.forEachBatch { records.points += $0 }
        try records.encode(to: encoder)
    }
}

extension Derived: Codable where Value: Codable {
    @usableFromInline package init(from decoder: any Decoder) throws { self.init(try Value(from: decoder)) }
    @usableFromInline package func encode(to encoder: any Encoder) throws { try value.encode(to: encoder) }
}
