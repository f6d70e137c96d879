import WendIO
import WendModel

/// Which records the user wants to see. Each record is judged alone, and a visit or move by its start.
package struct Selection: Equatable, Sendable {
    package var kinds = Set(RecordKind.allCases)
    package var period = Period()
    package var window: DailyWindow?
    package var box: Box?
    package var minimumVisit: TimeSpan?
    package var isCompletedOnly = false
    package var modes: Set<TravelMode>?

    package init() {}

    /// The same without its period.
    package var atAnyDate: Selection {
        var selection = self
        selection.period = Period()
        return selection
    }

    package func filter(_ points: inout [Point]) {
        guard kinds.contains(.point) else { return points.removeAll() }
        guard !period.isEverything || window != nil || box != nil else { return }
        points.removeAll { !accepts($0) }
    }

    package func accepts(_ point: Point) -> Bool {
        kinds.contains(.point) && accepts(point.localTime) && box?.contains(point.position) != false
    }

    /// Leaves the points as they are.
    package func filterSpansAndShapes(of history: inout History) {
        history.visits.removeAll { !accepts($0) }
        history.moves.removeAll { !accepts($0) }
        history.shapes.removeAll { !accepts($0) }
    }

    package func applied(to history: History, spool: Spool) throws -> History {
        guard self != Selection() else { return history }
        var selected = history
        selected.points = try spool.filter(history.points, accepts)
        filterSpansAndShapes(of: &selected)
        return selected
    }

    private func accepts(_ time: LocalTime) -> Bool { period.contains(time) && window?.contains(time) != false }

    package func accepts(_ visit: Visit) -> Bool {
        guard kinds.contains(.visit), accepts(visit.localStart), box?.contains(visit.position) != false else {
            return false
        }
        return visit.duration.map { $0 >= minimumVisit ?? .zero } ?? !isCompletedOnly
    }

    package func accepts(_ move: Move) -> Bool {
        guard kinds.contains(.move), accepts(move.localStart), touchesBox(move.line) else { return false }
        return modes.map { move.mode.map($0.contains) ?? false } ?? true
    }

    /// A shape has no time, and so lies in no period.
    private func accepts(_ shape: Shape) -> Bool {
        kinds.contains(.shape) && period.isEverything && window == nil && touchesBox(shape.positions)
    }

    private func touchesBox(_ positions: @autoclosure () -> [Position]) -> Bool {
        box.map { positions().contains(where: $0.contains) } ?? true
    }
}
