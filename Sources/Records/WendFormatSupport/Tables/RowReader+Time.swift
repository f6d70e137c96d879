import WendFormatCore
import WendIO
import WendSyntax

extension RowReader {
    /// The time in one column, completed by the row's date and zone where it has none of its own.
    @inline(__always) mutating func time(_ field: TableField, on date: TableField, zone: TableField)
        -> Required<Timestamp>
    {
        guard let stamp = Timestamp(iso: self[field]), stamp.instant.milliseconds >= 0 else {
            return stamp(of: written(field, on: date), zone: zone)
        }
        return stamp.isFloating || layout[zone].exists || !keepsOffsets ? placed(stamp, zone: zone) : .found(stamp)
    }

    /// In milliseconds since midnight. A visit that has only dates ends then on its last day.
    private static let lastSecondOfDay = 86_399_000

    /// The start and end of a visit or move.
    mutating func readTimes(of kind: RecordKind, into draft: inout SpanDraft, batch: inout RecordBatch) {
        let position = kind == .visit ? draft.position.value : nil
        // A visit without an end is open. A move needs one, so that of an unfinished move is how far it has got.
        let isUnfinished = kind == .move && self[.end].saysNothing
        let endField = isUnfinished && layout[.lastSeen].exists ? TableField.lastSeen : .end
        let startField = self[.start].isEmpty && layout[.time].exists ? TableField.time : .start
        let startDate = layout[.startDate].exists ? TableField.startDate : .date
        let endZone = self[.endOffset].isEmpty ? TableField.offset : .endOffset
        var first = written(startField, on: startDate)
        var last = written(endField, on: .endDate, orDay: false)
        let lacksEndDate = last.value.map { $0.date == nil } ?? false
        if var end = last.value {
            end.date = end.date ?? first.value?.date
            if layout.hasWholeDays, end.clock == nil { end.clock = Self.lastSecondOfDay }
            last = .found(end)
        }
        if layout.hasWholeDays, batch.settings.zone == nil,
            let local = position.flatMap({ geography.zone(at: $0).zone })
        {
            first = assuming(local, for: first)
            last = assuming(local, for: last)
        }
        draft.start = stamp(of: first, zone: .offset)
        draft.end = stamp(of: last, zone: endZone)
        guard let began = draft.start.value else { return }
        let duration = TimeSpan(loose: self[.duration], unit: layout[.duration].hasUnit ? layout[.duration].scale : nil)
        if draft.end.isAbsent, isUnfinished || !layout[.end].exists { draft.duration = duration }
        guard lacksEndDate, var ended = last.value, let clock = ended.clock, let guess = draft.end.value else { return }
        // A clock time alone is the next that comes, or the one nearest to the end of the duration.
        let latestGuess = batch.placed(guess, at: position, isVisit: kind == .visit).secondTime
        let gap =
            (batch.placed(began, at: position, isVisit: kind == .visit).instant + (duration ?? .zero)
            - latestGuess.instant).seconds / 86400
        ended.clock = clock + Int(max(0, gap.rounded(duration == nil ? .up : .toNearestOrEven))) * 86_400_000
        draft.end = stamp(of: .found(ended), zone: endZone)
    }

    private func assuming(_ zone: Zone, for written: Required<LooseTime>) -> Required<LooseTime> {
        guard var time = written.value, time.offset == nil, let date = time.date?.date(in: dateOrder) else {
            return written
        }
        let reading = date.start(offset: .utc) + TimeSpan(milliseconds: Int64(time.clock ?? 0))
        time.offset = zone.localTime(showing: reading).offset
        return .found(time)
    }

    private func written(_ field: TableField, on dateField: TableField, orDay: Bool = true) -> Required<LooseTime> {
        let cell = self[field]
        guard !cell.saysNothing else {
            // Where the table has a column of clock times, a row with only a date lacks its time.
            if layout[field].exists { return .absent }
            let date = writtenDate(dateField, orDay: orDay)
            guard var time = date.value, orDay, layout[.hour].exists else { return date }
            time.clock = joined([.hour, .minute, .second], by: ":", atLeast: 2).withByteView { LooseTime($0) }?.clock
            return time.clock == nil ? .unreadable : .found(time)
        }
        let hasDateElsewhere =
            day != nil || layout[.year].exists || layout[dateField].exists || layout[.date].exists
            || layout[.startDate].exists
        let number =
            hasDateElsewhere
            ? LooseTime(clockNumber: cell, mayLackZeros: layout.isColumbusOrMTK) ?? dottedClock(cell) : nil
        guard var time = number ?? LooseTime(cell) else {
            return .unreadable
        }
        // Under a header in seconds, a small number counts from the start of a recording, and is no spreadsheet date.
        if layout.countsSeconds, time.offset == nil, number == nil, !cell.contains(ascii(":")) { return .unreadable }
        // Spreadsheets put a lone clock time on their day zero.
        if case .known(let date) = time.date, hasDateElsewhere, date.year <= 1904 { time.date = nil }
        guard time.date == nil else { return .found(time) }
        let date = writtenDate(dateField, orDay: orDay)
        if case .unreadable = date { return .unreadable }
        time.date = date.value?.date
        return .found(time)
    }

