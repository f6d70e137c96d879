import WendIO
import WendModel
import WendSyntax

extension Exploration {
    /// One Feature a cell and a line, in the order of their indexes.
    package func writeGeoJSON(to sink: any ByteSink, geography: some Geography) throws {
        let buffer = ByteBuffer()
        var separator: StaticString = "\n"
        buffer.append(#"{"type":"FeatureCollection","features":["#)
        try cells.forEachCell { cell, dates in
            let shape = cell.shape
            let locality = geography.locality(at: shape.centre)
            buffer.append(separator)
            buffer.append(#"{"type":"Feature","properties":"#)
            JSONValue([
                "h3": cell.description, "days": dates.count, "first": dates.earliest, "last": dates.latest,
                "area_km2": shape.squareKilometres, "country": locality.country?.code, "town": locality.town,
            ]).write(to: buffer)
            buffer.append(#","geometry":"#)
            buffer.append(polygons: shape.polygons)
            buffer.append("}")
            separator = ",\n"
            try buffer.drainIfFull(into: sink)
        }
        buffer.append("\n]}\n")
        try sink.write(buffer.view)
    }
}

extension ByteBuffer {
    fileprivate func append(polygons: [[Position]]) {
        let isOne = polygons.count == 1
        append(isOne ? #"{"type":"Polygon","coordinates":"# : #"{"type":"MultiPolygon","coordinates":["#)
        for (number, ring) in polygons.enumerated() {
            append(number == 0 ? "[[" : ",[[")
            for (index, position) in ring.enumerated() {
                append(index == 0 ? "[" : ",[")
                append(longitudeFirst: position)
                append("]")
            }
            append("]]")
        }
        append(isOne ? "}" : "]}")
    }
}
