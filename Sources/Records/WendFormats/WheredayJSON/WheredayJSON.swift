import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The JSON export of Whereday, which was called iso.me.
struct WheredayJSON: ReadableFormat, WritableFormat {
    let name = "whereday"
    let summary = "Whereday's JSON; its outings are read too"
    let fileExtension = "json"
    let capabilities = Capabilities(
        kinds: [.point, .visit],
        fields: [
            .milliseconds, .accuracy, .altitude, .verticalAccuracy, .speed, .course, .outlier, .name, .address, .notes,
            .confirmed,
        ])

    func recognise(_ probe: Probe) -> Confidence? {
        guard let json = probe.json else { return nil }
        if json["visits"]?.element?.has("arrivedAt") == true { return .certain }
        if json["outings"]?.element?.has("startedAt") == true { return .certain }
        if let point = json["points"]?.element, point.has("latitude"), point.has("timestamp", "timestampUnix") {
            return point.has("timestampUnix") || json.has("exportDate") ? .certain : .plausible
        }
        return json.has("exportDate") && json.has("visits", "points", "outings") ? .lastResort : nil
    }

    func read(_ input: Input) throws {
        try input.forEachRootMember { key in
            switch key {
            case "points": try input.readElements(WheredayEntry.readPoint)
            case "visits": try input.readElements(WheredayEntry.readVisit)
            case "outings": try input.readElements(WheredayEntry.readOuting)
            // They describe the export, and follow from its records.
            case "exportDate", "totalPoints", "totalVisits", "totalOutings", "dateRange": break
            default: input.batch.leaveUnread(key)
            }
        }
    }

    func write(_ history: History, to output: Output) throws {
        // The last record stands in for the time of the export, so that the same records give the same bytes.
        try output.write("{\"exportDate\":\"\(history.extent?.upperBound ?? Instant(milliseconds: 0))\"")
        // The app takes a file with a `visits` key for visits alone, so an empty list is left out.
        if !history.visits.isEmpty {
            try output.write(",\n\"totalVisits\":\(history.visits.count),\"visits\":[\n")
            try output.encode(History(visits: history.visits), with: Encoder(), separator: ",\n")
            try output.write("\n]")
        }
        if history.points.count > 0 || history.visits.isEmpty {
            try output.write(",\n\"totalPoints\":\(history.points.count),\"points\":[\n")
            try output.encode(History(points: history.points), with: Encoder(), separator: ",\n")
            try output.write("\n]")
        }
        try output.write("}\n")
    }

    private struct Encoder: RecordEncoder {
        func encode(_ point: Point, to buffer: ByteBuffer, devices _: inout DeviceSpellings) {
            begin(at: point.position, in: buffer)
            buffer.append(member: "timestamp", point.time)
            buffer.append(member: "timestampUnix", decimal: Double(point.time.milliseconds) / 1000)
            buffer.append(member: "altitude", point.storedAltitude)
            buffer.append(member: "speed", point.storedSpeed)
            buffer.append(member: "course", point.storedCourse)
            buffer.append(member: "horizontalAccuracy", point.storedAccuracy)
            buffer.append(member: "verticalAccuracy", point.storedVerticalAccuracy)
            buffer.append(point.isOutlier ? #","isOutlier":true}"# : #","isOutlier":false}"#)
        }

        func encode(_ visit: Visit, to buffer: ByteBuffer) {
            begin(at: visit.position, in: buffer)
            buffer.append(member: "arrivedAt", visit.start)
            buffer.append(member: "departedAt", visit.end)
            buffer.append(member: "durationMinutes", decimal: visit.duration.map { $0.seconds / 60 })
            buffer.append(member: "locationName", visit.name)
            buffer.append(member: "address", visit.address)
            buffer.append(member: "notes", visit.notes)
            buffer.append(member: "confirmationStatus", visit.isConfirmed ? "confirmed" : nil)
            buffer.append("}")
        }

        private func begin(at position: Position, in buffer: ByteBuffer) {
            buffer.append(#"{"latitude":"#)
            buffer.append(degreesE7: position.latitudeE7)
            buffer.append(member: "longitude", degreesE7: position.longitudeE7)
        }
    }
}
