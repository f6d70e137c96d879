import WendIO
import WendModel
import WendStore

extension Archive {
    package static func isArchive(at path: String) throws -> Bool {
        guard FileStatus(path)?.isRegular == true else { return false }
        let reader = ByteReader(try File(reading: path))
        return withExtendedLifetime(reader) { Schema.archive.recognises(header: reader.peek(100)) }
    }

    package func history(pointsWithin instants: ClosedRange<Instant>, spool: Spool) throws -> History {
        var history = History()
        var points = PointSeries()
        try read(pointsWithin: instants, points: { try spool.append($0, to: &points) }, others: { history = $0 })
        history.points = points
        return history
    }
}
