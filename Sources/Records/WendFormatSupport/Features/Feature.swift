import WendFormatCore
import WendIO
import WendSyntax

/// Any GeoJSON object, read whole. A collection hands its features on as it is read, and keeps nothing.
struct Feature {
    private var geometry = Geometry()
    private var fix = FixProperties()
    private var span = SpanProperties()
    private var series = VertexSeries()
    private var track = TrackOpening()
    private var isCollection = false

    init(reading walker: inout some JSONWalker) throws {
        var type: String?
        try walker.forEachMember { walker, key in
            switch key {
            case "type": type = try walker.string()
            case "features", "locations":
                isCollection = true
                try walker.readFeatures()
            case "properties": try walker.forEachMember { try readProperty($1, from: &$0) }
            case "crs": try walker.value(Self.checkReferenceSystem)
            case "attribution":
                if try walker.string() == Captions.credit {
                    walker.batch.note(.credit)
                } else {
                    walker.batch.leaveUnread(key)
                }
            default: if try !geometry.read(key, from: &walker) { walker.batch.leaveUnread(key) }
            }
        }
        geometry.apply(type: type, toPartsFrom: 0)
    }

    private mutating func readProperty(_ key: String, from walker: inout some JSONWalker) throws {
        if try series.read(key, from: &walker) { return }
        try walker.value { json, batch in
            if try key.withByteView({ try fix.read($0, from: &json, batch: &batch) }) { return }
            if try key.withByteView({ try track.read($0, from: &json) }) { return }
            if try !span.read(key, from: &json) { batch.leaveUnread(key) }
        }
    }

    /// How the names of WGS 84 end, and those of ETRS89 and NAD83, whose degrees differ too little from it to matter.
    private static let systemsInDegrees = ["CRS84", "CRS84h", "4326", "4979", "4258", "4269"]

    private static func checkReferenceSystem(_ json: inout JSONCursor, batch: inout RecordBatch) throws {
        guard let name = try json.member("properties", { try $0.member("name") { try $0.string() } }),
            !systemsInDegrees.contains(where: name.hasSuffix)
        else { return }
        batch.warn(
            "the file names another reference system than WGS 84, and its numbers were read as degrees",
            remedy: "ogr2ogr -t_srs EPSG:4326 converts it")
    }

    func addRecords(requiringTime: Bool, to walker: inout some JSONWalker) throws {
        guard !isCollection else { return }
        // Outside Overland's batches, a feature with a position may have an `action` for any reason.
        if span.isAppEvent, requiringTime || position.isAbsent { return walker.batch.ignore("app-event") }
        if track.end == nil || geometry.vertices.count > 1 || span.kind ?? .point != .point {
            walker.batch.leaveUnread(track)
        }
        if !geometry.isSimple { walker.batch.leaveUnread("polygons and geometries of several parts") }
        if span.kind == nil || span.kind == .point || span.kind == .move, try addTimedVertices(to: &walker) {
            leaveUnread(besides: geometry.vertices.count > 1 ? Self.captionKeys : [], in: &walker.batch)
            if span.kind != .move || span.draft.start.isAbsent { return }
        }
        var kind = kind(requiringTime: requiringTime)
        if kind == .move, span.isVirtual { return walker.batch.ignore("virtual-workout") }
        if walker.batch.settings.holdsFavourites, span.kind == nil, kind == .point, span.draft.visit.name != nil {
            walker.batch.tally(SavedPlaces.notVisits)
            kind = .shape
        }
        if kind != .point, !fix.draft.time.isAbsent || !fix.draft.point.fields.isSubset(of: [.offset, .inferred]) {
            walker.batch.leaveUnread("a fix's values on a \(kind)")
        }
        if kind != .point, geometry.vertices.contains(where: \.altitude.isKnown) {
            walker.batch.leaveUnread("altitude")
        }
        switch kind {
        case .point: addPoint(to: &walker.batch)
        case .visit: walker.batch.addVisit(visit)
        case .move: walker.batch.addMove(move(&walker.batch))
        case .shape: addShapes(to: &walker.batch)
        }
    }

    private func kind(requiringTime: Bool) -> RecordKind {
        if span.isBookmark { return .shape }
        let isLine = geometry.vertices.count > 1
        // A tracker may call a fix a `move` or a `trip`. A real move has a start.
        if span.kind == .move, span.draft.start.isAbsent, fix.draft.time.value != nil, !isLine { return .point }
        if let kind = span.kind { return kind }
        let hasEnd = span.draft.end.value != nil
        // Some trackers give each fix the start of its session.
        if span.draft.start.value != nil, hasEnd || fix.draft.time.value == nil {
            return isLine ? (hasEnd && geometry.isWay ? .move : .shape) : .visit
        }
        if isLine { return .shape }
        return !fix.draft.time.isAbsent || requiringTime ? .point : hasEnd ? .visit : .shape
    }

    /// Of a feature with one position.
    private var position: Required<Position> { geometry.vertices.first.map { Required($0.position) } ?? fix.position }

    private static let captionKeys = ["name", "Name", "title", "Title", "notes", "comment", "description", "desc"]

