import WendGeometry
import WendIO
import WendModel

/// Whole numbers and lines as compact text, which `Reader` in Templates/map/data.js takes apart.
///
/// A number is zigzag-coded, five bits a letter, with the sixth bit set on all but its last. A line is its length and
/// its vertices on a Web Mercator grid, each as its difference from the vertex before.
struct NumberStream {
    private static let letters = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_".utf8)

    private let buffer: ByteBuffer
    private let gridSize: Double
    private var previous = SIMD2(0, 0)

    /// The grid has 2 to the power of `bits` steps around the world.
    init(into buffer: ByteBuffer, bits: Int) {
        self.buffer = buffer
        gridSize = Double(1 << bits)
        append(bits)
    }

    func append(_ number: Int) {
        var rest = number >= 0 ? number * 2 : -number * 2 - 1
        while rest > 31 {
            buffer.append(Self.letters[rest & 31 | 32])
            rest >>= 5
        }
        buffer.append(Self.letters[rest])
    }

    /// `line` holds longitudes and latitudes.
    mutating func append(line: [SIMD2<Double>]) {
        append(line.count)
        for vertex in line {
            let x = Mercator.x(ofLongitude: vertex.x) * gridSize
            let y = Mercator.y(ofLatitude: vertex.y) * gridSize
            let point = SIMD2(Int(x.nearestInteger), Int(y.nearestInteger))
            append(point.x - previous.x)
            append(point.y - previous.y)
            previous = point
        }
    }

    mutating func append(_ outlines: Outlines) {
        for lines in [outlines.land, outlines.coasts, outlines.borders] { append(lines: lines) }
    }

    mutating func append(lines: [[Position]]) {
        append(lines.count)
        for line in lines { append(line: line.map { SIMD2($0.longitude, $0.latitude) }) }
    }
}
