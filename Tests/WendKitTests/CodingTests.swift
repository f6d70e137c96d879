import Foundation
import Testing
import WendKit

/// Programs store these values, so their encoded forms must not change.
@Suite struct CodingTests {
    private func json(_ value: some Encodable) throws -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = .sortedKeys
        return String(decoding: try encoder.encode(value), as: UTF8.self)
    }

    private func decoded<Value: Decodable>(_: Value.Type, _ json: String) throws -> Value {
        try JSONDecoder().decode(Value.self, from: Data(json.utf8))
    }

    @Test func aHistoryKeepsItsFormAndItsLocalTimes() throws {
        let place = #"{"latitude":48.8584,"longitude":2.2945}"#
        let stored = """
            {"moves":[{"end":1709280000000,"isInferred":false,"localOffsets":{"end":60,"start":60},"mode":"cycling",\
            "route":[\(place)],"start":1709276400000}],\
            "points":[{"accuracy":4.5,"altitude":35,"course":90,"device":"Watch","isInferred":true,"isOutlier":true,\
            "isPath":true,"localOffset":60,"offset":60,"position":\(place),"source":"gps","speed":1.5,\
            "time":1709276400123,"verticalAccuracy":3}],\
            "shapes":[{"name":"Tower","positions":[\(place)]}],\
            "visits":[{"isConfirmed":true,"isInferred":false,"isNested":false,"localOffsets":{"end":60,"start":60},\
            "name":"Tower","position":\(place),"start":1709280000000}]}
            """
        let history = try decoded(History.self, stored)
        #expect(try json(history) == stored)
        #expect(try history.allPoints.map(\.localTime.description) == ["2024-03-01T08:00:00+01:00"])
        #expect(try history.allPoints.map(\.source) == [.gps])
        #expect(history.moves.map(\.mode) == [.cycling])
        #expect(history.visits.map(\.localStart.hour) == [9])
    }

    @Test func resultsComeBackAsTheyWere() throws {
        let (timeline, report) = try Wend().timeline(
            of: [.takeout], options: ReadOptions(from: "2023-06-02", to: "2023-06-02"))
        #expect(timeline.trips.map(\.title) == ["Los Angeles"])
        #expect(try decoded(Wend.Timeline.self, json(timeline)) == timeline)
        #expect(try json(timeline.homes).contains(#""dates":["2023-04-01","2023-06-14"]"#))
        #expect(try json(report).contains(#""read":{"moves":208,"points":7013,"shapes":0,"visits":209}"#))
        #expect(try json(Diagnostic("no luck", line: 3)) == #"{"kind":"failure","line":3,"problem":"no luck"}"#)
        #expect(
            try json(NamedPlace(name: "Flat", position: position(1.5, 2.5), roles: [.private]))
                == #"{"name":"Flat","position":{"latitude":1.5,"longitude":2.5},"radius":100,"roles":["private"]}"#)
    }

    @Test func whatCannotBeIsNotDecoded() {
        #expect(throws: DecodingError.self) { try decoded(Position.self, #"{"latitude":91,"longitude":0}"#) }
        #expect(throws: DecodingError.self) { try decoded(Instant.self, "9223372036854775807") }
        #expect(throws: DecodingError.self) { try decoded(UTCOffset.self, "2000") }
        #expect(throws: DecodingError.self) { try decoded(CalendarDate.self, #""2023-02-29""#) }
        #expect(throws: DecodingError.self) { try decoded(NamedPlace.Role.self, #""privat""#) }
    }

    @Test func datesAndInstantsAgreeToTheMillisecond() {
        for milliseconds: Int64 in [1_709_276_400_123, -1, 253_402_214_399_999] {
            #expect(Instant(Date(Instant(milliseconds: milliseconds))).milliseconds == milliseconds)
        }
        #expect(Instant(Date(timeIntervalSinceReferenceDate: 0)).description == "2001-01-01T00:00:00.000Z")
    }

    @Test func countryDaysOfAnEarlierReleaseOpen() throws {
        let stored = """
            {"countries":[],"unknownDayCount":2,"rolling":
            {"days":1,"unknownDayCount":2,"peakDays":3,"peakDate":"2024-03-01","datesOverLimit":[]}}
            """
        let days = try JSONDecoder().decode(Wend.CountryDays.self, from: Data(stored.utf8))
        #expect(days.inferredDayCount == 0 && days.rolling?.peakRange == 3...3)
    }

    /// Every path of keys in a value's JSON, such as `days.date`.
    private func keys(of value: some Encodable) throws -> String {
        func paths(in json: Any) -> [String] {
            if let list = json as? [Any] { return list.flatMap(paths) }
            return (json as? [String: Any] ?? [:]).flatMap { key, inner in
                let below = ["start", "end", "position", "from", "to"].contains(key) ? [] : paths(in: inner)
                return below.isEmpty ? [key] : below.map { "\(key).\($0)" }
            }
        }
        let all = Set(paths(in: try JSONSerialization.jsonObject(with: JSONEncoder().encode(value))))
        return all.sorted().joined(separator: " ")
    }

    @Test func storedResultsKeepTheirKeys() throws {
        let scratch = try Scratch()
        let wend = Wend()
        let friday = ReadOptions(from: "2023-04-21", to: "2023-04-21")
        let archive = wend.archive(at: scratch["h.wend"])
        #expect(
            try keys(of: wend.timeline(of: [.takeout], options: friday).timeline) == """
                days.countryCodes days.date days.distance days.towns entries.basis entries.distance entries.end \
                entries.isConfirmed entries.move.distance entries.move.end entries.move.from entries.move.isInferred \
                entries.move.localOffsets.end entries.move.localOffsets.start entries.move.mode \
                entries.move.route.latitude entries.move.route.longitude entries.move.start entries.move.to \
                entries.start entries.stay.isOpen entries.stay.place entries.stay.position entries.stay.title \
                entries.stay.within homes.countryCode homes.dates homes.isTemporary homes.position homes.town \
                places.address places.first.instant places.first.offset places.id places.isNameSuggested \
                places.last.instant places.last.offset places.name places.position places.seconds places.stayCount \
                places.title places.whereabouts.country places.whereabouts.countryCode places.whereabouts.district \
                places.whereabouts.region places.whereabouts.town places.whereabouts.zone trips.countryCodes \
                trips.distance trips.end trips.isUnderWay trips.start trips.stops.countryCode trips.stops.end \
                trips.stops.isDestination trips.stops.name trips.stops.start trips.title
                """)
        #expect(
            try keys(of: wend.countryDays(of: [.takeout], limit: .schengen, options: friday).days) == """
                countries.code countries.dates countries.name countries.regions dates inferredDayCount \
                rolling.datesOverLimit rolling.days rolling.isUndecided rolling.peakDate rolling.peakDays \
                rolling.peakRange rolling.unknownDayCount unknownDayCount
                """)
        #expect(
            try keys(of: [archive.importRecords(of: [.takeout], options: friday).import])
                == "added.moves added.points added.shapes added.visits enrichedCount id sources time")
        #expect(
            try keys(of: archive.remember([NamedPlace(name: "Flat", position: Scratch.home)]))
                == "author id summary time")
        #expect(
            try keys(of: wend.writeJournal(of: [archive.source], to: scratch["vault"]).journal)
                == "changed created failures removed unchanged warnings")
    }
}
