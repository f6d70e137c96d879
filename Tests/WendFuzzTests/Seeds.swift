import WendIO
import WendModel
import WendTestSupport

extension FuzzTarget {
    /// Small valid inputs to start from.
    func seeds() throws -> [[UInt8]] {
        switch self {
        case .json:
            try written(as: "jsonl", "geojson", "owntracks", "rec", "overland", "whereday")
                + (Self.google + TestExports.json).map { Array($0.utf8) }
        case .csv: try written(as: "csv", "tsv", "md") + Self.tables.map { Array($0.utf8) }
        case .xml:
            try written(as: "gpx", "kml") + [Self.workout, TestExports.health, TestExports.xmp].map { Array($0.utf8) }
        case .heic: [TestPhoto().heic(), TestPhoto().heic(isMetaLast: true), TestPhoto { $0.offset = "+02:00" }.jpeg]
        case .video:
            [
                TestVideo().file(TestVideo.userText("©xyz", "+46.5+007.25/")), TestVideo().file(TestVideo.location3GPP),
                TestVideo().file(TestVideo.appleKeys(["location.ISO6709": "+46.5+007.25+412/"])),
                TestVideo().file([], after: TestVideo.xmpBox(TestExports.xmp)),
            ]
        case .fit: [TestFIT.ride().file, TestFIT.ride(isBigEndian: true).file + TestFIT.ride(sport: 1).file]
        case .nmea: [TestExports.nmea, TestExports.nmea.filter { $0 != "\r" }].map { Array($0.utf8) }
        case .text: Self.values.map { Array($0.utf8) }
        case .mustache:
            try [FileSystem.contents(of: Workspace.repository("Templates/journal/day.md"))]
                + [
                    Array(
                        "{{! c }}{{#branches}} {{name}}{{^is_leaf}}{{{name}}}{{/is_leaf}}{{/branches}}\n{{=< >=}}<name>"
                            .utf8)
                ]
        // Damage gets past no checksum, so most seeds are not packed.
        case .pmtiles:
            [0, 2].map { InventedTown.usual.file(leafLevels: $0, isPacked: false) } + [InventedTown.usual.file()]
        case .mvt: InventedTown.usual.tiles.sorted { $0.key < $1.key }.prefix(4).map(\.value)
        case .notes: Self.pages.map { Array($0.utf8) }
        case .request:
            try written(as: "overland", "owntracks")
                + (PhoneRequests.bodies + ["?" + PhoneRequests.traccarForm(0)]).map { Array($0.utf8) }
        }
    }

    private func written(as formats: String...) throws -> [[UInt8]] {
        var chance = Chance(seed: 9)
        return try (0..<3).flatMap { _ in try formats.map(chance.records(count: 6).written) }
    }

    private static let google = [
        #"{"locations":[{"timestampMs":"1554112860000","latitudeE7":422500000,"longitudeE7":3444967296,"deviceTag":-7,"activity":[{"type":"é\ud83d"}]}]}"#,
        """
        {"timelineObjects":[{"placeVisit":{"location":{"name":"A","latitudeE7":1,"longitudeE7":2},"childVisits":[{}],\
        "duration":{"startTimestamp":"2013-05-09T10:00:00Z","endTimestampMs":"1468093600000"}}},\
        {"activitySegment":{"duration":{"startTimestampMs":"1","endTimestampMs":"2"},"distance":5,"waypointPath":{"waypoints":[{"latE7":1,"lngE7":2}]}}}]}
        """,
        """
        {"semanticSegments":[{"startTime":"2024-06-01T18:30:00.000+02:00","startTimeTimezoneUtcOffsetMinutes":540,\
        "visit":{"topCandidate":{"placeLocation":{"latLng":"35.68°, 139.76°"}}},"timelinePath":[{"point":"geo:1,2","durationMinutesOffsetFromStartTime":"75"}]}]}
        """,
        #"{"timelineEdits":[{"deviceId":"7","rawSignal":{"signal":{"position":{"point":{"latE7":4,"lngE7":7},"accuracyMm":12,"timestamp":"2024-07-03T09:00:00Z"}}}}]}"#,
        #"{"type":"Feature","properties":{"coordTimes":[[1709280000,1709280060]]},"geometry":{"type":"MultiLineString","coordinates":[[[1,2],[3,4,5]]]}}"#,
    ]

    private static let tables = [
        "Orte;;;\n\nDatum;Uhrzeit;Breite;Länge;Höhe (ft)\r\n13.03.2024;20:05;33,5 S;18,75 O;1.200\r\n",
        "date,time,lat,lon,speed (km/h)\n04/03/24,8:00 PM,52°31'12\"N,13.4,5\n25/03/24,080000,52.5,13.4,\n",
        "# VISITS (1)\narrived_at,departed_at,latitude,longitude\n45364.5,,46,14\n\ntimestamp,latitude,longitude\n1741425300,46,14\n",
    ]

    private static let workout = """
        <?xml version="1.0" encoding="ISO-8859-1"?><TrainingCenterDatabase><Activities><Activity Sport="Biking"><Lap><Track>
        <Trackpoint><Time>2024-03-01T08:00:00Z</Time><Position><LatitudeDegrees>1</LatitudeDegrees><!-- c -->
        <LongitudeDegrees><![CDATA[2]]></LongitudeDegrees></Position></Trackpoint></Track></Lap></Activity></Activities></TrainingCenterDatabase>
        """

    private static let values = [
        "-12.5e3", "1.234,5 km/h", "52°31'12.5\"N", "2024-03-01T08:00:00.123+05:30", "1709280000",
        "Sat, 8 March 2025 9:15 PM CET", "080000",
    ]

    private static let pages = [
        "---\nmood: 'tired' # so\n\"date\": 1\nlist:\n  - a\ntext: |\n  places: x\n---\n# Mine\n```\n<!-- wend:begin -->\n```\n",
        "\u{FEFF}---\r\nplaces: [a, b]\r\n---\r\n<!-- wend:begin -->\r\nOld\r\n<!-- wend: keys=places -->\r\n<!-- wend:end -->\r\nMine",
    ]
}
