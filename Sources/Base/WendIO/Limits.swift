/// Bounds far above any real file, which keep a hostile or damaged one from taking all time or memory.
@usableFromInline package enum Limits {
    /// Levels of arrays, objects or elements inside each other.
    @inlinable package static var nesting: Int { 256 }
    /// Bytes of one record, line or value.
    package static let recordSize = 64 << 20
    /// Bytes of one name, address or note.
    package static let textSize = 1 << 20
    /// Archives inside archives.
    static let containerDepth = 6
    /// Once an archive has given `expansionAllowance` bytes, it may give this many for each of its own.
    static let expansionRatio = 200
    static let expansionAllowance = 256 << 20
    /// The bytes that are looked at to tell a JSON or XML document's layout. Every file of a folder is, so it must stay cheap.
    package static let lookAheadSize = 1 << 17
}
