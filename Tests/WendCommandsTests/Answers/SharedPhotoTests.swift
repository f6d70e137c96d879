import Foundation
import Testing
import WendTestSupport

@Suite struct SharedPhotoTests {
    private let workspace: Workspace
    private let start: [UInt8] = [0xFF, 0xD8]
    private let end: [UInt8] = [0xFF, 0xD9]

    init() throws {
        workspace = try Workspace()
        try workspace.write("h.jsonl", PhotoOuting.history)
        try workspace.write("places.csv", "name,lat,lon,role\nHome,47,2,home\n")
    }

    private func segment(_ marker: UInt8, _ text: String) -> [UInt8] {
        [0xFF, marker, 0, UInt8(text.utf8.count + 2)] + Array(text.utf8)
    }

    /// The photo with other bytes in the place of its empty scan and its end.
    private func jpeg(_ photo: TestPhoto, drawing bytes: [UInt8]) -> [UInt8] { Array(photo.jpeg.dropLast(8)) + bytes }

    /// Its scan is the `mark`, by which a test knows it again.
    private func write(_ mark: String, _ photo: TestPhoto) throws {
        try workspace.write("p/\(mark).jpg", jpeg(photo, drawing: segment(0xDA, "") + Array(mark.utf8) + end))
    }

    private func share(_ options: [String] = ["--photos"]) throws -> (pictures: [[UInt8]], counts: [String: Int]?) {
        let day = ["--since", "2023-07-01", "--until", "2023-07-01", "--places", "./places.csv"]
        let run = workspace.wend(
            ["share", "./h.jsonl", "./p", "-o", "./day.html", "--force", "--json"] + day + options)
        try #require(run.status == 0, "\(run.errors)")
        var page = try Data(contentsOf: URL(fileURLWithPath: workspace.path("day.html")))
        #expect(run.json["bytes"] as? Int == page.count && page.count < 25_000_000)
        var pictures: [[UInt8]] = []
        while let key = page.range(of: Data(#""jpeg":""#.utf8)),
            let quote = page[key.upperBound...].range(of: Data([0x22]))
        {
            pictures.append(Array(try #require(Data(base64Encoded: page[key.upperBound..<quote.lowerBound]))))
            page = page[quote.upperBound...]
        }
        return (pictures, run.json["photos"] as? [String: Int])
    }

    private func marks() throws -> [String] {
        try share().pictures.map { String(decoding: $0.dropFirst(6).dropLast(2), as: UTF8.self) }
    }

    @Test func photosAreTakenOnlyWhenAsked() throws {
        try write("lake", PhotoOuting.photo("15:00:00"))
        #expect(try share([]).pictures.isEmpty)
        #expect(try marks() == ["lake"])
        #expect(try !workspace.read("day.html").contains("lake.jpg"))
    }

    @Test func onlyWhatDrawsThePictureIsKept() throws {
        let tables = segment(0xDB, "steps") + segment(0xC2, "frame") + segment(0xDD, "ab")
        let scans = [
            segment(0xDA, "a") + [1, 0xFF, 0, 2, 0xFF, 0xD3, 3], segment(0xC4, "codes") + segment(0xDA, "b") + [4],
        ]
        let secrets =
            segment(0xE2, "ICC_PROFILE\0Secret") + segment(0xED, "Photoshop 3.0\0Secret") + segment(0xFE, "Secret")
        let adobe = (own: segment(0xEE, "AdobeSecret\u{2}Secret"), bare: segment(0xEE, "Adobe\0d\0\0\0\0\u{2}"))
        let photo = PhotoOuting.photo("15:00:00") { ($0.orientation, $0.comment, $0.xmp) = (6, "Secret", "<Secret/>") }
        let parts = [secrets, adobe.own, tables, scans[0], secrets, scans[1], end, TestPhoto().jpeg]
        try workspace.write("p/a.jpg", jpeg(photo, drawing: Array(parts.joined())))
        let turn = segment(0xE1, "Exif\0\0MM\0*\0\0\0\u{8}\0\u{1}\u{1}\u{12}\0\u{3}\0\0\0\u{1}\0\u{6}\0\0\0\0\0\0")
        #expect(try share().pictures == [Array([start, turn, adobe.bare, tables, scans[0], scans[1], end].joined())])
    }

    @Test func whatCannotBeCleanedIsCountedAndRawFilesGiveTheirPreview() throws {
        let inner = TestPhoto { $0.comment = "Secret" }.jpeg
        try workspace.write("p/a.heic", PhotoOuting.photo("15:00:00").heic())
        try workspace.write("p/b.jpg", Array(PhotoOuting.photo("15:01:00").jpeg.dropLast(2)) + Array("Secret".utf8))
        try workspace.write("p/c.nef", PhotoOuting.photo("15:02:00").raw(preview: inner))
        try workspace.write("p/d.cr3", PhotoOuting.photo("15:03:00").cr3(preview: inner))
        try workspace.write("p/e.raf", PhotoOuting.photo("15:04:00").raf)
        let (pictures, counts) = try share()
        #expect(pictures == Array(repeating: start + segment(0xDA, "") + [0, 0] + end, count: 3))
        #expect(counts == ["shared": 3, "not_cleaned": 2, "no_room": 0])
    }

    @Test func noPhotoOfAHomeOrAPrivatePlaceIsTaken() throws {
        try workspace.write("places.csv", "name,lat,lon,radius,role\nHome,47,2,100,home\nClinic,47.5,2,3000,private\n")
        try write("home", PhotoOuting.photo("09:00:00"))
        try write("leaving", PhotoOuting.photo("10:00:40"))
        try write("road", PhotoOuting.photo("10:20:00"))
        try write("clinic", PhotoOuting.photo("10:40:00"))
        try write("lake", PhotoOuting.photo("15:00:00"))
        // One has a wrong clock, and the other a wrong position.
        try write("block", PhotoOuting.photo("15:30:00") { ($0.latitude, $0.longitude) = (47.006, 2.006) })
        try write("stray", PhotoOuting.photo("08:00:00") { ($0.latitude, $0.longitude) = (47.012, 2) })
        #expect(try marks() == ["road", "lake"])
    }

    @Test func aFullPageHasPhotosFromAllOfTheTime() throws {
        let pixels = [UInt8](repeating: 7, count: 3_900_000)
        for minute in 10..<22 {
            let scan = segment(0xDA, "") + [UInt8(minute)] + pixels + end
            try workspace.write("p/\(minute).jpg", jpeg(PhotoOuting.photo("15:\(minute):00"), drawing: scan))
        }
        let (pictures, counts) = try share()
        #expect(pictures.map { $0[6] } == [10, 12, 15, 20])
        #expect(counts == ["shared": 4, "not_cleaned": 0, "no_room": 8])
    }
}
