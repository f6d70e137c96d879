import WendModel

/// Airports as discs of 1 to 3 km, which grow with the length and number of their runways.
struct Airports: Sendable {
    /// Metres. The builder in Tools/atlas gives no airport a larger radius.
    private static let largestRadius = 3_000.0

    private let points: PointRows
    private let codes: TextColumn
    private let names: TextColumn

    init(file: Blob) {
        points = PointRows(file[section: 0])
        codes = TextColumn(file[section: 1], texts: file[section: 3])
        names = TextColumn(file[section: 2], texts: file[section: 3])
    }

    func hasAny(within metres: Double, of vicinity: Vicinity) -> Bool {
        var found = false
        points.forEach(within: metres, of: vicinity) { _ in found = true }
        return found
    }

    func airport(at vicinity: Vicinity) -> Airport? {
        var best: PointRows.Neighbour?
        points.forEach(within: Self.largestRadius, of: vicinity) { airport in
            if airport.metres / airport.radius <= best.map({ $0.metres / $0.radius }) ?? 1 { best = airport }
        }
        guard let best, let position = best.point.position else { return nil }
        return Airport(code: codes[best.index], name: names[best.index], position: position)
    }
}
