import WendGeometry
import WendIO
import WendModel
import WendStreets
import WendSyntax

/// A route as a small SVG. It cannot know the theme, so its backgrounds are translucent and its colours mid-tones.
struct Sketch {
    /// Metres across from which stops are named after their towns.
    private static let narrowestTownMap = 120_000.0
    /// Metres across from which the borders of regions show. Closer up, their roughness would put stops on the wrong
    /// side.
    private static let narrowestRegionMap = 200_000.0
    /// Only the stops with the most time are marked, and none within so many pixels of another.
    private static let mostMarks = 200
    private static let fewestMarks = 20
    private static let markSpacing = 12.0
    /// A stop with this much time gets a halo.
    private static let longStop = TimeSpan.hours(3)
    /// Pixels that a leg must cover for its mode to be in the legend.
    private static let shortestVisibleLeg = 14.0
    /// In bytes. With the line of its checksum, a sketch stays below 40 kB.
    private static let largestFile = 39_900
    /// A route that would not fit is drawn with steps up to this many times as long.
    private static let coarsest = 64
    /// Over streets a route is thinned sooner, to leave them some of the bytes, but only as far as still looks smooth.
    private static let overStreets = (bytes: 22_000, coarsest: 3, labels: 10)

    private static let ink = "#7c8591"
    /// The app's hues, between its light and its dark theme.
    private static let colours = [
        "walking": "#2e9e63", "running": "#7a9e1f", "cycling": "#e0722a", "driving": "#3b82e6", "bus": "#bd8f0b",
        "train": "#e2518a", "boat": "#1698ad", "flying": "#9d68e0",
    ]

    private let svg = ByteBuffer(capacity: 4096)
    private let route: Route
    private let view: Viewport
    /// For each leg, its lines within the frame.
    private let courses: [[[Pixel]]]
    /// Multiplies the least step of every line.
    private let coarseness: Int
    /// Of the scale bar and the legend, below the map.
    private var baseline: Int { view.size.whole.y + 34 }

    /// `route` must not be empty.
    static func draw(_ route: Route, title: String, units: Units, geography: any Geography, streets: SketchStreets?)
        throws -> [UInt8]
    {
        let subject = route.subject
        let streetView = try streets?.view(of: subject)
        let streets = streetView == nil ? nil : streets
        let view = streetView ?? Viewport(fitting: subject)
        let courses = route.legs.map { course(of: $0, in: view) }
        var coarseness = 1
        while true {
            let sketch = Sketch(route: route, view: view, courses: courses, coarseness: coarseness)
            sketch.begin(title: title)
            if streets == nil { sketch.drawBackground(geography) } else { sketch.beginStreets() }
            let behindRoute = sketch.svg.count
            if streets != nil { sketch.endStreets() }
            let modes = sketch.drawLegs()
            sketch.drawStops(isOverStreets: streets != nil)
            sketch.drawScale(units)
            sketch.drawLegend(of: modes)
            sketch.svg.append("</svg>\n")
            let leavesRoom = streets != nil && coarseness < overStreets.coarsest
            coarseness += leavesRoom ? 1 : coarseness
            guard sketch.svg.count <= (leavesRoom ? overStreets.bytes : largestFile) || coarseness > coarsest else {
                continue
            }
            // The route comes first, and the streets get the bytes that it leaves.
            var bytes = Array(sketch.svg.view)
            if let map = try streets?.markup(for: view, ink: ink, budget: largestFile - bytes.count) {
                withExtendedLifetime(map) { bytes.insert(contentsOf: map.view, at: behindRoute) }
            }
            return bytes
        }
    }

    private static func course(of leg: Route.Leg, in view: Viewport) -> [[Pixel]] {
        // A way round the whole Earth leaves at one side and comes back at the other.
        var lines: [[Pixel]] = [[]]
        for pixel in leg.positions.map(view.pixel) {
            if let last = lines[lines.count - 1].last, abs(last.x - pixel.x) > view.halfTurn { lines.append([]) }
            lines[lines.count - 1].append(pixel)
        }
        return lines.flatMap { $0.clippedLine(from: .zero, to: view.size) }
    }

    private func add(_ markup: String) { svg.append(verbatim: markup) }

