import WendGeometry
import WendModel

/// Makes every speed possible. A journey gets the mode that `ModeJudge` finds evidence for, and then the time that this
/// needs from its neighbours. If they have too little, one of them is given up.
struct SpeedFitter {
    /// A source is believed on when a journey began and ended, to within this time.
    private static let longestLateness = TimeSpan.hours(6)

    /// A longer gap stays one even if it must hold a flight, since nothing tells on which day that was.
    private static let longestFlownGap = TimeSpan.days(3)

    private let fixes: FixReader
    private let judge: ModeJudge
    private let infers: Bool
    private let isAmongCorrections: Bool
    private var done: [Piece] = []
    /// The next one is last.
    private var waiting: [Piece]
    /// Whether a piece was given up, which can leave distances that no longer add up.
    private(set) var hasDroppedAny = false

    /// `pieces` have no holes.
    init(_ pieces: [Piece], fixes: FixReader, rules: Stretch.Rules) {
        self.fixes = fixes
        judge = ModeJudge(fixes: fixes, geography: rules.geography)
        infers = rules.infers
        isAmongCorrections = pieces.contains(where: \.isCorrected)
        waiting = pieces.reversed()
    }

    mutating func fitted() throws -> [Piece] {
        while var piece = waiting.popLast() {
            if piece.kind != .stay { piece = try isAmongCorrections ? fittedAroundCorrections(piece) : fitted(piece) }
            done.append(piece)
        }
        return done
    }

    private mutating func fitted(_ way: Piece) throws -> Piece {
        var way = way
        try judgeMode(of: &way)
        if way.isBlink, way.isInferred { way.mode = nil }
        if way.isUnexplainedLeap || way.isBlink { _ = try borrowTime(for: &way) }
        while way.isTooFast, try !borrowTime(for: &way) { try absorbNeighbour(into: &way) }
        if way.isUnexplainedLeap { _ = try borrowTime(for: &way, despiteFixes: true) }
        return way
    }

    /// A correction may make a speed impossible, and then it stays so: no other piece is dropped for it. A deleted time
    /// can grow, but does not become a journey.
    private mutating func fittedAroundCorrections(_ way: Piece) throws -> Piece {
        var fitted = way
        if way.takesTimeOfMode, way.mode.isMotorisedOnTheGround, !way.fitsUsualSpeed(of: way.mode) {
            _ = try borrowTime(for: &fitted)
            if fitted.isTooFast { _ = try borrowTime(for: &fitted, despiteFixes: true) }
            return fitted
        }
        guard way.isTooFast, !way.isCorrected || way.kind == .gap else { return way }
        if !way.isCorrected { try judgeMode(of: &fitted) }
        return try !fitted.isTooFast || borrowTime(for: &fitted, despiteFixes: true) ? fitted : way
    }

    /// A gap becomes a journey if it was flown, or is too short for its distance.
    private func judgeMode(of way: inout Piece) throws {
        guard way.kind == .move || (infers && way.duration <= Self.longestFlownGap) || way.isTooFast else { return }
        let mode = try judge.mode(of: way) {
            var stated = TimeSpan.zero
            var guessed = TimeSpan.zero
            for case (let piece?, let atEnd) in [(done.last, true), (waiting.last, false)] {
                let time = try spareTime(of: piece, atEnd: atEnd, despiteFixes: false)
                if piece.isInferred || piece.kind == .gap { guessed = guessed + time } else { stated = stated + time }
            }
            return guessed + min(stated, Self.longestLateness)
        }
        if way.kind == .gap, mode != nil || way.isTooFast || way.isFasterThanTrains {
            way.kind = .move
            way.isInferred = true
        }
        // A leg of a replaced move may have wend's own guess, which must not be quoted as the source's.
        let isGuess = way.move.map { $0.isInferred && $0.mode == way.mode } ?? false
        if let stated = way.mode, stated != mode, !isGuess {
            way.note(way.fitsUsualSpeed(of: stated) ? .unseenWay(stated) : .tooFastForMode(stated))
        }
        way.mode = mode
    }

