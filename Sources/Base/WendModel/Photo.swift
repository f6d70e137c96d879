/// A picture whose position became a point.
package struct Photo: Hashable, Sendable {
    package let time: Instant
    package let position: Position
    /// As the input named it.
    package let path: String

    package init(time: Instant, position: Position, path: String) {
        self.time = time
        self.position = position
        self.path = path
    }
}
