import Foundation
import Testing
import WendIO
import WendTestSupport

/// Folders, archives, encodings and broken files.
@Suite struct InputTests {
    private let workspace: Workspace
    private let takeout = Workspace.repository("Samples/takeout.zip")
    private let records =
        "{\"locations\": [\n"
        + (10...39).map {
            #"{"latitudeE7": 5250000\#($0), "longitudeE7": 134000000, "timestamp": "2024-03-01T08:\#($0):00Z"}"#
        }.joined(separator: ",\n") + "\n]}\n"

    init() throws { workspace = try Workspace() }

    private func converted(_ arguments: String...) -> Workspace.Run {
        workspace.wend(["convert", "--to", "jsonl"] + arguments)
    }

    @Test func filesCountInByteOrderOfTheirPathsHoweverTheyArePacked() throws {
        for (name, latitude) in [("Z", 1.5), ("a", 2.5), ("é/x", 3.5)] {
            try workspace.write("t/\(name)", pointLine("2024-03-01T08:00", (latitude, 20.5)))
        }
        try workspace.write("t/photo.jpg", [0xFF, 0xD8, 0xFF, 0, 1, 2, 3])
        try workspace.shell("gzip t/a && tar czf packed t/é t/a.gz t/photo.jpg t/Z && ln -s . t/loop")
        let expected = [1.5, 2.5, 3.5].map { pointLine("2024-03-01T08:00", ($0, 20.5)) }.joined()
        #expect(converted("./t").output == expected)
        #expect(converted("./packed").output == expected)
        #expect(workspace.wend("inspect", "./packed", "--json").count("ignored", "photo") == 1)
    }

