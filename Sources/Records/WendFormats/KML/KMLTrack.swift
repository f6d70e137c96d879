import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The lists of a `gx:Track`. They belong together by index, and come in any order, one after another or interleaved.
struct KMLTrack {
    private struct Coordinate: BitwiseCopyable {
        var position: Required<Position>
        var altitude: Measure
    }

    private struct Time: BitwiseCopyable {
        let stamp: Required<Timestamp>
        let line: Int
    }

    private let reader: KMLReader
    /// Whether any `when` is more than a placeholder.
    private var hasTimes = false
    private var times = SpillQueue<Time>()
    private var coordinates = SpillQueue<Coordinate>()
    private var columns: [(column: KMLColumn, cells: SpillQueue<KMLColumn.Cell>)] = []

    private var xml: XMLCursor { reader.xml }
    private var input: Input { reader.input }

    /// Reads the `Track` that was just entered. Its fixes are handed over, and untimed positions become a line.
    static func read(with reader: KMLReader, into placemark: inout Placemark) throws {
        var track = KMLTrack(reader: reader)
        let line = reader.xml.sourceLocation
        do {
            try track.readLists()
        } catch let problem as Diagnostic where problem.kind == .broken {
            // Both lists are right as far as they go, and that can be salvaged.
            try track.addFixes(to: &placemark)
            throw problem
        }
        reader.input.batch.sourceLocation = line
        try track.finish(into: &placemark)
    }

    private mutating func readLists() throws {
        try xml.forEachChild { name in
            switch name {
            case "when":
                let line = xml.sourceLocation
                let stamp = try reader.time(xml.text())
                hasTimes = hasTimes || !stamp.isAbsent
                try times.append(Time(stamp: stamp, line: line))
            case "coord": try coordinates.append(coordinate(xml.text().trimmed))
            case "ExtendedData", "SchemaData": try readLists()
            case "SimpleArrayData": try readColumn()
            case "altitudeMode", "extrude", "tessellate": break
            default: input.batch.leaveUnread(name)
            }
        }
    }

    /// `longitude latitude altitude`, or with commas, as in the rest of KML.
    private func coordinate(_ text: ByteView) -> Coordinate {
        var coordinate = Coordinate(position: text.isEmpty ? .absent : .unreadable, altitude: .unknown)
        var numbers = SIMD3<Double>(repeating: .nan)
        let isSpaced = text.contains { $0 <= 0x20 }
        var rest = text
        for index in numbers.indices where !rest.isEmpty {
            let end = rest.firstIndex { isSpaced ? $0 <= 0x20 : $0 == ascii(",") } ?? rest.count
            let word = rest.part(upTo: rest.byte(at: end - 1) == ascii(",") ? end - 1 : end)
            numbers[index] = word.decimal.value ?? .nan
            rest = rest.part(from: min(end + 1, rest.count)).trimmed
        }
        guard rest.isEmpty, let position = Position(latitude: numbers.y, longitude: numbers.x) else {
            return coordinate
        }
        coordinate.position = .found(position)
        coordinate.altitude = Measure(reader.altitude(numbers.z))
        return coordinate
    }

    private mutating func readColumn() throws {
        let name = xml.attribute("name")?.string ?? "SimpleArrayData"
        guard let column = KMLColumn(name: name), !columns.contains(where: { $0.column == column }) else {
            return input.batch.leaveUnread(name)
        }
        var cells = SpillQueue<KMLColumn.Cell>()
        var isWhole = true
        try xml.forEachChild { child in
            guard child == "value" else { return }
            let cell = column.cell(try xml.text())
            isWhole = isWhole && cell != nil
            try cells.append(cell ?? .empty)
        }
        if !isWhole || !KMLColumn.written.contains(column) { input.batch.leaveUnread(name) }
        columns.append((column, cells))
    }

    private mutating func finish(into placemark: inout Placemark) throws {
        guard times.count == coordinates.count, hasTimes else {
            if !hasTimes, times.count > 0 {
                input.batch.countUntimedTrackPoints(coordinates.count)
                input.batch.leaveUnread("a track without times")
            } else if hasTimes {
                input.batch.skip(SkipReason("unpaired-times"))
                input.batch.warn("a track has unequal numbers of times and positions, so it was read without its times")
            }
            var line: [Position] = []
            while let position = try coordinates.take()?.position {
                if !position.isAbsent { input.batch.extend(&line, by: position) }
            }
            return placemark.add(line: line)
        }
        for (column, cells) in columns where cells.count != times.count && cells.count > 0 {
            input.batch.warn("a track's list of \(column.rawValue) has another length than the track, and was left out")
            input.batch.leaveUnread(column.rawValue)
        }
        columns.removeAll { [count = times.count] in $0.cells.count != count }
        try addFixes(to: &placemark)
    }

    private mutating func addFixes(to placemark: inout Placemark) throws {
        if times.count > 0 { placemark.trackLengths.insert(times.count) }
        let template = placemark.fixTemplate
        while let time = try times.take(), let coordinate = try coordinates.take() {
            var draft = template
            draft.time = time.stamp
            draft.position = coordinate.position
            draft.point.storedAltitude = coordinate.altitude
            for index in columns.indices {
                if let cell = try columns[index].cells.take() { columns[index].column.apply(cell, to: &draft.point) }
            }
            input.batch.sourceLocation = time.line
            input.batch.add(draft)
            try input.flushIfFull()
        }
    }
}
