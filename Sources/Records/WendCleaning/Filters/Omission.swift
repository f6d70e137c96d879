import WendIO
import WendModel

extension History {
    /// The same records without those values.
    package func removing(_ fields: RecordFields, spool: Spool) throws -> History {
        guard !fields.isEmpty else { return self }
        var plain = self
        let stripped = PointStream(points).changing { batch in
            for index in batch.indices { batch[index].remove(fields) }
        }
        plain.points = try spool.collect(stripped)
        for index in visits.indices { plain.visits[index].remove(fields) }
        for index in moves.indices { plain.moves[index].remove(fields) }
        for index in shapes.indices { plain.shapes[index].remove(fields) }
        return plain
    }
}
