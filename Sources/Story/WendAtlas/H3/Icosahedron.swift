import WendGeometry
import WendModel
import WendPlatform

/// A direction from the Earth's centre.
typealias SpaceVector = SIMD3<Double>

extension SpaceVector {
    var normalized: SpaceVector { self / dot(self).squareRoot() }

    func dot(_ other: SpaceVector) -> Double { x * other.x + y * other.y + z * other.z }

    func cross(_ other: SpaceVector) -> SpaceVector {
        SpaceVector(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x)
    }
}

/// One of the twenty triangles that H3 lays its hexagons on. In its plane, base cells lie one unit apart.
struct Face: Sendable {
    static let all = H3Layout.faces.indices.map(Face.init)
    /// The middle of the edge from each corner to the next, which is also its outward normal.
    private static let normals = [1, 3, 5].map { HexCoordinates.directions[$0].point }
    /// Points that lie on an edge but for rounding count as inside.
    private static let margin = 1e-12

    /// How the plane goes on in the face beyond an edge.
    struct Fold {
        let face: Int
        let turn: PlanePoint
        let shift: PlanePoint

        func apply(to point: PlanePoint) -> PlanePoint { point.times(turn) + shift }
    }

    private let centre: SpaceVector
    private let xAxis: SpaceVector
    private let yAxis: SpaceVector
    let folds: [Fold]

    private init(number: Int) {
        let own = H3Layout.faces[number]
        let points = own.map { SpaceVector(latitude: H3Layout.corners[$0].0, longitude: H3Layout.corners[$0].1) }
        centre = (points[0] + points[1] + points[2]) / 3
        xAxis = (points[0] - centre) / 2
        yAxis = centre.normalized.cross(xAxis)
        folds = (0..<3).flatMap { edge in
            H3Layout.faces.enumerated().compactMap { face, other in
                guard let end = other.firstIndex(of: own[(edge + 1) % 3]), other[(end + 1) % 3] == own[edge] else {
                    return nil
                }
                let turn = -Self.normals[end].divided(by: Self.normals[edge])
                return Fold(face: face, turn: turn, shift: Self.normals[end] * 2)
            }
        }
    }

    /// The face that a direction passes through, and the point at which it does.
    static func project(_ vector: SpaceVector) -> (face: Int, point: PlanePoint) {
        let faces = all
        var nearest = 0
        var height = -1.0
        for number in faces.indices {
            let along = faces[number].centre.dot(vector)
            if along > height {
                nearest = number
                height = along
            }
        }
        let centre = faces[nearest].centre
        let xAxis = faces[nearest].xAxis
        let yAxis = faces[nearest].yAxis
        let scale = centre.dot(centre) / (height * xAxis.dot(xAxis))
        return (nearest, PlanePoint(vector.dot(xAxis), vector.dot(yAxis)) * scale)
    }

    func vector(at point: PlanePoint) -> SpaceVector { (centre + xAxis * point.x + yAxis * point.y).normalized }

    /// The edge that a point lies farthest beyond; nil inside the triangle.
    static func edge(before point: PlanePoint) -> Int? {
        var (farthest, reach): (Int?, Double) = (nil, 1 + margin)
        for edge in 0..<3 where normals[edge].dot(point) > reach {
            farthest = edge
            reach = normals[edge].dot(point)
        }
        return farthest
    }

    /// Where the line from a point of the triangle to one beyond `edge` crosses it; nil if it starts on the edge.
    static func crossing(of edge: Int, from start: PlanePoint, to end: PlanePoint) -> PlanePoint? {
        let gap = 1 - normals[edge].dot(start)
        return gap > margin ? start + (end - start) * (gap / normals[edge].dot(end - start)) : nil
    }
}
