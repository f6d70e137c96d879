import WendFormatCore

/// Gives fixes their dates. Only RMC and ZDA have one, so other fixes wait for the next and are dated by their
/// neighbours.
struct NMEACalendar {
    private typealias Moment = (instant: Instant, clock: Int)

    private let input: Input
    private var lastDated: Moment?
    private var waiting: [(point: Point, clock: Int, line: Int)] = []

    /// The most fixes that wait in memory for a date. Beyond it, they are dated from the one before.
    private static let waitingLimit = 1 << 17
    /// Milliseconds, like every clock here.
    private static let day = 86_400_000
    /// A clock that goes back by more than this has passed midnight.
    private static let longestStepBack = 3_600_000
    /// After a longer silence the logger may have been off for days, so a later date says nothing of the fixes before.
    private static let longestPause = 60_000
    /// GPS counts its weeks in ten bits.
    private static let daysBetweenRollovers = 1024 * 7

    init(input: Input) { self.input = input }

    @inline(__always) mutating func add(_ point: Point, date: CalendarDate?, clock: Int, line: Int) throws {
        guard let date else {
            waiting.append((point, clock, line))
            if waiting.count == Self.waitingLimit { try finish() }
            return
        }
        // Without a fix, a receiver's date may be its factory setting.
        if !point.isOutlier { try set(date, clock: clock) }
        try add(point, at: Self.moment(date, clock: clock).instant)
    }

    /// The waiting fixes that lead up to this moment without a pause are dated back from it.
    @inline(__always) mutating func set(_ date: CalendarDate, clock: Int) throws {
        let moment = Self.moment(date, clock: clock)
        if !waiting.isEmpty { try dateWaitingFixes(before: moment) }
        lastDated = moment
    }

    /// Dates the waiting fixes onwards from the last date.
    mutating func finish() throws {
        if lastDated == nil, !waiting.isEmpty {
            input.batch.warn(
                "fixes have no date, since no RMC or ZDA sentence gives one",
                remedy: "put a line with the UTC time and date of the first fix before it: $GPZDA,080000,01,03,2024")
        }
        for fix in waiting {
            guard let last = lastDated else {
                input.batch.sourceLocation = fix.line
                input.batch.skip(.noTime.of(.point))
                continue
            }
            let instant = last.instant + Self.step(from: last.clock, to: fix.clock)
            lastDated = (instant, fix.clock)
            try add(fix.point, at: instant)
        }
        waiting.removeAll(keepingCapacity: true)
        try input.flushIfFull()
    }

    /// Nothing in a log tells a true date from that of an old receiver that has missed a rollover, so both are named.
    func warnOfMissedRollover() {
        guard let last = lastDated?.instant, let now = input.settings.now,
            last + .days(Self.daysBetweenRollovers) <= now
        else { return }
        let date = LocalTime(last, offset: .utc).date
        input.batch.warn(
            "it ends on \(date), which an old receiver also gives for \(date.advanced(by: Self.daysBetweenRollovers))",
            remedy: "if it is that recent, move it with GPSBabel's filter track,move=+\(Self.daysBetweenRollovers)d")
    }

    private mutating func dateWaitingFixes(before moment: Moment) throws {
        var next = moment
        var dated: [(point: Point, instant: Instant)] = []
        while let fix = waiting.last {
            let step = Self.step(from: fix.clock, to: next.clock)
            guard lastDated == nil || step.magnitude.milliseconds <= Self.longestPause else { break }
            next = (next.instant - step, fix.clock)
            dated.append((fix.point, next.instant))
            waiting.removeLast()
        }
        try finish()
        for fix in dated.reversed() { try add(fix.point, at: fix.instant) }
    }

    private func add(_ point: Point, at instant: Instant) throws {
        var point = point
        point.time = instant
        input.batch.add(point)
        try input.flushIfFull()
    }

    private static func moment(_ date: CalendarDate, clock: Int) -> Moment {
        (date.start(offset: .utc) + TimeSpan(milliseconds: Int64(clock)), clock)
    }

    /// The time from one clock reading to the next.
    private static func step(from earlier: Int, to later: Int) -> TimeSpan {
        TimeSpan(milliseconds: Int64((later - earlier + day + longestStepBack) % day - longestStepBack))
    }
}
