import WendIO

/// Five letters by which wend knows one of its own lines or values again. wend writes digests only of text that stands
/// in the same note and of its path, and leaves the positions of links out, so they give nothing away.
///
/// What editors change by themselves does not count either: blanks, the length of a row of dashes, and the path of a
/// linked note.
struct Digest: Hashable {
    private static let alphabet = Array("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz".utf8)
    private static let length = 5

    fileprivate let text: String

    init(_ line: ArraySlice<UInt8>) { self.init(line, label: \.label) }

    /// Of a property's value. Obsidian writes 1.0 as 1.
    init(value: String, key: String) { self.init(Array("\(key):\(Double(value)?.description ?? value)".utf8)[...]) }

    /// Of a line without the links that show their note's own name, since those change when the note is renamed. Nil
    /// for a line that has none.
    init?(withoutNoteNames line: ArraySlice<UInt8>) {
        guard SpelledLink.all(in: line).contains(where: \.showsNoteName) else { return nil }
        self.init(line) { $0.showsNoteName ? [] : $0.label }
    }

    fileprivate init(text: String) { self.text = text }

    private init(_ line: ArraySlice<UInt8>, label: (SpelledLink) -> ArraySlice<UInt8>) {
        var plain: [UInt8] = []
        plain.reserveCapacity(line.count)
        func add(_ part: ArraySlice<UInt8>) {
            for byte in part where !byte.isBlank && (byte != ascii("-") || plain.last != byte) { plain.append(byte) }
        }
        var done = line.startIndex
        for link in SpelledLink.all(in: line) where link.isInVault || link.isToMap {
            add(line[done..<link.range.lowerBound])
            plain.append(0)
            add(label(link))
            plain.append(0)
            done = link.range.upperBound
        }
        add(line[done...])
        var sum = plain[...].fnv
        text = String(unsafeUninitializedCapacity: Self.length) { letters in
            for index in 0..<Self.length {
                letters[index] = Self.alphabet[Int(sum % UInt64(Self.alphabet.count))]
                sum /= UInt64(Self.alphabet.count)
            }
            return Self.length
        }
    }

    static func list(_ text: String) -> [Digest] {
        let bytes = Array(text.utf8)
        return stride(from: length, through: bytes.count, by: length).map {
            Digest(text: String(decoding: bytes[$0 - length..<$0], as: UTF8.self))
        }
    }
}

extension [Digest] {
    var text: String { map(\.text).joined() }

    /// For as many indices as can be paired in order, the index of the same digest in `other`.
    func twins(in other: [Digest]) -> [Int: Int] {
        guard self != other else { return Dictionary(uniqueKeysWithValues: zip(indices, indices)) }
        // Comparing takes time by the square of the differences, so what only one side has is left out first.
        let shared = Set(self).intersection(other)
        var left = indices.filter { shared.contains(self[$0]) }
        var right = other.indices.filter { shared.contains(other[$0]) }
        let difference = right.map { other[$0] }.difference(from: left.map { self[$0] })
        for case .remove(let offset, _, _) in difference.removals.reversed() { left.remove(at: offset) }
        for case .insert(let offset, _, _) in difference.insertions.reversed() { right.remove(at: offset) }
        return Dictionary(uniqueKeysWithValues: zip(left, right))
    }
}
