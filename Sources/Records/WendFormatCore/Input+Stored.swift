import WendModel

/// Records that wend itself has read before.
extension Input {
    /// Marks an open visit as a waypoint of this file. Those at different positions are no duplicates of each other.
    package func markAsWaypoint(_ visit: inout Visit) { visit.waypointFile.value = path.hashValue }

    /// Hands over points from the archive, with every value that they have.
    package func add(stored points: [Point]) throws {
        batch.isStored = true
        for point in points { batch.add(point) }
        try deliverBatch()
    }

    /// Hands over the archive's other records. An import left its open visits apart, so they stay apart.
    package func add(stored history: History) throws {
        batch.isStored = true
        try add(spansAndShapesOf: history)
    }

    /// Open visits stay apart, as the waypoints of one file do.
    package func add(spansAndShapesOf history: History) throws {
        for var visit in history.visits {
            if visit.end == nil { markAsWaypoint(&visit) }
            try add(visit)
        }
        for move in history.moves { try add(move) }
        for shape in history.shapes { try add(shape) }
    }
}
