import WendGeometry
import WendIO
import WendModel

/// A part of a history that is finished without a look at the rest. It reaches from the middle of one long stay to the
/// middle of the next.
struct Stretch {
    struct Rules {
        let geography: any Geography
        let infers: Bool
        /// It can keep two stays at one place apart.
        let mayMerge: (Piece, Piece) -> Bool
    }

    /// A stay of this length ends a stretch, if the stays beside it lie within so many metres. Half of it then has all
    /// the time that a journey can ask for.
    private static let longStay = TimeSpan.hours(6)
    private static let nearby = 50_000.0
    /// Giving up a piece, or giving one a distance, can call for another round. Real exports need two at most.
    private static let mostRounds = 20
    /// How many stretches one thread takes at a time. They mostly lie in one block of the track.
    private static let stretchesInJob = 16

    /// In time order, and without overlap.
    var pieces: [Piece]
    /// The stated moves whose place the legs that the points show are to take, in time order.
    var replacedMoves: [Piece] = []
    var time = Instant.earliest..<Instant.never

    // MARK: Finishing it

    /// With the moves that the points show between its pieces.
    func withWays(fixes: FixReader, rules: Rules) throws -> Stretch {
        guard rules.infers else { return self }
        var legs = try MoveFinder.moves(between: pieces, during: time, fixes: fixes, geography: rules.geography)
            .map(Piece.init)
        for move in replacedMoves { legs.takeValues(ofReplaced: move) }
        return Stretch(pieces: (pieces + legs).inTimeOrder, time: time)
    }

    /// With no hole, no jump, no mode without evidence and no impossible speed.
    func closed(fixes: FixReader, rules: Rules) throws -> Stretch {
        var closed = self
        for _ in 0..<Self.mostRounds {
            let linked = JumpCloser.closed(try GapCloser(fixes: fixes, mayMerge: rules.mayMerge).closed(closed.pieces))
            var fitter = SpeedFitter(linked, fixes: fixes, rules: rules)
            closed.pieces = try fitter.fitted()
            guard fitter.hasDroppedAny || closed.pieces.contains(where: \.isCrawl) else { break }
        }
        return closed
    }

    // MARK: Cutting and joining

    /// Cuts it at its long stays, has `finish` work on the parts on every core, and joins the results.
    func finishedInParts(along track: PointSeries, _ finish: (Stretch, FixReader) throws -> Stretch) throws -> [Piece] {
        var cuts = longStays
        while true {
            let jobs = Array(stride(from: 0, through: cuts.count, by: Self.stretchesInJob))
            let finished = try OrderedWork.map(jobs) { [cuts] first in
                let fixes = FixReader(track)
                return try (first...cuts.count).prefix(Self.stretchesInJob).map {
                    try finish(part(from: cuts.element($0 - 1), to: cuts.element($0)), fixes)
                }
            }.flatMap(\.self)
            // Records that are far from possible can use up half a stay. The parts beside it are then done as one.
            let holding = cuts.indices.filter { finished[$0].meets(finished[$0 + 1]) }
            if holding.count == cuts.count { return Self.joined(finished) }
            cuts = holding.map { cuts[$0] }
        }
    }

    /// The indices of the stays at which it can be cut.
    private var longStays: [Int] {
        let stays = pieces.indices.filter { pieces[$0].kind == .stay }
        let replaced = Coverage(replacedMoves.map { $0.start..<$0.end })
        return stays.indices.dropFirst().dropLast().filter { number in
            let stay = pieces[stays[number]]
            return stay.duration >= Self.longStay && !replaced.contains(stay.middle)
                && [pieces[stays[number - 1]], pieces[stays[number + 1]]].allSatisfy { other in
                    // One that it may be merged with must be in the same stretch as all of it.
                    let adjoins =
                        other.overlap(with: stay).magnitude <= GapCloser.longestPause
                        && other.to?.isNear(stay.to, within: StayLimits.spot) == true
                    return !adjoins && other.to?.isNear(stay.to, within: Self.nearby) == true
                }
        }.map { stays[$0] }
    }

    /// The part between the stays with these indices. Nil is the beginning or the end.
    private func part(from first: Int?, to last: Int?) -> Stretch {
        let start = first.map { pieces[$0].middle } ?? time.lowerBound
        let end = last.map { pieces[$0].middle } ?? time.upperBound
        var part = Stretch(
            pieces: Array(pieces[(first ?? 0)..<(last.map { $0 + 1 } ?? pieces.count)]), time: start..<end)
        if first != nil { part.pieces[0].start = start }
        if last != nil { part.pieces[part.pieces.count - 1].end = end }
        let moves = replacedMoves[replacedMoves.partitionPoint { $0.start >= start }...]
        part.replacedMoves = Array(moves.prefix { $0.start < end })
        return part
    }

    /// Whether both still have their half of the stay between them, and have not made different visits of it.
    private func meets(_ next: Stretch) -> Bool {
        guard let last = pieces.last, let first = next.pieces.first else { return false }
        return last.kind == .stay && first.kind == .stay && last.end == time.upperBound && first.start == last.end
            && last.to?.isNear(first.to, within: StayLimits.spot) == true
            && (last.isInferred || first.isInferred || last.visit == first.visit)
    }

    private static func joined(_ parts: [Stretch]) -> [Piece] {
        var pieces = parts[0].pieces
        pieces.reserveCapacity(parts.reduce(0) { $0 + $1.pieces.count })
        for part in parts.dropFirst() {
            pieces[pieces.count - 1].rejoin(part.pieces[0])
            pieces += part.pieces.dropFirst()
        }
        return pieces
    }
}
