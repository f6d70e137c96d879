import WendModel

/// A format of Google's, whose visits and moves a later export tells again, with what the person has mended in between.
package protocol RevisableFormat: ReadableFormat {
    /// Whether its files are months of a Takeout, and not the whole history from a phone.
    var isTakeout: Bool { get }
}

extension RevisableFormat {
    package var isTakeout: Bool { false }

    /// Notes on the visits and moves of one file when its export ends, which may be with a point.
    package func markExportEnd(of history: inout History, lastPoint: Instant?) {
        let end = isTakeout ? .endOfTakeouts : [history.extent?.upperBound, lastPoint].compactMap(\.self).max()
        for index in history.visits.indices { history.visits[index].exportEnd.value = end }
        for index in history.moves.indices { history.moves[index].exportEnd.value = end }
    }
}
