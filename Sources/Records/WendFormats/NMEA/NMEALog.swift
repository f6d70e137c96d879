import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Joins the sentences that tell of one moment into one fix.
struct NMEALog {
    /// Whether any sentence so far had a checksum.
    private(set) var hasChecksums = false

    private let input: Input
    private var calendar: NMEACalendar
    private var fix: Fix?
    /// Of the latest RMC or GGA.
    private var usualClock: Int?
    private var counts = (otherSentences: 0, voidFixes: 0, voidPositions: 0)

    /// The clocks of sentences that are sent together may be this far apart.
    private static let repeatMilliseconds = 1000

    private struct Fix {
        var clock: Required<Int>
        /// Whether the clock was written with a fraction of a second.
        var hasFraction: Bool
        let line: Int
        var date: CalendarDate?
        var draft = PointDraft()
    }

    init(input: Input) {
        self.input = input
        calendar = NMEACalendar(input: input)
    }

    @inline(__always) mutating func take(_ sentence: NMEASentence, line: Int) throws {
        if sentence.ending == .checksum { hasChecksums = true }
        guard sentence.ending != .wrongChecksum else { return try skip(SkipReason("bad-checksum"), line: line) }
        guard sentence.kind != .other, !isRepeat(sentence) else { return counts.otherSentences += 1 }
        guard sentence.ending == .checksum || (sentence.ending != .brokenOff && sentence.isWhole) else {
            return try skip(.malformed, line: line)
        }
        switch sentence.kind {
        case .rmc: try takeRMC(sentence, line: line)
        case .gga:
            // A quality of 0 is no fix, and 8 a simulation.
            try join(sentence, clock: 1, position: 2, isVoid: sentence[6] == "0" || sentence[6] == "8", line: line)
            if let altitude = sentence.number(9) { fix?.draft.point.altitude = altitude }
        case .gll: try join(sentence, clock: 5, position: 1, isVoid: sentence[6] == "V", line: line)
        case .gns:
            // The mode has a letter for each satellite system.
            let isVoid = !sentence[6].isEmpty && sentence[6].allSatisfy { $0 == ascii("N") }
            try join(sentence, clock: 1, position: 2, isVoid: isVoid, line: line)
            if let altitude = sentence.number(9) { fix?.draft.point.altitude = altitude }
        case .zda:
            guard let clock = sentence.clock(1).value, let date = sentence.date(startingAt: 2) else { return }
            // It may stand between the sentences of one fix. A fix of an earlier time must reach the calendar first.
            if let open = fix?.clock.value, abs(clock - open) > Self.repeatMilliseconds { try endFix() }
            try calendar.set(date, clock: clock)
        case .wpl: try takeWaypoint(sentence, line: line)
        case .other: break
        }
    }

    mutating func finish() throws {
        try endFix()
        try calendar.finish()
        calendar.warnOfMissedRollover()
        input.batch.ignore("other-sentence", count: counts.otherSentences)
        input.batch.ignore("void-fix", count: counts.voidFixes)
        input.batch.tally("void fixes with a position were marked as outliers", count: counts.voidPositions)
    }

    /// GLL and GNS repeat RMC and GGA, at times with a clock that is a little off. So they count only where the log
    /// has neither.
    @inline(__always) private func isRepeat(_ sentence: NMEASentence) -> Bool {
        guard sentence.kind == .gll || sentence.kind == .gns else { return false }
        guard let clock = sentence.clock(sentence.kind == .gll ? 5 : 1).value else { return true }
        return usualClock.map { abs(clock - $0) <= Self.repeatMilliseconds } ?? false
    }

    private mutating func takeRMC(_ sentence: NMEASentence, line: Int) throws {
        let date = sentence.date(9)
        if let known = fix?.date, let date, known != date { try endFix() }
        // A mode of N is no fix, and S a simulation.
        let isVoid = sentence[2] == "V" || sentence[12] == "N" || sentence[12] == "S"
        try join(sentence, clock: 1, position: 3, isVoid: isVoid, line: line)
        if let date { fix?.date = date }
        if let knots = sentence.number(7) { fix?.draft.point.speed = Double.knots(knots) }
        if let course = sentence.number(8) { fix?.draft.point.course = course }
    }

    /// A waypoint is only saved, and has no time.
    private func takeWaypoint(_ sentence: NMEASentence, line: Int) throws {
        let place = sentence.position(at: 1)
        guard let position = place.value else { return try skip(.lacking(place, .absent).of(.shape), line: line) }
        try input.add(Shape(positions: [position], name: sentence[5].isEmpty ? nil : sentence[5].string))
    }

    /// Adds the sentence to the fix of its moment, which it begins if the clock has moved on.
    @inline(__always) private mutating func join(
        _ sentence: NMEASentence, clock field: Int, position: Int, isVoid: Bool, line: Int
    ) throws {
        let clock = sentence.clock(field)
        let hasFraction = sentence[field].count > 7
        if sentence.kind == .rmc || sentence.kind == .gga { usualClock = clock.value }
        if !isSameMoment(clock.value, hasFraction: hasFraction) { try endFix() }
        var joined = fix ?? Fix(clock: clock, hasFraction: hasFraction, line: line)
        if hasFraction, !joined.hasFraction {
            joined.clock = clock
            joined.hasFraction = true
        }
        if joined.draft.position.value == nil, case let place = sentence.position(at: position), !place.isAbsent {
            joined.draft.position = place
        }
        if isVoid { joined.draft.point.isOutlier = true }
        fix = joined
    }

    /// Some receivers give the fraction of a second in only one of their sentences.
    private func isSameMoment(_ clock: Int?, hasFraction: Bool) -> Bool {
        guard let fix, let clock, let known = fix.clock.value else { return false }
        return hasFraction == fix.hasFraction ? clock == known : clock / 1000 == known / 1000
    }

    private mutating func endFix() throws {
        guard let fix else { return }
        self.fix = nil
        let isVoid = fix.draft.point.isOutlier
        guard let position = fix.draft.position.value, let clock = fix.clock.value else {
            // A receiver reports that it has no fix until it has found the satellites, which is no fault.
            guard !isVoid else { return counts.voidFixes += 1 }
            let reason = SkipReason.lacking(fix.draft.position, fix.clock.isAbsent ? .absent : .unreadable)
            return try skip(reason.of(.point), line: fix.line)
        }
        if isVoid { counts.voidPositions += 1 }
        var point = fix.draft.point
        point.position = position
        try calendar.add(point, date: fix.date, clock: clock, line: fix.line)
    }

    func skip(_ reason: SkipReason, line: Int) throws {
        input.batch.sourceLocation = line
        input.batch.skip(reason)
        try input.flushIfFull()
    }
}
