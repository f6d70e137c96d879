/// How many metres apart two positions may be and still belong to one stay.
package enum StayLimits {
    /// Sources put a visit at the middle of a campus or an airport, so its fixes may lie this far from it. A way up to
    /// this long is therefore neither a jump nor judged by its speed.
    package static let reach = 1500.0
    /// Two stays that follow each other within this distance are at one spot.
    package static let spot = 200.0
    /// A position this near is at the stay itself, and not at a neighbour.
    package static let core = 100.0
}
