import WendModel

extension Piece {
    /// The piece that an outline describes. The outline of a stay always has a position.
    init(_ outline: EntryOutline) {
        let span = outline.span
        if outline.isStay {
            self.init(Visit(start: span.lowerBound, end: span.upperBound, position: outline.to ?? .placeholder))
        } else {
            var move = Move(start: span.lowerBound, end: span.upperBound)
            move.from = outline.from
            move.to = outline.to
            move.mode = outline.mode
            move.distance = outline.distance
            self.init(move)
        }
        isFromOutline = true
    }

    /// Whether it shares time with the span. What has no length, as an open visit has, counts where it lies.
    func touches(_ span: Range<Instant>) -> Bool {
        if start == end { return span.contains(start) || start == span.lowerBound }
        return span.isEmpty ? (start..<end).contains(span.lowerBound) : start < span.upperBound && end > span.lowerBound
    }

    func time(within span: Range<Instant>) -> TimeSpan { min(end, span.upperBound) - max(start, span.lowerBound) }

    /// The parts before and after an instant within it. A move's distance is shared as its points say, else by time.
    func halves(at time: Instant, fixes: FixReader) throws -> [Piece] {
        var first = self
        var second = self
        first.end = time
        first.isOpen = false
        second.start = time
        second.userNote = nil
        guard kind == .move else { return [first, second] }

        let lastFix = try fixes.last(from: start, to: time)
        let before = try fixes.length(from: start, to: time)
        let whole = try before + fixes.length(from: time, to: end)
        let fixesShowTheWay = whole > metres / 2
        let share = fixesShowTheWay ? before / whole : first.duration.seconds / duration.seconds
        first.to = fixesShowTheWay ? lastFix?.position : nil
        second.from = first.to
        first.distance = distance.map { ($0 * share).rounded() }
        second.distance = distance.map { $0 - first.metres }
        if var move {
            move.route = []
            move.steps = nil
            first.source = .move(move)
            second.source = .move(move)
        }
        return [first, second]
    }
}
