import WendFormatCore
import WendIO
import WendSyntax

/// Spellings that Google's formats share.
extension JSONCursor {
    /// Degrees from degrees times ten million.
    @inlinable @inline(__always) package mutating func degreesE7() throws -> Required<Double> {
        try required { json in try json.number().map { $0.asSignedE7 / 1e7 } }
    }

    /// An object with `latitudeE7` and `longitudeE7`, or `latE7` and `lngE7`. `other` gets its other members.
    package mutating func positionE7(other: (inout JSONCursor, ByteView) throws -> Void = { _, _ in }) throws
        -> Required<Position>
    {
        var place = Coordinates()
        try forEachMember { json, key in
            switch key {
            case "latitudeE7", "latE7": place.latitude = try json.degreesE7()
            case "longitudeE7", "lngE7": place.longitude = try json.degreesE7()
            default: try other(&json, key)
            }
        }
        return place.position
    }

    /// Epoch milliseconds, however small.
    @inlinable package mutating func epochMilliseconds() throws -> Required<Timestamp> {
        try required { json in try json.integer().map { Timestamp(Instant(milliseconds: $0)) } }
    }

    /// `home`, `work` or `school` from `TYPE_HOME`, `INFERRED_HOME`, `Home` and the like. Google's other types say how
    /// a place was found, not what it is.
    package mutating func placeLabel() throws -> String? {
        let word = try string()?.lowercased().split { $0 == "_" || $0 == " " }.last
        return ["home", "work", "school"].first { $0[...] == word }
    }

}

extension Double {
    /// Of degrees times ten million. Some of Google's exports of 2019 wrote negative values as unsigned 32-bit numbers,
    /// and converters pass them on.
    @inlinable @inline(__always) package var asSignedE7: Double { self > 1_800_000_000 ? self - 4_294_967_296 : self }
}

package enum GoogleTimeline {
    package static let phoneExportAdvice: Message = """
        export it from the phone, where Google now keeps it, and give wend that file.
               Android: Settings > Location > Location services > Timeline > Export Timeline data
               iPhone: Google Maps > profile picture > Your Timeline > ... > Location and privacy settings > Export
        """
}
