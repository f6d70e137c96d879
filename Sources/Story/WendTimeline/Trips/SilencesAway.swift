import WendModel

extension Presence {
    /// A shorter gap would be no destination anyway.
    private static let shortestSilence = TimeSpan.hours(3)
    /// The longest gap that is taken for time away from home: in general, and after a flight or abroad, from where
    /// nobody comes home and returns unrecorded.
    private static let longestSilence = (usual: TimeSpan.days(7), afterLongWay: TimeSpan.days(30))

    /// The ends of a gap are in one area if they lie within this share of their distance from home.
    private static let areaShare = 0.25

    /// A presence for each gap that begins and ends in one area far from home. The timeline leaves such time unknown,
    /// but a trip goes on through it.
    static func duringSilencesAway(
        in entries: [Entry], among known: [Presence], homes: [Home], settings: Timeline.Settings
    ) -> [Presence] {
        var hasFlown = false
        return entries.compactMap { entry in
            let (from, to) = entry.ends
            let current = homes.holding(from: entry.start.date, to: entry.end.date).map { homes[$0] }
            func isFar(_ position: Position) -> Bool {
                !current.contains { $0.centre.isWithin(HomeProximity.range, of: position) }
            }
            if let to, !entry.isGap { hasFlown = isFar(to) && (hasFlown || entry.move?.mode == .flying) }
            guard entry.isGap, entry.duration >= shortestSilence, let from, let to, isFar(from), isFar(to) else {
                return nil
            }
            // Photos and open stays tell more of that time.
            let next = known.partitionPoint { $0.end.instant > entry.start.instant }
            guard known.element(next)?.start.instant ?? .never >= entry.end.instant else { return nil }

            let country = settings.geography.country(at: from)
            let isAbroad = country != nil && !current.contains { $0.country == country }
            let metresFromHome =
                current.map { min($0.centre.distance(to: from), $0.centre.distance(to: to)) }.min() ?? 0
            let isOneArea =
                from.isWithin(max(HomeProximity.range, metresFromHome * areaShare), of: to)
                || (isAbroad && hasFlown && settings.geography.country(at: to) == country)
            guard isOneArea,
                entry.duration <= (hasFlown || isAbroad ? longestSilence.afterLongWay : longestSilence.usual)
            else { return nil }
            return Presence(at: from, from: entry.start, to: entry.end, settings: settings)
        }
    }
}