    /// Takes the time first from the piece before, since a source often ends a visit only when the next begins.
    /// False, with nothing changed, if the neighbours cannot spare enough.
    private mutating func borrowTime(for piece: inout Piece, despiteFixes: Bool = false) throws -> Bool {
        let wanted = max(.zero, TravelLimits.usualTime(for: piece.metres, by: piece.mode) - piece.duration)
        let spareBefore = try done.last.map { try spareTime(of: $0, atEnd: true, despiteFixes: despiteFixes) }
        let spareAfter = try waiting.last.map { try spareTime(of: $0, atEnd: false, despiteFixes: despiteFixes) }
        let earlier = min(wanted, spareBefore ?? piece.start - .earliest)
        let later = min(wanted - earlier, spareAfter ?? .latest - piece.end)
        guard !TravelLimits.isTooFast(piece.metres, in: piece.duration + earlier + later, by: piece.mode) else {
            return false
        }
        if earlier + later > .zero, !piece.isBlink { piece.note(.tooLittleTime(piece.duration)) }
        piece.start = piece.start - earlier
        piece.end = piece.end + later
        if earlier > .zero, !done.isEmpty {
            done[done.count - 1].end = piece.start
            done[done.count - 1].note(.timeGivenToJourney)
            if done.last?.kind == .gap, done.last?.duration == .zero { done.removeLast() }
        }
        if later > .zero, !waiting.isEmpty {
            waiting[waiting.count - 1].start = piece.end
            waiting[waiting.count - 1].note(.timeGivenToJourney)
            if waiting.last?.kind == .gap, waiting.last?.duration == .zero { waiting.removeLast() }
        }
        return true
    }

    /// A stay keeps the time that its fixes cover, and a move or gap the usual time for its way.
    /// A correction keeps all its time.
    private func spareTime(of piece: Piece, atEnd: Bool, despiteFixes: Bool) throws -> TimeSpan {
        guard !piece.isCorrected else { return .zero }
        guard piece.kind == .stay else {
            return max(.zero, piece.duration - TravelLimits.usualTime(for: piece.metres, by: piece.mode))
        }
        return despiteFixes ? piece.mostSpareTime : try piece.unseenTime(atEnd: atEnd, fixes: fixes)
    }

    /// Makes one journey of the piece and a neighbour: a move or gap if there is one, else the shorter stay.
    private mutating func absorbNeighbour(into piece: inout Piece) throws {
        func cost(_ neighbour: Piece?) -> (Int, TimeSpan) {
            neighbour.map { ($0.kind == .stay ? 1 : 0, $0.duration) } ?? (2, .zero)
        }
        hasDroppedAny = true
        let duration = piece.duration
        if cost(done.last) <= cost(waiting.last), let neighbour = done.popLast() {
            piece.start = neighbour.start
            piece.from = done.last?.to ?? neighbour.from ?? piece.from
        } else if let neighbour = waiting.popLast() {
            piece.end = neighbour.end
            piece.to = waiting.last?.from ?? neighbour.to ?? piece.to
        }
        piece.note(.tooLittleTime(duration))
        // Without neighbours, only a distance that no time could hold is left.
        piece.distance = piece.straightLine ?? (done.isEmpty && waiting.isEmpty ? nil : piece.distance)
        if piece.isInferred || (piece.mode == .flying && piece.metres < TravelLimits.shortestFlight) {
            piece.mode = nil
        }
        try judgeMode(of: &piece)
    }
}

extension Piece {
    fileprivate var isFasterThanTrains: Bool { TravelLimits.isTooFast(metres, in: duration, by: .train) }

    /// A short way for which wend's own cuts have left only seconds. They tell nothing of its mode either.
    fileprivate var isBlink: Bool {
        kind == .move && (isInferred || !repairs.isEmpty) && (StayLimits.spot...StayLimits.reach).contains(metres)
            && 5 * duration < TravelLimits.usualTime(for: metres, byAir: false)
    }

    /// A way that wend worked out between fixes moments apart, and that was no flight. One of those fixes was late, so
    /// the way takes its time from the stays around it, also if it is too short for `isTooFast`.
    fileprivate var isUnexplainedLeap: Bool {
        guard kind == .move, mode != .flying, !hasStatedMode, metres > StayLimits.spot else { return false }
        return isFasterThanTrains
            || (mode != .train && metres > duration.seconds * TravelLimits.topSpeed(of: nil, over: metres))
    }
}
