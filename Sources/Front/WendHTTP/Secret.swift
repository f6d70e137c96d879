import WendIO

/// A random key that can stand in an address.
package struct Secret: Sendable {
    private static let letters = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789")
    /// That makes 190 bits.
    private static let length = 32

    package let text: String

    /// Swift's default generator is the system's cryptographic one.
    package init() {
        text = String((0..<Self.length).map { _ in Self.letters[Int.random(in: Self.letters.indices)] })
    }

    package func matches(_ given: String?) -> Bool { given?.utf8.equalsInConstantTime(text.utf8) ?? false }
}
