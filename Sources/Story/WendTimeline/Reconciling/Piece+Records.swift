import WendModel

/// The record that a piece has become.
extension Piece {
    /// A stated offset holds only for the time with which it was stated.
    var asVisit: Visit {
        var visit = self.visit ?? Visit(start: start, end: end, position: to ?? .placeholder)
        if visit.end != end { visit.endOffset = nil }
        if visit.start != start { visit.offset = nil }
        visit.start = start
        visit.end = end
        visit.isNested = false
        visit.isInferred = isInferred
        visit.isConfirmed = visit.isConfirmed || isConfirmed
        if let userNote { visit.notes = [visit.notes, userNote].compactMap(\.self).joined(separator: "\n") }
        return visit
    }

    /// An end that was changed loses its name and its offset.
    var asMove: Move {
        var move = self.move ?? Move(start: start, end: end)
        let stated = Piece(move)
        if stated.to != to {
            move.to = to
            move.toName = nil
        }
        if stated.from != from {
            move.from = from
            move.fromName = nil
        }
        if stated.to != to || stated.end != end { move.endOffset = nil }
        if stated.from != from || stated.start != start { move.offset = nil }
        move.start = start
        move.end = end
        move.mode = mode
        move.distance = distance
        move.isInferred = isInferred
        if let userNote { move.name = [move.name, userNote].compactMap(\.self).joined(separator: " · ") }
        return move
    }
}
