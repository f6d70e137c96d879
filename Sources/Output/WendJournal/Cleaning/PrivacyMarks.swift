import WendModel
import WendPlaces

/// What a vault keeps of its private places, so that a run without one of them is noticed. It is no position and no
/// name, nor a digest of either, since those could be found by trying.
struct PrivacyMarks: Equatable {
    private static let mostTimes = 100
    /// Which of a circle's fixes stands for it. The first ones lie at its edge.
    private static let markedFix = 20

    /// How many circles there were.
    var count = 0
    /// For each circle, a time at which it hid a record. They tell other circles of the same number from these.
    var times: [Instant] = []

    /// The marks for a run with that privacy. It fails if the run would show what an earlier one hid.
    func renewed(for privacy: Privacy, records: History, vault: String) throws -> PrivacyMarks {
        let count = Set(privacy.circles.map(\.position)).count
        guard count >= self.count, try !times.contains(where: { try Self.shows($0, of: records, privacy: privacy) })
        else {
            throw Diagnostic(
                "was written with a private place that this run lacks, so nothing was written", path: vault,
                remedy: "give \(.places) as before; to show that place again, \(add: .rebuild) with all other options"
            ).ofKind(.needsRebuild)
        }
        let new = try privacy.circles.compactMap { try Self.time(hiddenBy: Privacy([$0]), in: records) }
        return PrivacyMarks(count: count, times: Array((times + new).distinct.suffix(Self.mostTimes)))
    }

    /// Whether there are records of that time, and none of them is hidden.
    private static func shows(_ time: Instant, of records: History, privacy: Privacy) throws -> Bool {
        var areHidden = records.visits.filter { $0.start == time }.map(privacy.hides)
        try records.points.during(time..<time + TimeSpan(milliseconds: 1)).forEach {
            areHidden.append(privacy.hides($0))
        }
        return !areHidden.isEmpty && !areHidden.contains(true)
    }

    private static func time(hiddenBy circle: Privacy, in records: History) throws -> Instant? {
        if let visit = records.visits.first(where: circle.hides) { return visit.start }
        var times: [Instant] = []
        for block in records.points.blocks where times.count < markedFix {
            for point in try block.load() where times.count < markedFix && circle.hides(point) {
                times.append(point.time)
            }
        }
        return times.last
    }
}

extension Diagnostic.Kind {
    /// A vault was written with something that the run lacks, and only the user can tell whether that is meant.
    package static let needsRebuild = Self(rawValue: "needsRebuild")
}
