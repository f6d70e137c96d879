import Testing
import WendCleaning
import WendIO
import WendKit
import WendTestSupport

@Suite struct BrowsingTests {
    @Test func thePromisedRoutesSayWhatTheCommandsSay() throws {
        let workspace = try OpenApp.sample()
        let app = try OpenApp(in: workspace)
        let questions = [
            "timeline": [],
            "timeline?since=2023-04-21&until=2023-04-22&at=": ["--since=2023-04-21", "--until=2023-04-22"],
            "timeline?at=2023-04-04 12:00": ["--at", "2023-04-04 12:00"], "trips": [], "places": [], "countries": [],
            "places?since=2023-06": ["--since", "2023-06"],
        ]
        for (target, options) in questions {
            let command = workspace.wend([String(target.prefix { $0 != "?" }), "./h.wend", "--json"] + options)
            #expect(try command.status == 0 && isSameJSON(app.get("/api/" + target).json, command.json), "\(target)")
        }
    }

    /// The sample crosses time zones, and one day is worked out from an excerpt.
    @Test func eachDayAloneIsAsInTheWhole() throws {
        let app = try OpenApp(in: OpenApp.sample())
        let whole = try app.get("/api/timeline").list("days")
        let calendar = try app.get("/app/calendar").list("days")
        try #require(whole.count == 75 && calendar.count == 75)
        for (index, summary) in calendar.enumerated() {
            let date = try #require(summary["date"] as? String)
            #expect(try isSameJSON(app.get("/api/timeline?since=\(date)&until=\(date)").list("days"), [whole[index]]))
            let day = try app.get("/app/day?date=\(date)").json
            for key in ["whereabouts", "distance"] { #expect(try isSameJSON(day[key], summary[key]), "\(date)") }
            #expect(day["previous"] as? String == calendar.element(index - 1)?["date"] as? String)
            #expect(day["next"] as? String == calendar.element(index + 1)?["date"] as? String)
        }
    }

    @Test func aDayHasItsRowsAndTotals() throws {
        let app = try OpenApp(in: EditedArchive().workspace)
        try app.post("/api/edits", ["at": "2024-01-01 01:00", "role": "home"])
        let day = try app.get("/app/day?date=2024-01-01")
        #expect(day.texts("rows", "kind") == ["stay", "move", "stay", "move", "stay", "gap"])
        #expect(day.texts("rows", "time").suffix(2) == ["12:15–20:00", "20:00–24:00"])
        #expect(day.texts("rows", "action").prefix(2) == ["Home", "Drove"])
        #expect(day.list("rows")[1]["path"] as? [[Double]] == [[64.14, -21.9], [64.12, -21.8]])
        #expect(try isSameJSON(day.json["modes"], [["mode": "driving", "distance": 12000, "seconds": 1800]]))
        #expect(day.json["places"] as? Int == 2)
        #expect(day.texts("rows", "whereabouts") == ["5.3 km south-east of home"])
        let inMiles = try app.get("/app/day?date=2024-01-01&units=imperial")
        #expect(inMiles.texts("rows", "whereabouts") == ["3.3 mi south-east of home"])
        #expect(try app.get("/app/points?date=2024-01-01").texts("points", "clock") == ["10:00"])
        #expect(
            try app.get("/app/routes?since=2024-01-02&until=2024-01-09").texts("moves", "date") == [
                "2024-01-02", "2024-01-02",
            ])
    }

    @Test func aDateWithoutARecordHasItsGapAndItsNeighbours() throws {
        let archive = try EditedArchive()
        try archive.add(EditedArchive.visit("20T09:00", "20T10:00", EditedArchive.home))
        let app = try OpenApp(in: archive.workspace)
        let day = try app.get("/app/day?date=2024-01-11")
        #expect(day.texts("rows", "time") == ["all day"] && day.texts("rows", "kind") == ["gap"])
        #expect(["previous", "next"].map { day.json[$0] as? String } == ["2024-01-02", "2024-01-20"])
        for date in ["0001-01-01", "9999-12-31"] { #expect(try app.get("/app/day?date=\(date)").list("rows").isEmpty) }
    }

    @Test func aDenseDayIsThinnedButKeepsItsEnds() throws {
        let workspace = try Workspace()
        let rows = (0..<21_000).map { "\(1_704_099_600 + $0),\(64 + Double($0) / 1e5),-21\n" }
        try workspace.write("in.csv", "time,lat,lon\n" + rows.joined())
        let app = try OpenApp(["in.csv"], in: workspace)
        let reply = try app.get("/app/points?date=2024-01-01")
        let latitudes = reply.list("points").compactMap { $0["lat"] as? Double }
        #expect(reply.json["total"] as? Int == 21_000 && latitudes.count == 20_000)
        #expect(latitudes.first == 64 && latitudes.last == 64.20999)
        let move = try #require(
            app.get("/app/day?date=2024-01-01").list("rows").first { $0["kind"] as? String == "move" })
        #expect((move["path"] as? [Any])?.count == 1000 && move["why"] is String)
    }

