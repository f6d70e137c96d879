import WendModel

/// An entry that is worth a look by the person who was there.
package struct Doubt: Sendable {
    /// An hour in doubt weighs as much as this many metres.
    private static let metresPerHour = 1000.0
    /// A longer silence weighs no more, since nobody fills in a month without a phone.
    private static let longestTime = TimeSpan.days(2)
    /// Less than this many metres is not worth anyone's time.
    private static let leastWeight = 1000.0

    package let entry: Entry
    /// What is at stake, in metres. Distance counts for a move, time for a stay, and both for a gap.
    package let weight: Double

    /// Nil for an entry that is sound, or on which the user has had the last word.
    fileprivate init?(_ entry: Entry) {
        guard !entry.isConfirmed, !entry.isHidden, entry.basis != .corrected else { return nil }
        let isGuess = entry.basis?.repairs.contains(where: \.isGuess) == true
        let time = min(entry.duration, Self.longestTime).seconds / 3600 * Self.metresPerHour
        switch entry.kind {
        case .gap: weight = time + (entry.gapAsMove?.distance ?? 0)
        case .move(let move): weight = move.mode == nil || isGuess ? entry.distance ?? 0 : 0
        case .stay: weight = isGuess ? time : 0
        }
        guard weight >= Self.leastWeight else { return nil }
        self.entry = entry
    }

    package func reason(in units: Units) -> String {
        if entry.isGap {
            let way = entry.gapAsMove?.distance.map { ", and you were next seen \(units.distance($0)) away" } ?? ""
            return "Nothing is recorded for \(entry.duration.wording)\(way)."
        }
        return entry.why(in: units) ?? "Nothing shows how you travelled."
    }
}

extension Repair {
    /// Whether it chose between sources that disagree. The others only tidy what nothing contradicts.
    fileprivate var isGuess: Bool {
        switch self {
        case .merged, .stayedOn, .gaveWayToCorrection, .timeGivenToJourney, .overlap, .longerByPoints, .leftEarlier,
            .hidesStays, .shorterThanStraightLine:
            false
        default: true
        }
    }
}

extension Timeline {
    /// The weightiest first. A time that the user deleted is not in doubt.
    package var doubts: [Doubt] {
        let deleted = settings.corrections.changes.deletedTimes.stretches
        return entries.compactMap(Doubt.init).filter { doubt in
            !doubt.entry.isGap || !deleted.contains { $0.overlaps(doubt.entry.instants) }
        }.sorted { ($1.weight, $0.entry.start.instant) < ($0.weight, $1.entry.start.instant) }
    }
}
