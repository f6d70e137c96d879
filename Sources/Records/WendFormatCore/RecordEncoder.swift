import WendIO
import WendModel

/// Writes records that each stand alone, as in JSON and CSV. It is used on many threads.
package protocol RecordEncoder: Sendable {
    func encode(_ point: Point, to buffer: ByteBuffer, devices: inout DeviceSpellings)
    func encode(_ visit: Visit, to buffer: ByteBuffer)
    func encode(_ move: Move, to buffer: ByteBuffer)
    func encode(_ shape: Shape, to buffer: ByteBuffer)
}

/// A format that cannot hold a kind is never given one.
extension RecordEncoder {
    package func encode(_: Visit, to _: ByteBuffer) {}
    package func encode(_: Move, to _: ByteBuffer) {}
    package func encode(_: Shape, to _: ByteBuffer) {}
}

extension Output {
    /// Appends every record in time order, with `separator` between each two.
    package func encode(_ history: History, with encoder: some RecordEncoder, separator: StaticString = "") throws {
        var isFirst = true
        try history.forEachInOrder { item in
            let lead = isFirst ? "" : separator
            isFirst = false
            try encode(weight: item.count) { buffer in
                buffer.append(lead)
                switch item {
                case .visit(let visit): encoder.encode(visit, to: buffer)
                case .move(let move): encoder.encode(move, to: buffer)
                case .shape(let shape): encoder.encode(shape, to: buffer)
                case .points(let points):
                    var devices = DeviceSpellings()
                    for index in points.indices {
                        if index > points.startIndex { buffer.append(separator) }
                        encoder.encode(points[index], to: buffer, devices: &devices)
                    }
                }
            }
        }
    }
}

/// Keeps the last device's name as a format spells it, since looking a name up takes a lock.
package struct DeviceSpellings {
    private var device: Device?
    private let spelling = ByteBuffer(capacity: 32)

    package init() {}

    package mutating func append(_ device: Device, to buffer: ByteBuffer, spell: (String, ByteBuffer) -> Void) {
        if device != self.device {
            self.device = device
            spelling.removeAll()
            spell(device.name, spelling)
        }
        buffer.append(spelling.view)
    }
}
