import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Writes every kind of record into one table, which has only the columns that its records need.
struct CSVEncoder: RecordEncoder {
    /// In the order of the file, after `kind`.
    private enum Column: String, CaseIterable {
        case time, start, end, lat, lon, mode, distance, from, to, name, address, town, notes
        case altitude, accuracy, speed, course, device, source, layer, outlier, label, nested, confirmed, inferred,
            distinct, steps
        case verticalAccuracy = "vertical_accuracy"
        case placeID = "place_id"
        case localStart = "local_start"
        case localEnd = "local_end"
        case offset = "utc_offset_minutes"
        case endOffset = "end_utc_offset_minutes"
        case fromLat = "from_lat"
        case fromLon = "from_lon"
        case toLat = "to_lat"
        case toLon = "to_lon"
        case route
        case trackName = "track_name"
        case trackNotes = "track_notes"
        case trackEnd = "track_end"
    }

    static let townHeader = Column.town.rawValue

    private let columns: [Column]
    private let separator: UInt8
    private let towns: (any Geography)?

    init(for history: History, tracks: [Captions.Track], separator: UInt8, towns: (any Geography)?) throws {
        var fields = try OrderedWork.map(history.points.blocks) { block in
            try block.load().reduce(into: RecordFields()) { $0.formUnion($1.fields) }
        }.reduce(into: RecordFields()) { $0.formUnion($1) }
        for visit in history.visits { fields.formUnion(visit.fields) }
        for move in history.moves { fields.formUnion(move.fields.subtracting(move.name == nil ? .name : [])) }
        for shape in history.shapes { fields.formUnion(shape.fields.union(shape.positions.count > 1 ? .route : [])) }
        let counts = history.counts
        let tracks = try tracks.filter { try $0.points(in: history.points).count > 0 }
        columns = Column.allCases.filter { column in
            switch column {
            case .time: counts.points > 0
            case .start, .end, .localStart, .localEnd: counts.visits + counts.moves > 0
            case .lat, .lon: counts.moves == 0 || counts.moves < counts.total
            case .mode, .distance, .from, .to: counts.moves > 0
            case .town: towns != nil && counts.visits > 0
            case .trackName, .trackEnd: !tracks.isEmpty
            case .trackNotes: tracks.contains { $0.notes != nil }
            case .offset: fields.contains(.offset)
            case .distinct: history.visits.contains(where: \.isDistinct)
            case .endOffset:
                history.visits.contains { $0.endOffset != nil } || history.moves.contains { $0.endOffset != nil }
            case .fromLat, .fromLon, .toLat, .toLon: fields.contains(.ends)
            default: RecordFields(name: column.rawValue).map(fields.contains) ?? false
            }
        }
        self.separator = separator
        self.towns = towns
    }

    var header: String {
        (["kind"] + columns.map(\.rawValue)).joined(separator: String(Unicode.Scalar(separator))) + "\n"
    }

    func encode(_ point: Point, to buffer: ByteBuffer, devices: inout DeviceSpellings) {
        row("point", to: buffer) { append($0, of: point, to: buffer, devices: &devices) }
    }

    func encode(_ point: Point, opening track: Captions.Track, to buffer: ByteBuffer, devices: inout DeviceSpellings) {
        row("point", to: buffer) { column in
            switch column {
            case .trackName: buffer.append(cell: track.name)
            case .trackNotes: buffer.append(cell: track.notes)
            case .trackEnd: buffer.append(track.instants.upperBound)
            default: append(column, of: point, to: buffer, devices: &devices)
            }
        }
    }

    @inline(__always) private func append(
        _ column: Column, of point: Point, to buffer: ByteBuffer, devices: inout DeviceSpellings
    ) {
        switch column {
        case .time: buffer.append(point.time)
        case .lat: buffer.append(degreesE7: point.position.latitudeE7)
        case .lon: buffer.append(degreesE7: point.position.longitudeE7)
        case .altitude: buffer.append(point.storedAltitude)
        case .accuracy: buffer.append(point.storedAccuracy)
        case .verticalAccuracy: buffer.append(point.storedVerticalAccuracy)
        case .speed: buffer.append(point.storedSpeed)
        case .course: buffer.append(point.storedCourse)
        case .device: if let device = point.device { devices.append(device, to: buffer) { $1.append(csv: $0) } }
        case .source: if let source = point.source { buffer.append(source.literal) }
        case .layer: if point.isPath { buffer.append("path") }
        case .outlier: buffer.append(cell: point.isOutlier)
        case .inferred: buffer.append(cell: point.isInferred)
        case .offset: buffer.append(cell: point.offset?.minutes)
        default: break
        }
    }

