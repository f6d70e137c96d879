import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

struct JSONLineEncoder: RecordEncoder {
    func encode(_ point: Point, to buffer: ByteBuffer, devices: inout DeviceSpellings) {
        begin(point, in: buffer, devices: &devices)
        buffer.append("}\n")
    }

    func encode(_ point: Point, opening track: Captions.Track, to buffer: ByteBuffer, devices: inout DeviceSpellings) {
        begin(point, in: buffer, devices: &devices)
        buffer.append(captionOf: track)
        buffer.append("}\n")
    }

    @inline(__always) private func begin(_ point: Point, in buffer: ByteBuffer, devices: inout DeviceSpellings) {
        buffer.append(#"{"kind":"point""#)
        buffer.append(member: "time", point.time)
        buffer.append(member: "offset", integer: point.offset?.minutes)
        buffer.append(member: "lat", degreesE7: point.position.latitudeE7)
        buffer.append(member: "lon", degreesE7: point.position.longitudeE7)
        buffer.append(member: "accuracy", point.storedAccuracy)
        buffer.append(detailsOf: point, devices: &devices)
    }

    func encode(_ visit: Visit, to buffer: ByteBuffer) {
        buffer.append(#"{"kind":"visit""#)
        buffer.append(timesOf: visit)
        buffer.append(member: "lat", degreesE7: visit.position.latitudeE7)
        buffer.append(member: "lon", degreesE7: visit.position.longitudeE7)
        buffer.append(descriptionOf: visit)
        buffer.append("}\n")
    }

    func encode(_ move: Move, to buffer: ByteBuffer) {
        buffer.append(#"{"kind":"move""#)
        buffer.append(descriptionOf: move)
        buffer.append(member: "route", move.route)
        buffer.append(member: "inferred", flag: move.isInferred)
        buffer.append("}\n")
    }

    func encode(_ shape: Shape, to buffer: ByteBuffer) {
        buffer.append(#"{"kind":"shape""#)
        buffer.append(member: "name", shape.name)
        buffer.append(member: "notes", shape.notes)
        buffer.append(member: "coordinates", shape.positions)
        buffer.append("}\n")
    }
}
