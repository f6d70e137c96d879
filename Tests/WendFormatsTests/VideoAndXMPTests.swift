import Testing
import WendKit
import WendTestSupport

@Suite struct VideoAndXMPTests {
    private static let eight = instant("2024-03-01T08:00:00Z")
    private static let mill = position(46.5, 7.25)
    private static let place = #"exif:GPSLatitude="46,30.0N" exif:GPSLongitude="7,15.0E""#

    /// From a folder, and from an archive, which cannot be read backwards.
    private func points(_ files: [String: [UInt8]]) throws -> [Point] {
        let workspace = try Workspace()
        for (name, bytes) in files { try workspace.write("shots/" + name, bytes) }
        try workspace.shell("tar czf packed shots")
        let outputs = ["./shots", "./packed"].map {
            workspace.wend("convert", $0, "--to", "jsonl", "--keep-duplicates")
        }
        #expect(outputs[0].output == outputs[1].output)
        return try Records.read(Array(outputs[0].output.utf8), as: "jsonl").records.points
    }

    @Test(arguments: [
        (TestVideo.userText("©xyz", "+46.5000+007.2500/"), mill),
        (TestVideo.userText("©xyz", "+4630-00715/"), position(46.5, -7.25)),
        (TestVideo.userText("©xyz", "-463000+0071500+412CRSWGS_84/"), position(-46.5, 7.25)),
        (TestVideo.location3GPP, position(-46.5, -7.25)),
    ])
    func aVideoGivesAPoint(box: [UInt8], expected: Position) throws {
        var video = TestVideo()
        for isMovieFirst in [false, true] {
            video.isMovieFirst = isMovieFirst
            let points = try points(["a.mp4": video.file(box)])
            #expect(points.map(\.position) == [expected] && points.map(\.time) == [Self.eight])
            #expect(points.first?.source == .photo)
        }
    }

    /// The header says 08:00, which the clocks at the mill showed at 07:00 UTC.
    @Test(arguments: [
        (TestVideo.makersBoxes(["FIRM": "HD5.02.02.00.00", "CAME": "1234"]), true),
        (TestVideo.makersBoxes(["FIRM": "H21.01.01.46.00", "CAME": "1234"]), true),
        (TestVideo.makersBoxes(["FIRM": "H22.01.02.01.70", "CAME": "1234"]), false),
        (TestVideo.makersBoxes(["TAGS": "OLYMPUS DIGITAL CAMERA"]), true),
        (TestVideo.makersBoxes(["NCDT": "NIKON\0:: 2024:03:01 07:59:58\0"]), true),
        (TestVideo.makersBoxes(["CNTH": "Canon\02024:03:01 09:00:00"]), false),
        (TestVideo.makersBoxes(["CNTH": "Canon\00000:00:00 00:00:00"]), false),
    ])
    func theHeaderOfACameraWithoutAZoneHoldsItsClock(boxes: [UInt8], isLocal: Bool) throws {
        let expected = Self.eight - .hours(isLocal ? 1 : 0)
        #expect(try points(["PXL_20240301_080000.mp4": TestVideo().file(boxes)]).map(\.time) == [expected])
    }

    @Test func anIPhonesOwnDateBeatsThatOfTheFile() throws {
        let keys = TestVideo.appleKeys([
            "location.accuracy.horizontal": "4.5", "location.ISO6709": "+46.5000+007.2500+412.000/", "make": "Apple",
            "creationdate": "2023-07-01T14:30:00+0200",
        ])
        var point = Point(time: instant("2023-07-01T12:30:00Z"), position: Self.mill)
        (point.accuracy, point.altitude, point.offset, point.source) = (4.5, 412, UTCOffset(minutes: 120), .photo)
        #expect(try points(["a.mov": TestVideo().file(keys)]) == [point])
    }

    @Test func aVideoWithoutAPlaceIsCounted() throws {
        let whole = TestVideo().file(TestVideo.userText("©xyz", "+00.0000+000.0000/"))
        #expect(try Conversion(bytes: ["a": whole], reading: "a").says("1 photo without position"))
        #expect(try Conversion(bytes: ["a": Array(whole.prefix(90))], reading: "a").says("1 damaged photo"))
    }

    @Test func videosAndSidecarsBesideOtherHistoryWaitForTheOption() throws {
        let files = [
            "a/v.mp4": TestVideo().file(TestVideo.location3GPP), "a/v.xmp": Array(TestExports.xmp.utf8),
            "a/day.jsonl": Array(pointLine("2024-02-01T08:00", (46, 7)).utf8),
        ]
        #expect(try Conversion(bytes: files, reading: "a").says("Passed over 1 photo;"))
        #expect(try Conversion(bytes: files, reading: "a", ["--photos"]).records.points.count == 2)
    }

    @Test func xmpInsideAFileFillsInThePosition() throws {
        let photo = TestPhoto {
            ($0.latitude, $0.taken, $0.xmp) = (nil, "2024:03:01 09:00:00", TestExports.xmp(Self.place))
        }
        let video = TestVideo().file([], after: TestVideo.xmpBox(TestExports.xmp(Self.place)))
        for bytes in [photo.jpeg, photo.heic(), photo.heic(isMetaLast: true), video] {
            let points = try points(["a": bytes])
            #expect(points.map(\.position) == [Self.mill] && points.map(\.time) == [Self.eight])
        }
        #expect(
            try points(["a": TestPhoto { $0.xmp = TestExports.xmp }.jpeg]).map(\.position) == [position(52.52, 13.405)])
    }

    @Test(arguments: ["IMG_1.xmp", "IMG_1.jpg.xmp"], [nil, 52.52])
    func aSidecarCorrectsItsPicture(name: String, latitude: Double?) throws {
        let photo = TestPhoto { ($0.latitude, $0.taken) = (latitude, "2024:03:01 09:00:00") }
        let points = try points(["IMG_1.jpg": photo.jpeg, name: Array(TestExports.xmp(Self.place).utf8)])
        #expect(points.map(\.position) == [Self.mill] && points.map(\.time) == [Self.eight])
    }

    @Test func aSidecarBelongsOnlyToThePictureInItsOwnFolder() throws {
        let files = ["2023/03/a.jpg": TestPhoto().jpeg, "2024/03/a.xmp": Array(TestExports.xmp.utf8)]
        #expect(try points(files).map(\.position) == [position(52.52, 13.405), Self.mill])
        let damaged = ["a.jpg": TestPhoto().jpeg, "a.xmp": Array(TestExports.xmp.utf8.prefix(120))]
        #expect(try points(damaged).count == 1)
    }

    @Test func thePlaceThatAPictureShowsIsNotWhereItWasTaken() throws {
        let children = """
            <Iptc4xmpExt:LocationShown><rdf:Description exif:GPSLatitude="1,0N" exif:GPSLongitude="2,0E"/></Iptc4xmpExt:LocationShown>
            <exif:GPSLatitude>46.5</exif:GPSLatitude><exif:GPSLatitudeRef>S</exif:GPSLatitudeRef>
            <exif:GPSLongitude>7,15W</exif:GPSLongitude><exif:GPSAltitude>35/10</exif:GPSAltitude>
            <exif:GPSAltitudeRef>1</exif:GPSAltitudeRef><photoshop:DateCreated>2024-03-01</photoshop:DateCreated>
            <xmp:CreateDate>2024-03-01T08:00:00Z</xmp:CreateDate>
            """
        var point = Point(time: Self.eight, position: position(-46.5, -7.25))
        (point.altitude, point.source) = (-3.5, .photo)
        #expect(try points(["raw.xmp": Array(TestExports.xmp("", children).utf8)]) == [point])
    }
}
