import WendIO
import WendModel
import WendPlaces

/// The distances from which a private place could be located, in a note that cannot be written again.
///
/// They are found by their units, since the note may have had any template. So a note with a way to that place loses them all:
/// less the other ways, a total would give it back. Any other loses only its bearings from a home that is now private.
struct TellingDistances {
    /// Written distances are rounded by up to this share.
    private static let rounding = 0.05

    let areAll: Bool
    private let bearings: [String]

    init(in ownText: String, hasPrivateWay: Bool, privacy: Privacy) {
        areAll = hasPrivateWay
        // The wording is that of `Timeline.bearingFromHome`.
        let all = ownText.matches(of: /(?:, )?([0-9][0-9,.]*) (km|m|mi|ft) [a-z-]+ of home/)
        let positions = all.isEmpty ? [] : PrivateTraces.positions(in: ownText)
        bearings = all.filter { match in
            let unit = Units.allCases.flatMap { [$0.short, $0.long] }.first { $0.symbol == match.2 }
            guard !hasPrivateWay, let unit, let number = Double(match.1.filter { $0 != "," }) else { return true }
            let metres = number * unit.metres
            return privacy.circles.contains { circle in
                positions.contains {
                    abs($0.distance(to: circle.position) - metres) <= circle.radius + Self.rounding * metres
                }
            }
        }.map { String($0.0) }
    }

    var isEmpty: Bool { !areAll && bearings.isEmpty }

    /// Nil for a line of totals, which is no item of a list or a table. An indented line holds a record's own notes.
    func removed(from line: String) -> String? {
        let line = bearings.reduce(line) { $0.replacing($1, with: "") }
        guard areAll, line.first?.isWhitespace != true else { return line }
        // A name in a link may hold a distance, and stays as it is.
        let rest = line.replacing(
            /(\[\[.*?\]\]|\[.*?\]\(.*?\))|(?: ·)? ?\*{0,2}[0-9][0-9,.]*\+? (?:km|mi|m|ft)\b(?:\*\*)?/
        ) {
            $0.1 ?? ""
        }
        return line.hasPrefix("- ") || line.hasPrefix("|") || rest == line ? rest : nil
    }
}
