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
        let reader = reader
        try reader.file.forEachChild { text in
            try text.takeEach { try takeTime(from: &$0) || takeCoordinate(from: &$0) }
        } otherwise: { name in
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

    /// The start of 1970 may be a placeholder, which the reader knows.
    @inline(__always) private mutating func takeTime(from text: inout SpelledXML) throws -> Bool {
        var rest = text
        guard let stamp = rest.time("<when>", "</when>"), stamp.instant.milliseconds != 0 else { return false }
        hasTimes = true
        try times.append(Time(stamp: .found(stamp), line: text.line))
        text = rest
        return true
    }

    @inline(__always) private mutating func takeCoordinate(from text: inout SpelledXML) throws -> Bool {
        guard let longitude = text.number("<gx:coord>", " "), let latitude = text.number("", "") else { return false }
        let altitude = text.number(" ", "")
        guard text.skip("</gx:coord>"), let position = Position(latitude: latitude, longitude: longitude) else {
            return false
        }
        try coordinates.append(Coordinate(position: .found(position), altitude: Measure(reader.altitude(altitude))))
        return true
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
        let (xml, holdsNumbers) = (xml, column.holdsNumbers)
        try reader.file.forEachChild { text in
            try text.takeEach { text in
                let number = holdsNumbers ? text.number("<gx:value>", "</gx:value>") : nil
                guard
                    let cell = number.map({ .number($0) })
                        ?? text.word("<gx:value>", "</gx:value>").flatMap(column.cell)
                else { return false }
                try cells.append(cell)
                return true
            }
        } otherwise: { child in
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
            while let page = try coordinates.takePage() {
                for coordinate in page where !coordinate.position.isAbsent {
                    input.batch.extend(&line, by: coordinate.position)
                }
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
        while let times = try times.takePage(), let coordinates = try coordinates.takePage() {
            var drafts = [PointDraft](repeating: template, count: min(times.count, coordinates.count))
            for index in drafts.indices {
                drafts[index].time = times[index].stamp
                drafts[index].position = coordinates[index].position
                drafts[index].point.storedAltitude = coordinates[index].altitude
            }
            for number in columns.indices {
                let (column, cells) = (columns[number].column, try columns[number].cells.takePage() ?? [])
                for index in 0..<min(drafts.count, cells.count) { column.apply(cells[index], to: &drafts[index].point) }
            }
            Self.add(drafts, at: times, to: &input.batch)
            try input.flushIfFull()
        }
    }

    private static func add(_ drafts: [PointDraft], at times: [Time], to batch: inout RecordBatch) {
        for index in drafts.indices {
            batch.sourceLocation = times[index].line
            batch.add(drafts[index])
        }
    }
}
