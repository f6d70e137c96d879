import WendGeometry
import WendModel

/// Makes every speed possible: by another mode, else with time from the neighbours, else by giving up a neighbour.
struct SpeedFitter {
    /// A stay keeps at least its time divided by this.
    private static let keptTimeDivisor: Int64 = 4
    /// Metres above which a walk, run or ride that is too fast even for a car loses its mode. A shorter one keeps it,
    /// and borrows time.
    private static let longestKeptSport = 15_000.0

    private let fixes: FixReader
    private let geography: any Geography
    private let isAmongCorrections: Bool
    private var done: [Piece] = []
    /// The next one is last.
    private var waiting: [Piece]
    /// Whether a piece was given up, which can leave distances that no longer add up.
    private(set) var hasDroppedAny = false

    /// `pieces` have no holes.
    init(_ pieces: [Piece], fixes: FixReader, geography: any Geography) {
        self.fixes = fixes
        self.geography = geography
        isAmongCorrections = pieces.contains(where: \.isCorrected)
        waiting = pieces.reversed()
    }

    mutating func fitted() throws -> [Piece] {
        while var piece = waiting.popLast() {
            if isAmongCorrections {
                done.append(try fittedAroundCorrections(piece))
                continue
            }
            if piece.isTooFast { changeMode(of: &piece) }
            while piece.isTooFast, try !borrowTime(for: &piece) { absorbNeighbour(into: &piece) }
            if piece.isInferredLeap { _ = try borrowTime(for: &piece, despiteFixes: true) }
            done.append(piece)
        }
        return done
    }

    /// A correction may make a speed impossible, and then it stays so: no other piece is dropped for it. A deleted time
    /// can grow, but does not become a journey.
    private mutating func fittedAroundCorrections(_ piece: Piece) throws -> Piece {
        guard piece.isTooFast, !piece.isCorrected || piece.kind == .gap else { return piece }
        var fitted = piece
        if !piece.isCorrected { changeMode(of: &fitted) }
        return try !fitted.isTooFast || borrowTime(for: &fitted, despiteFixes: true) ? fitted : piece
    }

    private func suitsFlight(_ piece: Piece) -> Bool {
        guard let from = piece.from, let to = piece.to else { return piece.metres > Hop.likelyFlightWithoutAirport }
        return Hop(from: from, to: to, geography: geography).suitsFlight
    }

    /// A gap that is too short for its distance becomes a journey.
    private func changeMode(of piece: inout Piece) {
        if piece.kind == .gap {
            piece.kind = .move
            piece.isInferred = true
        }
        let stated = piece.mode
        if suitsFlight(piece) {
            piece.mode = .flying
        } else if stated != .flying, !TravelLimits.isTooFast(piece.metres, in: piece.duration, by: .driving) {
            piece.mode = .driving
        } else if stated.isHumanPowered, piece.metres > Self.longestKeptSport {
            piece.mode = nil
        }
        if let stated, stated != piece.mode { piece.note(.tooFastForMode(stated)) }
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
        piece.note(.tooLittleTime(piece.duration))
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
        let most = piece.duration - TimeSpan(milliseconds: piece.duration.milliseconds / Self.keptTimeDivisor)
        if despiteFixes { return most }
        func isThere(_ fix: Point) -> Bool { fix.position.isNear(piece.to) }
        let unseen =
            atEnd
            ? try fixes.last(from: piece.start, to: piece.end, where: isThere).map { piece.end - $0.time }
            : try fixes.first(from: piece.start, to: piece.end, where: isThere).map { $0.time - piece.start }
        return min(most, unseen ?? most)
    }

    /// Makes one journey of the piece and a neighbour: a move or gap if there is one, else the shorter stay.
    private mutating func absorbNeighbour(into piece: inout Piece) {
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
        if piece.isInferred || piece.mode == .flying { piece.mode = suitsFlight(piece) ? .flying : nil }
    }
}

extension Piece {
    /// An impossibly fast move that is too short for `isTooFast`, and that wend inferred between two fixes moments
    /// apart. One of those fixes was late, so the move takes its time from the stays around it.
    fileprivate var isInferredLeap: Bool {
        kind == .move && isInferred && metres > StayLimits.spot
            && metres > duration.seconds * TravelLimits.topSpeed(of: nil, over: metres)
    }
}