    @Test func datesTownsAndPlacesAreFound() throws {
        let app = try OpenApp(in: OpenApp.sample())
        func dates(_ text: String) throws -> [String] { try app.get("/app/search?text=\(text)").texts("days", "date") }
        for text in ["2023-04-14", "14 April 2023", "14.04.2023"] { #expect(try dates(text) == ["2023-04-14"]) }
        for text in ["2023-04", "apr 2023"] { #expect(try dates(text).count == 30) }
        #expect(try dates("04/05/2023") == ["2023-04-05", "2023-05-04"])
        #expect(try dates("prague") == ["2023-04-21", "2023-04-22", "2023-04-23"])
        #expect(try dates("?!") == [])
        #expect(try app.get("/app/search?text=PRAGUE").texts("trips", "first_date") == ["2023-04-21"])
        #expect(try app.get("/app/search?text=sohne").texts("places", "title") == ["Kranich & Söhne Studio"])

        let near = try app.get("/app/near?lat=51.1012&lon=373.7301&radius=300")
        #expect(near.json["whereabouts"] as? String == "Dresden, Germany")
        #expect(near.texts("days", "date") == ["2023-04-21", "2023-04-23"] && near.list("places").count == 1)
        #expect(try app.get("/app/day?date=2023-04-22").text.contains(#""trip":{"title":"Prague""#))
        let czechia = try #require(app.get("/app/countries").list("countries").first { $0["code"] as? String == "CZ" })
        #expect(try czechia["dates"] as? [String] == dates("prague"))
    }

    @Test func aPlaceLeadsToItsStaysAndCanBeNamed() throws {
        let app = try OpenApp(in: EditedArchive().workspace)
        let shop = try #require(app.get("/app/places").list("places").first { $0["named"] as? Bool == false })
        let target = "/app/place?place=\(try #require(shop["place"] as? String))"
        #expect(try app.get(target).texts("stays", "date") == ["2024-01-01", "2024-01-02"])
        let name = #"<b>"Shop"</b>'; DROP TABLE visits; \u0041"#
        try app.post("/api/edits", ["at": #require(shop["at"]), "name": name, "role": "routine", "radius": "250m"])
        let details = try app.get(target).json
        #expect((details["place"] as? OpenApp.Object)?["title"] as? String == name)
        #expect(details["roles"] as? [String] == ["routine"] && details["radius"] as? Int == 250)
        #expect(try app.get("/app/place?place=gone").json["place"] == nil)
        #expect(try app.get("/app/trips").json["why"] is String)
    }

    @Test func theAtlasAndTheExploredMapNeedNoNetwork() throws {
        let app = try OpenApp(in: EditedArchive().workspace)
        let tile = try app.get("/app/atlas?z=6&x=34&y=20")
        let towns = tile.texts("towns", "name")
        #expect(towns.first == "Berlin" && towns.count == 40 && towns.count { $0 == "Berlin" } == 1)
        #expect(try #require(tile.json["outlines"] as? String).count > 100)
        #expect(try app.get("/app/atlas?z=12&x=4095&y=4095").list("towns").isEmpty)
        let explored = try app.get("/app/explored")
        #expect(explored.text.contains("Iceland") && explored.json["levels"] != nil && explored.json["outlines"] == nil)
    }

    @Test(arguments: [false, true]) func anExportIsWhatConvertWrites(reconciles: Bool) throws {
        let archive = try EditedArchive()
        try archive.edit("--at", "2024-01-01 10:00", "--name", "Shop")
        let app = try OpenApp(in: archive.workspace)
        let flag = reconciles ? ["--reconcile"] : []
        let target = "/app/export?format=csv&reconcile=\(reconciles ? 1 : 0)&since=2024-01-01&until="
        let file = try app.get(target + "2024-01-01")
        #expect(file.text == archive.run("convert", ["--to", "csv", "--until", "2024-01-01"] + flag).output)
        #expect(file.headers["Content-Disposition"] == #"attachment; filename="wend-2024-01-01.csv""#)

        try archive.workspace.write("days.zip", app.get(target + "2024-01-02&split=day").bytes)
        let zipped = archive.workspace.wend("inspect", "./days.zip", "--json")
        let names = (zipped.json["inputs"] as? [[String: String]])?.map { $0["path"]?.fileName }
        #expect(names == ["2024-01-01.csv", "2024-01-02.csv"] && zipped.count("kept", "visits") == 6)
    }

    @Test func aDayInAPrivatePlaceIsHiddenAndNotMissing() throws {
        let (home, shop) = ((lat: 64.1, lon: -21.9), (lat: 64.12, lon: -21.8))
        let archive = try EditedArchive(
            EditedArchive.visit("01T08:00", "01T09:00", shop) + EditedArchive.visit("01T10:00", "03T09:00", home)
                + EditedArchive.visit("03T10:00", "03T11:00", shop))
        try archive.workspace.write("p.csv", "name,lat,lon,radius,role\nHome,64.1,-21.9,500,private\n")
        let calendar = try OpenApp(in: archive.workspace, placesFiles: ["p.csv"]).get("/app/calendar")
        #expect(calendar.json["hidden"] as? [String] == ["2024-01-02"])
        #expect(calendar.list("days").count == 2)
    }

    @Test func readingOptionsChooseWhatIsShown() throws {
        let app = try OpenApp(in: EditedArchive().workspace) {
            $0.selection.period.since = CalendarDate(written: "2024-01-02").map(Period.Limit.date)
        }
        #expect(try app.get("/app/calendar").texts("days", "date") == ["2024-01-02"])
        #expect(try app.get("/app/points?date=2024-01-01").list("points").isEmpty)
    }
}
