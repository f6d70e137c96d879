import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// A placemark whose parts arrive in any order, and the records that they add up to.
struct Placemark {
    /// Whether wend wrote it.
    let isOwn: Bool
    /// Whether it is from a day file of Google's Timeline.
    var isTimeline = false
    /// Whether it has the value that Timeline gives every entry, even if that is empty.
    var hasCategory = false
    var name: String?
    var address: String?
    var description: String?
    var style = ""
    var moment = Required<Timestamp>.absent
    var begin = Required<Timestamp>.absent
    var end = Required<Timestamp>.absent
    /// Its `ExtendedData`. Each is removed when it has found its place.
    var values: [String: String] = [:]
    var points: [Position] = []
    private var lines: [[Position]] = []
    /// Whether it has a polygon or a ring, whose outline is no way that someone took.
    var hasArea = false
    var altitude: Double?
    /// Of its timed tracks, whose fixes have been handed over already.
    var trackLengths: Set<Int> = []
    var trackInstants: ClosedRange<Instant>?
    /// Whether one of its coordinates has been counted as a bad record.
    var hasSkipped = false

    init(isOwn: Bool) { self.isOwn = isOwn }

    /// With what all fixes of its tracks share.
    var fixTemplate: PointDraft {
        var draft = PointDraft()
        draft.point.device = values["device"].map(Device.init)
        draft.point.isPath = values["layer"] == "path"
        draft.point.isOutlier = values["type"]?.withByteView(VirtualWorkout.isType) ?? false
        return draft
    }

    var hasLine: Bool { !lines.isEmpty }

    /// Whether it has a geometry, and no time in any form.
    var isUntimed: Bool {
        moment.isAbsent && begin.isAbsent && end.isAbsent && trackLengths.isEmpty && (hasLine || !points.isEmpty)
    }

    mutating func add(line: [Position]) { if !line.isEmpty { lines.append(line) } }

    mutating func add(to batch: inout RecordBatch) {
        let kind = take("kind")
        // Timeline is usually known by its `Email` value, but people remove that before they share a file.
        isTimeline = isTimeline || values["Distance"] != nil && !end.isAbsent && hasCategory
        if !trackLengths.isEmpty {
            addBesideTracks(to: &batch)
        } else if hasSkipped, points.isEmpty, lines.isEmpty {
            return
        } else if isSavedPlace || batch.settings.holdsFavourites && kind == nil && isVisit && end.isAbsent {
            batch.tally(SavedPlaces.notVisits)
            addShapes(to: &batch)
        } else if kind == "move" || kind != "visit" && isMove {
            addMove(to: &batch, isOwn: kind == "move")
        } else if kind == "visit" || isVisit {
            addVisit(to: &batch)
        } else if !moment.isAbsent || !begin.isAbsent, lines.isEmpty, points.count == 1 {
            addFix(to: &batch)
        } else {
            if points.isEmpty, lines.isEmpty {
                batch.skip(.noPosition)
            } else if begin.value != nil {
                batch.noteShapeWithoutItsTime()
            }
            addShapes(to: &batch)
        }
        noteWhatIsLeft(in: &batch)
    }

    /// A bookmark of MAPS.ME or Organic Maps, or a geocache as GPSBabel writes it. Each is known by its style.
    private var isSavedPlace: Bool {
        !moment.isAbsent && !points.isEmpty && (style.hasPrefix("#placemark-") || style == "#geocache")
    }

    /// In Timeline's oldest day files a stay is a track too, and only its address tells it from a trip.
    private var isMove: Bool {
        guard !begin.isAbsent, !end.isAbsent else { return false }
        if isTimeline { return points.isEmpty && address == nil }
        return hasLine && !hasArea
    }

    private var isVisit: Bool {
        if isTimeline, !begin.isAbsent { return true }
        guard lines.isEmpty, points.count == 1 else { return false }
        if !begin.isAbsent { return !style.contains("track") }
        return !moment.isAbsent && (address != nil || style.contains("waypoint") || !looksLogged)
    }

    /// Loggers that write a placemark for each fix leave it unnamed, number it, or give it the values of a fix.
    private var looksLogged: Bool {
        // A summit has an altitude too.
        let hasFixValues = values.keys.contains { ![nil, .altitude].contains(KMLColumn(name: $0)) }
        return name.map(Self.isSerial) ?? true || style.contains("track") || hasFixValues
    }

    /// Whether the name is only a number or a time, such as `Point 12`, and so says nothing that a point would lose.
    private static func isSerial(_ name: String) -> Bool {
        // GPSBabel numbers a track's points after its name: Walk-17.
        if name.last?.isNumber == true, name.last(where: { !$0.isNumber }) == "-" { return true }
        let word = name.filter(\.isLetter).lowercased()
        let fillers = ["point", "trackpoint", "trkpt", "wpt", "fix", "pos", "position", "location", "utc", "gmt"]
        return name.contains(where: \.isNumber) && (word.utf8.count <= 2 || fillers.contains(word))
    }

    private mutating func addBesideTracks(to batch: inout RecordBatch) {
        // Whereday and others repeat the fixes as a line, for viewers that show no tracks.
        lines.removeAll { [trackLengths] in trackLengths.contains($0.count) }
        if trackLengths.contains(points.count) { points = [] }
        for key in ["device", "layer", "pointCount"] { values[key] = nil }
        if isOwn, !takeFlag("named"), name?.startsWithDate == true { name = nil }
        begin = .absent
        end = .absent
        let track = isTimeline ? nil : Captions.Track(trackInstants, name: name, notes: notes)
        batch.caption(track)
        addShapes(to: &batch)
        if track != nil { forgetWords() }
    }

