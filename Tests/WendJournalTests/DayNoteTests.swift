import Foundation
import Testing
import WendIO
import WendKit
import WendModel
import WendSyntax
import WendTestSupport
import WendTimeline

@Suite struct DayNoteTests {
    private let workspace: Workspace

    init() throws { workspace = try Workspace() }

    @Test func aVisitAppearsOnEveryLocalDayThatItTouches() throws {
        #expect(try workspace.journal(Sample.weekend).status == 0)
        #expect(try workspace.timeline("01") == ["from 19:00 Home · until Saturday 09:00"])
        #expect(
            try workspace.timeline("02") == [
                "until 09:00 Home · continuing from Friday 19:00 · 14 h in all", "09:00–09:20 Cycled 4.2 km in 20 min",
                "09:20–10:00 Bakery · 40 min", "10:00–11:00 No record · 3.8 km in a straight line",
                "from 11:00 Home · until Monday 08:00",
            ])
        #expect(try workspace.timeline("03") == ["all day Home · continuing from Saturday 11:00 · until Monday 08:00"])
        let day = try workspace.day("02")
        #expect(day.hasPrefix("---\ndate: 2024-03-02\ntimezone: \"Europe/Berlin\"\ndistance_km: 8.0\nplaces:\n"))
        #expect(day.contains("# Saturday, 2 March 2024 · Berlin, Germany"))
        // The gap's straight line was not covered in the ride's time.
        #expect(day.contains("**8.0 km**, 4.2 km of it in 20 min · cycling 4.2 km · unknown 3.8 km"))
        #expect(
            try workspace.read("v/Location/Places/Bakery.md").contains(
                "[[Location/2024/2024-03-02 Location|Sat 2 Mar]]"))
        #expect(
            try workspace.read("v/Location/Months/2024-03 Location.md").contains("| cycling | 4.2 km | 20 min | 1 |"))
    }

    @Test func placesOfOneTitleAreToldApartOnTheMap() throws {
        try workspace.journal([
            Sample.visit("02T09:00", "02T10:00", "Kiosk", at: (52.52, 13.40)),
            Sample.visit("02T11:00", "02T12:00", at: (52.522, 13.405)),
            Sample.visit("02T13:00", "02T14:00", at: (52.524, 13.405)),
        ])
        let markers = try workspace.day("02").matches(of: /\[([^\[\]]+)\]\(geo:/).map { String($0.1) }
        #expect(markers.map { $0.suffix(7) } == ["Kiosk", "(12:00)", "(14:00)"])
    }

    @Test func aPlacesNoteMarksTheVisitsThatNoSourceStates() throws {
        try workspace.journal([Sample.visit("02T09:00", "02T10:00", "Kiosk").adding(["inferred": true])])
        let note = try workspace.read("v/Location/Places/Kiosk.md")
        #expect(note.contains("10:00–11:00 ~ · 1 h") && note.contains("~ inferred"))
    }

    @Test func aTripsNoteListsAShortStopInATownThatIsAlsoADestination() throws {
        let (prague, brno) = ((50.08, 14.42), (49.19, 16.61))
        try workspace.journal([
            Sample.visit("01T00:00", "20T08:00", "Home"), Sample.visit("20T12:00", "21T08:00", at: prague),
            Sample.visit("21T11:00", "22T08:00", at: brno), Sample.visit("22T11:00", "22T12:00", at: prague),
            Sample.visit("22T15:00", "23T08:00", at: brno), Sample.visit("23T16:00", "29T08:00", "Home"),
        ])
        let note = try workspace.read("v/Location/Trips/" + #require(workspace.files(in: "v/Location/Trips").first))
        #expect(note.matches(of: /\d \*\*(\w+)\*\*,/).map(\.1) == ["Prague", "Brno", "Prague", "Brno"])
    }

    @Test func unitsAndZoneAreTheReaders() throws {
        try workspace.journal(Sample.weekend, "--units", "imperial", "--tz", "Asia/Tokyo")
        #expect(try workspace.timeline("02").contains("17:00–17:20 Cycled 2.6 mi in 20 min"))
        #expect(try workspace.day("02").contains("timezone: \"Asia/Tokyo\"\ndistance_km: 8.0\n"))
        #expect(try workspace.read(Workspace.sketchPath("02")).contains(" ft</text>"))
    }

    @Test func summerTimeIsSaidOnItsDay() throws {
        try workspace.journal([Sample.visit("09T20:00", "11T20:00", "Inn", at: (37.77, -122.42))])
        #expect(try workspace.timeline("10").last == "🕑 Clocks go forward 1 h at 02:00")
        #expect(try workspace.timeline("11").count == 1)
    }

    @Test func aFlightOverTheDateLineLandsTheDayBeforeAndIsDrawnInOnePiece() throws {
        let flight = Sample.move("05T15:30", "06T01:00", "flying", metres: 8_286_000)
            .adding(["from": [139.78, 35.55], "to": [-122.38, 37.62]])
        try workspace.journal([flight, Sample.visit("06T01:00", "06T03:00", at: (37.77, -122.42))])
        #expect(
            try workspace.timeline("05") == [
                "until 17:00 Flew 8,286 km from HND to SFO in 9 h 30 min · left Wednesday 00:30",
                "🕑 Clocks go back 17 h, to Los Angeles time (UTC-08:00)", "17:00–19:00 A place in San Francisco · 2 h",
            ])
        let lines = try workspace.read(Workspace.sketchPath("05")).split(separator: "\n")
        let route = try #require(lines.first { $0.contains("stroke-dasharray") })
        let path = route.split(separator: "\"")[1]
        let steps = path.matches(of: /(-?\d+) ?-?\d+/).compactMap { Int($0.1) }
        #expect(path.count { $0 == "m" } == 1 && steps.count > 9 && steps.min() ?? -1 >= 0, "it goes east all the way")
        #expect(lines.contains { $0.contains("evenodd") })
    }

    @Test func pointsAloneMakeANote() throws {
        let points = (10...20).map { Sample.point("01T08:\($0)", lat: 52.5 + Double($0) / 1000, lon: 13.4) }
        try workspace.journal(points, "--no-infer")
        #expect(try workspace.timeline("01") == ["09:10–09:20 Moved 1.1 km in Berlin · 10 min"])
    }

    @Test func anOpenVisitYieldsToItsClosedTwin() throws {
        try workspace.journal([Sample.visit("01T08:00", nil, "Inn"), Sample.visit("01T08:00", "01T09:00", "Inn")])
        #expect(try workspace.timeline("01") == ["09:00–10:00 Inn · 1 h"])
    }

    @Test func photosAreLinkedWhereTheyLie() throws {
        for (path, seconds) in [("v/Pictures/a.jpg", 1_709_368_200), ("album/b (1).jpg", 1_709_368_260)] {
            try workspace.write(path, "not read")
            try workspace.write(
                path + ".json",
                #"{"title":"\#(path.fileName)","photoTakenTime":{"timestamp":"\#(seconds)"},"#
                    + #""geoData":{"latitude":52.5,"longitude":13.45}}"#)
        }
        try workspace.journal(Sample.weekend, "./v/Pictures", "./album")
        let day = try workspace.day("02")
        #expect(day.contains("|Bakery]] · 40 min\n  - ![[Pictures/a.jpg|140]] [b (1).jpg](file:///"))
        #expect(day.contains("/album/b%20%281%29.jpg)\n- 10:00–11:00 *No record*"))
        #expect(workspace.files().count { $0.hasSuffix(".jpg") } == 2)
    }

    @Test func theTrackLinkHasASeparatorOnlyAfterOtherText() throws {
        let records = [Sample.move("01T08:00", "01T08:20", "bus", metres: 900), Sample.visit("02T08:00", "02T09:00")]
        try workspace.journal(records, "--gpx")
        #expect(try workspace.read("v/Location/2024/2024-03-01 Location.md").contains("\n[[Location/Tracks/"))
        #expect(try workspace.read("v/Location/2024/2024-03-02 Location.md").contains(") · [[Location/Tracks/"))
    }

    @Test func aPrivatePlaceIsInNoFile() throws {
        try workspace.write("places.csv", "name,lat,lon,role\nFlat,52.52,13.405,home+private\n")
        #expect(try workspace.journal(Sample.weekend, "--places", "./places.csv", "--gpx").status == 0)
        let texts = try workspace.files(in: "v").map { try workspace.read("v/" + $0) }.joined()
        #expect(texts.contains("Bakery") && !texts.contains(/Home|Flat|13\.405/))
    }

    @Test func barePointsGetAHomeAndBearingsFromIt() throws {
        let points = (10...28).flatMap { day in
            [("00:00", 52.52), ("07:00", 52.52), ("07:30", 52.5), ("16:00", 52.5), ("16:30", 52.52)].map {
                Sample.point("\(day)T\($0)", lat: $1, lon: 13.4)
            }
        }
        workspace.now = LocalTime(instant("2024-04-01T00:00:00Z"), offset: .utc)
        try workspace.journal(points)
        let lines = try workspace.timeline("15")
        #expect(lines.count == 5 && lines[0].contains(" Home ~ · continuing from Thursday 17:30"))
        #expect(lines[2].contains(" Kreuzberg place 1 ~, 2.2 km south of home"))
    }

    @Test func namingTheHomeKeepsTheBearings() throws {
        let nights = (10...28).flatMap { day in
            [
                Sample.visit("\(day)T00:00", "\(day)T07:00", "Nest"),
                Sample.visit("\(day)T08:00", "\(day)T09:00", at: (52.5, 13.405)),
            ]
        }
        try workspace.journal(nights)
        #expect(try workspace.timeline("15").contains("09:00–10:00 Kreuzberg place 1, 2.2 km south of home · 1 h"))
    }

    @Test func aNamelessNestedVisitIsNotToldAndOneSpotNeedsNoSketch() throws {
        let mall = Sample.visit("01T08:00", "01T12:00")
        let inside = [nil, "Kiosk"].map {
            Sample.visit("01T09:00", "01T10:00", $0, at: (52.5204, 13.405)).adding(["nested": true])
        }
        try workspace.journal([mall] + inside, "--keep-duplicates")
        let day = try workspace.day("01")
        #expect(
            day.ranges(of: "- **").count == 2 && day.contains("\n  - **10:00–11:00** [[Location/Places/Kiosk|Kiosk]]"))
        #expect(!day.contains(".svg") && !workspace.files().contains { $0.hasSuffix(".svg") })
    }

    @Test func aYearIsAReview() throws {
        let lastYear = Sample.visit("01T08:00", "01T09:00").pretty.replacing("\n", with: "").replacing(
            "2024", with: "2023")
        let drive = Sample.move("05T08:00", "05T12:00", "driving", metres: 350_000)
        let nameless = (6...9).map { Sample.visit("0\($0)T08:00", "0\($0)T12:00", at: Sample.prague) }
        try workspace.write("old.jsonl", lastYear)
        try workspace.journal([Sample.visit("05T06:00", "05T08:00", "Flat"), drive] + nameless, "./old.jsonl")
        let year = try workspace.read("v/Location/Years/2024 Location.md").replacing(/\[\[[^|]*\||\]\]/, with: "")
        #expect(year.contains("The busiest day was Tue 5 Mar, with 350 km: Berlin."))
        #expect(year.contains("| driving | 350 km | 4 h | 1 |"))
        #expect(year.contains("## New countries\n\n- Czechia · 4 days, first on Wed 6 Mar\n"))
        #expect(year.contains("## New towns\n\n- Prague · 4 days, first on Wed 6 Mar\n"))
        #expect(year.contains(/## Most time\n\n- .* place 1 · 16 h in 4 visits\n- Flat · 2 h/))
        #expect(try workspace.read("v/Location/Sketches/Years/2024 Map.svg").contains(">Prague</text>"))
    }

    @Test func everyLinkOfTheSampleLeadsSomewhere() throws {
        let run = workspace.wend("journal", Workspace.repository("Samples/takeout.zip"), "-o", "./v", "--gpx")
        #expect(run.errors.contains("Journal of 75 days, 13 places, 2 trips, 3 months and 1 year"))
        let files = Set(workspace.files(in: "v"))
        var targets: Set<Substring> = []
        for file in files where file.hasSuffix(".md") {
            let links = try workspace.read("v/" + file).split(separator: "[[").dropFirst()
            targets.formUnion(links.map { $0.prefix { $0 != "|" && $0 != "\\" } })
        }
        #expect(targets.count == files.count - 2, "all but the base and the vault's memory are linked")
        #expect(targets.filter { !files.contains("\($0)") && !files.contains("\($0).md") } == [])
        #expect(try workspace.read("v/Location/Trips/2023-04-21 Prague.md").contains("| driving | 569 km |"))
        #expect(try workspace.read("v/Location/2023/2023-04-22 Location.md").contains("Trips/2023-04-21 Prague|"))
    }

    @Test(arguments: [
        ("compact", "- 09:20–10:00 [[Location/Places/Bakery|Bakery]]\n"), ("table", #"Bakery\|Bakery]]** | 40 min |"#),
    ])
    func theOtherDayTemplates(name: String, says: String) throws {
        try workspace.journal(Sample.weekend, "--template", name)
        #expect(try workspace.day("02").contains(says))
        #expect(workspace.files().contains(Workspace.sketchPath("02")) == (name == "table"))
    }

    @Test func theLibraryWritesAJournal() throws {
        var visit = Visit(start: instant("2024-03-01T08:00:00Z"), end: nil, position: position(52.5, 13.4))
        visit.name = "Inn"
        let report = try Wend().writeJournal(
            of: [.history(History(points: [], visits: [visit]))], to: URL(filePath: workspace.root),
            writing: Wend.JournalOptions(name: "{date}")
        ).journal
        #expect(report.created.first == workspace.path("2024-03-01.md") && report.failures.isEmpty)
        #expect(try workspace.read("2024-03-01.md").contains("|Inn]]"))
    }

    @Test(arguments: 0..<4) func anyRecordsGiveTheSameJournalTwice(seed: Int) throws {
        var chance = Chance(seed: seed)
        try workspace.write("in.jsonl", chance.records(count: 25).written(as: "jsonl"))
        #expect(workspace.wend("journal", "./in.jsonl", "-o", "./v").status == 0)
        let again = workspace.wend("journal", "./in.jsonl", "-o", "./v", "--json").json
        #expect(again["unchanged"] as? Int == workspace.files(in: "v").count)
    }

    @Test func oneLongStayWithoutANoteIsAmongTheMostTime() throws {
        try workspace.journal([
            Sample.visit("05T06:00", "05T08:00", "Flat"), Sample.visit("06T08:00", "09T08:00", at: Sample.prague),
        ])
        let month = try workspace.read("v/Location/Months/2024-03 Location.md").replacing(/\[\[[^|]*\||\]\]/, with: "")
        #expect(month.contains(/## Most time\n\n- A place in .*Prague, Wed 6 Mar · 3 d in 1 visit\n- Flat · 2 h/))
    }

    @Test func aMoveWithoutADistanceLastsForSomeTime() throws {
        let move = JSONValue([
            "kind": "move", "start": "2024-03-05T08:00:00Z", "end": "2024-03-05T08:10:00Z", "mode": "driving",
        ])
        try workspace.journal([move])
        #expect(try workspace.timeline("05") == ["08:00–08:10 Drove for 10 min"])
    }

    @Test func aFlightBetweenTwoLongStaysIsDrawnWhole() throws {
        let (washington, tokyo) = ((lat: 38.9, lon: -77.03), (lat: 35.68, lon: 139.76))
        let flight = Sample.move("05T15:00", "06T05:00", "flying", metres: 10_900_000)
            .adding(["from": [-77.45, 38.95], "to": [139.78, 35.55]])
        try workspace.journal([
            Sample.visit("01T08:00", "01T09:00", at: (38.92, -77.05)),
            Sample.visit("01T10:00", "05T14:00", at: washington),
            flight, Sample.visit("06T06:00", "10T06:00", at: tokyo),
            Sample.visit("10T07:00", "10T08:00", at: (35.7, 139.8)),
        ])
        let lines = try workspace.read("v/Location/Sketches/Years/2024 Map.svg").split(separator: "\n")
        let arc = try #require(lines.first { $0.contains("#9d68e0") && $0.contains("stroke-dasharray") })
        #expect(arc.split(separator: "\"")[1].count { $0 == "m" } == 1, "no edge cuts it in two")
    }
}
