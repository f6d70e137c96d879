import WendIO
import WendModel

/// Geometry in one cell, as GIS programs write it: `POINT (13.4 52.5)` or `LINESTRING (13.4 52.5, 13.5 52.6)`.
package enum WellKnownText {
    /// Each point, line or ring of the geometry. Nil unless all of it is understood.
    package static func parse(_ text: ByteView) -> [[Position]]? {
        let text = text.hasPrefix("SRID=4326;") ? text.part(from: 10) : text
        let type = text.part(upTo: min(text.end(from: 0, while: \.isLetter), 20)).string.lowercased()
        guard
            ["point", "linestring", "polygon"].contains(where: { type.hasPrefix($0) || type.hasPrefix("multi" + $0) }),
            var index = text.find(ascii("(")), text.last == ascii(")")
        else { return nil }
        var parts: [[Position]] = []
        while true {
            let start = text.end(from: index) { "(), ".utf8.contains($0) }
            guard start < text.count else { return parts.isEmpty ? nil : parts }
            if text.part(index..<start).contains(ascii("(")) || type.hasPrefix("multipoint") { parts.append([]) }
            index = text.end(from: start) { $0 != ascii(",") && $0 != ascii(")") }
            let (longitude, length) = NumberText.parsePrefix(text.part(start..<index))
            let rest = text.part(start + length..<index)
            let (latitude, restLength) = NumberText.parsePrefix(rest.trimmed)
            guard length > 0, rest.first == ascii(" "), restLength > 0,
                let position = Position(latitude: latitude, longitude: longitude)
            else { return nil }
            parts[parts.count - 1].append(position)
        }
    }
}

extension ByteBuffer {
    /// A quoted CSV cell, or nothing without positions.
    package func append(wellKnownText positions: [Position]) {
        guard !positions.isEmpty else { return }
        append(positions.count == 1 ? "\"POINT (" : "\"LINESTRING (")
        for (index, position) in positions.enumerated() {
            if index > 0 { append(",") }
            append(longitudeFirst: position, separator: ascii(" "))
        }
        append(")\"")
    }
}
