import WendFormatCore
import WendIO
import WendPlatform
import WendSyntax

/// What the header of one column says, such as `Speed (km/h)`.
package struct Heading {
    package let text: String
    /// All of it, folded.
    package let key: String
    /// The folded name without its unit.
    private(set) var name = ""
    package internal(set) var field: TableField?
    /// Among the columns of one field, the lowest rank is read.
    private(set) var rank = 0
    /// Whether only the end of the name is known, which counts where no other column could be meant.
    private(set) var isGuess = false
    /// The folded unit, and any other remark in brackets.
    private(set) var unit = ""
    private var remark = ""

    /// A name after a prefix, such as `gps_time`, ranks behind every plain name, and a guess behind both.
    private static let rankAfterPrefix = 50
    private static let rankOfGuess = 100
    /// In bytes. A longer cell is prose, and not worth the search for a name.
    private static let longestText = 200
    /// In bytes. Every known unit is shorter.
    private static let unitLengthLimit = 20
    /// In bytes.
    private static let longestName = Spellings.meanings.keys.map(\.utf8.count).max() ?? 0
    private static let prefixes = ([""] + Spellings.prefixes).map { Array($0.utf8) }

    init(_ text: String) {
        self.text = text
        key = text.utf8.count <= Self.longestText ? text.folded : ""
        guard !key.isEmpty else { return }
        let opening = text.dropFirst().firstIndex { $0 == "(" || $0 == "[" } ?? text.endIndex
        remark = String(text[opening...].filter { !"()[]".contains($0) }).trimmed()
        if !take(Self.words(in: text[...])) {
            let words = Self.words(in: text[..<opening])
            if !take(words) { guess(from: words) }
            if unit.isEmpty { unit = remark.folded }
            // In `Speed (GPS)(km/h)` the first remark only says what measured it.
            if let sensor = ["gps", "obd"].first(where: unit.hasPrefix) { unit.removeFirst(sensor.count) }
        }
        if unit.isEmpty { unit = Spellings.units[name] ?? "" }
    }

    /// What its values are multiplied by. Nil when it names a unit that is not known.
    package var scale: Double? { unit.isEmpty ? 1 : field?.units[unit] }

    /// The zone that it names for its times, as in `utc_time` or `Time (Europe/Berlin)`.
    func zone(in geography: any Geography) -> Zone? {
        if let zone = Zone.named(remark, geography: geography) { return zone }
        let isUTC = ["utc", "gmt"].contains { key.hasPrefix($0) || key.hasSuffix($0) } || ["z", "zulu"].contains(unit)
        return isUTC ? .utc : nil
    }

    /// What it says about the zone short of naming one, as in `local time` or `Time (IST)`.
    var zoneHint: ZoneHint? {
        let isLocal = ["local", "lokal", "lcl", "ortszeit"].contains { key.contains($0) }
        return isLocal ? .local : ZoneHint(letters: remark)
    }

    /// The order that it names for its dates, as in `Date (dd/mm/yyyy)`.
    var dateOrder: DateOrder? {
        let patterns: KeyValuePairs<String, DateOrder> = [
            "ddmm": .dmy, "ttmm": .dmy, "jjmmaa": .dmy, "mmddy": .mdy, "yymmdd": .ymd,
        ]
        return patterns.first { unit.hasPrefix($0.key) }?.value
    }

    /// Looks for a known name, perhaps between a prefix and a unit.
    private mutating func take(_ words: [String]) -> Bool {
        let whole = Array(words.joined().utf8)
        // A unit of one letter must be a word of its own, or `lats` would be south.
        let shortest = words.count > 1 && words.last?.count == 1 ? 1 : 2
        for prefix in Self.prefixes where whole.starts(with: prefix) {
            let rest = whole.dropFirst(prefix.count)
            for length in 0..<min(rest.count, Self.unitLengthLimit) where length == 0 || length >= shortest {
                guard rest.count - length <= Self.longestName else { continue }
                let stem = String(decoding: rest.dropLast(length), as: UTF8.self)
                guard let meaning = Spellings.meanings[stem] else { continue }
                let suffix = String(decoding: rest.suffix(length), as: UTF8.self)
                let unit = suffix.hasPrefix("in") ? String(suffix.dropFirst(2)) : suffix
                guard length == 0 || meaning.field.units[unit] != nil else { continue }
                name = stem
                field = meaning.field
                self.unit = unit
                rank = meaning.rank + (prefix.isEmpty ? 0 : Self.rankAfterPrefix)
                return true
            }
        }
        return false
    }

    /// Takes `stop_lat` or `deviceLatitude` for a latitude.
    private mutating func guess(from words: [String]) {
        let last = words.last ?? ""
        guard
            let ending = ["latitude", "longitude"].first(where: last.hasSuffix)
                ?? ["lat", "lon", "lng"].first(where: { $0 == last })
        else { return }
        name = ending
        field = Spellings.meanings[ending]?.field
        rank = Self.rankOfGuess
        isGuess = true
    }

    private static func words(in text: Substring) -> [String] {
        text.split { !$0.isLetter && !$0.isNumber }.map { String($0).folded }
    }
}
