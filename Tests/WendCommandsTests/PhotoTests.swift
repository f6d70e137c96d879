import Testing
import WendActions
import WendAtlas
import WendIO
import WendKit
import WendReading
import WendStory
import WendTestSupport

@Suite struct PhotoTests {
    private static let berlin =
        #"{"kind":"point","time":"2023-07-01T12:30:00.000Z","lat":52.52,"lon":13.405,"source":"photo"}"#
    private static let fix = #"{"kind":"point","time":"2023-01-01T00:00:00Z","lat":1,"lon":2}"#

    private func lines(_ bytes: [UInt8]) throws -> [String] {
        let workspace = try Workspace()
        try workspace.write("picture", bytes)
        return workspace.wend("convert", "./picture", "--to", "jsonl").lines
    }

    private func time(_ change: (inout TestPhoto) -> Void) throws -> String? {
        try lines(TestPhoto(change).jpeg).first.map { String($0.dropFirst(24).prefix(23)) }
    }

    private func sidecar(_ title: String, at seconds: Int = 1_688_214_600, _ more: String = place("geoData")) -> String
    {
        #"{"title":"\#(title)","photoTakenTime":{"timestamp":"\#(seconds)"},\#(more)}"#
    }

    private static func place(_ key: String, _ latitude: Double = 52.52, _ longitude: Double = 13.405) -> String {
        #""\#(key)":{"latitude":\#(latitude),"longitude":\#(longitude),"altitude":0.0}"#
    }

    private func load(_ workspace: Workspace, _ inputs: String..., places: [UserPlace] = []) throws -> (
        history: History, report: Report, photos: [Photo]
    ) {
        var options = StoryOptions(geography: Atlas.builtIn)
        options.places = places
        let story = try Story(reading: inputs.map(workspace.path), options: options, pipeline: .withAllFormats())
        let evidence = try story.evidence()
        return (evidence.history, evidence.report, try story.photos.photos().map(\.photo))
    }

    @Test(arguments: [false, true]) func canonsAndFujifilmsRawFilesAreRead(isLittleEndian: Bool) throws {
        let photo = TestPhoto { $0.isLittleEndian = isLittleEndian }
        for bytes in [photo.cr3(), photo.raf] {
            #expect(try lines(bytes) == [Self.berlin])
            #expect(try lines(Array(bytes.prefix(130))).isEmpty)
        }
    }

    @Test(arguments: [65_300, 65_400, 70_000, 400_000], [false, true])
    func thePositionIsFoundBehindALongComment(size: Int, isLittleEndian: Bool) throws {
        let photo = TestPhoto {
            $0.comment = String(repeating: "x", count: size)
            $0.isLittleEndian = isLittleEndian
        }
        #expect(try [lines(photo.jpeg), lines(photo.heic())] == [[Self.berlin], [Self.berlin]])
    }

    @Test func aLongBlockThatIsCutShortIsDamaged() throws {
        let workspace = try Workspace()
        let whole = TestPhoto { $0.comment = String(repeating: "x", count: 200_000) }.jpeg
        try workspace.write("picture", Array(whole.prefix(150_000)))
        #expect(workspace.wend("inspect", "./picture").errors.contains("damaged"))
    }

    @Test(arguments: [(0, "28"), (1, "-28"), (2, "28"), (3, "-28")] as [(UInt8, String)])
    func theAltitudeReferenceGivesTheSign(reference: UInt8, altitude: String) throws {
        let photo = TestPhoto {
            $0.altitude = 28
            $0.altitudeReference = reference
        }
        #expect(try lines(photo.jpeg).first?.contains(#""altitude":\#(altitude),"#) == true)
    }

    @Test func anUnknownSideIsNotTakenForEast() throws {
        var bytes = TestPhoto().jpeg
        // The entry of GPSLongitudeRef: its tag, the type of text, a count of 2, and the letter.
        let entry = try #require(bytes.firstRange(of: [0, 3, 0, 2, 0, 0, 0, 2, UInt8(ascii: "E")]))
        // It is east in German, and west in French and Spanish.
        bytes[entry.upperBound - 1] = UInt8(ascii: "O")
        let workspace = try Workspace()
        try workspace.write("picture", bytes)
        let run = workspace.wend("convert", "./picture", "--to", "jsonl")
        #expect(run.output.isEmpty && run.errors.contains("bad position"))
    }

    @Test func aVoidMeasurementIsAnOutlierUnlessItsSidecarCorrectsIt() throws {
        let void = TestPhoto { $0.status = "V" }.jpeg
        #expect(try lines(TestPhoto { $0.status = "A" }.jpeg) == [Self.berlin])
        #expect(try lines(void).first?.contains(#""outlier":true"#) == true)
        for (latitude, isOutlier) in [(52.52, true), (48.2, false)] {
            let workspace = try Workspace()
            try workspace.write("p/a.jpg", void)
            try workspace.write("p/a.json", sidecar("a.jpg", at: 1_688_218_200, Self.place("geoData", latitude)))
            #expect(try Records(load(workspace, "p").history).points.map(\.isOutlier) == [isOutlier])
        }
    }

