import Foundation
import Testing
import WendKit

@Suite struct TimelineTests {
    private let wend = Wend()

    @Test func aDayHasItsEntriesAndPlaces() throws {
        let timeline = try wend.timeline(of: [.takeout], options: ReadOptions(from: "2023-04-03", to: "2023-04-03"))
            .timeline
        #expect(
            timeline.entries.map { $0.stay?.title ?? $0.move?.mode?.name } == [
                "Home", "cycling", "Kranich & Söhne Studio", "cycling", "Pool #2 [indoor]", "walking", "Home",
            ])
        #expect(timeline.entries.allSatisfy { $0.basis == .stated })
        #expect(timeline.entries.compactMap(\.distance) == [6962, 4773, 2196])
        #expect(
            timeline.days.map { "\($0.date) \($0.distance) \($0.towns) \($0.countryCodes)" } == [
                #"2023-04-03 13931.0 ["Berlin"] ["DE"]"#
            ])

        let atWork = try #require(timeline.entry(at: instant("2023-04-03T06:47:07Z")))
        #expect(atWork.start.description == "2023-04-03T08:47:07+02:00")
        let studio = try #require(timeline.places.first { $0.id == atWork.stay?.place })
        #expect(studio.position == position(52.5031, 13.3296))
        #expect(studio.whereabouts.district == "Schöneberg")
        #expect(studio.seconds == 31_740)
        #expect(timeline.entry(at: instant("2023-04-01T12:00:00Z")) == nil)
        #expect(timeline.entry(at: instant("2023-04-05T12:00:00Z")) == nil)
    }

    @Test func tripsAreFoundInTheWholeHistory() throws {
        let timeline = try wend.timeline(of: [.takeout], options: ReadOptions(from: "2023-04-22", to: "2023-04-22"))
            .timeline
        #expect(timeline.homes.map(\.position) == [Scratch.home])
        #expect(timeline.trips.map(\.title) == ["Prague"])
        let trip = try #require(timeline.trips.first)
        #expect(trip.start.instant == instant("2023-04-21T05:58:17Z"))
        #expect(trip.countryCodes == ["DE", "CZ"])
        #expect(trip.distance == 568_846 + 3566)
        #expect(trip.stops.map(\.name) == ["Dresden", "Prague", "Dresden"])
        #expect(trip.stops.map(\.isDestination) == [false, true, false])
    }

    @Test func staysAreInferredUnlessThatIsTurnedOff() throws {
        let points = try wend.read(from: [.takeout], options: ReadOptions(from: "2023-04-03", to: "2023-04-03")).history
            .allPoints
        let source = HistorySource.history(History(points: points))
        let (timeline, report) = try wend.timeline(of: [source])
        #expect(timeline.entries.count { $0.stay != nil && $0.basis == .inferred } == 4)
        #expect(
            try wend.timeline(of: [source], options: ReadOptions { $0.infersTimeline = false }).timeline.entries.isEmpty
        )
        #expect(try wend.read(from: [source]).history.visits.isEmpty)
        #expect(try wend.read(from: [source], options: ReadOptions { $0.reconciles = true }).history.visits.count == 4)

        #expect(timeline.homes.isEmpty)
        #expect(report.warnings.map(\.remedy) == ["name it with `places`, with the role home"])
    }

    @Test func daysAreCountedByCountry() throws {
        let days = try wend.countryDays(of: [.takeout], limit: .schengen).days
        #expect(days.countries.map { "\($0.code) \($0.dates.count)" } == ["DE 68", "US 7", "CZ 3", "GB 2"])
        #expect(days.countries.last?.dates.map(\.description) == ["2023-06-02", "2023-06-09"])
        #expect(days.countries.first?.regions == ["Berlin", "Brandenburg", "Saxony"])
        #expect(days.unknownDayCount == 0)
        #expect(days.rolling?.days == 69)
        #expect(days.rolling?.unknownDayCount == 105)

        let limit = try Wend.DayLimit(days: 5, window: 30, countryCodes: ["us"])
        let over = try wend.countryDays(of: [.takeout], limit: limit).days.rolling?.datesOverLimit
        #expect(over?.map(\.description) == ["2023-06-07", "2023-06-08"])
    }

    @Test(arguments: [(0, 30, ["US"]), (31, 30, ["US"]), (5, Int.max, ["US"]), (5, 30, ["UK"]), (5, 30, [])])
    func aLimitThatCouldCountNothingIsRefused(days: Int, window: Int, codes: [String]) {
        #expect(throws: Diagnostic.self) { try Wend.DayLimit(days: days, window: window, countryCodes: codes) }
    }
}
