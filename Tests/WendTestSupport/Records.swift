import WendActions
import WendAtlas
import WendIO
import WendKit
import WendReading

/// A history held in arrays, so that tests can compare it.
package struct Records: Equatable {
    package var points: [Point] = []
    package var visits: [Visit] = []
    package var moves: [Move] = []
    package var shapes: [Shape] = []

    package init(points: [Point] = [], visits: [Visit] = [], moves: [Move] = [], shapes: [Shape] = []) {
        (self.points, self.visits, self.moves, self.shapes) = (points, visits, moves, shapes)
    }

    package init(_ history: History) throws {
        self.init(visits: history.visits, moves: history.moves, shapes: history.shapes)
        try history.points.forEach { points.append($0) }
    }

    package var history: History { History(points: PointSeries(points), visits: visits, moves: moves, shapes: shapes) }

    /// The bytes of a file in that format.
    package func written(as name: String) throws -> [UInt8] {
        let (pipeline, buffer) = (Pipeline.withAllFormats(), ByteBuffer())
        try pipeline.write(history, as: pipeline.registry.writer(named: name), to: buffer, isParallel: true)
        return Array(buffer.view)
    }

    /// What a format's reader makes of bytes that arrive in pieces of `pieceSize`, in file order, with its notes.
    package static func read(
        _ bytes: [UInt8], as name: String, pieceSize: Int = 1 << 16, settings: InputSettings? = nil
    ) throws
        -> (records: Records, notes: [(sourceLocation: Int, note: RecordBatch.Note)])
    {
        var records = Records()
        var notes: [(sourceLocation: Int, note: RecordBatch.Note)] = []
        let reader = ByteReader(MemorySource(bytes, pieceSize: pieceSize)).asText()
        let input = Input(path: "test", reader: reader, settings: settings ?? InputSettings(geography: Atlas.builtIn)) {
            records.points += $0.points
            records.visits += $0.visits
            records.moves += $0.moves
            records.shapes += $0.shapes
            // Unread names are noted once in each batch, so they depend on the pieces. Only tests of rewriting ask.
            notes += $0.notes.filter { if case .unread = $0.note { settings?.isForRewriting == true } else { true } }
        }
        input.chunkSize = pieceSize
        try Pipeline.withAllFormats().registry.reader(named: name).read(input)
        try input.flush()
        return (records, notes)
    }
}
