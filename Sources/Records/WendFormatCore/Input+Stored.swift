import WendModel

/// Records that wend itself has read before. With `inParts`, their origins say which of them count as one file;
/// otherwise all do.
extension Input {
    /// Marks an open visit as a waypoint of this file. Those at different positions are no duplicates of each other.
    package func markAsWaypoint(_ visit: inout Visit) { visit.waypointFile.value = path.hashValue }

    /// Hands over points from the archive, with every value that they have.
    package func add(stored points: [Point], inParts: Bool = false) throws {
        batch.isStored = true
        for point in points {
            if inParts { batch.origin = settings.origin.narrowed(to: point.origin.value) }
            batch.add(point)
        }
        try deliverBatch()
    }

    /// Hands over the archive's other records. An import left its open visits apart, so they stay apart.
    package func add(stored history: History, inParts: Bool = false) throws {
        batch.isStored = true
        try add(spansAndShapesOf: history, inParts: inParts)
    }

    /// Open visits stay apart, as the waypoints of one file do.
    package func add(spansAndShapesOf history: History, inParts: Bool = false) throws {
        for var visit in history.visits {
            if visit.end == nil { markAsWaypoint(&visit) }
            if inParts { batch.origin = settings.origin.narrowed(to: visit.origin.value) }
            try add(visit)
        }
        for move in history.moves {
            if inParts { batch.origin = settings.origin.narrowed(to: move.origin.value) }
            try add(move)
        }
        for shape in history.shapes { try add(shape) }
    }
}
