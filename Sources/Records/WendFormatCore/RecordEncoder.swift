import WendIO
import WendModel

/// Writes records that each stand alone, as in JSON and CSV. It is used on many threads.
package protocol RecordEncoder: Sendable {
    func encode(_ point: Point, to buffer: ByteBuffer, devices: inout DeviceSpellings)
    /// The first point of a track, which carries the caption.
    func encode(_ point: Point, opening track: Captions.Track, to buffer: ByteBuffer, devices: inout DeviceSpellings)
    func encode(_ visit: Visit, to buffer: ByteBuffer)
    func encode(_ move: Move, to buffer: ByteBuffer)
    func encode(_ shape: Shape, to buffer: ByteBuffer)
}

/// A format that cannot hold a kind is never given one.
extension RecordEncoder {
    package func encode(_: Visit, to _: ByteBuffer) {}
    package func encode(_: Move, to _: ByteBuffer) {}
    package func encode(_: Shape, to _: ByteBuffer) {}

    package func encode(
        _ point: Point, opening _: Captions.Track, to buffer: ByteBuffer, devices: inout DeviceSpellings
    ) {
        encode(point, to: buffer, devices: &devices)
    }
}

extension Output {
    /// Appends every record in time order, with `separator` between each two.
    package func encode(_ history: History, with encoder: some RecordEncoder, separator: StaticString = "") throws {
        var isFirst = true
        func add(_ item: HistoryItem, opening track: Captions.Track? = nil) throws {
            guard item.count > 0 else { return }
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
                    if let track {
                        return encoder.encode(points[points.startIndex], opening: track, to: buffer, devices: &devices)
                    }
                    for index in points.indices {
                        if index > points.startIndex { buffer.append(separator) }
                        encoder.encode(points[index], to: buffer, devices: &devices)
                    }
                }
            }
        }
        var tracks = captions.tracks.consolidated[...]
        try history.forEachInOrder { item in
            guard case .points(var points) = item else { return try add(item) }
            while let track = tracks.first, let last = points.last, track.instants.lowerBound <= last.time {
                tracks.removeFirst()
                let first = points.partitionPoint { $0.time >= track.instants.lowerBound }
                guard track.instants.contains(points[first].time) else { continue }
                try add(.points(points[..<first]))
                try add(.points(points[first...first]), opening: track)
                points = points[(first + 1)...]
            }
            try add(.points(points))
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
