import WendModel

extension H3Cell.Shape {
    /// The boundary as longitudes and latitudes in degrees that never jump, and so may pass ±180.
    package var unwrappedBoundary: [SIMD2<Double>] {
        var previous = boundary[0].longitude
        return boundary.map { vertex in
            previous = vertex.longitude + ((previous - vertex.longitude) / 360).rounded() * 360
            return SIMD2(previous, vertex.latitude)
        }
    }

    /// Closed rings for a flat map: two where the antimeridian cuts the cell, and one up to the pole around a pole.
    package var polygons: [[Position]] {
        let ring = unwrappedBoundary
        let winding = ((ring[ring.count - 1].x - ring[0].x) / 360).rounded()
        if winding == 0, ring.allSatisfy({ abs($0.x) <= 180 }) { return [boundary + boundary.prefix(1)] }
        var copies = (-2...2).map { turns in ring.map { $0 + SIMD2(Double(turns) * 360, 0) } }
        if winding != 0 {
            // Anticlockwise is eastwards around the north pole and westwards around the south pole.
            let band = Array((winding > 0 ? copies : copies.reversed()).joined())
            copies = [band + [band[band.count - 1], band[0]].map { SIMD2($0.x, 90 * winding) }]
        }
        return Window.covering(.world).flatMap { world in
            copies.compactMap { world.clip(ring: ($0 + $0.prefix(1)).map { $0 * 1e7 }) }
        }
    }
}
