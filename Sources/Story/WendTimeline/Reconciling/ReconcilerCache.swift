import WendIO
import WendModel
import WendPlaces

/// Keeps the slow steps of reconciling for the next timeline of the same history with other corrections. Most
/// corrections only lie over the result. Those that take records away beforehand make the steps run again.
/// It serves one thread at a time, and one choice of zone and inference.
package final class ReconcilerCache {
    /// What the steps depend on, apart from the zone and inference.
    private struct Evidence {
        let history: History
        let placedByUser: [Range<Instant>]
        let privacy: Privacy

        func isSame(as other: Evidence) throws -> Bool {
            let blocks = (history.points.blocks, other.history.points.blocks)
            return try placedByUser == other.placedByUser && privacy == other.privacy
                && history.visits == other.history.visits && history.moves == other.history.moves
                && blocks.0.count == blocks.1.count && zip(blocks.0, blocks.1).allSatisfy { try $0.load() == $1.load() }
        }
    }

    private var last: (evidence: Evidence, result: Reconciler)?

    package init() {}

    func reconciler(of history: History, placedByUser: Coverage, settings: Timeline.Settings, spool: Spool) throws
        -> Reconciler
    {
        let evidence = Evidence(
            history: history, placedByUser: placedByUser.stretches, privacy: settings.privacy)
        if let last, try last.evidence.isSame(as: evidence) { return last.result }
        last = nil
        let result = try Reconciler(history, placedByUser: placedByUser, settings: settings, spool: spool)
        last = (evidence, result)
        return result
    }
}
