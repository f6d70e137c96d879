import WendCleaning
import WendModel

/// A stay, move or gap while it is being reconciled.
struct Piece {
    /// A part of a move with at least this share of its time keeps the move's distance, ends and route.
    private static let nearlyWholeShare = 0.9

    enum Kind { case stay, move, gap }

    /// The record that gives a piece its names and its other values.
    indirect enum Source {
        case visit(Visit)
        case move(Move)
    }

    var kind: Kind
    var start: Instant
    var end: Instant
    /// Where it begins and ends, if that is known. A stay has its position in both.
    var from: Position?
    var to: Position?
    var mode: TravelMode?
    /// Metres.
    var distance: Double?
    var source: Source?
    var isInferred = false
    var isOpen = false
    private(set) var repairs: [Repair] = []
    /// Of a stay, the times for which a source says that the person was there.
    var statedTimes: [ClosedRange<Instant>] = []
    /// Whether the user corrected it. Reconciling then leaves its kind, times, position and mode alone.
    var isCorrected = false
    /// Whether it was made from what a correction stored, since no record holds it.
    var isFromOutline = false
    /// Whether the file of a `TrackLog` states it.
    var isOfLog = false
    /// Whether its fixes show it under way all the time, however slowly.
    var isSeenToBeSlow = false
    /// Whether the user made a ride of a flight, and left its times open.
    var takesTimeOfMode = false
    var isConfirmed = false
    var userNote: String?
    /// The metres that the user gave for the whole move.
    var givenDistance: Double?
    /// The ids of the corrections that changed it, also by changing a neighbour.
    var shapedBy: [Int] = []

    init(_ visit: Visit) {
        kind = .stay
        start = visit.start
        end = visit.end ?? visit.start
        from = visit.position
        to = visit.position
        source = .visit(visit)
        isInferred = visit.isInferred
        isOpen = visit.end == nil
        statedTimes = isInferred ? [] : [start...end]
    }

    init(_ move: Move) {
        kind = .move
        start = move.start
        end = move.end
        from = move.from ?? move.route.first
        to = move.to ?? move.route.last
        mode = move.mode
        distance = move.distance
        source = .move(move)
        isInferred = move.isInferred
    }

    init(gapFrom start: Instant, at from: Position?, to end: Instant, at to: Position?) {
        kind = .gap
        self.start = start
        self.end = end
        self.from = from
        self.to = to
        distance = straightLine ?? 0
    }

    var duration: TimeSpan { end - start }
    var middle: Instant { (start..<end).middle }
    var metres: Double { distance ?? 0 }
    var visit: Visit? { if case .visit(let visit) = source { visit } else { nil } }
    var move: Move? { if case .move(let move) = source { move } else { nil } }
    var isTooFast: Bool { TravelLimits.isTooFast(metres, in: duration, by: mode) }

    var isCrawl: Bool {
        kind == .move && !isCorrected && !isSeenToBeSlow && distance != nil
            && TravelLimits.isCrawl(metres, in: duration, by: mode)
    }

    /// Whether a source vouches for its mode: it stated that mode for most of this way.
    var hasStatedMode: Bool {
        guard let move, !move.isInferred, move.mode == mode else { return false }
        return repairs.isEmpty || 2 * (move.distance ?? Piece(move).straightLine ?? metres) >= metres
    }

    func fitsUsualSpeed(of mode: TravelMode?) -> Bool {
        metres <= (duration.seconds + Point.timeRounding) * TravelLimits.usualTopSpeed(of: mode, over: metres)
    }

    /// Whole metres from end to end.
    var straightLine: Double? { Position.distance(from, to)?.rounded(.up) }

    /// The time that it shares with another piece. Negative when they lie apart.
    func overlap(with other: Piece) -> TimeSpan { min(end, other.end) - max(start, other.start) }

    /// Notes why it differs from its source. What wend inferred needs no reason.
    mutating func note(_ repair: Repair) {
        if !isInferred, kind != .gap, !repairs.contains(repair) { repairs.append(repair) }
    }

    /// A reason that quotes the length of its track follows.
    mutating func measure(anewAs metres: Double) {
        distance = metres
        repairs = repairs.map {
            if case .longerByPoints(let stated, _) = $0 {
                .longerByPoints(stated: stated, measured: metres)
            } else {
                $0
            }
        }
    }

    /// The part between two instants. A move keeps its share of the distance, and loses the ends that are cut off.
    func part(from newStart: Instant, to newEnd: Instant, because repair: Repair) -> Piece {
        guard newStart != start || newEnd != end else { return self }
        var part = self
        part.start = newStart
        part.end = newEnd
        part.note(repair)
        guard kind == .move, part.duration.seconds < Self.nearlyWholeShare * duration.seconds else { return part }
        part.distance = distance.map { ($0 * part.duration.seconds / duration.seconds).rounded() }
        if newStart != start { part.from = nil }
        if newEnd != end { part.to = nil }
        part.forgetRoute()
        return part
    }

    /// The route and the steps are those of a whole move.
    mutating func forgetRoute() {
        guard var move else { return }
        (move.route, move.steps) = ([], nil)
        source = .move(move)
    }

    /// Takes in the second half of this very stay. Either half may have been merged with a stated visit meanwhile.
    mutating func rejoin(_ half: Piece) {
        if isInferred, !half.isInferred { (source, from, to, isInferred) = (half.source, half.from, half.to, false) }
        end = half.end
        isOpen = half.isOpen
        statedTimes = (statedTimes + half.statedTimes).distinct
        for repair in half.repairs { note(repair) }
    }

    /// Takes in another stay at the same place. Position and names are those of a stated visit if there is one.
    mutating func merge(_ other: Piece) {
        let isOtherBetter = other.visit != nil && !other.isInferred && (visit == nil || isInferred)
        var merged = isOtherBetter ? other : self
        let rest = isOtherBetter ? self : other
        if var visit = merged.visit, let more = rest.visit {
            visit.name = visit.name ?? more.name
            visit.address = visit.address ?? more.address
            visit.placeID = visit.placeID ?? more.placeID
            visit.label = visit.label ?? more.label
            visit.addNotes(of: more)
            visit.isConfirmed = visit.isConfirmed || more.isConfirmed
            merged.source = .visit(visit)
        }
        let isLonger = rest.start < merged.start || rest.end > merged.end
        merged.isOpen = rest.end > merged.end && !rest.isInferred ? rest.isOpen : merged.isOpen
        merged.isInferred = merged.isInferred && rest.isInferred
        merged.start = min(start, other.start)
        merged.end = max(end, other.end)
        merged.statedTimes += rest.statedTimes
        if isLonger {
            for repair in rest.repairs { merged.note(repair) }
            if !rest.isInferred, rest.visit != nil { merged.note(.merged) }
            if rest.isInferred, !merged.isOpen { merged.note(.stayedOn) }
        }
        self = merged
    }
}

extension [Piece] {
    var inTimeOrder: [Piece] { sorted { ($0.start, $0.end) < ($1.start, $1.end) } }
}

extension Visit {
    /// Each on a line of its own, and equal ones once.
    mutating func addNotes(of other: Visit) {
        let all = [notes, other.notes].compactMap(\.self).distinct
        notes = all.isEmpty ? nil : all.joined(separator: "\n")
    }
}
