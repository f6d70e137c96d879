/// The file that a record was read from, or the part of an archive. It tells what one source lists side by side from
/// what two sources repeat. Its number holds for one run only, and has 16 bits, which is the room that a point has left.
@usableFromInline package struct Origin: Hashable, Sendable, BitwiseCopyable {
    @usableFromInline package let number: UInt16

    @inlinable package init(number: UInt16) { self.number = number }

    /// Numbers come round after 65,535 files. Two files that share one pass for one file, which never loses a record.
    package init(_ ordinal: Int) { number = UInt16(ordinal.magnitude % UInt(UInt16.max)) + 1 }

    /// Of a record that wend made, or that has a file to itself.
    @inlinable package static var unknown: Origin { Origin(number: 0) }

    /// The factor is near 65,535 over the golden ratio, which keeps the parts far from each other and from the next files.
    package func narrowed(to part: Origin) -> Origin { Origin(Int(number) + Int(part.number) * 40_507) }

    /// An unknown origin is shared with nothing.
    @inlinable package func isShared(with other: Origin) -> Bool { number == other.number && number != 0 }
}