    /// `08.30.00`, as some locales write it.
    private func dottedClock(_ cell: ByteView) -> LooseTime? {
        guard cell.count <= 8, cell.byte(at: cell.count - 3) == ascii(".") else { return nil }
        return cell.map { $0 == ascii(".") ? ascii(":") : $0 }.withByteView { LooseTime($0) }
    }

    private func writtenDate(_ field: TableField, orDay: Bool) -> Required<LooseTime> {
        let cell = self[field]
        if let date = CalendarDate(iso: cell) { return .found(LooseTime(date: .known(date))) }
        if cell.count == 6 || layout.isColumbusOrMTK, cell.count <= 6, let digits = Int(cell.string), digits > 0 {
            let date = LooseDate.unordered(digits / 10000, digits / 100 % 100, digits % 100, separator: ascii("-"))
            return Required(
                (layout.isColumbusOrMTK ? date.date(in: .ymd).map(LooseDate.known) : date).map { LooseTime(date: $0) })
        }
        if !cell.saysNothing { return Required(LooseTime(cell)) }
        guard orDay else { return .absent }
        if !self[.year].isEmpty {
            return Required(joined([.year, .month, .day], by: "-").withByteView { LooseTime($0) })
        }
        return day.map { .found(LooseTime(date: $0)) } ?? .absent
    }

    /// The parts of a date or clock time that has a column for each.
    private func joined(_ fields: [TableField], by separator: String, atLeast count: Int = 0) -> String {
        let parts = fields.filter { layout[$0].exists }.map { self[$0].string }
        return (parts + repeatElement("0", count: max(0, count - parts.count))).joined(separator: separator)
    }

    private mutating func stamp(of written: Required<LooseTime>, zone: TableField) -> Required<Timestamp> {
        guard let time = written.value else { return written.isAbsent ? .absent : .unreadable }
        guard let date = time.date?.date(in: dateOrder) else {
            if let date = time.date, dateOrder == nil {
                evidence.add(date)
                lacksDateOrder = true
            }
            return .unreadable
        }
        let clock = TimeSpan(milliseconds: Int64(time.clock ?? 0))
        guard let instant = (date.start(offset: time.offset ?? .utc) + clock).ifSupported else { return .unreadable }
        let offset = time.offset == .utc ? nil : time.offset
        var stamp = Timestamp(instant, offset: offset, isFloating: time.offset == nil)
        stamp.hint = time.hint
        return placed(stamp, zone: zone)
    }

    /// Applies the zone that the row or the header states.
    private mutating func placed(_ stamp: Timestamp, zone field: TableField) -> Required<Timestamp> {
        var stamp = stamp
        stamp.hint = stamp.hint ?? layout.zoneHint
        let cell = self[field]
        if let repeated = Timestamp(iso: cell) {
            if repeated.instant.seconds == stamp.instant.seconds { stamp.offset = stamp.offset ?? repeated.offset }
        } else if !cell.saysNothing {
            guard let stated = statedZone(in: field) else {
                guard stamp.isFloating else { return .found(stamp) }
                stamp.hint = ZoneHint(letters: cell.part(upTo: 4).string)
                if let zone = layout.zone, stamp.hint != nil {
                    return .found(Timestamp(showing: stamp.instant, in: zone))
                }
                return stamp.hint == nil ? .unreadable : .found(stamp)
            }
            // A zone in the header is that of the times. The column then only gives the offset of the place.
            if stamp.isFloating { stamp = Timestamp(showing: stamp.instant, in: layout.zone ?? stated.zone) }
            if stated.isOfPlace { stamp.offset = stamp.offset ?? stated.zone.offset(at: stamp.instant) }
        }
        if stamp.isFloating, let zone = layout.zone { stamp = Timestamp(showing: stamp.instant, in: zone) }
        if !keepsOffsets { stamp.offset = nil }
        return .found(stamp)
    }

    private mutating func statedZone(in field: TableField) -> StatedZone? {
        let cell = self[field]
        let column = layout[field]
        if let lastZone, lastZone.cell.withByteView(cell.equals) { return lastZone.zone }
        let zone = StatedZone(cell, unit: column.hasUnit ? column.scale : nil, geography: geography)
        lastZone = (Array(cell), zone)
        return zone
    }
}
