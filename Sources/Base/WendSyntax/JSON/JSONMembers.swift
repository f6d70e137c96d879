import WendIO
import WendModel

/// Writing the members of an object after its first: each is `,"key":value`, or nothing when the value is unknown.
extension ByteBuffer {
    @inlinable @inline(__always) package func append(key: StaticString) {
        append(",\"")
        append(key)
        append("\":")
    }

    @inlinable @inline(__always) package func append(member key: StaticString, _ measure: Measure) {
        guard measure.isKnown else { return }
        append(key: key)
        append(measure)
    }

    @inlinable @inline(__always) package func append(member key: StaticString, _ instant: Instant?) {
        guard let instant else { return }
        append(key: key)
        append(ascii("\""))
        append(instant)
        append(ascii("\""))
    }

    @inlinable @inline(__always) package func append(member key: StaticString, degreesE7: Int32?) {
        guard let degreesE7 else { return }
        append(key: key)
        append(degreesE7: degreesE7)
    }

    @inlinable @inline(__always) package func append(member key: StaticString, integer: Int?) {
        guard let integer else { return }
        append(key: key)
        append(integer: integer)
    }

    /// Only when it is true.
    @inlinable @inline(__always) package func append(member key: StaticString, flag: Bool) {
        guard flag else { return }
        append(key: key)
        append("true")
    }

    package func append(member key: StaticString, _ text: String?) {
        guard let text else { return }
        append(key: key)
        append(json: text)
    }

    package func append(member key: StaticString, decimal: Double?) {
        guard let decimal else { return }
        append(key: key)
        append(decimal: decimal)
    }

    /// `[longitude,latitude]`.
    @inlinable package func append(member key: StaticString, _ position: Position?) {
        guard let position else { return }
        append(key: key)
        append("[")
        append(longitudeFirst: position)
        append("]")
    }

    /// `[[longitude,latitude],...]`, unless there are none.
    package func append(member key: StaticString, _ positions: [Position]) {
        guard !positions.isEmpty else { return }
        append(key: key)
        append(jsonCoordinates: positions)
    }

    /// `[[longitude,latitude],...]`, of at least one position.
    package func append(jsonCoordinates positions: [Position]) {
        for (index, position) in positions.enumerated() {
            append(index == 0 ? "[[" : "],[")
            append(longitudeFirst: position)
        }
        append("]]")
    }
}
