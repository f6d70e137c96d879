import WendModel

/// A town as a map labels it.
package struct Town: Sendable {
    package let name: String
    package let position: Position
    /// Metres. It grows with the population.
    package let radius: Double
}
