import Testing
import WendIO
import WendTestSupport

@Suite struct GeotagTests {
    private let workspace: Workspace

    init() throws {
        workspace = try Workspace()
        try workspace.write("h.jsonl", PhotoOuting.history)
    }

    private func add(_ name: String, _ clock: String, _ change: (inout TestPhoto) -> Void = { _ in }) throws {
        try workspace.write("p/" + name, PhotoOuting.photo(clock, change).jpeg)
    }

    @discardableResult private func geotag(_ more: String...) -> Workspace.Run {
        workspace.wend(["geotag", "./p", "--history", "./h.jsonl", "--yes", "--json"] + more)
    }

    private func latitudes(_ run: Workspace.Run) -> [Double] {
        (run.json["sidecars"] as? [[String: Any]] ?? []).compactMap { $0["lat"] as? Double }
            .map { ($0 * 1000).rounded() / 1000 }
    }

    private static func sidecar(_ description: String) -> String {
        """
        <x:xmpmeta xmlns:x="adobe:ns:meta/"><r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
        <r:Description xmlns:e="http://ns.adobe.com/exif/1.0/" \(description)/><!-- Grüße -->
        </r:RDF></x:xmpmeta>
        """
    }

    /// The header says 09:00: at home by the local clock, and on the road in UTC.
    @Test(arguments: [
        ("GOPR0001.MP4", TestVideo.makersBoxes(["CAME": "1234"], withPosition: false), [], 47.0),
        ("2023_0701_090000_001.MOV", [], [], 47), ("clip.mp4", [], ["--camera-tz", "Europe/Paris"], 47),
        ("DJI_20230701110000_0001.MP4", [], ["--camera-tz", "Europe/Paris"], 47.75), ("clip.mp4", [], [], 47.75),
        ("PXL_20230701_090000123.mp4", [], [], 47.75),
        ("20230701_090000.mp4", TestVideo.makersBoxes(["smta": ""], withPosition: false), [], 47.75),
    ])
    func aVideosHeaderIsReadAsItsCameraMeantIt(name: String, boxes: [UInt8], options: [String], latitude: Double) throws
    {
        var video = TestVideo()
        video.created = 3_771_046_800
        try workspace.write("p/" + name, video.file(boxes))
        let run = workspace.wend(["geotag", "./p", "--history", "./h.jsonl", "--yes", "--json"] + options)
        #expect(latitudes(run) == [latitude])
    }

    @Test func aPhotoGetsItsStayOrItsSpotOnTheWay() throws {
        try add("a.jpg", "10:30:30")
        try add("b.jpg", "11:30:00")
        try workspace.write("p/c.heic", PhotoOuting.photo("15:00:00").heic())
        try workspace.write("p/d.nef", PhotoOuting.photo("09:00:00") { $0.isLittleEndian = true }.raw())
        var video = TestVideo()
        video.created = 3_771_057_600
        try workspace.write("p/e.mp4", video.file([]))
        try add("gap.jpg", "23:00:00")
        try add("has.jpg", "15:00:00") { ($0.latitude, $0.camera) = (1, nil) }
        try workspace.write("p/cut.jpg", [0xFF, 0xD8, 0xFF])
        let before = workspace.files(in: "p")
        #expect(latitudes(geotag("--dry-run")).count == 5)
        #expect(workspace.files(in: "p") == before)

        let run = geotag()
        #expect(latitudes(run) == [47.381, 47.875, 48, 47, 48])
        #expect(run.json["skipped"] as? [String: Int] == ["in-gap": 1, "has-position": 1, "damaged-photo": 1])
        #expect(try workspace.read("p/b.jpg.xmp").contains(#"exif:GPSLatitude="47,52.5000000N""#))
        #expect(geotag().json["unchanged"] as? Int == 5)
    }

    @Test func itAsksFirst() throws {
        try add("a.jpg", "15:00:00")
        #expect(workspace.wend("geotag", "./p", "--history", "./h.jsonl").status == 2)
        workspace.isInteractive = true
        let refused = workspace.wend("geotag", "./p/a.jpg", "--history", "./h.jsonl", input: "n\n")
        #expect(refused.errors.contains("2023-07-01 15:00  Lake  a.jpg"))
        #expect(workspace.files(in: "p") == ["a.jpg"])
        workspace.wend("geotag", "./p/a.jpg", "--history", "./h.jsonl", input: "y\n")
        #expect(workspace.files(in: "p") == ["a.jpg", "a.jpg.xmp"])
    }

