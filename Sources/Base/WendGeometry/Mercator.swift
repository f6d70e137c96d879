import WendPlatform

/// The Web Mercator projection, on a world that is 1 wide and 1 high, from its north-western corner.
package enum Mercator {
    /// The latitude at which the world is as high as it is wide.
    private static let highestLatitude = 85.051_128

    package static func x(ofLongitude longitude: Double) -> Double { 0.5 + longitude / 360 }
    package static func longitude(atX x: Double) -> Double { x * 360 - 180 }

    package static func y(ofLatitude latitude: Double) -> Double {
        let sine = sin(min(max(latitude, -highestLatitude), highestLatitude) * .pi / 180)
        return 0.5 - log((1 + sine) / (1 - sine)) / (4 * .pi)
    }

    package static func latitude(atY y: Double) -> Double { atan(sinh(.pi * (1 - 2 * y))) * 180 / .pi }
}
