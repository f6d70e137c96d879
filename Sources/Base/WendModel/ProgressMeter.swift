/// Told how far a long step has got, from any thread.
package protocol ProgressMeter: Sendable {
    /// `total` is nil when it cannot be known.
    func begin(_ activity: String, total: Int?)
    func advance(by amount: Int)
}
