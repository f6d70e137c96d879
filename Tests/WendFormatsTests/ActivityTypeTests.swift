import Testing
import WendKit
import WendTestSupport

@Suite struct ActivityTypeTests {
    private static let fixes = [("46", "2024-03-01T08:00:00Z"), ("46.02", "2024-03-01T08:15:00Z")]

    private static func gpx(_ type: String, creator: String) -> String {
        let points = fixes.map { "<trkpt lat='\($0)' lon='7'><time>\($1)</time></trkpt>" }.joined()
        return gpxFile("<trk><type>\(type)</type><trkseg>\(points)</trkseg></trk>", creator: creator)
    }

    private static func tcx(_ sport: String, creator: String) -> String {
        let points = fixes.map {
            "<Trackpoint><Time>\($1)</Time><Position><LatitudeDegrees>\($0)</LatitudeDegrees>"
                + "<LongitudeDegrees>7</LongitudeDegrees></Position></Trackpoint>"
        }
        return "<TrainingCenterDatabase><Activities><Activity Sport='\(sport)'><Track>\(points.joined())</Track>"
            + "<Creator><Name>\(creator)</Name></Creator></Activity></Activities></TrainingCenterDatabase>"
    }

    @Test(
        arguments: [
            (gpx("1", creator: "StravaGPX"), "cycling"), (gpx("9", creator: "StravaGPX iPhone"), "running"),
            (gpx("4", creator: "StravaGPX"), "hiking"), (gpx("1", creator: "other"), nil),
            (gpx("trail_running", creator: "Garmin Connect"), "running"),
            (gpx("e_bike_fitness", creator: "x"), "cycling"),
            (gpx("GravelRide", creator: "x"), "cycling"), (tcx("TrailRun", creator: "watch"), "running"),
            ("start,end,mode\n2024-03-01T08:00Z,2024-03-01T09:00Z,mountain_biking", "cycling"),
        ] as [(String, String?)])
    func aKindOfSportHasItsMode(text: String, mode: String?) throws {
        let records = try Conversion(text).records
        #expect(records.moves.first?.mode?.name == mode && !records.points.contains { $0.isOutlier })
    }

    @Test(arguments: [
        gpx("17", creator: "StravaGPX"), gpx("53", creator: "StravaGPX"), gpx("virtual_run", creator: "Garmin Connect"),
        gpx("cycling", creator: "Zwift"), tcx("Biking", creator: "ROUVY"), tcx("VirtualRide", creator: "watch"),
        "lat,time,lon,activity_type\n" + fixes.map { "\($0),\($1),7,VirtualRide\n" }.joined(),
        """
        {"type":"Feature","geometry":{"type":"LineString","coordinates":[[7,46],[7,46.02]]},
        "properties":{"type":"VirtualRide","coordTimes":["\(fixes[0].1)","\(fixes[1].1)"]}}
        """,
    ])
    func aVirtualWorkoutIsNoTravel(text: String) throws {
        let conversion = try Conversion(text)
        #expect(conversion.records.points.map(\.isOutlier) == [true, true] && conversion.records.moves.isEmpty)
        #expect(conversion.says("virtual rides and runs were marked as outliers: 2"))
    }
}
