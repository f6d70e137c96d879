/// What an archive knows of its own past. An output notes the `state` that it was written from. If the archive later
/// lacks some of that, it matters whether the user took it back or an older backup was restored: after that, the output
/// may be the only copy of those days, and may hide a place that the archive no longer knows to be private.
package protocol Lineage {
    /// Short text without spaces. It holds no position, and a copy of the archive has the same.
    var state: String { get }

    func change(since earlierState: String) -> LineageChange
}

package enum LineageChange {
    /// All of it is still there, but for corrections that were reverted.
    case continued
    /// Its last import was taken back.
    case undone
    /// The archive has never held some of it.
    case lost
}
