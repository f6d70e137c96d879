/// The optional values of records. Formats declare which of them they can hold.
public struct RecordFields: OptionSet, Hashable, Sendable {
    /// One bit for each field.
    public let rawValue: UInt64

    /// The fields with these bits.
    @inlinable public init(rawValue: UInt64) { self.rawValue = rawValue }

    /// Fractions of a second in any time.
    public static let milliseconds = Self(rawValue: 1 << 0)
    /// Offsets from UTC that the source stated.
    public static let offset = Self(rawValue: 1 << 1)
    /// Of a point.
    public static let accuracy = Self(rawValue: 1 << 2)
    /// Of a point.
    public static let altitude = Self(rawValue: 1 << 3)
    /// Of a point.
    public static let verticalAccuracy = Self(rawValue: 1 << 4)
    /// Of a point.
    public static let speed = Self(rawValue: 1 << 5)
    /// Of a point.
    public static let course = Self(rawValue: 1 << 6)
    /// Of a point.
    public static let device = Self(rawValue: 1 << 7)
    /// How a fix was obtained.
    public static let source = Self(rawValue: 1 << 8)
    /// Whether a point is from a phone export's thinned track.
    public static let layer = Self(rawValue: 1 << 9)
    /// Whether a point was flagged as wrong.
    public static let outlier = Self(rawValue: 1 << 10)
    /// Whether wend worked the record out.
    public static let inferred = Self(rawValue: 1 << 11)
    /// Of a visit or a shape; of a move, its title and the names of its ends.
    public static let name = Self(rawValue: 1 << 12)
    /// Of a visit.
    public static let address = Self(rawValue: 1 << 13)
    /// Of a visit.
    public static let notes = Self(rawValue: 1 << 14)
    /// Of a visit.
    public static let placeID = Self(rawValue: 1 << 15)
    /// Of a visit.
    public static let label = Self(rawValue: 1 << 16)
    /// Whether a visit lies inside another.
    public static let nested = Self(rawValue: 1 << 17)
    /// Whether the person confirmed a visit.
    public static let confirmed = Self(rawValue: 1 << 18)
    /// Of a move.
    public static let mode = Self(rawValue: 1 << 19)
    /// Of a move.
    public static let distance = Self(rawValue: 1 << 20)
    /// Of a move.
    public static let steps = Self(rawValue: 1 << 21)
    /// The positions at which a move began and ended.
    public static let ends = Self(rawValue: 1 << 22)
    /// The untimed way of a move.
    public static let route = Self(rawValue: 1 << 23)

    package static let all = Self(rawValue: 1 << 24 - 1)

    /// What options and reports call each field, by bit.
    package static let names = [
        "milliseconds", "offset", "accuracy", "altitude", "vertical_accuracy", "speed", "course", "device", "source",
        "layer", "outlier", "inferred", "name", "address", "notes", "place_id", "label", "nested", "confirmed", "mode",
        "distance", "steps", "ends", "route",
    ]

    package init?(name: String) {
        guard let bit = Self.names.firstIndex(of: name) else { return nil }
        self.init(rawValue: 1 << bit)
    }

    package var names: [String] { Self.names.indices.filter { rawValue >> $0 & 1 == 1 }.map { Self.names[$0] } }

    fileprivate mutating func insert(_ field: Self, if isPresent: Bool) {
        if isPresent { self = Self(rawValue: rawValue | field.rawValue) }
    }
}

extension Instant {
    fileprivate var wholeSecond: Instant { Instant(milliseconds: seconds * 1000) }
}

extension Point {
    /// The fields that have a value.
    package var fields: RecordFields {
        var fields = RecordFields()
        fields.insert(.milliseconds, if: time != time.wholeSecond)
        fields.insert(.offset, if: offset != nil)
        fields.insert(.accuracy, if: storedAccuracy.isKnown)
        fields.insert(.altitude, if: storedAltitude.isKnown)
        fields.insert(.verticalAccuracy, if: storedVerticalAccuracy.isKnown)
        fields.insert(.speed, if: storedSpeed.isKnown)
        fields.insert(.course, if: storedCourse.isKnown)
        fields.insert(.device, if: device != nil)
        fields.insert(.source, if: source != nil)
        fields.insert(.layer, if: isPath)
        fields.insert(.outlier, if: isOutlier)
        fields.insert(.inferred, if: isInferred)
        return fields
    }

