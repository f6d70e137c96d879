/// Finds room for names beside their marks: inside the picture, off each other, and off the route if possible.
struct LabelPlacer {
    struct Area {
        let centre: Pixel
        let half: Pixel

        func meets(_ other: Area) -> Bool {
            abs(centre.x - other.centre.x) < half.x + other.half.x
                && abs(centre.y - other.centre.y) < half.y + other.half.y
        }
    }

    /// Characters.
    private static let longestName = 26
    /// The route is avoided as a row of dots: one in so many pixels, and no more than `mostDots`.
    private static let dotSpacing = 16.0
    private static let mostDots = 2000
    /// Right, left, above and below; then the corners.
    private static let sides: [Pixel] = [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [1, 1], [-1, -1], [-1, 1]]

    private let size: Pixel
    private var taken: [Area]
    private var routeDots: [Pixel] = []

    init(marks: [Pixel], lines: [[Pixel]], size: Pixel) {
        self.size = size
        taken = marks.map { Area(centre: $0, half: Pixel(10, 10)) }
        for line in lines {
            guard var spot = line.first else { continue }
            for next in line {
                while (next - spot).reach >= Self.dotSpacing, routeDots.count < Self.mostDots {
                    spot += (next - spot) * (Self.dotSpacing / (next - spot).reach)
                    routeDots.append(spot)
                }
            }
        }
    }

    /// In pixels. It is a generous guess, since the font is the reader's.
    static func width(of text: String) -> Double {
        text.unicodeScalars.reduce(0) { width, scalar in
            switch scalar {
            case " ", "i", "j", "l", "I", ".", ",", "'", "|": width + 7
            case "f", "r", "t", "-", "(", ")", "[", "]", "\"": width + 9
            case "m", "w", "M", "W", "@", "%", "…", "\u{1100}"...: width + 22
            case "A"..."Z", "&", "#", "\u{391}"..."\u{42F}": width + 16
            default: width + 13.5
            }
        }
    }

    mutating func keepClear(_ area: Area) { taken.append(area) }

    /// The name, cut short if need be, and the area of its label.
    mutating func place(_ name: String, beside mark: Pixel) -> (text: String, area: Area)? {
        let text = name.count > Self.longestName ? String(name.prefix(Self.longestName - 1)).onOneLine + "…" : name
        let half = Pixel((Self.width(of: text) / 2).rounded() + 12, 18)
        let choices = Self.sides.compactMap { side -> (area: Area, crossings: Int)? in
            let area = Area(centre: mark + side * (half + (side.x * side.y == 0 ? 22 : 14)), half: half)
            guard (area.centre - half).min() >= 4, (size - area.centre - half).min() >= 4,
                !taken.contains(where: area.meets)
            else { return nil }
            return (area, routeDots.count { area.meets(Area(centre: $0, half: Pixel(4, 4))) })
        }
        guard let area = choices.min(by: { $0.crossings < $1.crossings })?.area else { return nil }
        taken.append(area)
        return (text, area)
    }
}