    private func leaveUnread(besides kept: [String], in batch: inout RecordBatch) {
        for key in span.keys where !kept.contains(key) { batch.leaveUnread(key) }
    }

    private func addPoint(to batch: inout RecordBatch) {
        leaveUnread(besides: ["kind"], in: &batch)
        guard geometry.vertices.count <= 1 else { return batch.skip(.noTime) }
        let vertex = geometry.vertices.first ?? Vertex(fix.position.value)
        var draft = (span.draft.visit.name ?? "").withByteView { fix.point(at: vertex, named: $0, batch: &batch) }
        draft.position = position
        if span.isVirtual {
            draft.point.isOutlier = true
            batch.countVirtualFixes(1)
        }
        batch.add(draft, opening: track)
    }

    /// False when the vertices have no times of their own.
    private func addTimedVertices(to walker: inout some JSONWalker) throws -> Bool {
        let hasSeries = series.times.contains { !$0.isAbsent }
        let usesSeries = hasSeries && series.fits(geometry)
        guard usesSeries || geometry.vertices.contains(where: { $0.time != nil }) else {
            if hasSeries {
                walker.batch.warn("a line has not as many times as positions, so it was read without its times")
                walker.batch.leaveUnread("times")
            }
            return false
        }
        // A line's own speed or accuracy is a summary, and not that of each vertex.
        var shared = fix.draft
        if span.isVirtual {
            shared.point.isOutlier = true
            walker.batch.countVirtualFixes(geometry.vertices.count)
        }
        if geometry.vertices.count > 1 { shared.point.remove([.accuracy, .altitude, .speed, .course]) }
        var instants: ClosedRange<Instant>?
        for (index, vertex) in geometry.vertices.enumerated() {
            var draft = shared
            draft.position = Required(vertex.position)
            draft.time = usesSeries ? series.times[index] : vertex.time.map { .found(Timestamp($0)) } ?? .absent
            if vertex.altitude.isKnown { draft.point.storedAltitude = vertex.altitude }
            series.apply(at: index, of: geometry.vertices.count, to: &draft.point)
            let before = walker.batch.points.count
            walker.batch.add(draft)
            if walker.batch.points.count > before { instants.include(walker.batch.points[before].time) }
            try walker.flushIfFull()
        }
        if geometry.vertices.count > 1 {
            walker.batch.caption(Captions.Track(instants, name: span.draft.visit.name, notes: span.draft.visit.notes))
        }
        return true
    }

    private var spanDraft: SpanDraft {
        var draft = span.draft
        draft.offset = fix.draft.point.offset
        draft.visit.isInferred = fix.draft.point.isInferred
        draft.move.isInferred = fix.draft.point.isInferred
        return draft
    }

    private var visit: SpanDraft {
        var draft = spanDraft
        draft.position = position
        return draft
    }

    private func move(_ batch: inout RecordBatch) -> SpanDraft {
        var draft = spanDraft
        draft.move.name = draft.visit.name
        if draft.visit.notes != nil { batch.leaveUnread("a move's notes") }
        let line = positions(in: geometry.vertices.indices, batch: &batch)
        if span.hasOwnEnds {
            draft.move.route = Array(line.dropFirst(span.addedEnds.from ? 1 : 0).dropLast(span.addedEnds.to ? 1 : 0))
        } else {
            // Overland puts a trip at the position where it ended.
            draft.move.from = draft.move.from ?? (line.count > 1 ? line.first : nil)
            draft.move.to = draft.move.to ?? line.last
            draft.move.route = line.count > 2 ? line : []
        }
        return draft
    }

    private func addShapes(to batch: inout RecordBatch) {
        leaveUnread(besides: ["kind"] + Self.captionKeys, in: &batch)
        if span.draft.start.value != nil, !span.isBookmark { batch.noteShapeWithoutItsTime() }
        let (name, notes) = (span.draft.visit.name, span.draft.visit.notes)
        guard geometry.vertices.count > 1 else {
            if span.isBookmark { return addBookmark(to: &batch) }
            guard let position = position.value else {
                return batch.skip(position.isAbsent ? .noPosition : .badPosition)
            }
            return batch.add(Shape(positions: [position], name: name, notes: notes))
        }
        for part in geometry.parts {
            let positions = positions(in: part.range, batch: &batch)
            for line in part.isScattered ? positions.map({ [$0] }) : [positions] where !line.isEmpty {
                batch.add(Shape(positions: line, name: name, notes: notes))
            }
        }
    }

    /// Google writes 0,0 for a dropped pin, and for a place that it no longer knows.
    private func addBookmark(to batch: inout RecordBatch) {
        guard let position = position.value.flatMap({ $0.isZero ? nil : $0 }) ?? span.pin else {
            batch.note(SavedPlaces.lackOfPositions)
            return batch.skip(.noPosition)
        }
        let place = span.draft.visit
        batch.add(Shape(positions: [position], name: place.name ?? place.address, notes: place.notes))
    }

    private func positions(in range: Range<Int>, batch: inout RecordBatch) -> [Position] {
        geometry.vertices[range].compactMap { vertex in
            if vertex.position == nil { batch.skip(.badVertex) }
            return vertex.position
        }
    }
}