    @Test func theOwnOffsetComesBeforeTheCamerasZone() throws {
        try add("a.jpg", "09:00:00")
        try add("b.jpg", "09:00:00") { $0.offset = "+02:00" }
        #expect(latitudes(geotag("--camera-tz", "America/New_York")) == [48, 47])
    }

    @Test func theLocalZoneMendsAWrongOne() throws {
        try add("a.jpg", "09:00:00")
        #expect(latitudes(geotag("--camera-tz", "America/New_York")) == [48])
        #expect(latitudes(geotag()) == [] && latitudes(geotag("--camera-tz", "local")) == [47])
    }

    @Test func aTimeThatCameTwiceOrNeverIsRefused() throws {
        let nights = [("03-25", "03-26"), ("10-28", "10-29")]
        try workspace.write(
            "h.jsonl", nights.map { visitLine("2023-\($0)T20:00", "2023-\($1)T08:00", PhotoOuting.home) }.joined())
        try add("never.jpg", "") { $0.taken = "2023:03:26 02:30:00" }
        try add("twice.jpg", "") { $0.taken = "2023:10:29 02:30:00" }
        for run in [geotag(), geotag("--camera-tz", "Europe/Paris")] {
            #expect(run.json["skipped"] as? [String: Int] == ["ambiguous-time": 2])
        }
    }

