import Testing
import WendKit
import WendReceiver
import WendTestSupport

/// What each app sends, through real HTTP.
@Suite struct PhoneAppTests {
    private typealias Sent = PhoneRequests

    private let receiver: LocalReceiver
    private var phone: Phone { receiver.phone }
    private var workspace: Workspace { receiver.workspace }

    init() throws { receiver = try LocalReceiver() }

    @Test func everyAppIsReadInItsOwnUnitsAndGetsItsOwnReply() throws {
        let replies = [
            phone.post(Sent.ownTracks(0)), phone.post(Sent.overland([Sent.overlandFix(1)]), to: "?lat=1&lon=2"),
            phone.post(Sent.ownTracks(2), headers: ["Authorization: Basic wend:"]),
            phone.post("", to: "?" + Sent.traccarForm(3)), phone.post(Sent.traccarJSON(4)),
            phone.post(Sent.traccarForm(5), to: "/"), phone.get("?" + Sent.gpsLogger(6)), phone.post(Sent.gpsLogger(7)),
            phone.post(Sent.gpsLoggerJSON(8)),
        ]
        #expect(replies.allSatisfy { $0.status == 200 })
        #expect(replies.map(\.body) == ["[]", #"{"result":"ok"}"#, #"{"result":"ok"}"#, "", "", "", "", "", ""])
        let expected = (0...8).map { number in
            var point = Point(time: Sent.time(number), position: position(Sent.latitude(number), 14.5))
            (point.speed, point.accuracy, point.altitude, point.course) = (10, 8, 295, 90)
            point.device = Device("phone")
            return point
        }
        #expect(try workspace.archived().points == expected)
        #expect(receiver.events == [.news("phone: first contact, with OwnTracks")])
    }

    @Test func aScriptsDecimalCommaAndBarePlusAreRead() throws {
        phone.get("?lat=46,5&lon=14,25&acc=8,5&alt=1,500&time=2023-03-08T10:15:00+01:00")
        let points = try workspace.archived().points
        let point = try #require(points.first)
        #expect(point.altitude == nil && point.position == position(46.5, 14.25) && point.accuracy == 8.5)
        #expect(point.time == instant("2023-03-08T09:15:00Z"))
    }

    @Test func aTimeWithoutAZoneIsRefusedAndNotGuessed() throws {
        let reply = phone.get("?lat=46&lon=14.5&time=2023-03-08T10:14:00")
        #expect(reply.status == 503 && reply.body.contains("a time has no zone"))
        #expect(try workspace.tally().first == 0 && receiver.troubles.contains { $0.contains("add Z") })
    }

