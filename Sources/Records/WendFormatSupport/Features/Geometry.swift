import WendFormatCore
import WendIO
import WendSyntax

/// One GeoJSON position. It is small, since a line may have a million.
struct Vertex {
    /// Seconds since 1970, a time in 1973. A smaller number in GeoJSON is a measure, such as an altitude.
    static let smallestEpoch = 1e8

    private var storedPosition = Position.placeholder
    private var storedTime = Instant.never
    private(set) var altitude = Measure.unknown
    private var isValid = false

    /// Nil when it is out of range or not made of numbers.
    var position: Position? { isValid ? storedPosition : nil }
    /// From a third or fourth element.
    var time: Instant? { storedTime == .never ? nil : storedTime }

    init(_ position: Position?) {
        if let position {
            storedPosition = position
            isValid = true
        }
    }

    @inline(__always) init(reading json: inout JSONCursor) throws {
        var longitude = Double.nan
        var latitude = Double.nan
        var index = 0
        var (altitude, time): (Double?, Instant?)
        try json.forEachElement { json in
            defer { index += 1 }
            switch index {
            case 0: longitude = try json.number() ?? .nan
            case 1: latitude = try json.number() ?? .nan
            case 2, 3:
                // The altitude and the time come in either order, so their size tells them apart.
                var copy = json
                if let number = try json.number(), number < Self.smallestEpoch {
                    if index == 2 || time != nil { altitude = number }
                } else if let stamp = try copy.timestamp(), !stamp.isFloating {
                    time = stamp.instant
                }
            default: break
            }
        }
        self.init(Position(latitude: latitude, longitude: longitude))
        self.altitude = Measure(altitude)
        storedTime = time ?? .never
    }
}

extension JSONCursor {
    /// Whether the next value is an array that holds something other than arrays.
    @inline(__always) var isAtPosition: Bool {
        var json = self
        guard json.take(ascii("[")) else { return false }
        let first = json.peek()
        return first != ascii("[") && first != ascii("]") && first != ascii("n")
    }
}

/// The positions of a geometry, with those of any geometries inside it.
struct Geometry {
    /// A position, a line or a ring.
    struct Part {
        var range: Range<Int>
        /// Whether its vertices stand alone, as in a Point or MultiPoint.
        var isScattered = false
    }

    private(set) var vertices: [Vertex] = []
    private(set) var parts: [Part] = []
    /// Whether it is a Point or a LineString, which is all that wend writes.
    private(set) var isSimple = true
    private var hasArea = false

    /// Whether someone can have gone along it, which is not so for an outline or for loose points.
    var isWay: Bool { !hasArea && parts.contains { !$0.isScattered } }

    /// Reads one member of a geometry or a feature. False when the key is no geometry's.
    mutating func read(_ key: String, from walker: inout some JSONWalker) throws -> Bool {
        switch key {
        case "coordinates": try readCoordinates(&walker)
        case "geometry": try readObject(&walker)
        case "geometries":
            isSimple = false
            try walker.forEachElement { try readObject(&$0) }
        default: return false
        }
        return true
    }

    /// The type may come after the coordinates, and so is applied once its object has been read.
    mutating func apply(type: String?, toPartsFrom first: Int) {
        if type?.hasPrefix("Multi") == true || type == "Polygon" { isSimple = false }
        if type == "Polygon" || type == "MultiPolygon" { hasArea = true }
        guard type == "MultiPoint" else { return }
        for index in parts.indices.dropFirst(first) { parts[index].isScattered = true }
    }

    private mutating func readObject(_ walker: inout some JSONWalker) throws {
        let first = parts.count
        var type: String?
        try walker.forEachMember { walker, key in
            if key == "type" { type = try walker.string() } else { _ = try read(key, from: &walker) }
        }
        apply(type: type, toPartsFrom: first)
    }

    private mutating func readCoordinates(_ walker: inout some JSONWalker) throws {
        let first = vertices.count
        if try walker.peekValue().isAtPosition {
            vertices.append(try walker.value { json, _ in try Vertex(reading: &json) })
            return parts.append(Part(range: first..<first + 1, isScattered: true))
        }
        let partCount = parts.count
        try walker.forEachElement { walker in
            var json = try walker.peekValue()
            if json.take(ascii("[")), json.peek() == ascii("[") { return try readCoordinates(&walker) }
            if json.peek() == ascii("]") { return }
            vertices.append(try walker.value { json, _ in try Vertex(reading: &json) })
        }
        if parts.count == partCount, vertices.count > first { parts.append(Part(range: first..<vertices.count)) }
    }
}
