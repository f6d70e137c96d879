import WendFormatCore
import WendIO
import WendSyntax

/// A position whose halves arrive one by one.
@usableFromInline package struct Coordinates {
    @usableFromInline package var latitude = Required<Double>.absent
    @usableFromInline package var longitude = Required<Double>.absent

    @inlinable package init() {}

    @inlinable @inline(__always) package var position: Required<Position> {
        Required(latitude: latitude, longitude: longitude)
    }
}

extension JSONCursor {
    /// For sources that write 0 for what they do not know.
    @inlinable package mutating func positiveNumber() throws -> Double? { try number().flatMap { $0 > 0 ? $0 : nil } }

    @inlinable package mutating func fixSource() throws -> FixSource? {
        guard let word = try text() else { return nil }
        return FixSource(word: word)
    }

    package mutating func travelMode() throws -> TravelMode? { try string().flatMap(TravelMode.init) }

    /// The position in an object that has its degrees under these keys. `other` is called at every other member.
    package mutating func position(
        latitude: StaticString, longitude: StaticString,
        other: (inout JSONCursor, _ key: ByteView) throws -> Void = { _, _ in }
    ) throws -> Required<Position> {
        var place = Coordinates()
        try forEachMember { json, key in
            switch key {
            case latitude: place.latitude = try json.requiredNumber()
            case longitude: place.longitude = try json.requiredNumber()
            default: try other(&json, key)
            }
        }
        return place.position
    }
}
