import WendActions
import WendSyntax
import WendTimeline

struct Trips: Command {
    static let page = CommandPage(
        name: "trips", usage: "INPUT...", summary: "List homes, and the trips made from them",
        details: """
            Home is learned from where the nights were spent, and may change. A trip runs from leaving home to \
            coming back, and has a destination more than 40 km away. Rows in the --places file are final: their \
            role may be home, routine, destination or transit.
            --since and --until choose what is listed; homes and trips are found in the whole input.
            """,
        examples: [
            "Every trip": "wend trips takeout.zip",
            "Those of one year, for a script": "wend trips Timeline.json --since 2024 --until 2024 --json",
            "A GPX file for each": "wend convert takeout.zip --split trip --to gpx -o trips",
        ])

    private var reading = ReadingOptions.inferring

    static var options: [OptionGroup<Self>] { ReadingOptions.groups(in: \.reading) }

    func run(_ inputs: [String], in console: Console) throws {
        let story = try reading.story(of: inputs, for: Self.self, in: console)
        let list = TripList(of: story)
        do {
            try list.requireHome()
        } catch {
            console.warn(of: story.report)
            throw error
        }
        try reading.reporting.present(
            story.report, json: list.json, lines: lines(of: list.homes) + tripLines(of: list), in: console)
    }

    private func lines(of homes: [Home]) -> [String] {
        var table = Table(["Home", "From", "Until", "Nights"], rightAligned: [3])
        for home in homes {
            let name = [home.name, home.town, home.country?.name].compactMap(\.self).joined(separator: ", ")
            table.add([
                name.isEmpty ? "(unnamed)" : name, "\(home.dates.lowerBound)", "\(home.dates.upperBound)",
                home.nights.grouped, home.isTemporary ? "temporary" : "",
            ])
        }
        return homes.isEmpty ? [] : table.lines() + [""]
    }

    private func tripLines(of list: TripList) -> [String] {
        let trips = list.trips
        guard !trips.isEmpty else { return ["No trips."] }
        let units = reading.reporting.units
        var table = Table(["Trip", "From", "Until", "Days", "Distance", "Notes"], rightAligned: [3, 4])
        for trip in trips {
            table.add([
                trip.title, "\(trip.start.date)", "\(trip.end.date)", trip.dates.count.grouped,
                trip.totals.distance > 0 ? units.distance(of: trip.totals) : "",
                notes(on: trip, from: list.home(of: trip)),
            ])
        }
        let days = Set(trips.flatMap(\.dates)).count
        let countries = Set(trips.flatMap(\.countries)).count.counted("country", plural: "countries")
        return table.lines() + ["", "\(trips.count.counted("trip")) on \(days.counted("day")), in \(countries)."]
    }

    private func notes(on trip: Trip, from home: Home?) -> String {
        let codes = Dictionary(trip.stops.map { ($0.name, $0.airport?.code) }) { $0 ?? $1 }
        // An airport's town is often a little-known suburb, so its code is added.
        let towns = trip.transit.map { town in codes[town, default: nil].map { "\(town) (\($0))" } ?? town }
        let transit = towns.count > 3 ? towns.prefix(2) + ["\(towns.count - 2) more"] : towns[...]
        return [
            home?.isTemporary == true ? home?.town.map { "from \($0)" } : nil,
            transit.isEmpty ? nil : "via \(transit.listed())",
            trip.isUnderWay
                ? "still under way" : home == nil || trip.startsAtHome && trip.endsAtHome ? nil : "recorded in part",
        ].compactMap(\.self).joined(separator: "; ")
    }
}
