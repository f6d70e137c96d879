import WendModel

/// Names a trip after its destinations: by up to three towns or islands, else by regions or countries. The shares
/// below choose the few names that cover most of the trip's time.
struct TripTitle {
    private static let mostNames = 3
    /// A town is a main one if it has this share of the time of the town with the most.
    private static let mainShare = 0.15
    /// Further towns are main ones too, until the main towns have this share of all the time.
    private static let coveredShare = 2.0 / 3
    /// A town with this share of all the time is named even if the rest goes by regions or countries.
    private static let dominantShare = 0.4
    /// A town is a stopover if no stop there lasts this long, and another town has twice its time.
    private static let longestStopover = TimeSpan.hours(24)

    /// A town keeps its own name beside a city with this much time, and this share of all the time around that city.
    private static let resort = (time: TimeSpan.days(4), share: 0.8)

    /// Each under the name that the title has for it.
    private var destinations: [Stop]
    private let homeCountry: Country?
    /// The city of each resort, if it was visited too. Nothing tells which of the two is the better known, so the title
    /// names both, and where it has no room the city.
    private var visitedCities: [String: String] = [:]

    /// At least one of the stops is a destination.
    init(_ stops: [Stop], home: Locality, homeCountry: Country?) {
        destinations = stops.filter(\.isDestination)
        self.homeCountry = homeCountry
        // The home's own city or island would not tell where the trip went.
        let familiar = Set(home.townNames)
        let resorts = citiesOfResorts
        rename { stop in stop.partOf.flatMap { familiar.contains($0) || resorts[stop.name] != nil ? nil : $0 } }
        let cities = resorts.filter { _, city in !familiar.contains(city) && destinations.contains { $0.name == city } }
        visitedCities = cities
        if withVisitedCities(mainTowns).count > Self.mostNames { rename { cities[$0.name] } }
        let toured = touredIslands.subtracting(familiar)
        rename { stop in stop.island.flatMap { toured.contains($0) ? $0 : nil } }
    }

    private mutating func rename(to name: (Stop) -> String?) {
        for (index, stop) in destinations.enumerated() { destinations[index].name = name(stop) ?? stop.name }
    }

    /// The towns beside a city in which the traveller stayed for days, with hardly a look at that city or its other
    /// suburbs. The trip went to such a town for its own sake. A town on a small island still goes by the island.
    private var citiesOfResorts: [String: String] {
        let byCity = Dictionary(ranked { $0.partOf ?? $0.name }) { first, _ in first }
        let byTown = Dictionary(ranked(by: \.name)) { first, _ in first }
        return destinations.reduce(into: [:]) { cities, stop in
            guard let city = stop.partOf, city != stop.island, let seconds = byTown[stop.name],
                seconds >= Self.resort.time.seconds, seconds >= Self.resort.share * byCity[city, default: 0]
            else { return }
            cities[stop.name] = city
        }
    }

    private func withVisitedCities(_ towns: [String]) -> [String] {
        (towns + towns.compactMap { visitedCities[$0] }).distinct
    }

    /// Those with several main towns. One city with an outing or two stays a trip to that city.
    private var touredIslands: Set<String> {
        let main = mainTowns
        let stopsByIsland = Dictionary(grouping: destinations.filter { main.contains($0.name) }, by: \.island)
        return Set(stopsByIsland.filter { Set($0.value.map(\.name)).count > 1 }.keys.compactMap(\.self))
    }

    private var mainTowns: [String] {
        let towns = ranked(by: \.name)
        var missing = towns.reduce(0) { $0 + $1.seconds } * Self.coveredShare
        return towns.prefix { town in
            defer { missing -= town.seconds }
            return missing > 0 || town.seconds >= Self.mainShare * towns[0].seconds
        }.map(\.name)
    }

    var text: String {
        let towns = ranked(by: \.name)
        let total = towns.reduce(0) { $0 + $1.seconds }
        let main = mainTowns
        // A few long stops must not hide a tour through several other regions.
        let mainRegions = Set(destinations.filter { main.contains($0.name) }.map(Self.region))
        if main.count <= Self.mostNames,
            Set(destinations.map(Self.region)).subtracting(mainRegions).count < Self.mostNames
        {
            return inOrder(withVisitedCities(main), by: \.name).listed()
        }
        return towns[0].seconds >= Self.dominantShare * total
            ? "\(towns[0].name) and a tour of \(area(isBrief: true))" : area(isBrief: false)
    }

    private static func region(of stop: Stop) -> String { stop.region ?? stop.name }
    private static func country(of stop: Stop) -> String { stop.country?.name ?? stop.name }

    /// All countries or regions of the trip. The home country would say nothing, so there it is always regions.
    private func area(isBrief: Bool) -> String {
        let countries = ranked(by: Self.country).map(\.name)
        let regions = ranked(by: Self.region).map(\.name)
        let isAtHome = countries == [homeCountry?.name]
        guard countries.count == 1, isAtHome || regions.count < Self.mostNames else {
            let text = list(countries, by: Self.country, of: "countries", isBrief: isBrief)
            return isBrief ? text.withArticles(before: countries) : text
        }
        return list(
            regions, by: Self.region, of: destinations[0].country?.code == "US" ? "states" : "regions", isBrief: isBrief
        )
    }

    /// `names` have the longest first, and those are the ones that a shortened list keeps.
    private func list(_ names: [String], by name: (Stop) -> String, of plural: String, isBrief: Bool) -> String {
        guard names.count > (isBrief ? 2 : Self.mostNames + 1) else { return inOrder(names, by: name).listed() }
        guard !isBrief else { return "\(names.count) \(plural)" }
        let named = inOrder(Array(names.prefix(Self.mostNames)), by: name)
        return "\(named.joined(separator: ", ")) and \(names.count - named.count) more \(plural)"
    }

    /// The names with their times, the longest first.
    private func ranked(by name: (Stop) -> String) -> [(name: String, seconds: Double)] {
        let times = Dictionary(destinations.map { (name($0), max(1, $0.duration.seconds)) }, uniquingKeysWith: +)
        return destinations.map(name).distinct.map { ($0, times[$0, default: 0]) }.sorted { $0.seconds > $1.seconds }
    }

    /// In the order of arrival, but stopovers last.
    private func inOrder(_ names: [String], by name: (Stop) -> String) -> [String] {
        let times = ranked(by: name)
        let stopovers = times.filter { entry in
            2 * entry.seconds <= times[0].seconds
                && destinations.allSatisfy { name($0) != entry.name || $0.duration < Self.longestStopover }
        }.map(\.name)
        let arrivals = destinations.map(name).distinct.filter(names.contains)
        return arrivals.filter { !stopovers.contains($0) } + arrivals.filter(stopovers.contains)
    }
}

extension String {
    /// Inside a sentence, some countries take an article: a tour of the Netherlands.
    fileprivate func withArticles(before countries: [String]) -> String {
        countries.filter {
            $0.contains(/^United |Republic|Islands$|^(Netherlands|Philippines|Bahamas|Maldives|Gambia)$/)
        }
        .reduce(self) { $0.replacing($1, with: "the \($1)") }
    }
}
