import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The elements of KML, each with its children in the order of the schema.
extension ByteBuffer {
    func append(placemark visit: Visit) {
        append("<Placemark>")
        append(element: "name", visit.name)
        append(element: "address", visit.address)
        appendTimeSpan(visit.start, visit.end)
        // A description would be read as HTML, so the notes are data.
        append(data: [
            "kind": "visit", "notes": visit.notes, "place_id": visit.placeID, "label": visit.label,
            "offset": visit.offset?.minutes.description, "end_offset": visit.endOffset?.minutes.description,
            "nested": visit.isNested.flag, "confirmed": visit.isConfirmed.flag, "inferred": visit.isInferred.flag,
            "distinct": visit.isDistinct.flag,
        ])
        appendPlacemarkEnd([visit.position])
    }

    func append(placemark move: Move) {
        let line = move.line
        append("<Placemark>")
        append(element: "name", move.title(on: move.localStart.date))
        appendTimeSpan(move.start, move.end)
        append("<styleUrl>#move</styleUrl>")
        append(data: [
            "kind": "move", "mode": move.mode?.name,
            "distance": move.distance.map { distance in spelled { $0.append(decimal: distance) } },
            "steps": move.steps?.description, "title": move.name, "from_name": move.fromName, "to_name": move.toName,
            "from": move.from.map { spelled([$0]) }, "to": move.to.map { spelled([$0]) },
            "route": move.route == line ? nil : move.route.isEmpty ? "none" : spelled(move.route),
            "offset": move.offset?.minutes.description, "end_offset": move.endOffset?.minutes.description,
            "inferred": move.isInferred.flag,
        ])
        appendPlacemarkEnd(line)
    }

    func append(placemark shape: Shape) {
        append("<Placemark>")
        append(element: "name", shape.name)
        append(data: ["notes": shape.notes])
        appendPlacemarkEnd(shape.positions)
    }

    /// `point` gives the device and the layer.
    func appendPlacemarkHead(like point: Point, date: CalendarDate, caption: Captions.Track?) {
        append("<Placemark>")
        append(element: "name", caption?.name ?? date.description)
        append("<styleUrl>#track</styleUrl>")
        append(data: [
            "device": point.device?.name, "layer": point.isPath ? "path" : nil,
            "named": (caption?.name?.startsWithDate == true).flag, "notes": caption?.notes,
        ])
        append("<gx:MultiTrack>\n")
    }

    func append(track points: ArraySlice<Point>) {
        append("<gx:Track>\n")
        var fields = RecordFields()
        for point in points {
            append(element: "when") { append(point.time) }
            append("\n")
            fields.formUnion(point.fields)
        }
        for point in points {
            append(element: "gx:coord") {
                append(longitudeFirst: point.position, separator: ascii(" "))
                if point.storedAltitude.isKnown { append(" ") }
                append(point.storedAltitude)
            }
            append("\n")
        }
        append(columns: KMLColumn.held(in: fields), of: points)
        append("</gx:Track>\n")
    }

    private func append(columns: [KMLColumn], of points: ArraySlice<Point>) {
        guard !columns.isEmpty else { return }
        append("<ExtendedData><SchemaData schemaUrl=\"#fix\">\n")
        for column in columns {
            append("<gx:SimpleArrayData name=\"")
            append(verbatim: column.rawValue)
            append("\">")
            for point in points { append(element: "gx:value") { column.append(of: point, to: self) } }
            append("</gx:SimpleArrayData>\n")
        }
        append("</SchemaData></ExtendedData>")
    }

    private func appendTimeSpan(_ start: Instant, _ end: Instant?) {
        append(element: "TimeSpan") {
            append(element: "begin") { append(start) }
            if let end { append(element: "end") { append(end) } }
        }
    }

    private func append(data: KeyValuePairs<StaticString, String?>) {
        guard data.contains(where: { $0.value != nil }) else { return }
        append(element: "ExtendedData") {
            for (name, value) in data where value != nil {
                append("<Data name=\"")
                append(name)
                append("\">")
                append(element: "value", value)
                append("</Data>")
            }
        }
    }

    private func appendPlacemarkEnd(_ positions: [Position]) {
        if !positions.isEmpty {
            append(element: positions.count == 1 ? "Point" : "LineString") {
                if positions.count > 1 { append("<tessellate>1</tessellate>") }
                append(element: "coordinates") { append(coordinates: positions) }
            }
        }
        append("</Placemark>\n")
    }
}

private func spelled(_ write: (ByteBuffer) -> Void) -> String {
    let buffer = ByteBuffer()
    write(buffer)
    return buffer.view.string
}

private func spelled(_ positions: [Position]) -> String { spelled { $0.append(coordinates: positions) } }

extension Bool {
    fileprivate var flag: String? { self ? "true" : nil }
}
