import WendFormatCore
import WendIO
import WendSyntax

/// The arrays among a feature's properties that run parallel to its vertices.
struct VertexSeries {
    private(set) var times: [Required<Timestamp>] = []
    /// How many times each innermost array has, for comparing with the lines.
    private var timeCounts: [Int] = []
    private var measures: [(field: WritableKeyPath<Point, Double?>, values: [Measure])] = []

    /// False when the key is none of these.
    mutating func read(_ key: String, from walker: inout some JSONWalker) throws -> Bool {
        if key == "coordinateProperties" {
            try walker.forEachMember { walker, key in
                if try !read(key, from: &walker) { walker.batch.leaveUnread(key) }
            }
            return true
        }
        guard try walker.isAt("[") else { return false }
        switch key {
        case "coordTimes", "times", "timestamps", "time", "timestamp", "datetimes":
            if times.isEmpty { try readTimes(&walker) }
        case "speeds": try readMeasures(\.speed, &walker)
        case "courses": try readMeasures(\.course, &walker)
        case "hAccs", "accuracies": try readMeasures(\.accuracy, &walker)
        case "vAccs": try readMeasures(\.verticalAccuracy, &walker)
        default: return false
        }
        return true
    }

    /// Whether there is one time for each vertex. Some programs leave missing times out, which shifts the rest.
    func fits(_ geometry: Geometry) -> Bool {
        times.count == geometry.vertices.count
            && (timeCounts.count == 1 || timeCounts == geometry.parts.map(\.range.count))
    }

    func apply(at index: Int, of count: Int, to point: inout Point) {
        for (field, values) in measures where values.count == count { point[keyPath: field] = values[index].value }
    }

    private mutating func readTimes(_ walker: inout some JSONWalker) throws {
        var count = 0
        try walker.forEachElement { walker in
            if try walker.isAt("[") { return try readTimes(&walker) }
            times.append(try walker.value { json, _ in try json.featureTime() })
            count += 1
        }
        if count > 0 { timeCounts.append(count) }
    }

    private mutating func readMeasures(_ field: WritableKeyPath<Point, Double?>, _ walker: inout some JSONWalker) throws
    {
        var values: [Measure] = []
        try Self.append(&walker, to: &values)
        measures.append((field, values))
    }

    private static func append(_ walker: inout some JSONWalker, to values: inout [Measure]) throws {
        try walker.forEachElement { walker in
            if try walker.isAt("[") { return try append(&walker, to: &values) }
            values.append(try walker.value { json, _ in Measure(try json.number()) })
        }
    }
}
