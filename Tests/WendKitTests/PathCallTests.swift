import Foundation
import Testing
import WendKit

/// The calls that take paths as text, and formats of one's own. A change that breaks these breaks programs.
@Suite final class PathCallTests {
    private let takeout = Scratch.takeout.path
    private let scratch: Scratch
    private let folder: String
    private var wend = Wend()

    init() throws {
        scratch = try Scratch()
        folder = scratch.folder.path
        wend.register(Breadcrumbs())
    }

    @Test func readsAHistory() throws {
        var options = ReadOptions()
        (options.since, options.until, options.only) = ("2023-04-03", "2023-04-03", [.visit])
        let (history, report) = try wend.read([takeout], options: options)
        #expect(history.visits.map(\.name) == ["Kranich & Söhne Studio", "Pool #2 [indoor]", "Home"])
        #expect(report.read.points == report.filtered.points)
    }

    @Test func aFormatOfOnesOwnWorksInTheWholePipeline() throws {
        var firstWeek = ReadOptions()
        firstWeek.until = "2023-04-07"
        let days = folder + "/days"
        let written = try wend.convert(
            [takeout], to: days, reading: firstWeek, writing: WriteOptions(format: "crumbs", split: .day))
        #expect(written.files == (1...7).map { "\(days)/2023-04-0\($0).crumbs" })
        #expect(written.unwritable.visits == written.kept.visits)

        let preview = try wend.preview([takeout], against: [days], options: firstWeek)
        #expect(preview.kept.points == 0)
        #expect(try wend.convert([days], to: folder + "/back.gpx").kept.points == written.kept.points)
    }

    @Test func badRecordsAreCountedOrNamed() throws {
        let path = folder + "/bad"
        try "CRUMBS\r\n1700000000000 52.5 13.4\r\n1700000060000 95 13.4".write(
            toFile: path, atomically: true, encoding: .utf16)
        #expect(try wend.read([path]).report.skipped == ["malformed": 1])
        var strict = ReadOptions()
        strict.isStrict = true
        let problem = #expect(throws: Diagnostic.self) { try self.wend.read([path], options: strict) }
        #expect(problem?.path == path)
        #expect(problem?.line == 3)
    }

    /// The first bytes of a binary format may be those of a byte order mark, or look like UTF-16.
    @Test(arguments: [[0xFF, 0xFE, 0x50], [0xEF, 0xBB, 0xBF], [0x50, 0, 0x45, 0, 0x42, 0, 0x42, 0]] as [[UInt8]])
    func aBinaryFormatKeepsItsBytes(mark: [UInt8]) throws {
        wend.register(Pebbles(mark: mark))
        let text = folder + "/walk.crumbs"
        try "CRUMBS\n1700000000000 52.5 13.4\n1700000060000 -33.25 -70.5\n".write(
            toFile: text, atomically: true, encoding: .utf8)
        let path = folder + "/packed/walk.pebbles"
        try FileManager.default.createDirectory(atPath: folder + "/packed", withIntermediateDirectories: true)
        try wend.convert([text], to: path)
        let bytes = [UInt8](try Data(contentsOf: URL(fileURLWithPath: path)))
        #expect(bytes.count == mark.count + 2 * Pebbles.recordSize)
        #expect(bytes.starts(with: mark + [0, 0, 0x01, 0x8B, 0xCF, 0xE5, 0x68, 0]))

        var latitudes: [Double] = []
        let (history, report) = try wend.read([folder + "/packed"])
        try history.points.forEach { latitudes.append($0.position.latitude) }
        #expect(latitudes == [52.5, -33.25])
        #expect(report.warnings.isEmpty)

        try Data(bytes.dropLast()).write(to: URL(fileURLWithPath: path))
        let problem = #expect(throws: Diagnostic.self) { try self.wend.read([path]) }
        #expect(problem?.problem == "the file is cut short at byte \(bytes.count - 1)")
        #expect(problem?.kind == .broken)
        #expect(
            problem?.remedy == "download or export it again, or set `salvages` to keep what comes before this point")
    }

    @Test func theOptionsAreStillFoundInWendKit() throws {
        var options = WendKit.ReadOptions()
        options.infers = true
        let writing = WendKit.WriteOptions(format: "csv")
        #expect(try wend.convert([takeout], to: folder + "/all", reading: options, writing: writing).kept.visits == 209)
    }

    @Test func aJournalOfOnesOwnRecordsHasLocalDays() throws {
        let evening = Visit(
            start: instant("2023-06-04T02:00:00Z"), end: instant("2023-06-04T04:00:00Z"),
            position: position(34.05, -118.25))
        let backwards = Move(start: evening.start, end: instant("2023-06-01T00:00:00Z"))
        let report = try wend.writeJournal(
            History(points: [], visits: [evening], moves: [backwards]), to: folder, name: "Days/{date}")
        #expect(report.created.filter { $0.contains("/Days/") } == [folder + "/Days/2023-06-03.md"])
        #expect(report.warnings.map(\.problem).contains("skipped 1 bad record: 1 ends before start"))
    }

    @Test(arguments: [("local", "08:47"), ("UTC", "06:47")])
    func aJournalKeepsTheZoneThatItsHistoryWasReadIn(zone: String, arrival: String) throws {
        var options = ReadOptions(from: "2023-04-03", to: "2023-04-03")
        options.zone = zone
        _ = try wend.writeJournal(wend.read([takeout], options: options).history, to: folder, name: "{date}")
        #expect(try String(contentsOfFile: folder + "/2023-04-03.md", encoding: .utf8).contains(arrival))
    }
}