    @Test func overlandCountsFrom2001InItsOwnTracksMode() throws {
        phone.post(
            #"{"_type":"location","lat":46,"lon":14.5,"tst":700000000}"#, headers: ["Authorization: Basic wend:"])
        #expect(try workspace.archived().points.map(\.time) == [instant("2023-03-08T20:26:40Z")])
    }

    @Test func anUnknownAltitudeIsNotSeaLevel() throws {
        func ownTracks(_ number: Int, _ more: String) -> String {
            #"{"_type":"location","lat":46,"lon":14.5,"tst":\#(1_678_266_900 + 60 * number),"alt":0,\#(more)}"#
        }
        phone.get("?lat=46&lon=14.5&timestamp=1678266900&alt=0.0&dir=0.0")
        phone.post(ownTracks(1, #""vac":0"#))
        phone.post(Sent.overland([Sent.feature(2, #""altitude":0,"vertical_accuracy":-1"#)]))
        phone.post(ownTracks(3, #""vac":4"#))
        let points = try workspace.archived().points
        #expect(points.map(\.altitude) == [nil, nil, nil, 0] && points[0].course == nil)
    }

    @Test func gpsLoggerSendsTheDaysLogAgainAndAtHomeWaitsForWiFi() throws {
        let profile = phone.get("/wend.properties").body.split(separator: "\n")
        for key in ["log_plain_text", "autosend_enabled", "autocustomurl_enabled"] {
            #expect(profile.contains("\(key)=true"))
        }
        #expect(profile.contains("autosend_wifionly=false"))
        let added = workspace.wend(
            "receive", "./h.wend", "--add-device", "b", "--url", "http://10.0.0.2:8040", "--json")
        let other = Phone(port: phone.port, path: "/in/" + (try #require(added.json["secret"] as? String)))
        #expect(other.get("/wend.properties").body.contains("autosend_wifionly=true"))
    }

    @Test func plainValuesAreLoggedWithoutAnApp() {
        #expect(phone.get("?lat=46&lon=14.5&time=1678266900").status == 200)
        #expect(receiver.events == [.news("phone: first contact")])
    }

    @Test func overlandsVisitsAndTripsAreKeptOnce() throws {
        for _ in 0..<2 { #expect(phone.post(Sent.overlandSpans).status == 200) }
        let records = try workspace.archived("--keep-duplicates")
        #expect(records.visits.map { [$0.start, $0.end] } == [[Sent.time(-60), Sent.time(0)]])
        #expect(records.moves.map(\.mode) == [.cycling] && records.moves.map(\.distance) == [2300])
        #expect(try records.points.isEmpty && workspace.tally() == [2, 2, 2, 0])
    }

    @Test func anArrivalAndItsDepartureAreOneStay() throws {
        let arrival = #""action":"visit","arrival_date":"\#(Sent.time(-60))","departure_date":null"#
        phone.post(Sent.overland([Sent.feature(0, arrival)]))
        phone.post(Sent.overlandSpans)
        let entries = workspace.wend("timeline", "./h.wend", "--json").json["entries"] as? [[String: Any]] ?? []
        let stays = entries.filter { $0["kind"] as? String == "stay" }
        #expect(stays.map { $0["end"] as? String } == [Sent.time(0).description])
    }

    @Test func gpsLoggersProfileGivesRequestsThatAreRead() throws {
        let profile = phone.get("/wend.properties").body
        let template = try #require(profile.firstMatch(of: /log_customurl_url=(.*)/)).1
        #expect(template.hasPrefix("https://track.example/w\(phone.path)?"))
        let values = [
            "%LAT": "46.0", "%LON": "5.0E-4", "%TIMESTAMP": "1678266900", "%ACC": "0.0", "%ALT": "295.0", "%SPD": "1.5",
            "%DIR": "90.0", "%PROV": "gps", "%TIMEOFFSET": "2023-03-08T10%3A15%3A00.250%2B01%3A00",
        ]
        phone.get(values.reduce(String(template.drop { $0 != "?" })) { $0.replacing($1.key, with: $1.value) })
        var point = Point(time: instant("2023-03-08T09:15:00.250Z"), position: position(46, 0.0005))
        (point.altitude, point.speed, point.course, point.source) = (295, 1.5, 90, .gps)
        (point.offset, point.device) = (UTCOffset(minutes: 60), Device("phone"))
        #expect(try workspace.archived().points == [point])
    }

    @Test func aSpeedWithoutTraccarsIDIsNotInKnots() throws {
        phone.get("?lat=46&longitude=14.5&time=2023-03-08T09%3A15%3A00.000Z&speed=10")
        #expect(try workspace.archived().points.map(\.speed) == [10])
    }

    @Test(arguments: [
        "", "id=1&timestamp=1678266900", #"{"_type":"lwt","tst":1678266900}"#, #"{"locations":[]}"#,
        #"{"_type":"waypoint","lat":46,"lon":14.5,"tst":1678266900}"#,
    ])
    func aMessageWithoutAFixIsAcknowledgedAndCounted(body: String) throws {
        #expect(phone.post(body).status == 200)
        #expect(try workspace.tally() == [0, 0, 1, 0] && receiver.troubles.isEmpty)
    }

    @Test(arguments: [
        ("lat=46&east=14.5&timestamp=1678266900", "bad position"),
        ("lat=91&lon=14.5&timestamp=1678266900", "bad position"), ("lat=46&lon=14.5", "no time"),
        ("lat=46x5&lon=14.5&timestamp=1678266900", "bad position"), ("lat=46&lon=14.5&time=%TIME", "bad time"),
        ("lat=46&lon=14.5&timestamp=1678266900&lat=47", "malformed"), ("hello", "unknown kind"),
        (#"{"_type":"location","lat":46"#, "malformed"), (#"{"_type":"encrypted","data":"AAAA"}"#, "encrypted"),
    ])
    func aMessageThatCannotBeUsedHoldsUpNoQueueAndIsToldOnce(body: String, reason: String) throws {
        for _ in 0..<2 { #expect(phone.post(body).status == 200) }
        #expect(try workspace.tally() == [0, 0, 0, 2])
        #expect(receiver.troubles.map { $0.contains(reason) && !$0.contains("46") } == [true])
    }

    @Test func whatWouldLoseFixesIsNotAcknowledged() throws {
        let batch = Sent.overland((0..<3).map(Sent.overlandFix))
        let tiny = #"{"geometry":{"coordinates":[1,2]},"properties":{"time":1}}"#
        let replies = [
            phone.post(String(batch.prefix(500))), phone.post(batch, headers: ["Content-Encoding: gzip"]),
            phone.post(Sent.overland([Sent.feature(0, #""wifi":"\#(String(repeating: "a", count: 70_000))""#)])),
            phone.post(Sent.overland(Array(repeating: tiny, count: 20_001))),
            phone.post(Sent.overland(Array(repeating: "1", count: 20_001))),
        ]
        #expect(replies.map(\.status) == [503, 503, 503, 503, 503])
        #expect(try workspace.tally() == [0, 0, 0, 0] && receiver.troubles.count == 4)
    }

    @Test(arguments: 1...3) func anyOrderAndResendingStoresEachFixOnce(seed: Int) throws {
        var chance = Chance(seed: seed)
        var sent: [Int] = []
        for _ in 0..<12 {
            let numbers = (0..<chance.pick([1, 1, 5, 150])).map { _ in chance.number(0...200) }
            let forms = [Sent.ownTracks, Sent.traccarForm, Sent.traccarJSON, Sent.gpsLogger]
            let body =
                numbers.count == 1 ? chance.pick(forms)(numbers[0]) : Sent.overland(numbers.map(Sent.overlandFix))
            #expect(phone.post(body).status == 200)
            sent += numbers
        }
        let distinct = Set(sent).sorted()
        #expect(try workspace.archived("--keep-duplicates").points.map(\.time) == distinct.map(Sent.time))
        #expect(try workspace.tally() == [distinct.count, sent.count - distinct.count, 0, 0])
    }

    @Test func twoPositionsAtOneTimeAreBothKept() throws {
        for latitude in [46, 47, 46, 48] { phone.post("lat=\(latitude)&lon=14.5&timestamp=1678266900") }
        #expect(try workspace.archived("--keep-duplicates").points.map(\.position.latitude) == [46, 47, 48])
    }
}
