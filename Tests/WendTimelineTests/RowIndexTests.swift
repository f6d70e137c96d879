import Testing
import WendModel
import WendPlaces
import WendTestSupport

@Suite struct RowIndexTests {
    /// Among them are the poles and the antimeridian, where a box around a circle is not what it seems.
    static let spots = [
        position(52.5, 13.4), position(0, 180), position(-17, -179.999), position(89.999, 0), position(-90, 5),
    ]

    @Test(arguments: spots.indices) func privacyAnswersAsALookAtEveryRowWould(seed: Int) {
        var chance = Chance(seed: seed)
        func nearby() -> Position {
            let reach = chance.pick([10, 30_000, 200_000, 600_000_000])
            func shifted(_ degrees: Double) -> Double { degrees + Double(chance.number(-reach...reach)) / 1e7 }
            let spot = Self.spots[seed]
            return position(
                min(90, max(-90, shifted(spot.latitude))), shifted(spot.longitude).remainder(dividingBy: 360))
        }
        let positions = (0..<300).map { _ in nearby() }
        var rows = (0..<10).map { _ in UserPlace(gridBlockAround: nearby()) }
        // Each edge runs exactly through one of the positions.
        for edge in positions.prefix(40) {
            let centre = nearby()
            rows.append(UserPlace(name: "", position: centre, radius: centre.distance(to: edge), roles: [.private]))
        }
        for some in [rows] + rows.map({ [$0] }) {
            let (index, privacy) = (RowIndex(some), Privacy(some))
            let wrong = zip(positions, positions.dropFirst()).filter { a, b in
                let holding = some.filter { $0.contains(a, on: nil) }
                let isApart = some.contains {
                    a.isWithin($0.radius, of: $0.position) != b.isWithin($0.radius, of: $0.position)
                }
                return index.near(a).filter { $0.contains(a, on: nil) } != holding
                    || privacy.everHides(a) == holding.isEmpty || privacy.separates(a, from: b) != isApart
            }
            #expect(wrong.isEmpty)
        }
    }

    @Test func farRowsAreNotLookedAt() {
        let rows = (0..<100).map { UserPlace(name: "\($0)", position: position(Double($0 / 10), Double($0 % 10))) }
        #expect(RowIndex(rows).near(position(4, 2)).map(\.name) == ["42"])
    }
}
