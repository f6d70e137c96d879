import WendFormatCore
import WendIO
import WendSyntax

// What several built-in formats share: tables with any headers (`Tables/`), GeoJSON features (`Features/`), and
// Google's spellings.

/// The JSON members that jsonl and GeoJSON spell alike.
extension ByteBuffer {
    /// All that follows its accuracy: the other measures, the device, the source, the layer and the flags.
    package func append(detailsOf point: Point, devices: inout DeviceSpellings) {
        append(member: "altitude", point.storedAltitude)
        append(member: "vertical_accuracy", point.storedVerticalAccuracy)
        append(member: "speed", point.storedSpeed)
        append(member: "course", point.storedCourse)
        if let device = point.device { devices.append(device, to: self) { $1.append(member: "device", $0) } }
        if let source = point.source {
            append(#","source":""#)
            append(source.literal)
            append("\"")
        }
        if point.isPath { append(#","layer":"path""#) }
        append(member: "outlier", flag: point.isOutlier)
        append(member: "inferred", flag: point.isInferred)
    }

    /// What the first point of a track says about it.
    package func append(captionOf track: Captions.Track) {
        append(member: "track_name", track.name)
        append(member: "track_notes", track.notes)
        append(member: "track_end", track.instants.upperBound)
    }

    package func append(timesOf visit: Visit) {
        append(member: "start", visit.start)
        append(member: "end", visit.end)
        append(member: "offset", integer: visit.offset?.minutes)
        append(member: "end_offset", integer: visit.endOffset?.minutes)
    }

    /// All but its times and its position.
    package func append(descriptionOf visit: Visit) {
        append(member: "name", visit.name)
        append(member: "address", visit.address)
        append(member: "notes", visit.notes)
        append(member: "place_id", visit.placeID)
        append(member: "label", visit.label)
        append(member: "nested", flag: visit.isNested)
        append(member: "confirmed", flag: visit.isConfirmed)
        append(member: "inferred", flag: visit.isInferred)
        append(member: "distinct", flag: visit.isDistinct)
    }

    /// All but its route and whether it is inferred.
    package func append(descriptionOf move: Move) {
        append(member: "start", move.start)
        append(member: "end", move.end)
        append(member: "offset", integer: move.offset?.minutes)
        append(member: "end_offset", integer: move.endOffset?.minutes)
        append(member: "mode", move.mode?.name)
        append(member: "distance", decimal: move.distance)
        append(member: "steps", integer: move.steps)
        append(member: "name", move.name)
        append(member: "from", move.from)
        append(member: "to", move.to)
        append(member: "from_name", move.fromName)
        append(member: "to_name", move.toName)
    }
}
