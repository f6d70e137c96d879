import WendKit

/// A line `CRUMBS`, then a line for each point: milliseconds, latitude, longitude.
struct Breadcrumbs: ReadableFormat, WritableFormat {
    let name = "crumbs"
    let summary = "Breadcrumbs"
    let fileExtension = "crumbs"
    let capabilities = Capabilities(kinds: [.point], fields: [.milliseconds])

    func recognise(_ probe: Probe) -> Confidence? { probe.text.hasPrefix("CRUMBS") ? .certain : nil }

    func read(_ input: Input) throws {
        _ = try input.readLine()
        while let line = try input.readLine() {
            let numbers = line.split(separator: " ").compactMap { Double($0) }
            guard numbers.count == 3, let milliseconds = Int64(exactly: numbers[0]),
                let position = Position(latitude: numbers[1], longitude: numbers[2])
            else {
                try input.skip(reason: "malformed")
                continue
            }
            try input.add(Point(time: Instant(milliseconds: milliseconds), position: position))
        }
    }

    func write(_ history: History, to output: Output) throws {
        try output.write("CRUMBS\n")
        try history.points.forEach { point in
            try output.write("\(point.time.milliseconds) \(point.position.latitude) \(point.position.longitude)\n")
        }
    }
}