    func encode(_ visit: Visit, to buffer: ByteBuffer) {
        row("visit", to: buffer) { column in
            switch column {
            case .start: buffer.append(visit.start)
            case .end: if let end = visit.end { buffer.append(end) }
            case .lat: buffer.append(degreesE7: visit.position.latitudeE7)
            case .lon: buffer.append(degreesE7: visit.position.longitudeE7)
            case .name: buffer.append(cell: visit.name)
            case .address: buffer.append(cell: visit.address)
            case .town: buffer.append(cell: towns?.locality(at: visit.position).town)
            case .notes: buffer.append(cell: visit.notes)
            case .placeID: buffer.append(cell: visit.placeID)
            case .label: buffer.append(cell: visit.label)
            case .nested: buffer.append(cell: visit.isNested)
            case .confirmed: buffer.append(cell: visit.isConfirmed)
            case .inferred: buffer.append(cell: visit.isInferred)
            case .distinct: buffer.append(cell: visit.isDistinct)
            case .localStart: buffer.append(cell: visit.localStart)
            case .localEnd: buffer.append(cell: visit.localEnd)
            case .offset: buffer.append(cell: visit.offset?.minutes)
            case .endOffset: buffer.append(cell: visit.endOffset?.minutes)
            default: break
            }
        }
    }

    func encode(_ move: Move, to buffer: ByteBuffer) {
        row("move", to: buffer) { column in
            switch column {
            case .start: buffer.append(move.start)
            case .end: buffer.append(move.end)
            case .mode: buffer.append(cell: move.mode?.name)
            case .distance: if let distance = move.distance { buffer.append(decimal: distance) }
            case .from: buffer.append(cell: move.fromName)
            case .to: buffer.append(cell: move.toName)
            case .name: buffer.append(cell: move.name)
            case .steps: buffer.append(cell: move.steps)
            case .inferred: buffer.append(cell: move.isInferred)
            case .localStart: buffer.append(cell: move.localStart)
            case .localEnd: buffer.append(cell: move.localEnd)
            case .offset: buffer.append(cell: move.offset?.minutes)
            case .endOffset: buffer.append(cell: move.endOffset?.minutes)
            case .fromLat: if let from = move.from { buffer.append(degreesE7: from.latitudeE7) }
            case .fromLon: if let from = move.from { buffer.append(degreesE7: from.longitudeE7) }
            case .toLat: if let to = move.to { buffer.append(degreesE7: to.latitudeE7) }
            case .toLon: if let to = move.to { buffer.append(degreesE7: to.longitudeE7) }
            case .route: buffer.append(wellKnownText: move.route)
            default: break
            }
        }
    }

    func encode(_ shape: Shape, to buffer: ByteBuffer) {
        let marker = shape.positions.count == 1 ? shape.positions.first : nil
        row("shape", to: buffer) { column in
            switch column {
            case .lat: if let marker { buffer.append(degreesE7: marker.latitudeE7) }
            case .lon: if let marker { buffer.append(degreesE7: marker.longitudeE7) }
            case .name: buffer.append(cell: shape.name)
            case .notes: buffer.append(cell: shape.notes)
            case .route: if marker == nil { buffer.append(wellKnownText: shape.positions) }
            default: break
            }
        }
    }

    @inline(__always) private func row(_ kind: StaticString, to buffer: ByteBuffer, cell: (Column) -> Void) {
        buffer.append(kind)
        for column in columns {
            buffer.append(separator)
            cell(column)
        }
        buffer.append(ascii("\n"))
    }
}

/// Each writes nothing for a value that is unknown or false.
extension ByteBuffer {
    fileprivate func append(cell text: String?) { if let text { append(csv: text) } }
    fileprivate func append(cell number: Int?) { if let number { append(integer: number) } }
    fileprivate func append(cell flag: Bool) { if flag { append("true") } }

    /// In the form that spreadsheets take for a date.
    fileprivate func append(cell time: LocalTime?) {
        if let time { append(verbatim: "\(time.dateAndClock):\(time.second.padded(2))") }
    }
}
