import WendActions
import WendGeometry
import WendModel
import WendSyntax
import WendTimeline

extension ShownHistory {
    private static let mostRawPoints = 20_000
    /// How many positions the line of one row has at most, and the lines of a period together.
    private static let mostPositions = (ofRow: 1000, ofPeriod: 30_000)

    /// One date with its rows, its totals and its neighbours. One without a record has the gap that covers it.
    package func day(_ date: CalendarDate, units: Units) throws -> JSONValue {
        let excerpt = try timeline.excerpt(around: date.widestInstants)
        let day = try excerpt.days().first { $0.date == date }
        let lines = day?.lines ?? excerpt.entries.filter { $0.isGap && $0.dates.contains(date) }.map(DayLine.entry)
        let fixes = FixReader(timeline.track)
        let rows = try lines.filter { !$0.isNested }.map { try row(of: $0, on: date, fixes: fixes, units: units) }
        let modes = (day?.totals.modes ?? []).filter {
            $0.time > .zero || $0.distance > ($0.mode == nil ? StayLimits.spot : 0)
        }.map {
            JSONValue([
                "mode": $0.mode?.name ?? "unknown", "distance": $0.distance.rounded(), "seconds": $0.time.seconds,
                "partial": $0.isPartial ? true : nil,
            ])
        }
        let dates = try recordedDates()
        let trip = timeline.travels.trips.first { $0.dates.contains(date) }
        return JSONValue([
            "date": date, "whereabouts": day?.whereabouts ?? "", "rows": rows,
            "distance": day?.totals.distance.rounded() ?? 0, "modes": modes, "places": day?.places.count ?? 0,
            "partial": day?.totals.isPartial == true ? true : nil,
            "previous": dates.element(dates.partitionPoint { $0 >= date } - 1),
            "next": dates.element(dates.partitionPoint { $0 > date }),
            "trip": trip.map { JSONValue(["title": $0.title, "start": $0.start.instant]) },
        ])
    }

    package func points(on date: CalendarDate) throws -> JSONValue {
        let all = try rawPoints(on: date)
        let points = all.thinned(to: Self.mostRawPoints).map { point in
            JSONValue([
                "lat": point.position.latitude, "lon": point.position.longitude, "clock": point.localTime.clock,
                "time": point.time, "accuracy": point.accuracy,
            ])
        }
        return JSONValue(["points": points, "total": all.count])
    }

    /// The lines of the moves that touch these dates.
    package func routes(during dates: ClosedRange<CalendarDate>) throws -> JSONValue {
        let fixes = FixReader(timeline.track)
        let moves = timeline.entries.filter { $0.move != nil && $0.dates.overlaps(dates) }
        let paths = try moves.map { try timeline.line(of: .entry($0), fixes: fixes).positions }
        let routes = zip(moves, paths.thinned(toTotal: Self.mostPositions.ofPeriod)).map { move, path in
            JSONValue(["date": move.start.date, "mode": move.move?.mode?.name, "path": path.map(\.latitudeFirst)])
        }
        return JSONValue(["moves": routes])
    }

    private func row(of line: DayLine, on date: CalendarDate, fixes: FixReader, units: Units) throws -> JSONValue {
        let entry = line.entry
        let plain =
            entry.map(timeline.json(of:))
            ?? JSONValue([
                "kind": line.isClockChange ? "clock" : "points", "start": line.start.instant, "end": line.last.instant,
                "offset": line.start.offset.text, "distance": line.distance?.rounded(),
            ])
        let way = entry?.isStay == true || line.isClockChange ? nil : try timeline.line(of: line, fixes: fixes)
        let stretches = entry?.move == nil ? [] : way?.stretches ?? []
        let parts = stretches.map {
            JSONValue([
                "path": $0.positions.thinned(to: Self.mostPositions.ofRow).map(\.latitudeFirst),
                "guessed": $0.isGuessed,
            ])
        }
        let isPrivate = entry?.stay.map { privacy.hides($0.visit) } == true
        let why = entry?.basis == .inferred ? "No source states it, so wend worked it out from the points." : nil
        return plain.updating([
            "time": line.isClockChange ? line.start.clock : line.timeWording(on: date),
            "seconds": line.clockDuration?.seconds, "action": timeline.action(of: line),
            "whereabouts": timeline.whereabouts(of: line) ?? timeline.bearingFromHome(of: line, in: units),
            "why": entry?.why(in: units) ?? why, "private": isPrivate ? true : nil,
            "path": way?.positions.thinned(to: Self.mostPositions.ofRow).map(\.latitudeFirst),
            "stretches": stretches.contains(where: \.isGuessed) ? parts : nil,
        ])
    }

}
