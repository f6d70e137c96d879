import WendActions
import WendIO
import WendModel
import WendPlaces
import WendTimeline

/// Statistics for people: a row for each period, and a review of the last one.
struct StatisticsText {
    private static let barColumns = 12
    /// A column that is filled by none to seven eighths.
    private static let eighths = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"]
    private static let mostModeColumns = 5
    private static let mostListed = 5

    let result: StatisticsReport
    let units: Units

    var lines: [String] {
        guard let last = result.reviews.last else { return ["Nothing in this time."] }
        let tables = result.reviews.count > 1 ? [counts, distances] : []
        return (tables + paragraphs(reviewing: last)).paragraphs
    }

    private var unitHeading: String { result.unit.rawValue.capitalisingFirst }

    private func name(of review: Review) -> String { result.unit.name(of: review.dates.lowerBound) }

    private var counts: [String] {
        var table = Table(
            [unitHeading, "Days", "Places", "New", "Towns", "Countries", "Trips", "Flights", "Nights away"],
            rightAligned: Set(1...8))
        for review in result.reviews {
            let numbers = [
                review.dayCount, review.places.count, review.newPlaceCount, review.towns.count, review.countries.count,
                review.trips.count, review.flightCount, review.nightsAway,
            ]
            table.add([name(of: review)] + numbers.map(\.grouped))
        }
        return table.lines()
    }

    private var distances: [String] {
        let all = TravelTotals(summing: result.reviews.map(\.totals))
        let modes = all.modes.filter { $0.distance > 0 }.compactMap(\.mode).prefix(Self.mostModeColumns)
        let farthest = result.reviews.map(\.totals.distance).max() ?? 0
        guard farthest > 0 else { return [] }
        var table = Table(
            [unitHeading, "Distance", ""] + modes.map(\.noun.capitalisingFirst),
            rightAligned: Set(1..<3 + modes.count).subtracting([2]))
        for review in result.reviews {
            let totals = review.totals
            table.add(
                [name(of: review), units.distance(of: totals), bar(totals.distance / farthest)]
                    + modes.map { distance(by: $0, in: review) })
        }
        return table.lines()
    }

    private func paragraphs(reviewing review: Review) -> [[String]] {
        let before = result.statistics.review(before: review, by: result.unit)
        let comparison = before.map { "Before: \($0.dates.inWords), \(summary(of: $0))" }
        let places = review.places.prefix(Self.mostListed).map { (result.timeline.places[$0.subject], $0) }
        let new =
            review.countries.filter(\.isNew).map(\.subject.name) + review.towns.filter(\.isNew).map(\.subject)
        let lists = [
            ("Places", places.map { "\($0.title) (\($1.time.wording), on \($1.days.counted("day")))" }),
            ("Towns", review.towns.map { "\($0.subject) (\($0.days.counted("day")))" }),
            ("Trips", review.trips.map(\.title)), ("New", review.hasEarlierHistory ? new.distinct : []),
        ]
        var table = Table()
        for (label, names) in lists where !names.isEmpty {
            for (index, name) in names.prefix(Self.mostListed).enumerated() {
                table.add([index == 0 ? label : "", name])
            }
            if names.count > Self.mostListed { table.add(["", "and \((names.count - Self.mostListed).grouped) more"]) }
        }
        return [
            ["\(name(of: review)): \(summary(of: review))"] + [comparison].compactMap(\.self),
            modes(of: review, beside: before), table.lines(indent: "  "),
            [places.map(\.0).namesCredit].compactMap(\.self),
        ]
    }

    private func summary(of review: Review) -> String {
        [
            review.dayCount.counted("day"), units.distance(of: review.totals),
            review.places.count.counted("place"),
            review.trips.count.counted("trip"), "\(review.nightsAway.counted("night")) away",
        ].joined(separator: ", ")
    }

    private func modes(of review: Review, beside before: Review?) -> [String] {
        let shares = (review.totals.modes + (before?.totals.modes ?? [])).filter { $0.distance > 0 }
        guard !shares.isEmpty else { return [] }
        var table = Table(["Way", "Distance", "", "Time", before == nil ? "" : "Before"], rightAligned: [1, 3, 4])
        for mode in shares.map(\.mode).distinct {
            let share = review.totals.modes.first { $0.mode == mode }
            table.add([
                (mode?.noun ?? "unknown").capitalisingFirst, distance(by: mode, in: review),
                bar((share?.distance ?? 0) / shares[0].distance),
                share.flatMap { $0.time > .zero ? $0.time.wording : nil } ?? "",
                before.map { distance(by: mode, in: $0) } ?? "",
            ])
        }
        return table.lines(indent: "  ")
    }

    private func distance(by mode: TravelMode?, in review: Review) -> String {
        review.totals.modes.first { $0.mode == mode && $0.distance > 0 }.map { units.distance(of: $0) } ?? "–"
    }

    /// `share` is from 0 to 1. Whatever is more than nothing shows.
    private func bar(_ share: Double) -> String {
        let length = share > 0 ? max(1, Int((min(1, share) * Double(8 * Self.barColumns)).rounded())) : 0
        return String(repeating: "█", count: length / 8) + Self.eighths[length % 8]
    }
}
