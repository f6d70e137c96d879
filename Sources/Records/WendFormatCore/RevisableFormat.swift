import WendModel

/// A format whose every export tells the whole history again, with what the person has mended in between.
package protocol RevisableFormat: ReadableFormat {}

extension History {
    /// Notes on the visits and moves of one such export when it ends, which may be with a point.
    package mutating func markExportEnd(lastPoint: Instant?) {
        let end = [extent?.upperBound, lastPoint].compactMap(\.self).max()
        for index in visits.indices { visits[index].exportEnd.value = end }
        for index in moves.indices { moves[index].exportEnd.value = end }
    }
}