    @Test func readsEveryContainerFromFilesAndFromStreams() throws {
        let photo = TestPhoto()
        for bytes in [photo.jpeg, photo.heic(), photo.heic(pixels: 70_000), photo.heic(isMetaLast: true)] {
            #expect(try lines(bytes) == [Self.berlin])
            let notes = try Records.read(bytes, as: "photo", pieceSize: 999).notes
            guard case .photo(let facts) = notes.first?.note else { throw Diagnostic("no photo was noted") }
            #expect(facts.draft.position.value == position(52.52, 13.405))
        }
    }

    @Test func leavesThePixelsUnread() throws {
        let reader = ByteReader(MemorySource(TestPhoto().jpeg + [UInt8](repeating: 7, count: 100_000)))
        let input = Input(path: "a", reader: reader, settings: InputSettings(geography: Atlas.builtIn)) { _ in }
        try Pipeline.withAllFormats().registry.reader(named: "photo").read(input)
        #expect(reader.peek(200_000).count > 100_000)
    }

    @Test func readsSidesAltitudeAndOffset() throws {
        let photo = TestPhoto {
            ($0.latitude, $0.longitude, $0.altitude) = (-34.6, -58.4, -3.5)
            ($0.offset, $0.fraction) = ("-03:00", "25")
        }
        let expected =
            #"{"kind":"point","time":"2023-07-01T17:30:00.250Z","offset":-180,"lat":-34.6,"lon":-58.4,"#
            + #""altitude":-3.5,"source":"photo"}"#
        #expect(try lines(photo.jpeg) == [expected])
    }

    @Test func choosesTheTime() throws {
        #expect(try time { $0.taken = "2023:01:01 14:30:00" } == "2023-01-01T13:30:00.000")
        // The camera is still on New York's time.
        #expect(try time { $0.satellite = ("2023:07:01", 18, 29, 50) } == "2023-07-01T18:30:00.000")
        #expect(try lines(TestPhoto { $0.offset = "-04:00" }.jpeg).first?.contains(#"18:30:00.000Z","lat""#) == true)
        // And its clock is six minutes slow.
        #expect(try time { $0.satellite = ("2023:07:01", 18, 36, 0) } == "2023-07-01T18:30:00.000")
        // Stale fixes.
        #expect(try time { $0.satellite = ("2023:07:01", 11, 38, 0) } == "2023-07-01T12:30:00.000")
        #expect(try time { $0.satellite = ("2023:07:01", 12, 15, 0) } == "2023-07-01T12:30:00.000")
        #expect(try time { $0.satellite = ("2023:07:01", 9, 7, 0) } == "2023-07-01T12:30:00.000")
        let unset = try time { ($0.taken, $0.satellite) = ("0000:00:00 00:00:00", ("2023:07:01", 9, 7, 0)) }
        #expect(unset == "2023-07-01T09:07:00.000")
    }

    @Test func countsSkipsByReason() throws {
        let workspace = try Workspace()
        let files: [String: [UInt8]] = [
            "good.jpg": TestPhoto().jpeg, "none.jpg": TestPhoto { $0.latitude = nil }.jpeg,
            "zero.jpg": TestPhoto { ($0.latitude, $0.longitude) = (0, 0) }.jpeg,
            "off.jpg": TestPhoto { $0.latitude = 95 }.jpeg, "untimed.jpg": TestPhoto { $0.taken = nil }.jpeg,
            "future.jpg": TestPhoto { $0.taken = "2031:01:01 10:00:00" }.jpeg,
            "unset.jpg": TestPhoto { $0.taken = "1970:01:01 00:00:09" }.jpeg,
            "Screenshot_1.jpg": TestPhoto().jpeg, "IMG_2.jpg": TestPhoto { $0.comment = "Screenshot" }.jpeg,
            "IMG-20230701-WA0001.jpg": TestPhoto().jpeg, "cut.heic": Array(TestPhoto().heic().prefix(60)),
            "empty.jpg": [], "cut.json": Array(sidecar("x.jpg").utf8.dropLast(5)),
        ]
        for (name, bytes) in files { try workspace.write("in/" + name, bytes) }
        let run = workspace.wend("inspect", "./in", "--json")
        #expect(run.count("kept", "points") == 1)
        let skipped = [
            "bad-position": 1, "no-time": 1, "bad-time": 2, "screenshot": 2, "shared-photo": 1,
            "damaged-photo": 3,
        ]
        #expect(run.json["skipped"] as? [String: Int] == skipped)
        #expect(run.json["ignored"] as? [String: Int] == ["photo-without-position": 2])
    }

