// Lines and rings on a flat map, in any unit.

extension Sequence<SIMD2<Double>> {
    /// The corners of the box around the points. Without any, both are at the origin.
    package var bounds: (low: SIMD2<Double>, high: SIMD2<Double>) {
        var points = makeIterator()
        var low = points.next() ?? .zero
        var high = low
        while let point = points.next() {
            low = SIMD2(Swift.min(low.x, point.x), Swift.min(low.y, point.y))
            high = SIMD2(Swift.max(high.x, point.x), Swift.max(high.y, point.y))
        }
        return (low, high)
    }
}

extension [SIMD2<Double>] {
    /// The stretches of a line that lie in a box.
    package func clippedLine(from low: SIMD2<Double>, to high: SIMD2<Double>) -> [[SIMD2<Double>]] {
        if count > 1, allSatisfy({ all($0 .>= low .& $0 .<= high) }) { return [self] }
        var stretches: [[SIMD2<Double>]] = []
        var isOpen = false
        for (start, end) in zip(self, dropFirst()) {
            let step = end - start
            var (enters, leaves) = (0.0, 1.0)
            for axis in 0..<2 {
                guard step[axis] != 0 else {
                    if start[axis] < low[axis] || start[axis] > high[axis] { leaves = -1 }
                    continue
                }
                let (a, b) = ((low[axis] - start[axis]) / step[axis], (high[axis] - start[axis]) / step[axis])
                enters = Swift.max(enters, Swift.min(a, b))
                leaves = Swift.min(leaves, Swift.max(a, b))
            }
            defer { isOpen = leaves == 1 && enters < leaves }
            guard enters < leaves else { continue }
            if !isOpen { stretches.append([start + step * enters]) }
            stretches[stretches.count - 1].append(start + step * leaves)
        }
        return stretches
    }

    /// The part of a ring that lies in a box, by the method of Sutherland and Hodgman. It ends at its first point.
    package func clippedRing(from low: SIMD2<Double>, to high: SIMD2<Double>) -> [SIMD2<Double>] {
        var ring = self
        for (axis, edge, sign) in [(0, low.x, 1.0), (0, high.x, -1), (1, low.y, 1), (1, high.y, -1)] {
            guard ring.contains(where: { ($0[axis] - edge) * sign < 0 }) else { continue }
            var kept: [SIMD2<Double>] = []
            for (start, end) in zip(ring, ring.dropFirst()) {
                let (before, after) = ((start[axis] - edge) * sign, (end[axis] - edge) * sign)
                if before >= 0 { kept.append(start) }
                if before * after < 0 { kept.append(start + (end - start) * (before / (before - after))) }
            }
            ring = kept + kept.prefix(1)
        }
        return ring
    }

    /// Without the points that lie within `tolerance` of what is left, by the method of Douglas and Peucker.
    package func simplified(tolerance: Double) -> [SIMD2<Double>] {
        guard count > 2 else { return self }
        var kept = [self[0]]
        var spans = [(first: 0, last: count - 1)]
        while let (first, last) = spans.popLast() {
            var farthest = (index: first, distance: tolerance)
            for index in first + 1..<last {
                let distance = self[index].distance(toSegmentFrom: self[first], to: self[last])
                if distance > farthest.distance { farthest = (index, distance) }
            }
            if farthest.index == first {
                kept.append(self[last])
            } else {
                spans += [(farthest.index, last), (first, farthest.index)]
            }
        }
        return kept
    }
}