    @Test(arguments: [String.Encoding.utf16BigEndian, .utf16LittleEndian])
    func whatAnEditorDoesMakesNoDifference(encoding: String.Encoding) throws {
        let text =
            visitLine("2024-03-01T08:00", nil, (1.5, 2.5), #""name":"Bäckerei 🐟""#)
            + pointLine("2024-03-01T09:00", (1.5, 2.5))
        let wide = "\u{FEFF}" + text.replacingOccurrences(of: "\n", with: "\r\n")
        try workspace.write("wide", Array(#require(wide.data(using: encoding))))
        try workspace.write("marked", "\u{FEFF}" + text.replacingOccurrences(of: "\n", with: "\r"))
        #expect([converted("./wide").output, converted("./marked").output] == [text, text])
    }

    @Test func aDamagedZipFromDriveDoesNotStopTheTakeout() throws {
        try workspace.write("Takeout/Records.json", records)
        // One empty entry called "a", and half the header of the next.
        let entry: [UInt8] = [0x50, 0x4B, 3, 4, 10] + Array(repeating: 0, count: 21) + [1, 0, 0, 0, 0x61]
        try workspace.write("Takeout/Drive/old.zip", entry + entry.prefix(12))
        try workspace.shell("tar czf packed Takeout/Drive Takeout/Records.json")
        let run = converted("./packed")
        #expect(run.lines.count == 30 && run.errors.contains("warning: packed/Takeout/Drive/old.zip"))
    }

    @Test func aVolumeOfASplitZipSaysHowToJoinIt() throws {
        try workspace.write("t.z01", [0x50, 0x4B, 7, 8, 0x50, 0x4B, 3, 4, 10, 0])
        try workspace.write("t.zip", [1, 2, 3, 0xF4, 0x95])
        for name in ["./t.z01", "./t.zip"] { #expect(converted(name).errors.contains("cat NAME.z0*")) }
    }

    @Test func aZipWithDeflate64SaysToUnpackIt() throws {
        // One entry called "a", packed by method 9 into two bytes.
        let sizes: [UInt8] = [2, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0]
        let entry: [UInt8] = [0x50, 0x4B, 3, 4, 21, 0, 0, 0, 9, 0] + Array(repeating: 0, count: 8) + sizes
        try workspace.write("big.zip", entry + [0x61, 3, 0])
        try workspace.shell("gzip big.zip")
        let run = converted("./big.zip.gz")
        #expect(run.status == 1 && run.errors.contains("try: unpack it") && !run.errors.contains("damaged"))
    }

    @Test func anArchiveInWALModeIsReadFromInsideAnother() throws {
        try workspace.write("r", records)
        workspace.wend("import", "./r", "--into", "./h.wend", "--yes")
        var bytes = try FileSystem.contents(of: workspace.path("h.wend"))
        bytes.replaceSubrange(18...19, with: [2, 2])
        try workspace.write("h.wend", bytes)
        try workspace.write("h.wend-wal", [0x37, 0x7F, 0x06, 0x82])
        try workspace.shell("tar cf packed h.wend-wal h.wend && gzip h.wend")
        #expect(converted("./h.wend.gz").output == converted("./r").output)
        let run = converted("./packed")
        #expect(run.lines.count == 30 && run.errors.contains("packed/h.wend-wal: it may hold the latest changes"))
    }

    @Test func aCutFileNamesItsPlaceAndCanBeSalvaged() throws {
        try workspace.write(
            "cut", records.split(separator: "\n").prefix(12).joined(separator: "\n").dropLast(30).description)
        let run = workspace.wend("convert", "./cut", "-o", "./out.gpx")
        #expect(run.status == 1 && run.errors.contains("cut:12:") && run.errors.contains("--salvage"))
        #expect(workspace.files() == ["cut"])
        #expect(converted("./cut", "--salvage").lines.count == 10)
    }

    @Test(arguments: [(0.5, 2000..<4000), (0.999, 6199..<6200)])
    func aCutZipIsNoticedEvenWhenOnlyItsIndexIsMissing(share: Double, salvaged: Range<Int>) throws {
        let whole = try FileSystem.contents(of: takeout)
        try workspace.write("cut.zip", Array(whole.prefix(Int(Double(whole.count) * share))))
        #expect(workspace.wend("inspect", "./cut.zip").errors.contains("--salvage"))
        let kept = workspace.wend("inspect", "./cut.zip", "--salvage", "--json").count("kept", "points")
        #expect(salvaged.contains(kept ?? 0))
        let warnings = workspace.wend("convert", "./cut.zip", "--salvage", "--to", "csv").errors.split(separator: "\n")
        #expect(warnings.count { $0.contains("cut.zip: the archive is cut short") } == 1)
    }

    @Test func aWrongChecksumIsNoticed() throws {
        try workspace.write("r", records)
        try workspace.shell("gzip r")
        var bytes = try FileSystem.contents(of: workspace.path("r.gz"))
        #expect(converted("./r.gz").lines.count == 30)
        bytes[bytes.count - 6] ^= 1
        try workspace.write("r.gz", bytes)
        #expect(converted("./r.gz").errors.contains("error: r.gz"))
    }

    @Test func anUnfinishedLastLineIsOnlyABadRecord() throws {
        try workspace.write(
            "log",
            pointLine("2024-03-01T08:00", (1.5, 2.5))
                + #"{"kind":"point","time":"2024-03-01T09:00:00Z","lat":1.5,"lon":2"#)
        let run = converted("./log")
        #expect(run.lines.count == 1 && run.errors.contains("log:2: malformed"))
        #expect(converted("./log", "--strict").status == 1)
    }

    @Test(arguments: [
        ("", "the file is empty"), (#"{"name": "x"}"#, "not a format that wend knows"),
        (#"{"locations": []}"#, "no records: found 1 google-records file"),
        (#"{"locations": [{"latitudeE7": 1 "longitudeE7": 2}]}"#, "in:1:33: the JSON is broken"),
        (#"{"locations": [{"latitudeE7": "# + String(repeating: "[", count: 999), "nested more than 256"),
    ])
    func anUnusableFileSaysWhy(content: String, says: String) throws {
        let run = try Workspace.convert(content)
        #expect(run.status == 1 && run.errors.contains(says), "\(run.errors)")
    }

    @Test func aTakeoutWithoutHistoryExplainsThePhoneExport() throws {
        try workspace.write(
            "Takeout/Timeline/Encrypted Backups.txt", "You have encrypted Timeline backups stored on Google servers.")
        #expect(workspace.wend("inspect", "./Takeout").errors.contains("Android: Settings"))
    }
}