    @Test(arguments: 1...3) func damageNeverThrows(seed: Int) throws {
        var chance = Chance(seed: seed)
        let photo = TestPhoto { ($0.altitude, $0.satellite, $0.offset) = (4, ("2023:07:01", 1, 2, 3), "+02:00") }
        for _ in 0..<150 {
            var bytes = chance.pick([
                photo.jpeg, photo.heic(pixels: 4), photo.heic(pixels: 4, isMetaLast: true), photo.raw(),
                photo.cr3(preview: photo.jpeg), photo.raf,
            ])
            for _ in 0..<3 { bytes[chance.number(0...bytes.count - 1)] = chance.pick([0, 1, 0x7F, 0xFF]) }
            if chance.flip() { bytes.removeLast(chance.number(0...bytes.count)) }
            #expect(try Records.read(bytes, as: "photo").notes.count == 1)
        }
    }

    @Test func joinOtherHistoryOnlyWhenAsked() throws {
        let workspace = try Workspace()
        try workspace.write("mixed/a.jpg", TestPhoto().jpeg)
        try workspace.write("mixed/track.jsonl", Self.fix)
        try workspace.write("pictures/a.jpg", TestPhoto { $0.taken = "2023:07:02 10:00:00" }.jpeg)
        func kept(_ arguments: String...) -> Int? {
            workspace.wend(["inspect", "--json"] + arguments).count("kept", "points")
        }
        #expect(kept("./mixed") == 1)
        #expect(kept("./mixed", "--photos") == 2)
        #expect(kept("./mixed", "./pictures") == 2)
        #expect(workspace.wend("convert", "./mixed", "--to", "jsonl").errors.contains("1 photo; --photos"))

        try workspace.write("1/Takeout/track.jsonl", Self.fix)
        try workspace.write("2/Takeout/Google Photos/a.jpg", TestPhoto().jpeg)
        #expect(kept("./1", "./2") == 1)
        #expect(kept("./2") == 1)
    }

    @Test func aPictureAndItsSidecarAreOnePoint() throws {
        let workspace = try Workspace()
        let (first, second) = ("1/Takeout/Photos from 2023/", "2/Takeout/Photos from 2023/")
        // Google read the camera's clock in another zone, and the two are in different parts.
        try workspace.write(first + "IMG_1.jpg.supplemental-me.json", sidecar("IMG_1.jpg", at: 1_688_236_200))
        try workspace.write(second + "IMG_1.jpg", TestPhoto().jpeg)
        try workspace.write(second + "IMG_1-edited.jpg", TestPhoto().jpeg)
        try workspace.write(first + "IMG_1.jpg(1).json", sidecar("IMG_1.jpg", at: 1_600_000_000))
        try workspace.write(second + "IMG_1(1).jpg", TestPhoto { $0.latitude = nil }.jpeg)
        let shared = Self.place("geoData") + #","googlePhotosOrigin":{"fromPartnerSharing":{}}"#
        try workspace.write(first + "theirs.jpg.json", sidecar("theirs.jpg", shared))
        try workspace.write(first + "theirs.jpg", TestPhoto().jpeg)

        let loaded = try load(workspace, "1", "2")
        #expect(loaded.report.read.points == 2)
        #expect(loaded.report.skipped == ["shared-photo": 1])
        #expect(loaded.photos.map(\.time.seconds) == [1_600_000_000, 1_688_236_200])
        #expect(loaded.photos.map(\.path) == ["IMG_1(1).jpg", "IMG_1.jpg"].map { workspace.path(second + $0) })
    }

    @Test func aSidecarFallsBackOnWhatTheCameraRecorded() throws {
        let both = Self.place("geoData", 0, 0) + "," + Self.place("geoDataExif")
        #expect(try Workspace.convert(sidecar("a.mp4", both)).lines == [Self.berlin])
        let corrected = Self.place("geoData") + "," + Self.place("geoDataExif", 1, 2)
        #expect(try Workspace.convert(sidecar("a.mp4", corrected)).lines == [Self.berlin])
    }

    @Test func theListLeavesOutCopiesAndPrivatePlaces() throws {
        let workspace = try Workspace()
        try workspace.write("in/album/a.jpg", TestPhoto().jpeg)
        try workspace.write("in/year/a.jpg", TestPhoto().jpeg)
        try workspace.write("in/home.jpg", TestPhoto { $0.latitude = 52.6 }.jpeg)
        let home = UserPlace(name: "Home", position: position(52.6, 13.405), roles: [.private])
        #expect(try load(workspace, "in", places: [home]).photos.map(\.path) == [workspace.path("in/album/a.jpg")])
    }
}
