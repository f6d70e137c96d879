import WendCleaning
import WendModel
import WendStory

extension Retelling {
    /// The share by which the timeline's distance may differ from that of the stated moves without a warning.
    private static let toleratedDifference = 0.1

    /// A warning if the moves add up to a distance that the rest of the evidence contradicts.
    var distanceWarning: Diagnostic? {
        guard options.isLogOfStatedMoves, let timeline,
            history.moves.contains(where: { !$0.isInferred && $0.distance != nil })
        else { return nil }
        func sum(_ moves: [Move]) -> Double { moves.reduce(0) { $0 + ($1.distance ?? $1.line.length) } }
        let stated = sum(history.moves)
        let reconciled = sum(timeline.records(includingGaps: true).moves.filter(options.selection.accepts))
        guard abs(reconciled - stated) > Self.toleratedDifference * stated else { return nil }
        return Diagnostic(
            "these moves add up to \(Units.metric.distance(stated)), but the points and visits show \(Units.metric.distance(reconciled))",
            remedy: "\(.reconcile) writes the moves as they fit the evidence")
    }
}

extension StoryOptions {
    /// A log of moves is read for its distances, so it is checked against the points. Other conversions save the time.
    var isLogOfStatedMoves: Bool { !reconciles && selection.kinds == [.move] }
}
