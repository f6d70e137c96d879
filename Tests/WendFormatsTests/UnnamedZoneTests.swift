import Testing
import WendKit
import WendTestSupport

@Suite struct UnnamedZoneTests {
    private static let tokyo = "35.68,139.76"

    private func times(_ text: String, _ options: String...) throws -> [Instant] {
        let records = try Conversion(files: ["in": text], reading: "in", options).records
        return records.points.map(\.time) + records.visits.map(\.start)
    }

    @Test(arguments: [
        "time,lat,lon\n2024-03-01 19:00,\(tokyo)", #"[{"time":"2024-03-01T19:00:00","lat":35.68,"lon":139.76}]"#,
        pointFeature(#""time":"2024-03-01 19:00:00""#, at: "139.76,35.68"),
        kmlFile("<Track><when>2024-03-01T19:00:00</when><coord>139.76 35.68</coord></Track>"),
        "time,lat,lon\n2024-03-01 19:00 IST,\(tokyo)",
    ])
    func aFixNeedsAZone(text: String) throws {
        let refused = try Conversion(text)
        #expect(refused.run.status == 1 && refused.says("--input-tz") && refused.run.output.isEmpty)
        #expect(try times(text, "--input-tz", "local") == [instant("2024-03-01T10:00:00Z")])
        #expect(try times(text, "--input-tz", "UTC") == [instant("2024-03-01T19:00:00Z")])
    }

    @Test(arguments: [
        ("local time,lat,lon\n2024-03-01 19:00,\(tokyo)", "10:00"),
        ("time,time_local,lat,lon\n2024-03-01 11:00,2024-03-01 19:00,\(tokyo)", "10:00"),
        ("Date (UTC),Time,lat,lon\n2024-03-01,19:00,\(tokyo)", "19:00"),
        ("name,start,end,lat,lon\nDinner,2024-03-01 19:00,21:00,\(tokyo)", "10:00"),
        (pointFeature(#""start":"2024-03-01 19:00""#, at: "139.76,35.68"), "10:00"),
        (gpxFile("<trk><trkpt lat='35.68' lon='139.76'><time>2024-03-01T19:00:00</time></trkpt></trk>"), "19:00"),
        (gpxFile("<wpt lat='35.68' lon='139.76'><time>2024-03-01T19:00:00</time></wpt>"), "19:00"),
        (#"[{"time":"2024-03-01 19:00","timestamp":"2024-03-01T10:00:00Z","lat":35.68,"lon":139.76}]"#, "10:00"),
        ("time,lat,lon\n2024-03-01 19:00 IST,28.6,77.2", "13:30"),
        ("time,lat,lon\n2024-03-01 19:00 IST,32.08,34.78", "17:00"),
        ("Time (CST),lat,lon\n2024-03-01 19:00,31.2,121.5", "11:00"),
        ("time,timezone,lat,lon\n2024-03-01 09:00,CST,41.88,-87.65", "15:00"),
    ])
    func theFileImpliesTheZone(text: String, utc: String) throws {
        #expect(try times(text) == [instant("2024-03-01T\(utc):00Z")])
    }

    @Test func aRowThatWaitsForAFixNeedsNoLocalZone() throws {
        #expect(try times("local time,lat,lon\n2024-03-01 18:59,0,0\n2024-03-01 19:00,\(Self.tokyo)").count == 2)
    }

    @Test(arguments: [("Z", true), ("", false)]) func aZoneThatChangesNothingIsPointedOut(zone: String, warns: Bool)
        throws
    {
        let conversion = try Conversion("time,lat,lon\n2024-03-01T19:00\(zone),46,7", "--input-tz", "Europe/Warsaw")
        #expect(conversion.says("--input-tz changed nothing") == warns && conversion.records.points.count == 1)
    }

    @Test(arguments: [60, 5000]) func aColumnWithAZoneCountsThoughItStartsEmpty(rows: Int) throws {
        let waiting = String(repeating: "-,14-Mar-2023 07:09:00,-,-\n", count: rows)
        let fix = "Tue Mar 14 07:10:05 GMT+08:00 2023,14-Mar-2023 07:10:05,103.8,1.35\n"
        #expect(
            try times("GPS Time,Device Time,Longitude,Latitude\n" + waiting + fix) == [instant("2023-03-13T23:10:05Z")])
    }

    @Test(arguments: [
        "time,lat,lon\n۲۰۲۱-۱۰-۱۰T۱۰:۲۰:۱۱Z,۳۵٫۷,۵۱٫۴", #"[{"time":"٢٠٢١-١٠-١٠T١٠:٢٠:١١Z","lat":"٣٥٫٧","lon":51.4}]"#,
        gpxFile("<trk><trkpt lat='३५.७' lon='51.4'><time>२०२१-१०-१०T१०:२०:११Z</time></trkpt></trk>"),
        #"{"_type":"location","tst":"۱۶۳۳۸۶۱۲۱۱","lat":35.7,"lon":51.4}"#,
    ])
    func otherScriptsHaveDigitsToo(text: String) throws {
        let point = try #require(Conversion(text).records.points.first)
        #expect(point.time == instant("2021-10-10T10:20:11Z") && point.position == position(35.7, 51.4))
    }
}