    package mutating func remove(_ fields: RecordFields) {
        if fields.contains(.milliseconds) { time = time.wholeSecond }
        if fields.contains(.offset) { offset = nil }
        if fields.contains(.accuracy) { accuracy = nil }
        if fields.contains(.altitude) { altitude = nil }
        if fields.contains(.verticalAccuracy) { verticalAccuracy = nil }
        if fields.contains(.speed) { speed = nil }
        if fields.contains(.course) { course = nil }
        if fields.contains(.device) { device = nil }
        if fields.contains(.source) { source = nil }
        if fields.contains(.layer) { isPath = false }
        if fields.contains(.outlier) { isOutlier = false }
        if fields.contains(.inferred) { isInferred = false }
    }
}

extension Visit {
    /// The fields that have a value.
    package var fields: RecordFields {
        var fields = RecordFields()
        fields.insert(.milliseconds, if: start != start.wholeSecond || end != end?.wholeSecond)
        fields.insert(.offset, if: offset != nil || endOffset != nil)
        fields.insert(.name, if: name != nil)
        fields.insert(.address, if: address != nil)
        fields.insert(.notes, if: notes != nil)
        fields.insert(.placeID, if: placeID != nil)
        fields.insert(.label, if: label != nil)
        fields.insert(.nested, if: isNested)
        fields.insert(.confirmed, if: isConfirmed)
        fields.insert(.inferred, if: isInferred)
        return fields
    }

    package mutating func remove(_ fields: RecordFields) {
        if fields.contains(.milliseconds) {
            start = start.wholeSecond
            end = end?.wholeSecond
        }
        if fields.contains(.offset) {
            offset = nil
            endOffset = nil
        }
        if fields.contains(.name) { name = nil }
        if fields.contains(.address) { address = nil }
        if fields.contains(.notes) { notes = nil }
        if fields.contains(.placeID) { placeID = nil }
        if fields.contains(.label) { label = nil }
        if fields.contains(.nested) { isNested = false }
        if fields.contains(.confirmed) { isConfirmed = false }
        if fields.contains(.inferred) { isInferred = false }
    }
}

extension Move {
    /// The fields that have a value.
    package var fields: RecordFields {
        var fields = RecordFields()
        fields.insert(.milliseconds, if: start != start.wholeSecond || end != end.wholeSecond)
        fields.insert(.offset, if: offset != nil || endOffset != nil)
        fields.insert(.name, if: name != nil || fromName != nil || toName != nil)
        fields.insert(.mode, if: mode != nil)
        fields.insert(.distance, if: distance != nil)
        fields.insert(.steps, if: steps != nil)
        fields.insert(.ends, if: from != nil || to != nil)
        fields.insert(.route, if: !route.isEmpty)
        fields.insert(.inferred, if: isInferred)
        return fields
    }

    package mutating func remove(_ fields: RecordFields) {
        if fields.contains(.milliseconds) {
            start = start.wholeSecond
            end = end.wholeSecond
        }
        if fields.contains(.offset) {
            offset = nil
            endOffset = nil
        }
        if fields.contains(.name) {
            name = nil
            fromName = nil
            toName = nil
        }
        if fields.contains(.mode) { mode = nil }
        if fields.contains(.distance) { distance = nil }
        if fields.contains(.steps) { steps = nil }
        if fields.contains(.ends) {
            from = nil
            to = nil
        }
        if fields.contains(.route) { route = [] }
        if fields.contains(.inferred) { isInferred = false }
    }
}

extension Shape {
    /// The fields that have a value.
    package var fields: RecordFields { (name == nil ? RecordFields() : .name).union(notes == nil ? [] : .notes) }

    package mutating func remove(_ fields: RecordFields) {
        if fields.contains(.name) { name = nil }
        if fields.contains(.notes) { notes = nil }
    }
}
