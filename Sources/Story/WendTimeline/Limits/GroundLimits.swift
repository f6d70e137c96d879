import WendModel

/// What counts as being in the air.
package struct GroundLimits: Sendable {
    /// No train is faster, and no mountain higher.
    package static let usual = GroundLimits(speed: 100, altitude: 8900)
    /// For proof of having been in a country. An airliner is faster even when landing, a train is slower somewhere in
    /// every country, and no road or town is higher.
    static let strict = GroundLimits(speed: 55, altitude: 6000)

    /// Metres a second.
    package let speed: Double
    /// Metres.
    let altitude: Double

    package func isInTheAir(_ point: Point) -> Bool { point.speed ?? 0 > speed || point.altitude ?? 0 > altitude }
    package func isTooFast(_ step: Step) -> Bool { step.speed > speed }
}
