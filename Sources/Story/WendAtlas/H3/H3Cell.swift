import WendGeometry
import WendModel
import WendPlatform

/// A cell of Uber's H3 grid: a hexagon, or one of twelve pentagons at each resolution.
///
/// The index holds the resolution, a base cell, and for each resolution a digit that picks one of seven children.
package struct H3Cell: Hashable, Comparable, Sendable, CustomStringConvertible {
    package static let resolutions = 0...15

    /// Kilometres. H3 measures areas on a sphere of this radius, which has the Earth's surface area.
    private static let earthRadius = 6_371.007_180_918_475
    private static let digitsByDirection: [UInt64] = [4, 6, 2, 3, 1, 5]
    /// For each resolution, what turns a face's plane into one where its cells lie one unit apart.
    private static let scales = (1...15).reduce(into: [PlanePoint(1, 0)]) { scales, resolution in
        scales.append(scales[resolution - 1].times(HexCoordinates.refinement(to: resolution).point))
    }

    private let index: UInt64

    package init(containing position: Position, resolution: Int) {
        precondition(Self.resolutions.contains(resolution))
        let (face, point) = Face.project(position.unitVector)
        var place = HexCoordinates(nearest: point.times(Self.scales[resolution]))
        var directions = SIMD16<Int8>(repeating: -1)
        var leading: Int?
        for level in stride(from: resolution, to: 0, by: -1) {
            let parent = place.parent(from: level)
            if let direction = (place - parent * .refinement(to: level)).direction {
                directions[level] = Int8(direction)
                leading = direction
            }
            place = parent
        }
        let base = BaseCell.at(place, on: face)
        let turns = base.turnsToDigits(leading: leading)
        var path = UInt64(base.number)
        for level in stride(from: 1, through: resolution, by: 1) {
            path =
                path << 3 | (directions[level] < 0 ? 0 : Self.digitsByDirection[(Int(directions[level]) + turns) % 6])
        }
        self.init(path: path, resolution: resolution)
    }

    /// The cell with that `path`, which must come from a cell of the same resolution.
    package init(path: UInt64, resolution: Int) {
        let unused = UInt64(45 - 3 * resolution)
        index = 1 << 59 | UInt64(resolution) << 52 | path << unused | (1 << unused - 1)
    }

    /// The base cell and the digits, in 7 + 3 × resolution bits. Cutting off three bits gives the parent's path.
    package var path: UInt64 { (index & (1 << 52 - 1)) >> UInt64(45 - 3 * resolution) }

    package var resolution: Int { Int(index >> 52 & 15) }

    /// Fifteen hexadecimal digits, as other tools write them.
    package var description: String { String(index, radix: 16) }

    package static func < (a: Self, b: Self) -> Bool { a.index < b.index }

    /// The ancestor at a coarser resolution.
    package func parent(at coarser: Int) -> H3Cell {
        precondition((0...resolution).contains(coarser))
        return H3Cell(path: path >> UInt64(3 * (resolution - coarser)), resolution: coarser)
    }

    package struct Shape: Sendable {
        package let centre: Position
        /// Anticlockwise and not closed. Where a side passes from one face to the next, it has one more vertex.
        package let boundary: [Position]
        package let squareKilometres: Double
    }

    package var shape: Shape {
        let (centre, vertices) = outline()
        // The spherical excess of the triangle from the centre to each side. Differences keep small cells precise.
        var excess = 0.0
        for (number, a) in vertices.enumerated() {
            let b = vertices[(number + 1) % vertices.count]
            excess += 2 * atan2(centre.dot((a - centre).cross(b - centre)), 1 + a.dot(b) + centre.dot(a + b))
        }
        let boundary = vertices.compactMap(Position.init(direction:))
        let radius = Self.earthRadius
        return Shape(
            centre: Position(direction: centre) ?? boundary[0], boundary: boundary,
            squareKilometres: excess * radius * radius)
    }

    /// Walks around the centre, and takes it along whenever a side leads into another face.
    private func outline() -> (centre: SpaceVector, vertices: [SpaceVector]) {
        var (face, centre, isPentagon) = placeOnFace()
        var vertex = centre
        func cross(_ edge: Int) {
            let fold = Face.all[face].folds[edge]
            face = fold.face
            centre = fold.apply(to: centre)
            vertex = fold.apply(to: vertex)
        }
        while let edge = Face.edge(before: centre) { cross(edge) }
        let middle = Face.all[face].vector(at: centre)
        vertex = centre + (HexCoordinates(i: 2, j: 1).point / 3).divided(by: Self.scales[resolution])
        while let edge = Face.edge(before: vertex) { cross(edge) }

        var vertices: [SpaceVector] = []
        vertices.reserveCapacity(6)
        for _ in 0..<(isPentagon ? 5 : 6) {
            let start = vertex
            vertices.append(Face.all[face].vector(at: start))
            vertex = centre + (start - centre).times(HexCoordinates.directions[1].point)
            guard let edge = Face.edge(before: vertex) else { continue }
            if resolution & 1 == 1, let bend = Face.crossing(of: edge, from: start, to: vertex) {
                vertices.append(Face.all[face].vector(at: bend))
            }
            cross(edge)
        }
        return (middle, vertices)
    }

    /// The centre in the plane of the base cell's face, perhaps beyond its edges.
    private func placeOnFace() -> (face: Int, centre: PlanePoint, isPentagon: Bool) {
        let directions = (0..<resolution).map {
            Self.digitsByDirection.firstIndex(of: index >> UInt64(42 - 3 * $0) & 7)
        }
        let leading = directions.first { $0 != nil } ?? nil
        let base = BaseCell.home(of: Int(index >> 45 & 127), leading: leading)
        var place = base.centre
        for (level, direction) in zip(1..., directions) {
            place = place * .refinement(to: level)
            if let direction { place = place + HexCoordinates.directions[(direction + base.turnsToFace) % 6] }
        }
        return (base.face, place.point.divided(by: Self.scales[resolution]), base.isPentagon && leading == nil)
    }
}
