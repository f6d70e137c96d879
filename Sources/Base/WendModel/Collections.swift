extension Sequence where Element: Hashable {
    /// Each element once, where it first occurs.
    @inlinable package var distinct: [Element] {
        var seen: Set<Element> = []
        return filter { seen.insert($0).inserted }
    }
}

extension Array {
    /// Nil beyond either end.
    @inlinable package func element(_ index: Int) -> Element? { indices.contains(index) ? self[index] : nil }

    /// The stretches of neighbours that share a key.
    @inlinable package func runs(by key: (Element) -> some Equatable) -> [[Element]] {
        reduce(into: []) { runs, element in
            if runs.last.map({ key($0[0]) }) != key(element) { runs.append([]) }
            runs[runs.count - 1].append(element)
        }
    }
}

extension RandomAccessCollection {
    /// The index of the first element for which `isPast` holds, given that it holds for all later ones.
    @inlinable package func partitionPoint(where isPast: (Element) throws -> Bool) rethrows -> Index {
        var low = startIndex
        var length = count
        while length > 0 {
            let middle = index(low, offsetBy: length / 2)
            if try isPast(self[middle]) {
                length /= 2
            } else {
                low = index(after: middle)
                length -= length / 2 + 1
            }
        }
        return low
    }
}

extension FixedWidthInteger {
    @inlinable package init(bigEndianBytes bytes: some Sequence<UInt8>) {
        self = bytes.reduce(0) { $0 << 8 | Self($1) }
    }

    @inlinable package init(littleEndianBytes bytes: some BidirectionalCollection<UInt8>) {
        self.init(bigEndianBytes: bytes.reversed())
    }
}
