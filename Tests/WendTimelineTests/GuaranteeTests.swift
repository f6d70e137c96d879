import Testing
import WendKit
import WendTestSupport

/// Property tests for what docs/reference/timeline.md guarantees.
@Suite struct GuaranteeTests {
    private func timeline(of records: Records, _ options: String...) throws -> TimelineJSON {
        try TimelineJSON(records.workspace().wend(["timeline", "./in", "--json"] + options))
    }

    @Test(arguments: 0..<3) func aCleanLifeIsLeftAsStated(seed: Int) throws {
        let life = RoughLife(seed: seed, days: 10)
        let found = try timeline(of: life.clean)
        #expect(Set(found.entries.map(\.basis)) == ["stated"])
        #expect(found.stays.map(\.instants) == life.clean.visits.map(\.instants))
        #expect(found.entries.compactMap(\.distance) == life.clean.moves.compactMap(\.distance))
    }

    @Test(arguments: 0..<12) func aRoughenedLifeTellsTheTrueStory(seed: Int) throws {
        let life = RoughLife(seed: seed, days: 10)
        let found = try timeline(of: life.rough)
        #expect(found.impossibilities == [])
        #expect(found.entries.contains { $0.basis == "repaired" })

        let truth = life.clean.moves.compactMap(\.distance).reduce(0, +)
        #expect(abs(found.distance - truth) < 0.05 * truth)
        try #require(found.stays.count == life.clean.visits.count)
        for (stay, visit) in zip(found.stays, life.clean.visits) {
            #expect(stay.spot?.isWithin(200, of: visit.position) == true, "\(stay)")
            #expect((stay.instants.lowerBound - visit.start).magnitude < .minutes(10), "\(stay)")
            #expect((stay.instants.upperBound - visit.instants.upperBound).magnitude < .minutes(10), "\(stay)")
            let inner = stay.instants.lowerBound + .minutes(3)..<stay.instants.upperBound - .minutes(3)
            let strays = life.rough.points.filter {
                inner.contains($0.time) && stay.spot?.isWithin(1500, of: $0.position) != true
            }
            #expect(strays == [])
        }

        let stated = Set(life.rough.visits.map(\.instants) + life.rough.moves.map(\.instants))
        #expect(found.entries.filter { $0.basis == "stated" && !stated.contains($0.instants) } == [])
    }

    @Test(arguments: 0..<6) func aRoughenedLifeWithoutPointsIsPossible(seed: Int) throws {
        var records = RoughLife(seed: seed, days: 10).rough
        records.points = []
        let found = try timeline(of: records)
        #expect(found.impossibilities == [])
        #expect(!found.days.contains { $0.countries.contains("US") })
    }

    /// Records at random times and places, some of them anywhere on Earth and some in one town.
    @Test(arguments: 0..<40, [true, false]) func anyRecordsGiveAPossibleTimeline(seed: Int, infers: Bool) throws {
        var chance = Chance(seed: seed)
        var records = chance.records(count: 60)
        let reach = chance.pick([1000, 8000, 200_000, 0])
        func nearby(_ original: Position) -> Position {
            reach == 0
                ? original
                : Position.berlin.moved(north: Double(chance.number(0...reach)), east: Double(chance.number(0...reach)))
        }
        for index in records.points.indices { records.points[index].position = nearby(records.points[index].position) }
        for index in records.visits.indices { records.visits[index].position = nearby(records.visits[index].position) }
        for (index, move) in records.moves.enumerated() {
            records.moves[index].from = move.from.map(nearby)
            records.moves[index].to = move.to.map(nearby)
            records.moves[index].route = move.route.map(nearby)
            if chance.number(0...3) == 0 { records.moves[index].end = move.end + .hours(chance.number(1...20)) }
        }
        let found = try timeline(of: records, infers ? "--infer" : "--no-infer")
        #expect(!found.entries.isEmpty)
        #expect(found.impossibilities == [])
        #expect(abs(found.days.map(\.distance).reduce(0, +) - found.distance) <= Double(found.days.count))
    }

    @Test(arguments: 0..<2) func theReportsAgree(seed: Int) throws {
        let workspace = try RoughLife(seed: seed, days: 28).rough.workspace()
        let found = try TimelineJSON(workspace.wend("timeline", "./in", "--json"))

        workspace.wend("journal", "./in", "-o", "./v", "--name", "{date}", "--no-sketches")
        #expect(workspace.files(in: "v").filter { $0.hasPrefix("2023") } == found.days.map { $0.date + ".md" })
        for day in found.days {
            #expect(try workspace.read("v/\(day.date).md").contains("distance_km: \((day.distance / 1000).fixed(1))\n"))
        }

        let countries = workspace.wend("countries", "./in", "--days").lines.dropFirst().map { String($0.prefix(13)) }
        #expect(countries == found.days.flatMap { day in day.countries.sorted().map { "\(day.date),\($0)" } })

        let trips = try #require(workspace.wend("trips", "./in", "--json").json["trips"] as? [[String: Any]])
        #expect(trips.count == 3)
        for (trip, note) in zip(trips, workspace.files(in: "v/Location/Trips")) {
            let time = try #require(trip["start"] as? String)..<#require(trip["end"] as? String)
            let inside = found.entries.filter { time.contains($0.start) }.compactMap(\.distance).reduce(0, +)
            #expect(abs(try #require(trip["distances"] as? [String: Double]).values.reduce(0, +) - inside) < 5)
            #expect(
                try workspace.read("v/Location/Trips/" + note).contains("distance_km: \((inside / 1000).fixed(1))\n"))
        }

        let places = try #require(workspace.wend("places", "./in", "--json").json["places"] as? [[String: Any]])
        for place in places {
            let stays = found.stays.filter { $0.place == place["place"] as? String }
            #expect(stays.count == place["visits"] as? Int && Set(stays.map(\.title)) == [place["title"] as? String])
        }
        #expect(places.count == Set(found.stays.map(\.place)).count)
        #expect(
            Set(found.stays.compactMap(\.title)).isSuperset(
                of: workspace.files(in: "v/Location/Places").map { String($0.dropLast(3)) }))

        let log = workspace.wend("convert", "./in", "--reconcile", "--to", "jsonl")
        let moves = try Records.read(Array(log.output.utf8), as: "jsonl").records.moves
        #expect(abs(moves.compactMap(\.distance).reduce(0, +) - found.distance) < 0.001 * found.distance)
    }
}
