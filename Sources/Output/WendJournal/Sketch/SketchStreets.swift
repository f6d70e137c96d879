import WendGeometry
import WendIO
import WendModel
import WendPlatform
import WendStreets

/// Draws water, parks and roads under sketches. It keeps each tile as it was simplified for a scale, since most days of
/// a life show the same town. Any thread may use it.
final class SketchStreets: @unchecked Sendable {
    private typealias Ink = StreetPicture.Ink

    /// One ink's way of being drawn.
    private struct Style {
        let ink: Ink
        /// Metres a pixel beyond which it would only be noise.
        let coarsest: Double
        let attributes: String
    }

    private struct Line {
        let points: [SIMD2<Int>]
        let low: SIMD2<Int>
        let high: SIMD2<Int>
    }

    private struct Key: Hashable {
        let tile: TileID
        let scale: Double
    }

    /// A tile at one scale, in the pixels of the whole map.
    private typealias Scaled = [Ink: [Line]]

    /// From the lowest to the topmost. They are mid-tones, which show on a light page and on a dark one.
    private static let styles = [
        Style(ink: .green, coarsest: .infinity, attributes: ##"fill="#6cb56f" stroke="none" opacity=".55""##),
        Style(ink: .water, coarsest: .infinity, attributes: ##"fill="#5aa7e6" stroke="none""##),
        Style(ink: .river, coarsest: .infinity, attributes: ##"stroke="#5aa7e6" stroke-width="3""##),
        Style(ink: .path, coarsest: 2.5, attributes: #"stroke-width="1" opacity=".7""#),
        Style(ink: .minor, coarsest: 14, attributes: #"stroke-width="1.5" opacity=".7""#),
        Style(ink: .rail, coarsest: 60, attributes: #"stroke-width="2" stroke-dasharray="5 6""#),
        Style(ink: .major, coarsest: 45, attributes: #"stroke-width="2.4""#),
        Style(ink: .arterial, coarsest: .infinity, attributes: #"stroke-width="3.4""#),
        Style(ink: .highway, coarsest: .infinity, attributes: #"stroke-width="4.5""#),
    ]
    /// Where not all fit into the file, the earlier ones are drawn.
    private static let importance: [Ink] = [.water, .highway, .arterial, .major, .green, .rail, .river, .minor, .path]
    /// Metres across beyond which the atlas is the better map.
    private static let widestMap = 150_000.0
    /// Tiles are chosen to be between this many pixels wide and twice as many.
    private static let smallestTile = 400.0
    /// By how many zooms a coarser tile may stand in for one that is missing.
    private static let farthestStandIn = 4
    /// In pixels: how far a simplified line may stray, and the least extent of an area that is drawn.
    private static let tolerance = 1.2
    private static let smallestArea = 9
    /// At some 30 bytes each.
    private static let mostKeptPoints = 2_000_000

    private let file: StreetsFile
    // `lock` guards all below it.
    private let lock = Lock()
    private var kept: [Key: Scaled?] = [:]
    private var keptPointCount = 0

    init(_ file: StreetsFile) { self.file = file }

    /// Nil if there are no streets for it. A wide view needs them all over, or the atlas shows more.
    func view(of positions: [Position]) throws -> Viewport? {
        let view = Viewport(fitting: positions, isForStreets: true)
        guard view.metresPerPixel * Viewport.width <= Self.widestMap else { return nil }
        let found = try tiles(in: view).map { $0.lines != nil }
        return (view.hasOutlines ? !found.contains(false) : found.contains(true)) ? view : nil
    }

    /// SVG of at most that many bytes.
    func markup(for view: Viewport, ink: String, budget: Int) throws -> ByteBuffer {
        let tiles = try tiles(in: view)
        let size = SIMD2<Int>(view.size)
        let opening = #"<g fill="none" stroke="\#(ink)" opacity=".42">"# + "\n"
        let closing = "</g>\n"
        var room = budget - opening.utf8.count - closing.utf8.count
        var paths: [Ink: ByteBuffer] = [:]
        for ink in Self.importance {
            guard let style = Self.styles.first(where: { $0.ink == ink }), view.metresPerPixel <= style.coarsest else {
                continue
            }
            let path = ByteBuffer(capacity: 4096)
            path.append("<path d=\"")
            let empty = path.count
            var pen = PathPen(on: path)
            for (lines, shift) in tiles {
                for line in lines?[ink] ?? [] where all(line.high &+ shift .>= 0) && all(line.low &+ shift .<= size) {
                    pen.draw(line.points, shiftedBy: shift)
                }
            }
            guard path.count > empty else { continue }
            path.append(verbatim: "\" \(style.attributes)/>\n")
            guard path.count <= room else { continue }
            room -= path.count
            paths[ink] = path
        }
        let markup = ByteBuffer(capacity: max(budget, 0))
        guard !paths.isEmpty else { return markup }
        markup.append(verbatim: opening)
        for style in Self.styles { if let path = paths[style.ink] { markup.append(path.view) } }
        markup.append(verbatim: closing)
        return markup
    }

    /// Each with what leads from its pixels to the view's.
    private func tiles(in view: Viewport) throws -> [(lines: Scaled?, shift: SIMD2<Int>)] {
        let mapWidth = 360 * view.scale
        let zoom = min(max(0, Int(log2(mapWidth / Self.smallestTile))), TileID.deepestZoom)
        let side = mapWidth / Double(1 << zoom)
        let first = SIMD2<Int>(view.cornerOnMap / side, rounding: .down)
        let last = SIMD2<Int>((view.cornerOnMap + view.size) / side, rounding: .down)
        return try (first.x...last.x).flatMap { x in
            try (first.y...last.y).compactMap { y in
                guard let tile = TileID(zoom: zoom, x: x & (1 << zoom - 1), y: y) else { return nil }
                let shift = Pixel(Double(x >> zoom) * mapWidth, 0) - view.cornerOnMap
                return (try scaled(tile, mapWidth: mapWidth), SIMD2(shift, rounding: .toNearestOrEven))
            }
        }
    }

    private func scaled(_ tile: TileID, mapWidth: Double) throws -> Scaled? {
        let key = Key(tile: tile, scale: mapWidth)
        if let known = lock.withLock({ kept[key] }) { return known }
        var scaled: Scaled?
        for zoom in (max(0, tile.zoom - Self.farthestStandIn)...tile.zoom).reversed() where scaled == nil {
            let source = tile.ancestor(atZoom: zoom)
            scaled = try file.read(source) {
                Self.scale(try StreetPicture(of: $0, isDetailed: false), of: source, cutTo: tile, mapWidth: mapWidth)
            }
        }
        let count = scaled?.values.joined().reduce(0) { $0 + $1.points.count + 2 } ?? 0
        lock.withLock {
            if keptPointCount + count > Self.mostKeptPoints { (kept, keptPointCount) = ([:], 0) }
            kept[key] = .some(scaled)
            keptPointCount += count
        }
        return scaled
    }

    private static func scale(_ picture: StreetPicture, of source: TileID, cutTo tile: TileID, mapWidth: Double)
        -> Scaled
    {
        let (low, high) = (tile.corner * mapWidth, (tile.corner + tile.side) * mapWidth)
        let (corner, side) = (source.corner * mapWidth, source.side * mapWidth)
        var scaled: Scaled = [:]
        for ink in importance {
            let isArea = ink.isArea
            let pieces = picture.shapes[ink, default: []].flatMap { shape in
                let pixels = shape.map { corner + $0 * side }
                // The areas of neighbouring tiles overlap, so that no seam shows between them.
                return isArea
                    ? [pixels.clippedRing(from: low - 2, to: high + 2)] : pixels.clippedLine(from: low, to: high)
            }
            scaled[ink] = pieces.compactMap { piece in
                let box = piece.bounds
                let (low, high) = (box.low.whole, box.high.whole)
                guard (high &- low).max() >= (isArea ? smallestArea : 1) else { return nil }
                return Line(points: piece.simplified(tolerance: tolerance).map(\.whole), low: low, high: high)
            }
        }
        return scaled
    }
}