    private func begin(title: String) {
        let height = (baseline + 11) / 2
        add(
            """
            <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 960 \(2 * height)" width="480" height="\(height)" \
            role="img" font-family="system-ui,sans-serif" font-size="22" fill="\(Self.ink)" stroke-linecap="round" \
            stroke-linejoin="round">

            """)
        svg.append(element: "title", title)
        add("\n")
    }

    private var frame: String { #"<rect width="960" height="\#(view.size.whole.y)" rx="20""# }
    private var creditArea: LabelPlacer.Area {
        LabelPlacer.Area(centre: view.size - Pixel(150, 18), half: Pixel(150, 18))
    }

    private func beginClipping() {
        add("<clipPath id=\"frame\">\(frame)/></clipPath>\n<g clip-path=\"url(#frame)\">\n")
    }

    private func beginStreets() {
        add("\(frame) fill-opacity=\".07\"/>\n")
        beginClipping()
    }

    private func endStreets() {
        add("</g>\n")
        drawText(
            "© OpenStreetMap contributors", at: view.size - Pixel(14, 12), style: #" font-size="18" text-anchor="end""#)
    }

    private func drawBackground(_ geography: any Geography) {

        guard view.hasOutlines else { return add("\(frame) fill-opacity=\".1\"/>\n") }
        let parts = view.boxes.map { (geography.outlines(in: $0.box, tolerance: 3 * view.degreesPerPixel), $0.turn) }
        func layer(_ lines: (Outlines) -> [[Position]], _ style: String) {
            let pixels = parts.flatMap { part in lines(part.0).map { $0.map { view.pixel(of: $0, turn: part.1) } } }
            drawPath(pixels, step: 3, style: style)
        }
        beginClipping()
        add("\(frame) fill=\"#4f9be0\" fill-opacity=\".1\"/>\n")
        layer(\.land, ##"fill="#c2ab6b" fill-opacity=".17" fill-rule="evenodd""##)
        if view.metresPerPixel * Viewport.width >= Self.narrowestRegionMap {
            layer(\.regionBorders, #"fill="none" stroke="\#(Self.ink)" stroke-opacity=".3" stroke-width="1""#)
        }
        layer(\.coasts, #"fill="none" stroke="\#(Self.ink)" stroke-opacity=".5" stroke-width="1.5""#)
        layer(\.borders, #"fill="none" stroke="\#(Self.ink)" stroke-opacity=".55" stroke-width="2""#)
        add("</g>\n")
    }

    /// Returns the modes of those that are long enough to be seen.
    private func drawLegs() -> [TravelMode] {
        var modes: [TravelMode] = []
        var styles: [String] = []
        var linesByStyle: [String: [[Pixel]]] = [:]
        for (leg, lines) in zip(route.legs, courses) {
            guard let start = lines.first?.first else { continue }
            let dashes = leg.isGuessed || leg.mode == .flying ? #" stroke-dasharray="9 11""# : ""
            let style = #"fill="none" stroke="\#(Self.colour(of: leg.mode))" stroke-width="5"\#(dashes)"#
            styles.append(style)
            // The way there and the way back must have their dashes in step, or together they look solid.
            linesByStyle[style, default: []] += lines.map { !dashes.isEmpty && $0.runsWest ? $0.reversed() : $0 }
            if let mode = leg.mode, lines.joined().contains(where: { ($0 - start).reach > Self.shortestVisibleLeg }) {
                modes.append(mode)
            }
        }
        for style in styles.distinct { drawPath(linesByStyle[style, default: []], step: 4, style: style) }
        return modes.distinct
    }

    /// Leaves out vertices that are nearer than `step` to the one before.
    private func drawPath(_ lines: [[Pixel]], step: Int, style: String) {
        let start = svg.count
        svg.append("<path d=\"")
        let empty = svg.count
        var pen = PathPen(on: svg)
        var kept: [SIMD2<Int>] = []
        for line in lines {
            kept.removeAll(keepingCapacity: true)
            var last = SIMD2<Int>.zero
            for index in line.indices {
                let pixel = line[index].whole
                let least = index == 0 ? 0 : kept.count > 1 && index == line.count - 1 ? 1 : step * coarseness
                guard max(abs(pixel.x - last.x), abs(pixel.y - last.y)) >= least else { continue }
                kept.append(pixel)
                last = pixel
            }
            pen.draw(kept)
        }
        if svg.count == empty { svg.keepFirst(start) } else { add("\" \(style)/>\n") }
    }

    private func drawStops(isOverStreets: Bool) {
        // The longest stays choose first where their names go.
        var marks: [(pixel: Pixel, stop: Route.Stop)] = []
        for stop in route.stops.sorted(by: { $0.time > $1.time }).prefix(
            max(Self.mostMarks / coarseness, Self.fewestMarks))
        {
            let pixel = view.pixel(of: stop.position)
            guard view.contains(pixel) else { continue }
            if !marks.contains(where: { ($0.pixel - pixel).reach < Self.markSpacing }) { marks.append((pixel, stop)) }
        }
        var labels = LabelPlacer(marks: marks.map(\.pixel), lines: courses.flatMap(\.self), size: view.size)
        if isOverStreets { labels.keepClear(creditArea) }
        let isWide = view.metresPerPixel * Viewport.width >= Self.narrowestTownMap
        var named: Set<String> = []
        for (pixel, stop) in marks {
            let centre = #"<circle cx="\#(pixel.whole.x)" cy="\#(pixel.whole.y)""#
            if stop.time >= Self.longStop { add("\(centre) r=\"19\" fill-opacity=\".25\"/>") }
            add("\(centre) r=\"8\" fill=\"#fff\" stroke=\"#4d5561\" stroke-width=\"4\"/>\n")
            guard !isOverStreets || named.count < Self.overStreets.labels, let name = isWide ? stop.town : stop.name,
                named.insert(name).inserted,
                let label = labels.place(name.onOneLine, beside: pixel)
            else { continue }
            draw(label.text, in: label.area)
        }
    }

    /// A label has a background of its own, so that it is readable in any theme.
    private func draw(_ name: String, in area: LabelPlacer.Area) {
        let corner = (area.centre - area.half).whole
        let size = (2 * area.half).whole
        add(#"<rect x="\#(corner.x)" y="\#(corner.y)" width="\#(size.x)" height="\#(size.y)" "#)
        add(##"rx="10" fill="#4d5561"/>"##)
        drawText(name, at: area.centre + Pixel(0, 8), style: ##" fill="#fff" text-anchor="middle""##)
    }

    private func drawText(_ text: String, at pixel: Pixel, style: String = "") {
        add(#"<text x="\#(pixel.whole.x)" y="\#(pixel.whole.y)"\#(style)>"#)
        svg.append(xml: text)
        svg.append("</text>\n")
    }

    private func drawScale(_ units: Units) {
        let longest = 200 * view.metresPerPixel
        let (unit, metres) = longest >= units.long.metres ? units.long : units.short
        let choices = [1, 10, 100, 1000, 10_000].flatMap { [$0, 2 * $0, 5 * $0] }
        let count = choices.last { Double($0) * metres <= longest } ?? 1
        let length = Double(count) * metres / view.metresPerPixel
        add(
            #"<path d="M12,\#(baseline - 13)v10h\#(Int(length.rounded()))v-10" fill="none" stroke="\#(Self.ink)" stroke-width="3"/>"#
        )
        drawText("\(count.grouped) \(unit)", at: Pixel(24 + length, Double(baseline)))
    }

    private func drawLegend(of modes: [TravelMode]) {
        var right = 950.0
        for mode in modes.reversed() {
            let left = right - LabelPlacer.width(of: mode.noun) - 30
            guard left > 370 else { return }
            add(#"<path d="M\#(Int(left)),\#(baseline - 7)h18" stroke="\#(Self.colour(of: mode))" stroke-width="6"/>"#)
            drawText(mode.noun, at: Pixel(left + 30, Double(baseline)))
            right = left - 16
        }
    }

    private static func colour(of mode: TravelMode?) -> String { mode.map { colours[$0.name] ?? "#b07d60" } ?? ink }
}

extension Pixel {
    var whole: SIMD2<Int> { SIMD2<Int>(Int(x.nearestInteger), Int(y.nearestInteger)) }
    /// The larger of its two extents.
    var reach: Double { Swift.max(abs(x), abs(y)) }
}

extension [Pixel] {
    fileprivate var runsWest: Bool { last?.x ?? 0 < first?.x ?? 0 }
}
