import Foundation
import Testing
import WendGeometry
import WendKit
import WendTestSupport

@Suite struct DistanceTests {
    /// The chord between both directions gives the angle by another way than the haversine does.
    @Test(arguments: [1e-5, 0.02, 0.06, 3, 170])
    func aDistanceIsThatOfTheGreatCircle(degrees: Double) {
        var chance = Chance(seed: 1)
        for _ in 0..<2000 {
            let start = chance.anyPosition()
            let step = (0..<2).map { _ in Double.random(in: -degrees...degrees, using: &chance) }
            guard
                let end = Position(
                    latitude: start.latitude + step[0], longitude: remainder(start.longitude + step[1], 360))
            else { continue }
            let chord = start.unitVector - end.unitVector
            let expected = 2 * Position.earthRadius * asin((chord * chord).sum().squareRoot() / 2)
            #expect(abs(start.distance(to: end) - expected) < 1e-6 + expected * 1e-10)
        }
    }
}
