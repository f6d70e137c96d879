import WendModel

/// A place that wants a name, with what its stays say about the kind of place that it is.
package struct NamelessPlace {
    /// A stay that covers three in the morning and lasts this long was spent asleep.
    private static let shortestNight = TimeSpan.hours(5)

    package let place: Place
    package let stays: [Range<Instant>]
    package let time: TimeSpan
    /// The median length of its stays.
    let usualStay: TimeSpan
    let nights: Int
    /// The local hours in which the middles of its stays fall.
    let hours: Set<Int>
    let placeIDs: Set<String>

    package var position: Position { place.centre }
    package var stayCount: Int { stays.count }

    /// `stays` are the arrivals and departures, of which there must be one.
    package init(_ place: Place, stays: [(start: LocalTime, end: LocalTime)], placeIDs: Set<String>) {
        let durations = stays.map { $0.end.instant - $0.start.instant }
        self.place = place
        self.placeIDs = placeIDs
        hours = Set(zip(stays, durations).map { ($0.start.minuteOfDay + Int($1.seconds) / 120) / 60 % 24 })
        self.stays = stays.map { $0.start.instant..<max($0.start.instant, $0.end.instant) }
        time = durations.reduce(.zero, +)
        usualStay = durations.sorted()[stays.count / 2]
        nights = zip(stays, durations).filter { $1 >= Self.shortestNight }.reduce(0) {
            $0 + $1.0.start.nights(until: $1.0.end).count
        }
    }
}
