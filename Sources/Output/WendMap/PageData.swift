import WendIO
import WendModel
import WendSyntax

/// Writes the JSON that Templates/map/data.js reads.
struct PageData {
    private static let coarsestResolution = 2
    /// The squares, in degrees, for which the page has finer outlines if they are near a cell.
    private static let tileSize = 3
    /// The bits of the grids on which the world's outlines and the tiles' are written.
    private static let worldBits = 15
    private static let tileBits = 19
    /// Degrees by which the world's outlines are simplified.
    private static let worldTolerance = 0.1
    /// Degrees around a tile. The page cuts them off at whole pixels, so that tiles meet without a seam.
    private static let tileMargin = 0.1

    let geography: any Geography
    let buffer: ByteBuffer
    let sink: any ByteSink

    private var places: [[String]] = []
    private var placeNumbers: [[String]: Int] = [:]
    private var tiles: Set<SIMD2<Int>> = []

    /// A coarse cell is named after the most visited of the finest cells in it.
    private struct BusiestCell {
        let path: UInt64
        let days: Int32
        let place: Int32
    }

    init(geography: any Geography, buffer: ByteBuffer, sink: any ByteSink) {
        self.geography = geography
        self.buffer = buffer
        self.sink = sink
    }

    mutating func write(_ exploration: Exploration, units: Units, withOutlines: Bool) throws {
        var cells = exploration.cells
        buffer.append(#"{"levels":[""#)
        var busiestCells = try writeLevel(cells, finer: nil)
        while cells.resolution > Self.coarsestResolution {
            cells.coarsen()
            buffer.append("\",\n\"")
            busiestCells = try writeLevel(cells, finer: busiestCells[...])
        }
        buffer.append("\"],\n")
        if withOutlines {
            buffer.append("\"outlines\":\"")
            let regionBorders = ByteBuffer()
            try writeOutlines(regionBorders: regionBorders)
            buffer.append("\",\n\"regionBorders\":\"")
            buffer.append(regionBorders.view)
            buffer.append("\",\n")
        }
        buffer.append("\"facts\":")
        let years = exploration.totalsByYear.sorted { $0.key < $1.key }.map { year, total in
            JSONValue(["year": year, "area": units.area(squareKilometres: total.squareKilometres)])
        }
        let facts = JSONValue([
            "area": units.area(squareKilometres: exploration.total.squareKilometres), "units": units.rawValue,
            "years": years, "places": places, "hours": hoursInPlaces(of: exploration),
        ])
        buffer.append(scriptJSON: facts)
        buffer.append("}")
    }

    private mutating func writeLevel(_ cells: CellDays, finer: ArraySlice<BusiestCell>?) throws -> [BusiestCell] {
        // About a hundred steps to a cell's side.
        var numbers = NumberStream(into: buffer, bits: 12 + cells.resolution * 7 / 5)
        numbers.append(cells.resolution)
        numbers.append(cells.cellCount)
        var busiestCells = [BusiestCell]()
        var finer = finer
        try cells.forEachCell { cell, dates in
            let shape = cell.shape
            let children = finer?.prefix { $0.path >> 3 == cell.path } ?? []
            finer = finer?.dropFirst(children.count)
            let busiest = children.max { $0.days < $1.days }
            let place = busiest?.place ?? register(shape.centre)
            busiestCells.append(BusiestCell(path: cell.path, days: busiest?.days ?? Int32(dates.count), place: place))

            numbers.append(line: shape.unwrappedBoundary)
            numbers.append(Int(place))
            dates.forEachYear { _, dates in
                numbers.append(dates.count)
                numbers.append(dates.earliest.number)
                numbers.append(dates.earliest.distance(to: dates.latest))
            }
            numbers.append(0)
            try buffer.drainIfFull(into: sink)
        }
        return busiestCells
    }

    /// Notes the tile of one of the finest cells, and returns the number of its place.
    private mutating func register(_ centre: Position) -> Int32 {
        let column = Int(centre.longitude + 180) / Self.tileSize
        let row = Int(centre.latitude + 90) / Self.tileSize
        tiles.insert(SIMD2(column, row))
        let place = names(at: centre)
        if let number = placeNumbers[place] { return Int32(number) }
        placeNumbers[place] = places.count
        places.append(place)
        return Int32(places.count - 1)
    }

    private func names(at position: Position) -> [String] {
        let locality = geography.locality(at: position)
        return [locality.town, locality.region, locality.country?.name].map { $0 ?? "" }
    }

    private func hoursInPlaces(of exploration: Exploration) -> [Int] {
        var seconds = [Double](repeating: 0, count: places.count)
        for stay in exploration.stays {
            if let number = placeNumbers[names(at: stay.position)] { seconds[number] += stay.duration.seconds }
        }
        return seconds.map { Int($0 / 3600) }
    }

    /// The region borders are a stream of their own, with the same grids and the same order of tiles.
    private func writeOutlines(regionBorders: ByteBuffer) throws {
        let coarse = geography.outlines(in: .world, tolerance: Self.worldTolerance)
        var world = NumberStream(into: buffer, bits: Self.worldBits)
        world.append(coarse)
        var worldRegions = NumberStream(into: regionBorders, bits: Self.worldBits)
        worldRegions.append(lines: coarse.regionBorders)

        let columns = 360 / Self.tileSize
        let rows = 180 / Self.tileSize
        let around = (-1...1).flatMap { east in (-1...1).map { north in SIMD2(east, north) } }
        let near = Set(
            tiles.flatMap { tile in around.map { SIMD2((tile.x + $0.x + columns) % columns, tile.y + $0.y) } })
        let wanted = near.filter { (0..<rows).contains($0.y) }.sorted { ($0.x, $0.y) < ($1.x, $1.y) }
        var detail = NumberStream(into: buffer, bits: Self.tileBits)
        var detailRegions = NumberStream(into: regionBorders, bits: Self.tileBits)
        detail.append(wanted.count)
        for tile in wanted {
            let low = SIMD2<Double>(tile &* Self.tileSize &- SIMD2(180, 90))
            let high = low + Double(Self.tileSize)
            detail.append(line: [low, high])
            let fine = geography.outlines(in: Self.boxWithMargin(from: low, to: high), tolerance: 0)
            detail.append(fine)
            detailRegions.append(lines: fine.regionBorders)
            try buffer.drainIfFull(into: sink)
        }
    }

    private static func boxWithMargin(from low: SIMD2<Double>, to high: SIMD2<Double>) -> Box {
        func e7(_ degrees: Double, limit: Double) -> Int32 { Int32(min(max(degrees, -limit), limit) * 1e7) }
        return Box(
            westE7: e7(low.x - tileMargin, limit: 180), southE7: e7(low.y - tileMargin, limit: 90),
            eastE7: e7(high.x + tileMargin, limit: 180), northE7: e7(high.y + tileMargin, limit: 90))
    }
}
