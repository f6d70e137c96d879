import WendCleaning
import WendModel

extension Report {
    /// A mistyped name would otherwise just leave everything out.
    mutating func warnOfNoMatch(_ option: Message, among names: [String]) {
        let present = names.isEmpty ? "none" : names.sorted().prefix(12).joined(separator: ", ")
        warnings.append(Diagnostic("\(option) matches nothing; the inputs have \(present)"))
    }

    package mutating func warnOfNoMatch(_ selection: Selection, among moves: [Move]) {
        guard let wanted = selection.modes, case let modes = Set(moves.lazy.compactMap(\.mode)),
            wanted.isDisjoint(with: modes)
        else { return }
        warnOfNoMatch(.modes, among: modes.map(\.name))
    }

    mutating func warnOfUnplaced(_ count: Int) {
        unplacedCount = count
        guard count > 0 else { return }
        warnings.append(
            Diagnostic(
                "no time zone is known for \(count.counted("record")), so days are cut at UTC there",
                remedy: "name a zone, such as Europe/Berlin, with \(.zone)"))
    }

    /// Call it once `extent` is that of the records that are kept.
    package mutating func warnOfImplausibleYears(beyond horizon: Instant?) {
        guard let extent else { return }
        let years = [extent.lowerBound, extent.upperBound].map { LocalTime($0, offset: .utc).date.year }
        if let horizon, extent.upperBound > horizon {
            warnings.append(
                Diagnostic(
                    """
                    some records lie in the future, as late as \(years[1]), which suggests a wrong clock; \
                    such points are left out of the timeline
                    """, remedy: "\(.until) leaves them out"))
        }
        guard let odd = years.first(where: { $0 < 1980 || ($0 > 2100 && horizon == nil) }) else { return }
        warnings.append(
            Diagnostic(
                "some records are dated \(odd), which suggests a wrong clock",
                remedy: "\(.since) and \(.until) leave them out"))
    }
}