    /// Timeline generates the description, and it may hold the account's e-mail address.
    private var notes: String? { values["notes"] ?? (isTimeline ? nil : description) }

    private mutating func forgetWords() {
        name = nil
        if take("notes") == nil, !isTimeline { description = nil }
    }

    private mutating func addShapes(to batch: inout RecordBatch) {
        let geometries = points.map { [$0] } + lines
        for positions in geometries { batch.add(Shape(positions: positions, name: name, notes: notes)) }
        if !geometries.isEmpty { forgetWords() }
    }

    private mutating func addFix(to batch: inout RecordBatch) {
        var draft = PointDraft()
        draft.time = moment.isAbsent ? begin : moment
        draft.position = Required(points.first)
        draft.point.altitude = altitude.take()
        for key in values.keys.sorted() {
            guard let column = KMLColumn(name: key), let cell = values[key]?.withByteView(column.cell) else { continue }
            column.apply(cell, to: &draft.point)
            if KMLColumn.written.contains(column) { values[key] = nil }
        }
        batch.add(draft)
        moment = .absent
        begin = .absent
    }

    private mutating func addVisit(to batch: inout RecordBatch) {
        var draft = takeSpan()
        let isWhereday = values["arrivedAt"] != nil
        if let arrival = take("arrivedAt") { draft.start = arrival.withByteView(\.requiredTime) }
        if let departure = take("departedAt") { draft.end = departure.withByteView(\.requiredTime) }
        for key in values.keys.sorted() where draft.end.isAbsent && TableField(key: key) == .end {
            if let end = values[key]?.withByteView(\.requiredTime.value) { draft.end = .found(end) }
        }
        values["durationMinutes"] = nil
        draft.position = (points.first ?? lines.first?.first).map(Required.found) ?? .absent
        draft.visit.name = name.take().flatMap { $0 == "Visit" && isWhereday ? nil : $0 }
        draft.visit.address = take("address") ?? address.take()
        // Timeline and Whereday generate the description, and Timeline's may hold the account's e-mail address.
        draft.visit.notes = take("notes") ?? (isTimeline || isWhereday ? nil : description.take())
        draft.visit.placeID = take("place_id")
        draft.visit.label = take("label")
        draft.visit.isNested = takeFlag("nested")
        draft.visit.isConfirmed = takeFlag("confirmed")
        draft.visit.isInferred = takeFlag("inferred")
        draft.visit.isDistinct = takeFlag("distinct")
        batch.addVisit(draft)
    }

    /// A move that wend wrote is known by its `kind`, which unlike the namespace survives saving in another program.
    private mutating func addMove(to batch: inout RecordBatch, isOwn: Bool) {
        var draft = takeSpan()
        let title = name.take()
        draft.move.mode = take(isTimeline ? "Category" : "mode").flatMap(TravelMode.init)
        if isTimeline, draft.move.mode == nil { draft.move.mode = title.flatMap(TravelMode.activity) }
        draft.move.name = take("title") ?? (isOwn || isTimeline ? nil : title)
        if isOwn, title?.startsWithDate == false { name = title }
        // Only in wend's and Timeline's files is the distance known to be in metres.
        let distance = isOwn ? take("distance") : isTimeline ? take("Distance") : nil
        draft.move.distance = distance?.withByteView(\.decimal.value)
        draft.move.steps = take("steps")?.withByteView(\.wholeNumber)
        draft.move.fromName = take("from_name")
        draft.move.toName = take("to_name")
        draft.move.isInferred = takeFlag("inferred")

        let line = lines.isEmpty ? points : Array(lines.joined())
        draft.move.from = takePositions("from")?.first
        draft.move.to = takePositions("to")?.first
        draft.move.route = takePositions("route") ?? line
        if !isOwn {
            draft.move.from = line.first
            draft.move.to = line.last
        }
        batch.addMove(draft)
        if !lines.isEmpty { for position in points { batch.add(Shape(positions: [position], name: title)) } }
    }

    private mutating func takeSpan() -> SpanDraft {
        var draft = SpanDraft()
        draft.start = begin.isAbsent ? moment : begin
        draft.end = end
        moment = .absent
        begin = .absent
        end = .absent
        draft.offset = take("offset")?.withByteView(\.offsetMinutes)
        draft.endOffset = take("end_offset")?.withByteView(\.offsetMinutes)
        return draft
    }

    private mutating func take(_ key: String) -> String? { values.removeValue(forKey: key) }
    private mutating func takeFlag(_ key: String) -> Bool { take(key)?.withByteView(\.isTrue) ?? false }
    private mutating func takePositions(_ key: String) -> [Position]? { take(key)?.withByteView(\.positions) }

    private func noteWhatIsLeft(in batch: inout RecordBatch) {

        if name != nil { batch.leaveUnread("a placemark's name") }
        if address != nil { batch.leaveUnread("a placemark's address") }
        if description != nil { batch.leaveUnread("a placemark's description") }
        if altitude != nil { batch.leaveUnread("a placemark's altitude") }
        if !moment.isAbsent || !begin.isAbsent || !end.isAbsent { batch.leaveUnread("a placemark's time") }
        if !style.isEmpty, !isOwn { batch.leaveUnread("a placemark's style") }
        for key in values.keys.sorted() { batch.leaveUnread(key) }
    }
}
