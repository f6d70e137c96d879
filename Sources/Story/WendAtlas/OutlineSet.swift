import WendModel

/// Land and borders at several levels of detail.
struct OutlineSet: Sendable {
    private let file: Blob

    init(file: Blob) { self.file = file }

    func outlines(in box: Box, tolerance: Double) -> Outlines {
        let steps = tolerance * 1e7 / Double(LatticePoint.stepE7)
        let level = Column<Int32>(file[section: 0]).lastIndex { Double($0) <= steps } ?? 0
        let land = Lines(file[section: 1 + 3 * level])
        let borders = Lines(file[section: 2 + 3 * level])
        let regionBorders = Lines(file[section: 3 + 3 * level])
        var outlines = Outlines()
        for window in Window.covering(box) {
            land.forEach(touching: window) { ring in
                if let clipped = window.clip(ring: ring) { outlines.land.append(clipped) }
                outlines.coasts += window.clip(line: ring)
            }
            borders.forEach(touching: window) { outlines.borders += window.clip(line: $0) }
            regionBorders.forEach(touching: window) { outlines.regionBorders += window.clip(line: $0) }
        }
        return outlines
    }
}

/// Each line has a bounding box and, in varints, its first point and runs of further points. A run starts with its
/// length in bytes, its own box and its last point, so that it can be skipped. A zero ends the line.
private struct Lines {
    private let boxes: Column<Int32>
    private let starts: Column<UInt32>
    private let runs: Blob

    init(_ blob: Blob) {
        boxes = Column(blob[section: 0])
        starts = Column(blob[section: 1])
        runs = blob[section: 2]
    }

    /// A run outside the window shrinks to its ends, which changes nothing inside it.
    func forEach(touching window: Window, _ body: ([Window.Vertex]) -> Void) {
        for line in starts.indices {
            let low = LatticePoint(x: boxes[4 * line], y: boxes[4 * line + 1])
            let high = LatticePoint(x: boxes[4 * line + 2], y: boxes[4 * line + 3])
            guard window.touches(LatticeBox(low: low, high: high)) else { continue }
            var numbers = Varints(blob: runs, offset: starts[line])
            var point = numbers.step(from: low)
            var vertices = [Window.Vertex(point)]
            while case let length = numbers.next(), length > 0 {
                let bounds = LatticeBox(low: numbers.step(from: point), high: numbers.step(from: point))
                let last = numbers.step(from: point)
                let end = numbers.offset + length
                if !window.touches(bounds) {
                    numbers.offset = end
                    point = last
                    vertices.append(Window.Vertex(last))
                }
                while numbers.offset < end {
                    point = numbers.step(from: point)
                    vertices.append(Window.Vertex(point))
                }
            }
            body(vertices)
        }
    }
}
