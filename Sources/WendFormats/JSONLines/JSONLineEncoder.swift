import WendFormatCore
import WendIO
import WendSyntax

struct JSONLineEncoder: RecordEncoder {
    func encode(_ point: Point, to buffer: ByteBuffer, devices: inout DeviceSpellings) {
        buffer.append(#"{"kind":"point""#)
        buffer.append(member: "time", point.time)
        buffer.append(member: "offset", integer: point.offset?.minutes)
        buffer.append(member: "lat", degreesE7: point.position.latitudeE7)
        buffer.append(member: "lon", degreesE7: point.position.longitudeE7)
        buffer.append(member: "accuracy", point.storedAccuracy)
        buffer.append(member: "altitude", point.storedAltitude)
        buffer.append(member: "vertical_accuracy", point.storedVerticalAccuracy)
        buffer.append(member: "speed", point.storedSpeed)
        buffer.append(member: "course", point.storedCourse)
        if let device = point.device { devices.append(device, to: buffer) { $1.append(member: "device", $0) } }
        if let source = point.source {
            buffer.append(#","source":""#)
            buffer.append(source.literal)
            buffer.append("\"")
        }
        if point.isPath { buffer.append(#","layer":"path""#) }
        buffer.append(member: "outlier", flag: point.isOutlier)
        buffer.append(member: "inferred", flag: point.isInferred)
        buffer.append("}\n")
    }

    func encode(_ visit: Visit, to buffer: ByteBuffer) {
        buffer.append(#"{"kind":"visit""#)
        buffer.append(member: "start", visit.start)
        buffer.append(member: "end", visit.end)
        buffer.append(member: "offset", integer: visit.offset?.minutes)
        buffer.append(member: "end_offset", integer: visit.endOffset?.minutes)
        buffer.append(member: "lat", degreesE7: visit.position.latitudeE7)
        buffer.append(member: "lon", degreesE7: visit.position.longitudeE7)
        buffer.append(member: "name", visit.name)
        buffer.append(member: "address", visit.address)
        buffer.append(member: "notes", visit.notes)
        buffer.append(member: "place_id", visit.placeID)
        buffer.append(member: "label", visit.label)
        buffer.append(member: "nested", flag: visit.isNested)
        buffer.append(member: "confirmed", flag: visit.isConfirmed)
        buffer.append(member: "inferred", flag: visit.isInferred)
        buffer.append("}\n")
    }

    func encode(_ move: Move, to buffer: ByteBuffer) {
        buffer.append(#"{"kind":"move""#)
        buffer.append(member: "start", move.start)
        buffer.append(member: "end", move.end)
        buffer.append(member: "offset", integer: move.offset?.minutes)
        buffer.append(member: "end_offset", integer: move.endOffset?.minutes)
        buffer.append(member: "mode", move.mode?.name)
        buffer.append(member: "distance", decimal: move.distance)
        buffer.append(member: "steps", integer: move.steps)
        buffer.append(member: "name", move.name)
        buffer.append(member: "from", move.from)
        buffer.append(member: "to", move.to)
        buffer.append(member: "from_name", move.fromName)
        buffer.append(member: "to_name", move.toName)
        buffer.append(member: "route", move.route)
        buffer.append(member: "inferred", flag: move.isInferred)
        buffer.append("}\n")
    }

    func encode(_ shape: Shape, to buffer: ByteBuffer) {
        buffer.append(#"{"kind":"shape""#)
        buffer.append(member: "name", shape.name)
        buffer.append(member: "coordinates", shape.positions)
        buffer.append("}\n")
    }
}
