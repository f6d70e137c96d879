import WendModel

/// From leaving home to coming back.
package struct Trip: Sendable {
    package var title: String
    /// Whether the title is the user's or a suggested one, and not the rule's.
    package var hasGivenTitle = false
    package var start: LocalTime
    package var end: LocalTime
    /// False when the records begin away from home, or after a gap. `start` is then the first of them.
    package var startsAtHome: Bool
    /// False when the records break off away from home. `end` is then the last of them.
    package var endsAtHome: Bool
    /// Whether the history ends during it.
    package var isUnderWay: Bool
    /// The index of the home that it was made from. Nil in a history of travel alone.
    package var home: Int?
    /// For the title, which must tell the trip from home. It is never shown, since the home may be private.
    let homeLocality: Locality
    package var stops: [Stop]
    /// Of the entries that start during it.
    package var totals = TravelTotals([])

    /// The local dates that it touches.
    package var dates: ClosedRange<CalendarDate> { start.dates(until: end) }
    /// Those of all stops, layovers too, in order of arrival.
    package var countries: [Country] { stops.compactMap(\.country).distinct }
    package var destinations: [String] { stops.filter(\.isDestination).map(\.name).distinct }

    /// The towns that were only passed through.
    package var transit: [String] {
        stops.map(\.name).distinct.filter { !destinationNames.contains($0) }
    }

    /// With the cities and islands that they are part of, by which a title may call them.
    private var destinationNames: Set<String> {
        Set(stops.filter(\.isDestination).flatMap { [$0.name, $0.partOf].compactMap(\.self) })
    }

    /// A destination is not also passed through, though its airport is. So a short stop there counts as one too.
    package var stopsAsTold: [Stop] {
        let names = destinationNames
        return stops.map { stop in
            var stop = stop
            stop.isDestination = stop.isDestination || (stop.airport == nil && names.contains(stop.name))
            return stop
        }
    }

    /// The entries that start during it.
    package func entries(among all: [Entry]) -> ArraySlice<Entry> {
        all[all.partitionPoint { $0.start.instant >= start.instant }...].prefix {
            $0.start.instant < end.instant || $0.isStay && contains($0.start.instant)
        }
    }

    /// The arrival at home is no part of it.
    package func contains(_ instant: Instant) -> Bool {
        instant >= start.instant && (instant < end.instant || instant == end.instant && !endsAtHome)
    }
}

/// Consecutive visits in one town, or at one airport.
package struct Stop: Sendable {
    /// The town, or failing that the region or the country.
    package var name: String
    /// Those of the town's `Locality`. A stop that the places file names has neither.
    package var partOf: String?
    package var island: String?
    package var region: String?
    package var country: Country?
    package var airport: Airport?
    /// That of the longest visit.
    package var position: Position
    package var start: LocalTime
    package var end: LocalTime
    /// Otherwise it is transit.
    package var isDestination = false
    /// Whether the user said which of the two it is.
    var hasGivenRole = false

    package var duration: TimeSpan { end.instant - start.instant }
}
