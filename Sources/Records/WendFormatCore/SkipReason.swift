import WendModel

/// Why an entry that should have been a record is not one.
@usableFromInline package struct SkipReason: Hashable, Sendable {
    /// The key in the report, such as `no-position`.
    package let key: String

    /// What the entry should have been, where the reader can tell.
    package private(set) var kind = Derived<RecordKind?>(nil)

    package init(_ key: String) { self.key = key }

    package func of(_ kind: RecordKind) -> SkipReason {
        var reason = self
        reason.kind.value = kind
        return reason
    }

    package static let noPosition = SkipReason("no-position")
    /// Out of range, or not a number.
    package static let badPosition = SkipReason("bad-position")
    package static let noTime = SkipReason("no-time")
    package static let badTime = SkipReason("bad-time")
    package static let endsBeforeStart = SkipReason("ends-before-start")
    /// Not valid in the file's own syntax.
    package static let malformed = SkipReason("malformed")
    package static let unknownKind = SkipReason("unknown-kind")
}
