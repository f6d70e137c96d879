import WendGeometry
import WendModel

/// `Privacy`, together with what it hides of one history. Positions alone are not enough: a source may put another visit
/// to a hidden place just outside its circle, and that visit's name would reveal what the circle holds.
///
/// Stated records and the timeline's entries are both shown through it.
package struct Veil: Sendable {
    /// Metres within which two visits of one name or address are to one place. Further apart, they may be branches
    /// of a chain.
    private static let namesakeReach = 1000.0

    package let privacy: Privacy
    private var placeIDs: Set<String> = []
    private var positionsByName: [String: Set<Position>] = [:]
    /// The visits that are hidden or are to a hidden place, by which the moves beside them are judged.
    private var covered = AdjoiningVisits([])
    private var hiddenTimes = Coverage()

    /// `visits` are all that are known, also those that no selection would show.
    package init(_ privacy: Privacy, over visits: [Visit], rows: [UserPlace], corrections: [Correction]) {
        self.privacy = privacy
        guard !privacy.isEmpty else { return }
        let hidden = visits.filter(privacy.hides)
        hiddenTimes = Coverage(hidden.filter { !$0.isNested }.map(\.instants))
        for visit in hidden {
            if let id = visit.placeID { placeIDs.insert(id) }
            for name in [visit.name, visit.address] { add(name, at: visit.position) }
        }
        for row in rows where !row.name.isEmpty && privacy.everHides(row.position) { add(row.name, at: row.position) }
        let nearHidden = PositionIndex(hidden.map(\.position).distinct)
        for change in corrections.changes {
            switch change {
            case .namePlace(let anchor, let name), .nameStay(let anchor, let name):
                // The stay through which the user named a hidden place may itself lie outside the circle.
                let isOfHiddenPlace =
                    privacy.everHides(anchor.position) || anchor.placeID.map(placeIDs.contains) == true
                    || anchor.name.map { hides($0, at: anchor.position) } == true
                    || !nearHidden.all(within: StayLimits.core, of: anchor.position).isEmpty
                if isOfHiddenPlace { add(name, at: anchor.position) }
            case .suggest(.name(let position, let choice)) where privacy.everHides(position):
                add(choice.name, at: position)
            default: break
            }
        }
        covered = AdjoiningVisits(visits.filter(covers))
    }

    /// Every name and address that belongs to a hidden place.
    package var hiddenNames: Set<String> { Set(positionsByName.keys) }

    private mutating func add(_ name: String?, at position: Position) {
        if let name { positionsByName[name, default: []].insert(position) }
    }

    /// Whether that is the name of something hidden nearby. Inside a circle, the dates of its row alone say what is
    /// shown.
    func hides(_ name: String, at position: Position) -> Bool {
        positionsByName[name]?.contains { $0.isWithin(Self.namesakeReach, of: position) } == true
            && !privacy.everHides(position)
    }

    /// Whether the visit is hidden itself, or is to a hidden place.
    package func covers(_ visit: Visit) -> Bool {
        guard !privacy.everHides(visit.position) else { return privacy.hides(visit) }
        return visit.placeID.map(placeIDs.contains) == true
            || [visit.name, visit.address].contains { $0.map { hides($0, at: visit.position) } ?? false }
    }

    /// What may be shown of the visit.
    package func shown(_ visit: Visit) -> Visit? {
        // A visit inside a hidden one, such as an office on a campus, tells where that is.
        if visit.isNested, hiddenTimes.contains(visit.instants.middle),
            privacy.isNear(visit.position, within: StayLimits.reach)
        {
            return nil
        }
        guard covers(visit) else { return visit }
        var nameless = visit
        nameless.removeNames()
        nameless.notes = nil
        return privacy.hides(visit) ? nil : nameless
    }

    /// What may be shown of the move. Some sources name its ends and give no positions.
    package func shown(_ move: Move) -> Move? {
        guard !privacy.isEmpty else { return move }
        guard var move = privacy.concealed(move) else { return nil }
        if leavesHiddenPlace(move) { (move.fromName, move.name) = (nil, nil) }
        if reachesHiddenPlace(move) { (move.toName, move.name) = (nil, nil) }
        if hidesEnd(of: move) { move.keepVisibleLength() }
        return move
    }

    package func hidesEnd(of move: Move) -> Bool { hiddenEnds(of: move) != (false, false) }

    /// Whether a move begins in a private place, and whether it ends in one. A workout may state no ends, and still
    /// begin at the door.
    package func hiddenEnds(of move: Move) -> (from: Bool, to: Bool) {
        guard !privacy.isEmpty else { return (false, false) }
        func isHidden(_ end: Position?, orElse adjoinsHiddenPlace: @autoclosure () -> Bool) -> Bool {
            end.map { privacy.hides($0, on: move.datesOfEnds) } ?? adjoinsHiddenPlace()
        }
        return (
            isHidden(move.from ?? move.route.first, orElse: leavesHiddenPlace(move)),
            isHidden(move.to ?? move.route.last, orElse: reachesHiddenPlace(move))
        )
    }

    func leavesHiddenPlace(_ move: Move) -> Bool { !covered.left(at: move.start, near: move.from).isEmpty }
    func reachesHiddenPlace(_ move: Move) -> Bool { !covered.reached(at: move.end, near: move.to).isEmpty }
}

extension Visit {
    /// Removes all that says which place it is, apart from its position.
    package mutating func removeNames() {
        name = nil
        address = nil
        placeID = nil
        label = nil
    }
}
