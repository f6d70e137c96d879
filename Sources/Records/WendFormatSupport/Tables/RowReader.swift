import WendFormatCore
import WendIO
import WendSyntax

/// Turns the rows of one table into records. Each thread has its own.
package struct RowReader {
    /// Why a row gave no record.
    package enum Refusal {
        case bad(SkipReason)
        /// Its date could be day/month or month/day, and there is no `dateOrder` yet.
        case needsDateOrder
    }

    /// The row to read, once it has been scanned.
    package let cells = Cells()
    package var dateOrder: DateOrder?
    /// The date of clock times that have none in their row.
    package var day: LooseDate?
    /// False where offsets only say how the times are shown, and not where the person was.
    package var keepsOffsets = true
    /// The dates that were met while there was no `dateOrder`.
    package internal(set) var evidence = DateEvidence()

    let layout: TableLayout
    let geography: any Geography
    var lacksDateOrder = false
    var lastZone: (cell: [UInt8], zone: StatedZone?)?
    private let width: Int
    /// For each kind of row, the columns that it does not read and that have been empty so far.
    private var unreadColumns: [[Int]]
    private var warned: Set<TableField> = []
    private var hasWarnedOfShortRows = false

    package init(_ layout: TableLayout, settings: InputSettings) {
        self.layout = layout
        geography = settings.geography
        unreadColumns = RecordKind.allCases.map { Self.unreadColumns(of: $0, in: layout) }
        dateOrder = settings.dateOrder ?? layout.dateOrder
        width = layout.header.count
    }

    /// Adds the record of the row in `cells`, or says why there is none.
    package mutating func read(into batch: inout RecordBatch) -> Refusal? {
        let alignment = cells.count == width ? .whole : alignCells()
        guard alignment != .lost else { return .bad(.malformed) }
        guard let kind = rowKind else { return .bad(.unknownKind) }
        lacksDateOrder = false
        let reason =
            switch kind {
            case .point: readPoint(into: &batch)
            case .visit, .move: readSpan(kind, into: &batch)
            case .shape: readShape(into: &batch)
            }
        if let reason { return lacksDateOrder ? .needsDateOrder : .bad(reason) }
        if alignment != .whole { note(alignment, in: &batch) }
        noteUnread(in: kind, batch: &batch)
        return nil
    }

    private mutating func note(_ alignment: Alignment, in batch: inout RecordBatch) {
        if alignment == .cut {
            batch.leaveUnread("cells that do not line up with the header")
            batch.tally("rows whose cells do not line up with the header were read without their later values")
        } else if !hasWarnedOfShortRows {
            hasWarnedOfShortRows = true
            batch.warn("rows with fewer cells than the header were read as lacking the last ones")
        }
    }

    @inline(__always) subscript(field: TableField) -> ByteView { cells[layout[field].index] }

    private var rowKind: RecordKind? {
        if layout[.kind].exists, !self[.kind].isEmpty { return RecordKind(cell: self[.kind]) }
        guard layout.allowsUntimed || layout[.start].exists, self[.time].saysNothing else { return layout.kind }
        if !self[.start].saysNothing { return layout.kind == .move || isMoveAmongVisits ? .move : .visit }
        return layout.allowsUntimed && self[.date].saysNothing && self[.startDate].saysNothing ? .shape : layout.kind
    }

    /// A flattened Timeline has both in one table. A move has no position of its own, but one where it began.
    private var isMoveAmongVisits: Bool {
        self[.lat].saysNothing && self[.position].saysNothing
            && !(self[.fromLat].saysNothing && self[.fromPosition].saysNothing)
    }

    private mutating func readPoint(into batch: inout RecordBatch) -> SkipReason? {
        var draft = PointDraft()
        draft.position = position()
        draft.time = time(.time, on: .date, zone: .offset)
        guard draft.position.value != nil, draft.time.value != nil else {
            return .lacking(draft.position, draft.time).of(.point)
        }
        draft.point.accuracy = measure(.accuracy, &batch)
        draft.point.altitude = measure(.altitude, &batch)
        draft.point.verticalAccuracy = measure(.verticalAccuracy, &batch)
        draft.point.speed = measure(.speed, &batch)
        draft.point.course = measure(.course, &batch)
        if case let index = layout[.device].index, index >= 0 {
            draft.point.device =
                cells.isVerbatim(at: index) ? batch.device(named: cells[index]) : text(.device).map(Device.init)
        }
        if layout[.source].exists, !self[.source].isEmpty {
            draft.point.source = FixSource(word: self[.source])
            if draft.point.source == nil { batch.leaveUnread("source") }
        }
        draft.point.isPath = self[.layer] == "path"
        draft.point.isOutlier = flag(.outlier) || layout[.fix].exists && FixQuality.deniesFix(self[.fix])
        if layout[.built].exists {
            FixQuality.checkClock(of: &draft, builtAt: Timestamp(isoOrEpoch: self[.built])?.instant, batch: &batch)
        }
        draft.point.isInferred = flag(.inferred)
        if layout[.mode].exists, VirtualWorkout.isType(self[.mode]) {
            draft.point.isOutlier = true
            batch.countVirtualFixes(1)
        }
        if !self[.name].isEmpty, warned.insert(.name).inserted { warnOfLostNames(&batch) }
        if layout[.trackEnd].exists { add(draft, openingTrackIn: &batch) } else { batch.add(draft) }
        return nil
    }

    private func add(_ draft: PointDraft, openingTrackIn batch: inout RecordBatch) {
        var track = TrackOpening()
        (track.name, track.notes) = (text(.trackName), text(.trackNotes))
        if !self[.trackEnd].isEmpty { track.end = Timestamp(isoOrEpoch: self[.trackEnd])?.instant }
        batch.add(draft, opening: track)
    }

    private mutating func readSpan(_ kind: RecordKind, into batch: inout RecordBatch) -> SkipReason? {
        var draft = SpanDraft()
        draft.position = kind == .visit ? position() : .found(.placeholder)
        readTimes(of: kind, into: &draft, batch: &batch)
        guard draft.position.value != nil, draft.start.value != nil else {
            return .lacking(draft.position, draft.start).of(kind)
        }
        if case .unreadable = draft.end { return .badTime.of(kind) }
        guard kind == .move else {
            draft.visit.name = text(.name)
            draft.visit.address = text(.address)
            draft.visit.notes = text(.notes)
            draft.visit.placeID = text(.placeID)
            draft.visit.label = text(.label)
            draft.visit.isNested = flag(.nested)
            draft.visit.isConfirmed = flag(.confirmed)
            draft.visit.isInferred = flag(.inferred)
            draft.visit.isDistinct = flag(.distinct)
            batch.addVisit(draft)
            return nil
        }
        // A table with a column of kinds may be wend's own, whose modes are kept as they are.
        let isOwn = layout[.kind].exists
        if !isOwn, VirtualWorkout.isType(self[.mode]) {
            batch.ignore("virtual-workout")
            return nil
        }
        let from = position(.fromLat, .fromLon, or: .fromPosition)
        let to = position(.toLat, .toLon, or: .toPosition)
        guard let route = self[.route].isEmpty ? [] : WellKnownText.parse(self[.route]),
            from.isAbsent || from.value != nil, to.isAbsent || to.value != nil
        else { return .badPosition.of(.move) }
        draft.move.from = from.value
        draft.move.to = to.value
        draft.move.route = Array(route.joined())
        draft.move.name = text(.name)
        draft.move.fromName = text(.from)
        draft.move.toName = text(.to)
        draft.move.mode = text(.mode).flatMap(isOwn ? TravelMode.init : TravelMode.stated)
        draft.move.isInferred = flag(.inferred)
        draft.move.distance = measure(.distance, &batch)
        draft.move.steps = measure(.steps, &batch).flatMap { Int(exactly: $0) }
        batch.addMove(draft)
        return nil
    }

    private func readShape(into batch: inout RecordBatch) -> SkipReason? {
        let marker = position()
        guard let parts = WellKnownText.parse(self[.route]) ?? marker.value.map({ [[$0]] }) else {
            return marker.isAbsent ? .noPosition.of(.shape) : .badPosition.of(.shape)
        }
        for positions in parts { batch.add(Shape(positions: positions, name: text(.name), notes: text(.notes))) }
        return nil
    }

    private func text(_ field: TableField) -> String? { cells.text(at: layout[field].index) }

    @inline(__always) private func flag(_ field: TableField) -> Bool {
        guard layout[field].exists, case let cell = self[field], !cell.isEmpty, !(cell == "false") else { return false }
        return cell == "true" || Self.wordsForTrue.contains(cell.string.folded)
    }

    private static let wordsForTrue: Set = [
        "true", "t", "1", "yes", "y", "x", "ja", "wahr", "oui", "vrai", "si", "verdadero", "vero", "confirmed",
        "corrected",
    ]

    @inline(__always) private mutating func measure(_ field: TableField, _ batch: inout RecordBatch) -> Double? {
        let column = layout[field]
        guard column.exists, case let cell = cells[column.index], !cell.isEmpty else { return nil }
        return NumberText.parse(cell, decimalMark: layout.decimalMark).map { $0 * column.scale }
            ?? looseMeasure(field, &batch)
    }

    private mutating func looseMeasure(_ field: TableField, _ batch: inout RecordBatch) -> Double? {
        if let number = LooseNumber(self[field], decimalMark: layout.decimalMark),
            let scale = number.unit.isEmpty ? layout[field].scale : field.units[number.unit]
        {
            return number.value * scale
        }
        if !self[field].saysNothing, warned.insert(field).inserted {
            batch.warn(
                "the column '\(layout.header[layout[field].index])' has values that are no number; they were left out")
        }
        return nil
    }

    private func warnOfLostNames(_ batch: inout RecordBatch) {
        guard layout[.time].exists else { return }
        let name = layout.header[layout[.name].index]
        let time = layout.header[layout[.time].index]
        batch.warn(
            "points have no name, so the column '\(name)' was left out",
            remedy: "\(.columns) 'start=\(time)' reads the rows as visits")
    }

    private mutating func noteUnread(in kind: RecordKind, batch: inout RecordBatch) {
        let slot =
            switch kind {
            case .point: 0
            case .visit: 1
            case .move: 2
            case .shape: 3
            }
        while let found = unreadColumns[slot].firstIndex(where: { $0 < cells.count && !cells[$0].isEmpty }) {
            let column = unreadColumns[slot].remove(at: found)
            batch.leaveUnread(layout.header[column].isEmpty ? "column \(column + 1)" : layout.header[column])
        }
    }

    private static func unreadColumns(of kind: RecordKind, in layout: TableLayout) -> [Int] {
        // Other programs repeat a track's name on every row, and say nowhere when the track ends.
        let ofTrack: [TableField] =
            kind == .point && layout[.trackEnd].exists ? [.trackName, .trackNotes, .trackEnd] : []
        let kept = (commonFields + fields[kind, default: []] + ofTrack).map { layout[$0].index }
        return layout.header.indices.filter { !kept.contains($0) && Heading(layout.header[$0]).field != .derived }
    }

    private static let commonFields: [TableField] = [.kind, .time, .date, .offset, .inferred]
    private static let fields: [RecordKind: [TableField]] = [
        .point: [
            .lat, .lon, .accuracy, .altitude, .verticalAccuracy, .speed, .course, .device, .source, .layer, .outlier,
        ],
        .visit: [
            .start, .end, .duration, .endOffset, .lat, .lon, .name, .address, .notes, .placeID, .label, .nested,
            .confirmed, .distinct,
        ],
        .move: [
            .start, .end, .duration, .endOffset, .mode, .distance, .steps, .name, .from, .to, .fromLat, .fromLon,
            .toLat, .toLon,
            .route,
        ],
        .shape: [.lat, .lon, .name, .notes, .route],
    ]
}
