import Testing
import WendKit
import WendTestSupport

/// One flaw of real exports at a time, in fields of central France. Times are UTC, in June 2023: `01T08:00`.
@Suite struct RepairTests {
    private let home = (47.0, 2.0)
    private let shop = (47.02, 2.0)
    private let far = (48.0, 3.2)

    private func visit(_ start: String, _ end: String?, _ spot: (Double, Double), _ more: String = "") -> String {
        visitLine("2023-06-" + start, end.map { "2023-06-" + $0 }, spot, more)
    }

    private func move(
        _ start: String, _ end: String, _ from: (Double, Double), _ to: (Double, Double), _ metres: Int,
        _ mode: String = "driving"
    ) -> String {
        moveLine(
            "2023-06-" + start, "2023-06-" + end,
            #""from":[\#(from.1),\#(from.0)],"to":[\#(to.1),\#(to.0)],"distance":\#(metres),"mode":"\#(mode)""#)
    }

    private func point(_ time: String, _ spot: (Double, Double), _ more: String = "") -> String {
        pointLine("2023-06-" + time, spot, more)
    }

    /// From 10:00 to 12:00 on the first: 200 km from home to `far`, north and then east, as a path.
    private var road: [String] {
        stride(from: 0, through: 120, by: 2).map { minute in
            let spot = (47 + Double(min(minute, 60)) / 60, 2 + Double(max(0, minute - 60)) / 50)
            return point("01T\(10 + minute / 60):\((minute % 60).padded(2))", spot, #""layer":"path""#)
        }
    }

    private var lastLeg: [String] {
        [
            visit("01T08:00", "01T10:00", home), move("01T10:00", "01T12:00", (48, 3.05), far, 11_160),
            visit("01T12:00", "01T14:00", far),
        ] + road
    }

    @Test func aMoveThatStatesItsLastLegGetsTheWholeWay() throws {
        let found = try TimelineJSON(of: lastLeg)
        #expect(
            found.entries.map(\.brief) == [
                "stay 08:00-10:00 stated", "move 10:00-12:00 repaired", "stay 12:00-14:00 stated",
            ])
        #expect(found.entries[1].why == "It was recorded as 11.2 km, but your device's track is 200 km long.")
        #expect(found.entries[1].mode == "driving")
    }

    @Test(arguments: [(175_000, "repaired", 200), (195_000, "stated", 195)])
    func aDriveIsNoShorterThanItsOwnPath(stated: Int, basis: String, kilometres: Int) throws {
        let drive = [visit("01T08:00", "01T10:00", home), move("01T10:00", "01T12:00", home, far, stated)] + road
        let found = try #require(TimelineJSON(of: drive).entries.first { $0.kind == "move" })
        #expect(found.brief == "move 10:00-12:00 \(basis)" && Int((found.distance ?? 0) / 1000) == kilometres)
    }

    @Test func aFastDriveThatIsALittleLongerStaysADrive() throws {
        let path = (0...70).map { minute in
            let spot = (47 + Double(min(minute, 35)) / 35, 2 + 1.2 * Double(max(0, minute - 35)) / 35)
            return point("01T\(10 + minute / 60):\((minute % 60).padded(2))", spot, #""layer":"path""#)
        }
        let drive = [visit("01T08:00", "01T10:00", home), move("01T10:00", "01T11:10", home, far, 185_000)] + path
        let found = try #require(TimelineJSON(of: drive).entries.first { $0.kind == "move" })
        #expect(found.brief == "move 10:00-11:10 repaired" && found.mode == "driving")
    }

    @Test func aMastBesideTheRoadMakesNoDriveLonger() throws {
        var path = road
        path[15] = point("01T10:30", (47.5, 2.12), #""layer":"path""#)
        let drive = [visit("01T08:00", "01T10:00", home), move("01T10:00", "01T12:00", home, far, 200_000)] + path
        #expect(try TimelineJSON(of: drive).entries.first { $0.kind == "move" }?.distance == 200_000)
    }

    @Test func jsonlKeepsWhatWasStatedUnlessReconciled() throws {
        let stated = try Workspace.convert(lastLeg.joined(), "--only", "moves")
        #expect(stated.output.contains(#""distance":11160"#) && !stated.errors.contains("warning"))
        let reconciled = try Workspace.convert(lastLeg.joined(), "--only", "moves", "--reconcile")
        #expect(reconciled.output.contains(#""from":[2,47]"#) && reconciled.output.contains(#""distance":200"#))
        #expect(!reconciled.errors.contains("warning"))
        let sound = [visit("01T08:00", "01T10:00", home), move("01T10:00", "01T12:00", home, far, 198_000)] + road
        #expect(try !Workspace.convert(sound.joined(), "--only", "moves").errors.contains("warning"))
    }

    @Test func aWalkOfTwoDaysIsADriveAndAStay() throws {
        let lines = [
            visit("01T08:00", "01T10:00", home), move("01T10:00", "03T12:00", (48, 3.1987), far, 95, "walking"),
            visit("03T12:00", "03T14:00", far), point("02T12:00", far, #""layer":"path""#),
        ]
        let found = try TimelineJSON(of: lines + road)
        #expect(
            found.entries.map(\.brief) == [
                "stay 08:00-10:00 stated", "move 10:00-12:00 repaired", "stay 12:00-14:00 repaired",
            ])
        #expect(found.entries[1].mode == "driving")
    }

    @Test func aJourneyTakesItsTimeFromTheFirstVisitAndASilenceIsAGap() throws {
        let found = try TimelineJSON(of: [
            visit("01T00:00", "01T12:00", home), visit("01T12:00", "01T14:00", far),
            visit("11T10:00", "11T12:00", home),
        ])
        #expect(
            found.entries.map(\.brief) == [
                "stay 00:00-09:54 repaired", "move 09:54-12:00 inferred", "stay 12:00-14:00 stated", "gap 14:00-10:00",
                "stay 10:00-12:00 stated",
            ])
        #expect(found.entries.compactMap(\.distance).map { ($0 / 1000).rounded() } == [143, 143])
        #expect(found.days.map(\.date) == ["2023-06-01", "2023-06-11"])
    }

    @Test func aFlightOfOneMinuteBorrowsTime() throws {
        let lisbon = (38.77, -9.13)
        let found = try TimelineJSON(of: [
            visit("01T00:00", "01T12:00", home), move("01T12:00", "01T12:01", home, lisbon, 1_300_000, "flying"),
            visit("01T12:01", "01T14:00", lisbon),
        ])
        #expect(
            found.entries.map(\.brief) == [
                "stay 00:00-09:22 repaired", "move 09:22-12:01 repaired", "stay 12:01-14:00 stated",
            ])
    }

    @Test(arguments: [true, false]) func oneWildCoordinateAddsNoCountry(isVisit: Bool) throws {
        let arizona = (34.0, -112.0)
        let wild =
            isVisit ? visit("01T11:00", "01T11:20", arizona) : move("01T11:00", "01T11:20", arizona, shop, 8_800_000)
        let found = try TimelineJSON(of: [
            visit("01T08:00", "01T11:00", home), wild, visit("01T11:20", "01T18:00", shop),
        ])
        #expect(found.days.map(\.countries) == [["FR"]])
        #expect((2000...2500).contains(found.distance))
    }

    @Test func oneDriveToldTwiceCountsOnce() throws {
        let found = try TimelineJSON(of: [
            move("01T10:00", "01T12:00", home, far, 200_000), move("01T10:10", "01T12:10", home, far, 198_000),
        ])
        #expect(found.entries.map(\.distance) == [200_000])
    }

    @Test func aVisitCutOffByAnExportIsOneStay() throws {
        let lines = [
            visit("01T08:00", "01T12:00", home), visit("01T08:00", "01T18:00", home),
            visit("01T08:00", "01T18:00", (47.00002, 2), #""nested":true"#),
            visit("01T09:00", "01T10:00", (47.001, 2), #""nested":true,"name":"Kiosk""#),
        ]
        let found = try TimelineJSON(of: lines)
        #expect(found.entries.map(\.brief) == ["stay 08:00-18:00 stated"])
        #expect(found.entries[0].within == ["Kiosk"])
    }

    @Test func aShortNestedVisitIsKeptBehindALongOneThatBelongsToTheNextStay() throws {
        let found = try TimelineJSON(of: [
            visit("01T09:00", "01T11:00", home, #""name":"Mall""#),
            visit("01T10:00", "01T14:00", (47.002, 2), #""nested":true,"name":"Car park""#),
            visit("01T10:10", "01T10:40", (47.0001, 2), #""nested":true,"name":"Kiosk""#),
            visit("01T11:00", "01T15:00", (47.003, 2), #""name":"Campus""#),
        ])
        #expect(found.stays.map(\.within) == [["Kiosk"], ["Car park"]])
    }

    @Test func aVisitIsCutWhileThePointsLieElsewhere() throws {
        let found = try TimelineJSON(
            of: [visit("01T08:00", "01T13:00", home), visit("01T13:00", "01T14:00", far)] + road)
        #expect(
            found.entries.map(\.brief) == [
                "stay 08:00-10:00 repaired", "move 10:00-12:00 inferred", "stay 12:00-14:00 repaired",
            ])
    }

    @Test func aMoveThatGoesNowhereIsAStayAndACrawlLeavesAGap() throws {
        let nowhere = try TimelineJSON(of: [move("01T18:00", "02T07:00", (47.0005, 2), home, 55, "walking")])
        #expect(nowhere.entries.map(\.brief) == ["stay 18:00-07:00 repaired"])
        let crawl = try TimelineJSON(of: [
            move("01T18:00", "02T07:00", shop, home, 2400), visit("02T07:00", "02T08:00", home),
        ])
        #expect(
            crawl.entries.map(\.brief) == ["move 18:00-18:06 repaired", "gap 18:06-07:00", "stay 07:00-08:00 stated"])
    }

    @Test func aFastTrainIsNoFlight() throws {
        let flight = [move("01T10:00", "01T10:50", home, far, 150_000, "flying")]
        #expect(
            try TimelineJSON(of: flight + [point("01T10:00", home, #""layer":"path""#)]).entries.map(\.mode) == [
                "train"
            ])
        #expect(try TimelineJSON(of: flight + [point("01T10:00", home)]).entries.map(\.mode) == ["flying"])
    }

    @Test func oneDoorWithTwoIDsIsOnePlaceButTwoShopsAreTwo() throws {
        func places(_ first: String, _ second: String) throws -> Int {
            let lines = [
                visit("01T08:00", "01T09:00", home, first), visit("02T08:00", "02T09:00", (47.0002, 2), second),
            ]
            return Set(try TimelineJSON(of: lines).stays.map(\.place)).count
        }
        #expect(try places(#""place_id":"a","label":"home""#, #""place_id":"b""#) == 1)
        #expect(try places(#""place_id":"a","name":"Baker""#, #""place_id":"b","name":"Butcher""#) == 2)
        #expect(try places(#""place_id":"a","name":"Baker""#, #""place_id":"b""#) == 2)
    }

    @Test func twoDevicesWithoutNamesMakeNoFlights() throws {
        let lines = stride(from: 0, to: 360, by: 2).map { minute in
            point(
                "01T\((8 + minute / 60).padded(2)):\((minute % 60).padded(2))",
                minute / 30 % 2 == 0 ? home : (37.5, -4.5))
        }
        let found = try TimelineJSON(of: lines)
        #expect(found.entries.map(\.kind) == ["stay"] && found.days.map(\.countries) == [["FR"]])
    }

    @Test func aWrongFirstFixDoesNotHideTheRest() throws {
        let found = try TimelineJSON(
            of: [point("01T07:59", (34, -112))] + (0..<30).map { point("01T08:\($0.padded(2))", home) })
        #expect(found.entries.map(\.brief) == ["stay 08:00-08:29 inferred"] && found.days.map(\.countries) == [["FR"]])
    }

    @Test(arguments: ["points", "silence", "visits"]) func aTabletAtHomeAddsNoCountryDays(abroad: String) throws {
        let rome = (41.895, 12.491)
        let tablet = (1...9).flatMap { day in
            ["03", "09", "15", "21"].map { point("0\(day)T\($0):00", home, #""device":"tablet""#) }
        }
        let phoneTimes = abroad == "points" ? (2...8).map { "0\($0)T12:00" } : ["02T12:00", "08T12:00"]
        let phone =
            [point("01T10:00", home, #""device":"phone""#)] + phoneTimes.map { point($0, rome, #""device":"phone""#) }
            + [point("09T12:00", home, #""device":"phone""#)]
        let lines = tablet + (abroad == "visits" ? [visit("02T12:00", "08T12:00", rome)] : phone)
        let days = try Workspace().wend("countries", "-", "--days", input: lines.joined()).lines
        #expect(days.contains { $0.hasPrefix("2023-06-08,IT") })
        #expect(
            days.filter { $0.contains(",FR,") && ("2023-06-03"..."2023-06-08").contains(String($0.prefix(10))) } == [])
    }

    @Test func aVisitThatEndsIn9999IsOpenUntilItsLastFix() throws {
        let lines = [visitLine("2023-06-01T08:00", "9999-12-30T00:00", home), point("01T09:00", home)]
        let run = try Workspace().wend("timeline", "-", "--json", input: lines.joined())
        let found = try TimelineJSON(run)
        #expect(found.entries.map(\.brief) == ["stay 08:00-09:00 stated"] && found.entries[0].open == true)
        #expect(found.days.count == 1 && run.errors.contains("counts as open"))
    }

    @Test func timeInAPrivatePlaceIsAGap() throws {
        let workspace = try Workspace()
        try workspace.write("p.csv", "name,lat,lon,radius,role\nHidden,47.021,2.001,400,private\n")
        let lines = [
            visit("01T08:00", "01T09:00", home), move("01T09:00", "01T09:10", home, shop, 2300),
            visit("01T09:10", "01T11:00", shop, #""name":"Clinic""#), move("01T11:00", "01T11:10", shop, home, 2300),
        ]
        let run = workspace.wend("timeline", "-", "--json", "--places", "./p.csv", input: lines.joined())
        #expect(
            try TimelineJSON(run).entries.map(\.brief) == [
                "stay 08:00-09:00 stated", "move 09:00-09:10 stated", "gap 09:10-11:00", "move 11:00-11:10 stated",
            ])
        #expect(!run.output.contains(/Clinic|Hidden|47\.02/))
    }

    @Test func aDriveThatStatesOnlyItsLastLegIsNoLongerWhenItEndsInAPrivatePlace() throws {
        let workspace = try Workspace()
        try workspace.write("in.jsonl", lastLeg.joined())
        try workspace.write("p.csv", "name,lat,lon,radius,role\nMine,48.0,3.2,500,private\n")
        let whole = try TimelineJSON(workspace.wend("timeline", "./in.jsonl", "--json")).distance
        let visible = try TimelineJSON(workspace.wend("timeline", "./in.jsonl", "--json", "--places", "./p.csv"))
            .distance
        #expect(whole > 195_000 && (whole - 5000..<whole).contains(visible))
        let moves = workspace.wend("convert", "./in.jsonl", "--only", "moves", "--to", "geojson", "--places", "./p.csv")
        #expect(!moves.output.contains("[3.05,48]") && moves.output.contains("[2,47]"))
    }

    @Test func aConversionSaysHowManyVisitsItMergedOrLeftOut() throws {
        let lines = [visit("01T08:00", "01T09:00", home), visit("01T09:00", "01T10:00", home), point("01T08:30", home)]
        let run = try Workspace().wend("convert", "-", "-o", "./a.gpx", input: lines.joined())
        #expect(run.errors.contains("Repaired 2 visits to fit the evidence, and so merged or left out 1 visit;"))
    }

    @Test func aDriveThatStatesOnlyItsFirstLegEndsWhereItsPointsDo() throws {
        let timeline = try TimelineJSON(
            of: [visit("01T08:00", "01T10:00", home), move("01T10:00", "01T12:00", home, (48, 2.6), 195_000)] + road
                + [point("01T18:00", far, #""layer":"path""#), visit("01T18:00", "01T19:00", far)])
        #expect(
            timeline.entries.map(\.brief) == [
                "stay 08:00-10:00 stated", "move 10:00-12:00 repaired", "stay 12:00-19:00 repaired",
            ])
    }

    @Test func oneFarFixDoesNotLengthenARideUnderground() throws {
        let goal = (47.045, 2.0)
        let timeline = try TimelineJSON(of: [
            visit("01T08:00", "01T10:00", home), move("01T10:00", "01T10:21", home, goal, 5200, "subway"),
            point("01T10:11", (47.0, 2.25)), point("01T10:21", goal), visit("01T10:21", "01T12:00", goal),
        ])
        #expect(timeline.entries[1].distance == 5200 && timeline.entries[1].basis == "stated")
    }

    @Test func deletingAStayDoesNotLengthenTheDriveToIt() throws {
        let archive = try EditedArchive(lastLeg.joined())
        let before = try archive.timeline().distance
        try archive.edit("--at", "2023-06-01T13:00Z", "--delete")
        #expect(try (before - 5000...before).contains(archive.timeline().distance))
    }

    /// A stated walk of five hours, in which the points show a stay.
    private var walkWithStop: [String] {
        let steps: [(time: String, north: Double)] = [
            ("10:00", 0), ("10:02", 280), ("10:04", 560), ("10:06", 840), ("12:00", 850), ("14:50", 850),
            ("14:55", 1170), ("15:00", 1500),
        ]
        return [visit("01T08:00", "01T10:00", home), move("01T10:00", "01T15:00", home, (47.0135, 2), 1500, "walking")]
            + steps.map { point("01T" + $0.time, (47 + $0.north / 111_195, 2), #""layer":"path""#) }
            + [visit("01T15:00", "01T18:00", (47.0135, 2))]
    }

    @Test func aBriskLegOfAStatedWalkIsNoDrive() throws {
        #expect(try TimelineJSON(of: walkWithStop).entries.compactMap(\.mode) == ["walking", "walking"])
    }

    @Test func movingAnInferredStayALittleLeavesTheMovesBesideItAlone() throws {
        let archive = try EditedArchive(walkWithStop.joined())
        let before = try archive.timeline().entries
        try archive.edit("--at", "2023-06-01T12:00Z", "--stay", "47.0077,2.0001")
        let after = try archive.timeline().entries
        #expect(after.map(\.instants) == before.map(\.instants) && after.map(\.distance) == before.map(\.distance))
    }

    @Test func aWalkThroughAPrivatePlaceIsNoLongerAndNoFaster() throws {
        // It passes 400 m from the centre, with a fix each minute.
        let walk = (0...30).map { point("01T10:\($0.padded(2))", (47 + Double($0) * 80 / 111_195, 2)) }
        let goal = (47 + 2400.0 / 111_195, 2.0)
        let workspace = try Workspace()
        try workspace.write(
            "in.jsonl", ([visit("01T08:00", "01T10:00", home)] + walk + [visit("01T10:30", "01T12:00", goal)]).joined())
        try workspace.write("p.csv", "name,lat,lon,radius,role\nMine,47.0108,2.0053,600,private\n")
        let moves = try TimelineJSON(workspace.wend("timeline", "./in.jsonl", "--json", "--places", "./p.csv")).entries
            .filter { $0.kind != "stay" }
        #expect(moves.map(\.mode) == ["walking"] && abs((moves[0].distance ?? 0) - 2400) < 20)
    }
}
