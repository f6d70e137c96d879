import WendFormatCore
import WendIO
import WendSyntax

/// What a cell says about the zone of its row.
struct StatedZone {
    let zone: Zone
    /// `UTC` is what programs write wherever they are, so it is not kept as the offset of the place.
    let isOfPlace: Bool

    /// `unit` is the seconds in one of a bare number. Without it, the number's size decides.
    init?(_ cell: ByteView, unit: Double?, geography: any Geography) {
        let number = LooseNumber(cell, decimalMark: 0).flatMap { $0.unit.isEmpty ? $0.value : nil }
        // `+0100` is hours and minutes, and not a hundred of anything.
        let isClock =
            cell.count == 5 && cell.first?.isDigit == false && (cell[1] == ascii("0") || cell[0] == ascii("+"))
        if let number, unit != nil || !isClock {
            let minutes = number * (unit ?? Self.likelyUnit(of: number)) / 60
            guard let offset = Int(exactly: minutes).flatMap(UTCOffset.init), unit != nil || offset.minutes % 15 == 0
            else { return nil }
            zone = Zone(fixed: offset)
            isOfPlace = unit != nil || offset != .utc
        } else {
            let text = cell.part(from: cell.first == ascii("'") ? 1 : 0).part(upTo: 64).string
            guard let named = Zone.named(text, geography: geography) else { return nil }
            zone = named
            isOfPlace = !named.name.hasSuffix("UTC")
        }
    }

    /// In seconds. No zone is more than 14 hours from UTC, so a larger number is minutes, and a yet larger one seconds.
    private static func likelyUnit(of offset: Double) -> Double {
        abs(offset) <= 14 ? 3600 : abs(offset) <= 14 * 60 ? 60 : 1
    }
}

extension Zone {
    /// `Europe/Berlin`, `CEST`, `UTC+1` or `+01:00`.
    static func named(_ text: String, geography: any Geography) -> Zone? {
        let offset =
            UTCOffset(abbreviation: text)
            ?? text.uppercased().withByteView { text in
                UTCOffset(loose: text.hasPrefix("UTC") || text.hasPrefix("GMT") ? text.part(from: 3).trimmed : text)
            }
        return offset.map(Zone.init(fixed:)) ?? (text.contains("/") ? geography.zone(named: text) : nil)
    }
}
