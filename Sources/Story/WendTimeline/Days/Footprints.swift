import WendModel

/// What the days need to know of a track. With it, a day whose points all lie in its stays and moves loads none.
struct Footprints: Sendable {
    /// A date that has points.
    struct Print: Sendable, Packable {
        var date = CalendarDate.blank
        /// From its first point to its last. After a flight over the date line, those of another date may lie between.
        var time = ClosedRange<Instant>.blank
        /// Whether any of them lies in no stay and no move.
        var hasLoosePoints = false

        static var blank: Print { Print() }

        mutating func pass(through packing: inout Packing) {
            packing.pass(&date)
            packing.pass(&time)
            packing.pass(&hasLoosePoints)
        }
    }

    /// No date begins further from its midnight in UTC, and a point is judged by its neighbours.
    private static let margin = TimeSpan.days(3)

    /// In order.
    var days: [Print] = []
    /// Without regions.
    var sightings: [GroundEvidence.Sighting] = []

    init() {}

    init(of track: PointSeries, beside entries: [Entry], geography: any Geography) throws {
        var covered = Coverage(entries.filter { !$0.isGap }.map(\.instants)).stretches[...]
        var prints: [Print] = []
        try track.forEach { point in
            while covered.first?.upperBound ?? .never <= point.time { covered.removeFirst() }
            let date = point.localTime.date
            if prints.last?.date != date { prints.append(Print(date: date, time: point.time...point.time)) }
            prints[prints.count - 1].time = prints[prints.count - 1].time.lowerBound...point.time
            if covered.first?.lowerBound ?? .never > point.time { prints[prints.count - 1].hasLoosePoints = true }
        }
        days = prints.sorted { $0.date < $1.date }.runs(by: \.date).map { runs in
            Print(
                date: runs[0].date, time: runs[0].time.lowerBound...runs[runs.count - 1].time.upperBound,
                hasLoosePoints: runs.contains(where: \.hasLoosePoints))
        }
        sightings = try GroundEvidence.sightings(
            along: track, beside: entries, findsRegions: false, geography: geography)
    }

    /// Of the dates from that on which `time` begins in UTC, up to that on which it ends.
    init(of track: PointSeries, beside entries: [Entry], during time: Range<Instant>, geography: any Geography) throws {
        let around = time.lowerBound - Self.margin..<time.upperBound + Self.margin
        try self.init(of: track.during(around), beside: entries, geography: geography)
        let first = LocalTime(time.lowerBound - (time.lowerBound == .earliest ? .days(1) : .zero), offset: .utc).date
        let dates = first..<LocalTime(time.upperBound, offset: .utc).date
        days.removeAll { !dates.contains($0.date) }
        sightings.removeAll { !dates.contains($0.time.date) }
    }
}

extension GroundEvidence.Sighting: Packable {
    static var blank: Self { Self(time: .blank, country: .blank, region: nil) }

    mutating func pass(through packing: inout Packing) {
        self = Self(time: packing.passed(time), country: packing.passed(country), region: packing.passed(region))
    }
}

extension PointSeries {
    /// Those of one local date, which lie in that time.
    package func on(_ date: CalendarDate, within time: ClosedRange<Instant>) throws -> PointSeries {
        let around = try during(time.lowerBound..<time.upperBound + TimeSpan(milliseconds: 1))
        return try History(points: around).grouped(by: \.date.number).first { $0.key == date.number }?.history.points
            ?? PointSeries()
    }
}

extension CalendarDate {
    /// The instants that it holds in any zone.
    package var widestInstants: ClosedRange<Instant> {
        advanced(by: -1).start(offset: .utc)...advanced(by: 2).start(offset: .utc)
    }
}
