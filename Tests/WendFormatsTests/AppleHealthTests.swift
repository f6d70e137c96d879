import Testing
import WendKit
import WendTestSupport

@Suite struct AppleHealthTests {
    @Test func workoutsWithARouteAreMoves() throws {
        let conversion = try Conversion(TestExports.health)
        var skiing = Move(start: instant("2024-03-01T08:00:00Z"), end: instant("2024-03-01T08:30:00Z"))
        (skiing.mode, skiing.distance) = (TravelMode("cross country skiing"), 3218.688)
        var run = Move(start: instant("2024-03-02T08:00:00Z"), end: instant("2024-03-02T08:10:00Z"))
        (run.mode, run.distance) = (.running, 1500)
        var fix = Point(time: instant("2024-03-02T08:00:04Z"), position: position(46.5, 7.25))
        (fix.altitude, fix.accuracy, fix.verticalAccuracy, fix.speed) = (412, 4, 2, 2.5)
        #expect(conversion.records == Records(points: [fix], moves: [skiing, run]))
        #expect(try conversion.ignored() == ["workout-without-route": 1])
    }

    @Test func theValuesThatAreNotReadAreNamedAndNotShown() throws {
        let export = TestExports.health.replacing(
            "<WorkoutRoute><File", with: #"<MetadataEntry key="HKWeatherHumidity" value="secret"/><WorkoutRoute><File"#)
        let run = try Workspace.convert(export)
        #expect(
            run.errors.contains(
                "Not read: HKQuantityTypeIdentifierHeartRate, HKWeatherHumidity, health records, sourceName."))
        #expect(!(run.errors + run.output).contains("secret"))
    }

    /// The reader looks at a megabyte at a time.
    @Test(arguments: 1...4) func noWorkoutIsLostInALongFile(seed: Int) throws {
        var chance = Chance(seed: seed)
        let workouts = (1...1500).map { distance in
            """
            <Record value="\(String(repeating: "6", count: chance.number(0...1500)))"/>
            <Workout totalDistance="\(distance)" totalDistanceUnit="m" startDate="2024-03-01 09:00:00 +0100" \
            endDate="2024-03-01 09:30:00 +0100"><WorkoutRoute/></Workout>
            """
        }
        let bytes = Array("<HealthData>\(workouts.joined())</HealthData>".utf8)
        #expect(
            try Records.read(bytes, as: "apple-health").records.moves.map(\.distance) == (1...1500).map(Double.init))
    }

    @Test func aCutOffExportCanBeSalvaged() throws {
        let cut = String(TestExports.health.split(separator: "totalDistanceUnit")[0])
        let refused = try Conversion(cut)
        #expect(refused.run.status == 1 && refused.says("in:18: the file is cut short") && refused.says("--salvage"))
        #expect(!refused.says("secret"))
        #expect(try Conversion(cut, "--salvage").records.moves.count == 1)
    }

    @Test(arguments: ["<!-- open", "<Workout startDate=\"open>"]) func whatIsNeverClosedIsAnError(markup: String) throws
    {
        let conversion = try Conversion("<HealthData>\n\(markup)\n<Record/></HealthData>")
        #expect(conversion.run.status == 1 && conversion.says("in:2: the XML is broken"))
    }

    /// Two legs at walking pace around a break of an hour. The jitter makes their line twice as long as the watch says.
    @Test(arguments: [0, 0.002]) func theDeclaredModeHoldsInTheTimeline(jitter: Double) throws {
        let workspace = try Workspace()
        let fixes = (0...180).map { minute in
            let moved = Double(min(minute, 60) + max(0, minute - 120))
            let east = (60...120).contains(minute) ? 0 : Double(minute % 2) * jitter
            let time = instant("2024-03-01T08:00:00Z") + .minutes(minute)
            return "<trkpt lat='\(46 + moved * 0.0007)' lon='\(7 + east)'><time>\(time)</time></trkpt>"
        }
        try workspace.write("export/workout-routes/route.gpx", gpxFile("<trk><trkseg>\(fixes.joined())</trkseg></trk>"))
        try workspace.write(
            "export/export.xml",
            """
            <HealthData><Workout workoutActivityType="HKWorkoutActivityTypeCycling" totalDistance="9.3" totalDistanceUnit="km" \
            startDate="2024-03-01 09:00:00 +0100" endDate="2024-03-01 12:00:00 +0100"><WorkoutRoute/></Workout></HealthData>
            """)
        let entries = try #require(workspace.wend("timeline", "./export", "--json").json["entries"] as? [[String: Any]])
        #expect(
            entries.filter { $0["kind"] as? String == "move" }.map { $0["mode"] as? String } == ["cycling", "cycling"])
    }
}