    @Test func aTimeThatFitsBothZonesOfAWayIsRefused() throws {
        let (paris, lisbon) = ((48.85, 2.35), (38.72, -9.14))
        try workspace.write(
            "h.jsonl",
            visitLine("2023-07-01T05:00", "2023-07-01T08:00", paris)
                + moveLine("2023-07-01T08:00", "2023-07-01T11:00", #""from":[2.35,48.85],"to":[-9.14,38.72]"#)
                + visitLine("2023-07-01T11:00", "2023-07-01T18:00", lisbon))
        try add("either.jpg", "11:00:00")
        try add("arrived.jpg", "15:00:00")
        let run = geotag()
        #expect(run.json["skipped"] as? [String: Int] == ["ambiguous-time": 1])
        #expect(latitudes(run) == [38.72])
    }

    @Test func aPrivatePlaceAndTheWayInsideItGiveNothing() throws {
        try workspace.write("places.csv", PhotoOuting.privateHome)
        for (name, clock) in ["a": "09:00:00", "b": "10:04:00", "c": "10:30:00"] { try add(name + ".jpg", clock) }
        let run = geotag("--places", "./places.csv")
        #expect(latitudes(run) == [47.375])
        #expect(run.json["skipped"] as? [String: Int] == ["in-private-place": 2])
    }

    @Test(arguments: [["--places", "./places.csv"], ["--shift", "-30d"]])
    func anEarlierPositionIsTakenOutOnceItIsPrivateOrWrong(options: [String]) throws {
        try workspace.write("places.csv", PhotoOuting.privateHome)
        let own = Self.sidecar(#"e:UserComment="Mine""#)
        try add("a.jpg", "09:00:00")
        try workspace.write("p/a.jpg.xmp", own)
        geotag()
        geotag(options[0], options[1], "--dry-run")
        #expect(try workspace.read("p/a.jpg.xmp").contains("GPSLatitude"))
        let run = geotag(options[0], options[1])
        #expect(try workspace.read("p/a.jpg.xmp") == own && (run.json["withdrawn"] as? [String])?.count == 1)
    }

    @Test func aShorterHistoryLeavesAnEarlierPosition() throws {
        try add("a.jpg", "09:00:00")
        geotag()
        try workspace.write("h.jsonl", visitLine("2020-01-01T10:00", "2020-01-01T11:00", (47, 2)))
        geotag()
        #expect(try workspace.read("p/a.jpg.xmp").contains("GPSLatitude"))
    }

    @Test func aSidecarKeepsEveryByteOrIsLeftAlone() throws {
        let own = Self.sidecar(#"e:UserComment="Mine""#)
        let unsafe = [String(own.dropLast(25)), "notes", Self.sidecar(#"e:GPSLatitude="""#), own + "<!-- </r:RDF> -->"]
        for (index, text) in ([own] + unsafe).enumerated() {
            try add("\(index).jpg", "15:00:00")
            try workspace.write("p/\(index).jpg.xmp", text)
        }
        let run = geotag()
        let merged = try workspace.read("p/0.jpg.xmp")
        let end = "</r:RDF></x:xmpmeta>"
        #expect(merged.hasPrefix(own.dropLast(end.count)) && merged.hasSuffix(end) && merged.contains("48,0.0000000N"))
        #expect(try (1...4).map { try workspace.read("p/\($0).jpg.xmp") } == unsafe)
        #expect((1...4).allSatisfy { run.errors.contains("p/\($0).jpg.xmp") })
    }

    @Test func aNewSidecarDoesNotHideOneOfTheOtherName() throws {
        try add("a.jpg", "15:00:00")
        try workspace.write("p/a.nef", PhotoOuting.photo("15:00:00").raw())
        try workspace.write("p/a.xmp", Self.sidecar(#"e:UserComment="Mine""#))
        geotag()
        #expect(try workspace.read("p/a.nef.xmp").contains("Mine"))
        #expect(try !workspace.read("p/a.xmp").contains("GPS"))
    }

    @Test func aRawFileAndItsJPEGShareAShortName() throws {
        try add("a.jpg", "15:00:00")
        try workspace.write("p/a.nef", PhotoOuting.photo("15:00:00").raw())
        try add("b.jpg", "15:00:00")
        try workspace.write("p/b.nef", PhotoOuting.photo("09:00:00").raw())
        #expect(geotag("--short-names").json["skipped"] as? [String: Int] == ["name-of-another-photo": 2])
        #expect(workspace.files(in: "p") == ["a.jpg", "a.nef", "a.xmp", "b.jpg", "b.nef"])
    }

    @Test func aShiftReplacesWendsPositionAndIsRemembered() throws {
        try add("a.jpg", "15:00:00")
        geotag()
        #expect(latitudes(geotag("--shift", "-6h")) == [47])
        #expect(geotag().json["unchanged"] as? Int == 1)
        #expect(try workspace.read("p/a.jpg.xmp").ranges(of: "GPSLatitude").count == 1)
    }

    @Test func wendsPositionIsNoEvidenceUntilTheUserMovesIt() throws {
        try add("a.jpg", "15:00:00")
        geotag()
        #expect(workspace.wend("inspect", "./p").errors.contains("1 photo without position"))
        try workspace.write("p/a.jpg.xmp", workspace.read("p/a.jpg.xmp").replacing("48,0.0", with: "48,1.0"))
        #expect(workspace.wend("inspect", "./p", "--json").count("kept", "points") == 1)
        #expect(geotag("--shift", "-6h").json["skipped"] as? [String: Int] == ["has-position": 1])
    }

    @Test(arguments: [(60, "1h", "09:30:00", "10:30:00"), (-7, "-7min", "10:37:00", "11:37:00")])
    func aWrongClockIsFound(minutes: Int, shift: String, first: String, second: String) throws {
        try add("a.jpg", first) { ($0.latitude, $0.longitude) = (47.375, 2) }
        try add("b.jpg", second) { ($0.latitude, $0.longitude) = (47.875, 2) }
        try add("c.jpg", first)
        try add("other.jpg", "15:00:00") { $0.camera = "Box" }
        let run = geotag("--dry-run")
        #expect(run.errors.contains("--shift \(shift)"))
        #expect((run.json["clocks"] as? [[String: Any]])?.first?["shift_seconds"] as? Int == minutes * 60)
        #expect(latitudes(run) == [48])
        #expect(latitudes(geotag("--shift", shift)) == [47.375, 48])
    }

    @Test func noShiftIsProposedWhereManyWouldFit() throws {
        try add("a.jpg", "08:00:00") { ($0.latitude, $0.longitude) = PhotoOuting.lake }
        try add("b.jpg", "08:01:00")
        let run = geotag()
        #expect(run.errors.contains("no one shift") && latitudes(run).isEmpty)
        #expect(latitudes(geotag("--shift", "0s")) == [47])
    }

    @Test func theJournalShowsAPhotoThatHasOnlyATime() throws {
        try workspace.write("places.csv", PhotoOuting.privateHome)
        try add("lake.jpg", "15:00:00")
        try workspace.write("p/lake.nef", PhotoOuting.photo("15:00:00").raw())
        try workspace.write("p/lake.cr2", PhotoOuting.photo("15:00:00").raw())
        try workspace.write("p/lake.xmp", Self.sidecar(""))
        try add("garden.jpg", "10:04:00")
        let run = workspace.wend("journal", "./h.jsonl", "./p", "-o", "./v", "--places", "./places.csv")
        let note = try workspace.read("v/Location/2023/2023-07-01 Location.md")
        #expect(note.contains("lake.jpg") && !note.contains("lake.nef") && !note.contains("garden"))
        #expect(!run.errors.contains("bad record"))
    }
}
