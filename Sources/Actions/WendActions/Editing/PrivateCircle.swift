import WendGeometry
import WendModel
import WendPlatform

extension UserPlace {
    /// Metres. A smaller circle holds so few houses that it points at the place.
    private static let smallestPrivateRadius = 500.0
    /// How far the centre lies from the place, as a share of the radius.
    private static let offCentre = 0.2...0.5

    /// A private circle that holds all the stays of a place. Tracks that stop at its edge outline it, so its centre
    /// lies off the place, at random. An earlier circle that does all this is kept, since two circles give away the area
    /// that they share.
    init(
        hiding stays: [Position], around place: Position, radius wanted: Double?, keeping earlier: UserPlace?,
        by chance: inout some RandomNumberGenerator
    ) {
        /// The fixes of a stay scatter around it.
        func reach(from centre: Position) -> Double { (stays.map(centre.distance).max() ?? 0) + StayLimits.core }
        let least = max(wanted ?? 0, Self.smallestPrivateRadius)
        if var circle = earlier {
            circle.radius = max(circle.radius, least)
            let share = circle.position.distance(to: place) / circle.radius
            if share >= Self.offCentre.lowerBound, reach(from: circle.position) <= circle.radius {
                self = circle
                return
            }
        }
        // A round figure tells nothing of how the stays lie.
        let needed = (reach(from: place) / (1 - Self.offCentre.upperBound) / 100).rounded(.up) * 100
        let radius = max(least, needed, earlier?.radius ?? 0)
        let angle = Double.random(in: 0..<2 * .pi, using: &chance)
        let offset = SIMD2(cos(angle), sin(angle)) * radius * Double.random(in: Self.offCentre, using: &chance)
        let centre = Plane(origin: place).position(at: offset)
        self.init(name: "", position: centre, radius: max(radius, reach(from: centre)), roles: [.private])
    }
}
