import WendIO
import WendModel
import WendPlaces

/// The distances in a day's note from which a private place could be located, where the note cannot be written again: those of
/// the ways to and from it, the totals that hold them, and the bearings from a home that is now private.
struct TellingDistances {
    /// Written distances are rounded by up to this share.
    private static let rounding = 0.05

    private var privateWays: Set<String> = []
    private var privateBearings: [String] = []

    /// `isPrivate` tells the lines that name a private place.
    init(in ownText: String, privacy: Privacy, isPrivate: (String) -> Bool) {
        let items = ownText.split(separator: "\n").map(String.init).filter(Self.isListItem)
        for index in items.indices where isPrivate(items[index]) {
            let ways = [index - 1, index + 1].compactMap(items.element).filter { !$0.holds("[") }
            privateWays.formUnion(ways.filter { $0.contains(Self.distance) })
        }
        let positions = PrivateTraces.positions(in: ownText)
        privateBearings = ownText.matches(of: /(?:, )?([0-9][0-9,.]*) (km|m|mi|ft) [a-z-]+ of home/).filter { match in
            let unit = Units.allCases.flatMap { [$0.short, $0.long] }.first { $0.symbol == match.2 }
            guard let unit, let number = Double(match.1.filter { $0 != "," }) else { return false }
            let metres = number * unit.metres
            return privacy.circles.contains { circle in
                positions.contains {
                    abs($0.distance(to: circle.position) - metres) <= circle.radius + Self.rounding * metres
                }
            }
        }.map { String($0.0) }
    }

    private static var distance: Regex<Substring> { /[ ]?[0-9][0-9,.]* (?:km|mi|m|ft)\b/ }

    private static func isListItem(_ line: String) -> Bool { line.hasPrefix("- ") }

    var isEmpty: Bool { privateWays.isEmpty && privateBearings.isEmpty }
    /// Less the other ways, the day's total would give them back.
    var areInTotals: Bool { !privateWays.isEmpty }

    /// Nil for a line of totals.
    func removed(from line: String) -> String? {
        if privateWays.contains(line) { return line.replacing(Self.distance, with: "") }
        let isTotal =
            !line.drop(while: \.isWhitespace).hasPrefix("- ") && !line.holds("[") && line.contains(Self.distance)
        return isTotal && areInTotals ? nil : privateBearings.reduce(line) { $0.replacing($1, with: "") }
    }
}
