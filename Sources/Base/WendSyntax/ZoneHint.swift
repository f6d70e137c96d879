import WendModel

/// What is known about the zone of a time that has no offset.
@usableFromInline package enum ZoneHint: UInt8, Sendable, BitwiseCopyable {
    case utc
    /// The zone at the record's position.
    case local
    /// A zone that the file does not state, and that need not be the local one.
    case unstated
    /// Letters that stand for several zones.
    case bst, cst, ist

    package init?(letters: String) {
        guard let hint = ["bst": Self.bst, "cst": .cst, "ist": .ist][letters.lowercased()] else { return nil }
        self = hint
    }

    /// What the letters mean in that country. Nil where they are not used, since a traveller's clock may show any.
    package func offset(inCountry code: String) -> UTCOffset? {
        switch (self, code) {
        case (.bst, "GB"), (.bst, "GG"), (.bst, "IM"), (.bst, "JE"), (.ist, "IE"): UTCOffset(minutes: 60)
        case (.bst, "BD"): UTCOffset(minutes: 360)
        case (.ist, "IN"), (.ist, "LK"): UTCOffset(minutes: 330)
        case (.ist, "IL"), (.ist, "PS"): UTCOffset(minutes: 120)
        case (.cst, "CN"), (.cst, "MO"), (.cst, "TW"): UTCOffset(minutes: 480)
        case (.cst, "CU"): UTCOffset(minutes: -300)
        case (.cst, _) where Self.centralTimeCountries.contains(code): UTCOffset(minutes: -360)
        default: nil
        }
    }

    private static let centralTimeCountries: Set = ["US", "CA", "MX", "BZ", "CR", "GT", "HN", "NI", "SV"]
}
