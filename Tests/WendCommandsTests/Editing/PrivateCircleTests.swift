import Testing
import WendModel
import WendTestSupport

@testable import WendActions

@Suite struct PrivateCircleTests {
    @Test(arguments: [(0.0, nil), (0.004, nil), (0, 6000), (0.02, 100)] as [(Double, Double?)])
    func itHoldsEveryStayAndLiesOffCentre(spread: Double, radius: Double?) {
        var chance = Chance(seed: 1)
        let place = position(47, 179.999)
        let stays = [place, position(47 + spread, 179.999)]
        let circles = (0..<200).map { _ in
            UserPlace(hiding: stays, around: place, radius: radius, keeping: nil, by: &chance)
        }
        for circle in circles {
            #expect(circle.radius >= max(500, radius ?? 0) && stays.allSatisfy { circle.contains($0, on: nil) })
            #expect((0.199...0.501).contains(circle.position.distance(to: place) / circle.radius))
        }
        #expect((70...130).contains(circles.count { $0.position.latitude > 47 }))
    }

    @Test func anEarlierCircleIsKeptUnlessItIsCentred() {
        var chance = Chance(seed: 1)
        let place = position(47, 2)
        for (latitude, isKept) in [(47.002, true), (47, false)] {
            let earlier = UserPlace(name: "", position: position(latitude, 2), radius: 600, roles: [.private])
            let circle = UserPlace(hiding: [place], around: place, radius: nil, keeping: earlier, by: &chance)
            #expect((circle == earlier) == isKept && circle.radius == 600)
        }
    }
}
