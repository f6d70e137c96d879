/// One of the 122 cells of resolution 0, as it lies on one face.
struct BaseCell: Sendable {
    let number: Int
    let face: Int
    let centre: HexCoordinates
    private let turns: Int
    /// In a pentagon, the direction to the face's centre.
    private let inward: Int?

    /// The direction whose children a pentagon lacks.
    private static let gap = 4

    private static let byFace: [[BaseCell]] = H3Layout.faces.indices.map { face in
        H3Layout.slots.enumerated().map { slot, place in
            let centre = HexCoordinates(i: place.i, j: place.j)
            return BaseCell(
                number: H3Layout.baseCells[face][slot], face: face, centre: centre, turns: H3Layout.turns[face][slot],
                inward: HexCoordinates.directions.firstIndex { centre + $0 + $0 == HexCoordinates(i: 0, j: 0) })
        }
    }

    /// For each number, the faces that hold the cell's centre: five for a pentagon.
    private static let homes = Dictionary(
        grouping: byFace.joined().filter { Face.edge(before: $0.centre.point) == nil }, by: \.number)

    static func at(_ centre: HexCoordinates, on face: Int) -> BaseCell {
        guard let cell = byFace[face].first(where: { $0.centre == centre }) else {
            preconditionFailure("every point of a face has a base cell")
        }
        return cell
    }

    /// The face from which to reach the descendants whose first step off the centre has that direction.
    static func home(of number: Int, leading direction: Int?) -> BaseCell {
        let faces = homes[number, default: []]
        return faces.first { cell in cell.inward.map { ($0 + cell.turns) % 6 } == direction } ?? faces[0]
    }

    var isPentagon: Bool { inward != nil }

    /// The sixths of a turn from the cell's digits back to the face's directions, when seen from its `home`.
    var turnsToFace: Int { 6 - turns }

    /// The sixths of a turn from the face's directions to the cell's digits. Around a pentagon they skip the gap.
    func turnsToDigits(leading direction: Int?) -> Int {
        guard let inward, let direction else { return turns }
        let steps = (direction - inward + 8) % 6 - 2
        let stepsToGap = (Self.gap - inward - turns + 12) % 6
        return turns + (steps >= stepsToGap ? 1 : steps <= stepsToGap - 6 ? 5 : 0)
    }
}
