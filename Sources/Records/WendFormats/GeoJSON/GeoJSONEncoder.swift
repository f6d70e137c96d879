import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Writes each record as one Feature, with the keys of the jsonl format among its properties.
struct GeoJSONEncoder: RecordEncoder {
    func encode(_ point: Point, to buffer: ByteBuffer, devices: inout DeviceSpellings) {
        begin(point, in: buffer, devices: &devices)
        buffer.append("}}")
    }

    func encode(_ point: Point, opening track: Captions.Track, to buffer: ByteBuffer, devices: inout DeviceSpellings) {
        begin(point, in: buffer, devices: &devices)
        buffer.append(captionOf: track)
        buffer.append("}}")
    }

    @inline(__always) private func begin(_ point: Point, in buffer: ByteBuffer, devices: inout DeviceSpellings) {
        buffer.append(#"{"type":"Feature","geometry":{"type":"Point","coordinates":["#)
        buffer.append(longitudeFirst: point.position)
        if point.storedAltitude.isKnown {
            buffer.append(",")
            buffer.append(point.storedAltitude)
        }
        buffer.append(#"]},"properties":{"kind":"point""#)
        // Programs disagree on what the time and the accuracy are called, so both come under both names.
        buffer.append(member: "time", point.time)
        buffer.append(member: "timestamp", point.time)
        buffer.append(member: "offset", integer: point.offset?.minutes)
        buffer.append(member: "accuracy", point.storedAccuracy)
        buffer.append(member: "horizontalAccuracy", point.storedAccuracy)
        buffer.append(detailsOf: point, devices: &devices)
    }

    func encode(_ visit: Visit, to buffer: ByteBuffer) {
        begin("visit", positions: [visit.position], in: buffer)
        buffer.append(timesOf: visit)
        buffer.append(descriptionOf: visit)
        buffer.append("}}")
    }

    func encode(_ move: Move, to buffer: ByteBuffer) {
        let line = move.line
        let addsFrom = move.from != nil && move.from != move.route.first
        begin("move", positions: line, in: buffer)
        buffer.append(descriptionOf: move)
        buffer.append(member: "from_added", flag: addsFrom)
        buffer.append(member: "to_added", flag: line.count > move.route.count + (addsFrom ? 1 : 0))
        buffer.append(member: "inferred", flag: move.isInferred)
        buffer.append("}}")
    }

    func encode(_ shape: Shape, to buffer: ByteBuffer) {
        begin("shape", positions: shape.positions, in: buffer)
        buffer.append(member: "name", shape.name)
        buffer.append(member: "notes", shape.notes)
        buffer.append("}}")
    }

    private func begin(_ kind: String, positions: [Position], in buffer: ByteBuffer) {
        buffer.append(#"{"type":"Feature","geometry":"#)
        switch positions.count {
        case 0: buffer.append("null")
        case 1:
            buffer.append(#"{"type":"Point""#)
            buffer.append(member: "coordinates", positions[0])
            buffer.append("}")
        default:
            buffer.append(#"{"type":"LineString""#)
            buffer.append(member: "coordinates", positions)
            buffer.append("}")
        }
        buffer.append(#","properties":{"kind":"#)
        buffer.append(json: kind)
    }
}
