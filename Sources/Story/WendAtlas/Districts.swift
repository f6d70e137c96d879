/// The districts of cities. The source has only a point for each, so a position gets one only near that point.
struct Districts: Sendable {
    /// Metres. The builder in Tools/atlas gives a district from 500 m to this, by its population.
    private static let largestRadius = 2_000.0
    /// How many times as far away every other district must be. Between two, either answer could be wrong.
    private static let leastLeadFactor = 1.6

    private let points: PointRows
    private let names: TextColumn
    private let towns: TextColumn

    init(_ blob: Blob, texts: Blob) {
        points = PointRows(blob[section: 0])
        names = TextColumn(blob[section: 1], texts: texts)
        towns = TextColumn(blob[section: 2], texts: texts)
    }

    /// The nearest district, if it is one of that town, its disc holds the position and no other comes close.
    func district(at vicinity: Vicinity, in town: String) -> String? {
        var near: [PointRows.Neighbour] = []
        points.forEach(within: Self.leastLeadFactor * Self.largestRadius, of: vicinity) { near.append($0) }
        guard let nearest = near.min(by: { $0.metres < $1.metres }), nearest.metres < nearest.radius,
            towns[nearest.index] == town
        else { return nil }
        let name = names[nearest.index]
        return near.contains { $0.metres < Self.leastLeadFactor * nearest.metres && names[$0.index] != name }
            ? nil : name
    }
}
