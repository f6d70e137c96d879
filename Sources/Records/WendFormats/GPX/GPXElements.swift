import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// What a track says besides its points.
struct GPXTrackHead {
    let date: CalendarDate
    let caption: Captions.Track?
    let move: Move?
    let statesMove: Bool
}

/// The elements of GPX, each with its children in the order of the schema.
extension ByteBuffer {
    func append(waypoint visit: Visit) {
        open("<wpt", at: visit.position)
        append(element: "time") { append(visit.start) }
        append(element: "name", visit.name)
        append(element: "cmt", visit.notes)
        // Viewers show no extensions, so this repeats them for people.
        let departure = visit.localEnd.map { "until \($0.dateAndClock) (\(($0.instant - visit.start).wording))" }
        let description = [visit.address, departure].compactMap(\.self).joined(separator: "; ")
        append(element: "desc", description.isEmpty ? nil : description)
        append(element: "type", visit.label)
        appendExtensions {
            if let end = visit.end { append(element: "wend:departedAt") { append(end) } }
            append(element: "wend:address", visit.address)
            append(element: "wend:placeId", visit.placeID)
            append(element: "wend:offset", visit.offset)
            append(element: "wend:endOffset", visit.endOffset)
            append(flag: "wend:nested", visit.isNested)
            append(flag: "wend:confirmed", visit.isConfirmed)
            append(flag: "wend:inferred", visit.isInferred)
            append(flag: "wend:distinct", visit.isDistinct)
        }
        append("</wpt>\n")
    }

    func append(marker shape: Shape) {
        open("<wpt", at: shape.positions[0])
        append(element: "name", shape.name)
        append(element: "desc", shape.notes)
        append("</wpt>\n")
    }

    func append(route shape: Shape) {
        append("<rte>")
        append(element: "name", shape.name)
        append(element: "desc", shape.notes)
        appendRouteEnd(shape.positions)
    }

    func append(route move: Move) {
        append("<rte>")
        append(element: "name", move.title(on: move.localStart.date))
        append(element: "type", move.mode?.name)
        appendExtensions { append(stating: move) }
        appendRouteEnd(move.line)
    }

    /// Up to the start of the first segment. `point` gives the device and the layer.
    func append(_ head: GPXTrackHead, like point: Point) {
        append("<trk>")
        append(element: "name", head.caption?.name ?? head.move?.title(on: head.date) ?? head.date.description)
        append(element: "desc", head.caption?.notes)
        append(element: "src", point.device?.name)
        append(element: "type", head.move?.mode?.name)
        appendExtensions {
            if point.isPath { append(element: "wend:layer", "path") }
            // The names that wend makes up begin with a date, so a real one that does needs a mark.
            append(flag: "wend:named", head.caption?.name?.startsWithDate == true)
            if head.statesMove, let move = head.move { append(stating: move) }
        }
        append("<trkseg>\n")
    }

    private func append(stating move: Move) {
        append(element: "wend:move") {
            append(element: "wend:start") { append(move.start) }
            append(element: "wend:end") { append(move.end) }
            append(element: "wend:offset", move.offset)
            append(element: "wend:endOffset", move.endOffset)
            if let distance = move.distance { append(element: "wend:distance") { append(decimal: distance) } }
            if let steps = move.steps { append(element: "wend:steps") { append(integer: steps) } }
            append(element: "wend:title", move.name)
            append(element: "wend:fromName", move.fromName)
            append(element: "wend:toName", move.toName)
            append(element: "wend:from", move.from.map { [$0] } ?? [])
            append(element: "wend:to", move.to.map { [$0] } ?? [])
            append(element: "wend:route", move.route)
            append(flag: "wend:inferred", move.isInferred)
        }
    }

    private func appendRouteEnd(_ positions: [Position]) {
        append("\n")
        for position in positions {
            open("<rtept", at: position)
            append("</rtept>\n")
        }
        append("</rte>\n")
    }

    private func open(_ tag: StaticString, at position: Position) {
        write(upTo: 4 * TextPen.valueSize) { $0.open(tag, at: position) }
    }

    /// Writes nothing when `content` does not.
    @inline(__always) private func appendExtensions(_ content: () -> Void) {
        let before = count
        append("<extensions>")
        let opened = count
        content()
        if count == opened { keepFirst(before) } else { append("</extensions>") }
    }

    @inline(__always) private func append(element tag: StaticString, _ offset: UTCOffset?) {
        if let offset { append(element: tag) { append(integer: offset.minutes) } }
    }

    @inline(__always) private func append(flag tag: StaticString, _ isSet: Bool) {
        if isSet { append(element: tag) { append("true") } }
    }

    /// `longitude,latitude` pairs with spaces between them, as in KML.
    private func append(element tag: StaticString, _ positions: [Position]) {
        if !positions.isEmpty { append(element: tag) { append(coordinates: positions) } }
    }
}
