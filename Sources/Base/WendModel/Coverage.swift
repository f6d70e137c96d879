/// The times that lie in at least one of some stretches.
package struct Coverage: Sendable {
    /// In order, and apart from each other.
    package private(set) var stretches: [Range<Instant>] = []

    package init(_ stretches: [Range<Instant>] = []) {
        for stretch in stretches.sorted(by: { $0.lowerBound < $1.lowerBound }) { append(stretch) }
    }

    /// `stretch` must not start before any earlier one.
    package mutating func append(_ stretch: Range<Instant>) {
        guard let last = stretches.last, stretch.lowerBound <= last.upperBound else { return stretches.append(stretch) }
        stretches[stretches.count - 1] = last.lowerBound..<max(last.upperBound, stretch.upperBound)
    }

    /// Whether it shares any instant with that time, the ends included.
    package func touches(_ time: Range<Instant>) -> Bool {
        stretches.element(stretches.partitionPoint { $0.upperBound >= time.lowerBound }).map {
            $0.lowerBound <= time.upperBound
        } ?? false
    }

    package func contains(_ instant: Instant) -> Bool {
        let next = stretches.partitionPoint { $0.upperBound > instant }
        return next < stretches.count && stretches[next].lowerBound <= instant
    }
}

extension Range<Instant> {
    package var middle: Instant { lowerBound + TimeSpan(milliseconds: (upperBound - lowerBound).milliseconds / 2) }
}
