import Testing
import WendAtlas
import WendFormatSupport
import WendKit
import WendTestSupport
import WendTimeline

@Suite struct ServiceExportTests {
    @Test func uberGivesTheRidesThatWereTaken() throws {
        let old = """
            Product Type,Trip or Order Status,Begin Trip Time,Begin Trip Lat,Begin Trip Lng,Dropoff Time,Dropoff Lat,Dropoff Lng,Distance (miles)
            UberX,COMPLETED,2022-04-02 09:02:00 +0000 UTC,46,7,2022-04-02 09:19:00 +0000 UTC,46.1,7,10
            UberX,DRIVER_CANCELED,1970-01-01 00:00:00 +0000 UTC,46,7,1970-01-01 00:00:00 +0000 UTC,46.1,7,0
            UberEATS Marketplace,COMPLETED,2022-04-03 19:02:00 +0000 UTC,46,7,2022-04-03 19:19:00 +0000 UTC,46.1,7,10
            """
        let new = """
            status,begintrip_timestamp_local,begintrip_timestamp_utc,begintrip_lat,begintrip_lng,dropoff_timestamp_utc,dropoff_lat,dropoff_lng,trip_distance_miles
            completed,2022-04-02T11:02:00.000Z,2022-04-02 09:02:00,46,7,2022-04-02 09:19:00,46.1,7,10
            """
        for table in [old, new] {
            let moves = try Conversion(files: ["uber/Rider/trips.csv": table], reading: "uber").records.moves
            #expect(moves.map(\.start) == [instant("2022-04-02T09:02:00Z")] && moves.first?.mode?.name == "taxi")
            #expect(moves.first?.distance == 16093.44 && moves.first?.to == position(46.1, 7))
        }
    }

    @Test func googleFitGivesOnlyItsLocationSamples() throws {
        func file(_ type: String) -> String {
            let values = #"[{"value":{"fpVal":46.5}},{"value":{"fpVal":7.5}},{"value":{}},{"value":{"fpVal":610}}]"#
            return #"{"Data Source":"derived:com.google.\#(type):a","Data Points":[{"fitValue":\#(values),"#
                + #""endTimeNanos":1700000000123000000,"startTimeNanos":0}]}"#
        }
        let files = [
            "Takeout/Fit/a.json": file("location.sample"), "Takeout/Fit/b.json": file("location.bounding_box"),
        ]
        let conversion = try Conversion(files: files, reading: "Takeout")
        let point = try #require(conversion.records.points.first)
        #expect(point.time == instant("2023-11-14T22:13:20.123Z") && point.accuracy == nil && point.altitude == 610)
        #expect(try conversion.ignored() == ["other-file": 1])
    }

    @Test func samsungHealthGivesNeitherWeatherNorPlannedRoutes() throws {
        func fixes(_ latitude: Int) -> String {
            #"[{"latitude":\#(latitude),"longitude":7,"start_time":1700000000000}]"#
        }
        let files = [
            "health/jsons/1.com.samsung.health.exercise.location_data.json": fixes(46),
            "health/jsons/2.route.json": fixes(47),
            "health/weather.csv":
                "com.samsung.shealth.exercise.weather,1,1\nstart_time,latitude,longitude\n2023-11-14 22:00:00.000,48,7,\n",
        ]
        let records = try Conversion(files: files, reading: "health").records
        #expect(records.points.map(\.position) == [position(46, 7)] && records.visits.isEmpty)
    }

    @Test(arguments: [
        #"{"all_steps":[{"location":{"lat":46,"lon":7,"name":"Town"},"start_time":1690000000},STEP]}"#,
        #"{"steps":[STEP],"zelda_steps":[{"location":{"lat":46,"lon":7},"time":"2023-07-22T04:26:40+00:00"}]}"#,
    ])
    func polarstepsTellsFixesFromSteps(trip: String) throws {
        let step = #"{"name":"Palace","end_time":null,"location":{"lat":47,"lon":7},"start_time":1690003000}"#
        let records = try Conversion(trip.replacing("STEP", with: step)).records
        #expect(records.points.map(\.position) == [position(46, 7)] && records.visits.map(\.name) == ["Palace"])
    }

    @Test func aStoreOfSeveralUsersNeedsAChoice() throws {
        func store(_ devices: String...) -> [String: String] {
            Dictionary(
                uniqueKeysWithValues: devices.enumerated().map { index, device in
                    let message = #"{"_type":"location","lat":4\#(index),"lon":7,"tst":1700000000}"#
                    return ("store/rec/\(device)/2023-11.rec", "2023-11-14T22:13:20Z\t*\t\(message)\n")
                })
        }
        let family = store("a/phone", "b/phone")
        let refused = try Conversion(files: family, reading: "store")
        #expect(refused.run.status == 1 && refused.says("--device a/phone") && refused.says("b/phone"))
        #expect(try Conversion(files: family, reading: "store", ["--device", "b/phone"]).records.points.count == 1)
        #expect(try Conversion(files: store("a/phone", "a/tablet"), reading: "store").records.points.count == 2)
    }

    @Test(arguments: [(255, true), (256, false)]) func appleHealthKeepsToTheNestingLimit(levels: Int, isRead: Bool)
        throws
    {
        let nest = String(repeating: "<a><b/>", count: levels) + String(repeating: "</a>", count: levels)
        let fix = #"<Location date="2024-03-01 09:00:00 +0100" latitude="46" longitude="7"/>"#
        let conversion = try Conversion("<HealthData>\(nest)\(nest)\(fix)</HealthData>")
        #expect(conversion.records.points.count == (isRead ? 1 : 0) && conversion.says("nested more than") != isRead)
    }

    @Test(arguments: [
        ("in", "name,lat,lon,saved_at\nTower,46,7,2023-08-03T10:00:00Z"),
        ("in", "title,lat,lon,Date added\nTower,46,7,2023-08-03"),
        ("in", "name,lat,lon,created_at\nTower,46,7,2023-08-03T10:00:00Z"),
        ("My Favourites.csv", "name,lat,lon,date\nTower,46,7,2023-08-03"),
        ("bookmarks.geojson", pointFeature(#""name":"Tower","timestamp":"2023-08-03T10:00:00Z""#)),
    ])
    func savedPlacesAreShapes(file: String, text: String) throws {
        let records = try Conversion(text, named: file).records
        #expect(records.shapes.map(\.name) == ["Tower"] && records.points.isEmpty && records.visits.isEmpty)
    }

    @Test(arguments: [
        "time,lat,lon,GPS Speed (Meters/second),Altitude (GPS)(m),Course over ground\nTIME,46,7,5,800,90",
        "time,lat,lon,speed,enhanced_speed,altitude,enhanced_altitude,cog\nTIME,46,7,NA,5,,800,90",
        "time,lat,lon,Speed (kilometers per hour),altitude_msl,True heading\nTIME,46,7,18,800,90",
        pointFeature(#""time":"TIME","enhanced_speed":5,"enhanced_altitude":800,"Heading":90"#),
        kmlFile(
            """
            <Placemark><TimeStamp><when>TIME</when></TimeStamp><ExtendedData>\
            <Data name="Velocity"><value>18.0 km/h</value></Data><Data name="Course"><value>90.00 ° True</value></Data>\
            </ExtendedData><Point><coordinates>7,46,800</coordinates></Point></Placemark>
            """),
    ])
    func measuresHaveManyNames(text: String) throws {
        let point = try #require(Conversion(text.replacing("TIME", with: "2024-03-01T08:00:00Z")).records.points.first)
        #expect(point.speed == 5 && point.altitude == 800 && point.course == 90)
    }
}
