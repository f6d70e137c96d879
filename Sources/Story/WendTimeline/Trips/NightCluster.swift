import WendGeometry
import WendModel

/// Where someone was at three in the morning of a date.
struct Night {
    let date: CalendarDate
    let position: Position
    let isLabelledHome: Bool

    init(_ date: CalendarDate, at presence: Presence) {
        self.date = date
        position = presence.position
        isLabelledHome = presence.isLabelledHome
    }
}

/// Nights in one circle, during a time in which they are a good part of all. There is at least one.
struct NightCluster {
    /// A home needs this many nights. Fewer are a holiday.
    static let fewestNights = 14
    /// So many are enough to join a longer cluster at the same place, if the start or end of the history cut them
    /// short.
    private static let fewestNightsAtEdge = 5
    /// Metres within which nights are in one place, and within which they are at one spot of that place.
    static let radius = 1000.0
    private static let spotRadius = 100.0
    /// What a night in the circle adds to its score, and what a night elsewhere takes off. The score holds while three
    /// nights in ten are spent there.
    private static let nightGain = 7
    private static let nightLoss = 3
    /// A run ends with the last night at which its score was within this many nights away of its highest, so that a few
    /// returns after moving out do not lengthen it.
    private static let longestDecline = 15
    /// With fewer nights, a stay may be a holiday. As many nights elsewhere end a home.
    private static let settledNights = 60
    /// A home carries on through an absence of up to this many days, such as a year abroad.
    private static let longestAbsenceInDays = 400

    var nights: [Night]
    /// Whether the history begins there, and whether it ends there.
    private var beginsHistory: Bool
    private var endsHistory: Bool

    /// From the evening of the first night to the morning of the last.
    var dates: ClosedRange<CalendarDate> { nights[0].date.advanced(by: -1)...nights[nights.count - 1].date }

    /// The position of the spot with the most nights.
    var position: Position {
        var circles = RadiusClusterer(radius: Self.spotRadius)
        var centres: [Centre] = []
        for night in nights {
            let number = circles.place(night.position)
            if number == centres.count { centres.append(Centre(near: night.position)) }
            centres[number].add(night.position, weight: 1)
        }
        return centres.max { $0.weight < $1.weight }?.position ?? nights[0].position
    }

    /// The clusters that are homes and not holidays.
    static func homes(in nights: [Night]) -> [NightCluster] {
        var circles = RadiusClusterer(radius: radius)
        let byCircle = Dictionary(grouping: nights.indices) { circles.place(nights[$0].position) }
        let clusters = byCircle.sorted { $0.key < $1.key }.flatMap { _, indices in
            rejoined(
                runs(of: indices, among: nights.count).map { run in
                    NightCluster(
                        nights: run.map { nights[$0] }, beginsHistory: run.first == 0,
                        endsHistory: run.last == nights.count - 1)
                })
        }
        let most = clusters.map(\.nights.count).max() ?? 0
        return clusters.filter { cluster in
            let count = cluster.nights.count
            guard count < settledNights, count < most, !(cluster.beginsHistory && cluster.endsHistory) else {
                return true
            }
            guard !clusters.contains(where: { $0.dates.surrounds(cluster.dates) }) else { return false }
            // A home that was not seen for longer than any absence says nothing against a month spent in one place.
            let isAlone = clusters.count { $0.daysApart(from: cluster) <= longestAbsenceInDays } == 1
            if isAlone, cluster.dates.lowerBound.distance(to: cluster.dates.upperBound) >= settledNights / 2 {
                return true
            }
            // Before the first home or after the last, nothing shows whether a stay was for good. It is a home if the
            // source calls it one, or if it has half of `settledNights` and over half as many nights as the main home.
            return cluster.nights.contains(where: \.isLabelledHome) || count >= settledNights / 2 && count > most / 2
        }
    }

    /// Zero or less where the two overlap.
    private func daysApart(from other: NightCluster) -> Int {
        max(
            dates.upperBound.distance(to: other.dates.lowerBound), other.dates.upperBound.distance(to: dates.lowerBound)
        )
    }

    /// Cuts one circle's nights, which are indices among `total`, into the runs during which its score stays positive.
    /// The score is capped, so that `settledNights` elsewhere always use it up.
    private static func runs(of nights: [Int], among total: Int) -> [ArraySlice<Int>] {
        var runs: [ArraySlice<Int>] = []
        var start = 0
        var end = 0
        var score = 0
        var highest = 0
        for index in nights.indices {
            if index > 0 { score -= nightLoss * (nights[index] - nights[index - 1] - 1) }
            if score < 0 {
                runs.append(nights[start..<end])
                start = index
                score = 0
                highest = 0
            }
            score = min(score + nightGain, nightLoss * settledNights)
            highest = max(highest, score)
            if score >= highest - nightLoss * longestDecline || nights[index] == total - 1 { end = index + 1 }
        }
        return runs + [nights[start..<end]]
    }

    /// One circle's clusters that are long enough, as one where only a leave of absence lies between them.
    private static func rejoined(_ clusters: [NightCluster]) -> [NightCluster] {
        var joined: [NightCluster] = []
        for cluster in clusters {
            let isAtEdge = cluster.beginsHistory || cluster.endsHistory
            guard cluster.nights.count >= (isAtEdge ? fewestNightsAtEdge : fewestNights) else { continue }
            guard let last = joined.last,
                last.dates.upperBound.distance(to: cluster.dates.lowerBound) <= longestAbsenceInDays,
                max(last.nights.count, cluster.nights.count) >= settledNights
                    || last.beginsHistory && cluster.endsHistory
            else {
                joined.append(cluster)
                continue
            }
            joined[joined.count - 1] = NightCluster(
                nights: last.nights + cluster.nights, beginsHistory: last.beginsHistory,
                endsHistory: cluster.endsHistory)
        }
        return joined.filter { $0.nights.count >= fewestNights }
    }
}

extension ClosedRange {
    func surrounds(_ other: Self) -> Bool { lowerBound < other.lowerBound && upperBound > other.upperBound }
}
