import Foundation
import Testing
import WendKit

/// Formats and records of one's own.
@Suite final class OwnFormatTests {
    private let takeout = Scratch.takeout.path
    private let scratch: Scratch
    private let folder: String
    private var wend = Wend()

    init() throws {
        scratch = try Scratch()
        folder = scratch.folder.path
        wend.register(Breadcrumbs())
    }

    private func file(_ path: String) -> HistorySource { .file(URL(filePath: path)) }

    @Test func readsAHistory() throws {
        var options = ReadOptions()
        (options.since, options.until, options.only) = ("2023-04-03", "2023-04-03", [.visit])
        let (history, report) = try wend.read(from: [file(takeout)], options: options)
        #expect(history.visits.map(\.name) == ["Kranich & Söhne Studio", "Pool #2 [indoor]", "Home"])
        #expect(report.read.points == report.filtered.points)
    }

    @Test func aFormatOfOnesOwnWorksInTheWholePipeline() throws {
        var firstWeek = ReadOptions()
        firstWeek.until = "2023-04-07"
        let days = folder + "/days"
        let written = try wend.convert(
            from: [file(takeout)], to: URL(filePath: days), reading: firstWeek,
            writing: WriteOptions(format: "crumbs", split: .day))
        #expect(written.files == (1...7).map { "\(days)/2023-04-0\($0).crumbs" })
        #expect(written.unwritable.visits == written.kept.visits)

        let preview = try wend.preview(of: [file(takeout)], against: [file(days)], options: firstWeek)
        #expect(preview.kept.points == 0)
        #expect(
            try wend.convert(from: [file(days)], to: URL(filePath: folder + "/back.gpx")).kept.points
                == written.kept.points)
    }

    @Test func badRecordsAreCountedOrNamed() throws {
        let path = folder + "/bad"
        try "CRUMBS\r\n1700000000000 52.5 13.4\r\n1700000060000 95 13.4".write(
            toFile: path, atomically: true, encoding: .utf16)
        #expect(try wend.read(from: [file(path)]).report.skipped == ["malformed": 1])
        var strict = ReadOptions()
        strict.isStrict = true
        let problem = #expect(throws: Diagnostic.self) { try self.wend.read(from: [file(path)], options: strict) }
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
        try wend.convert(from: [file(text)], to: URL(filePath: path))
        let bytes = [UInt8](try Data(contentsOf: URL(fileURLWithPath: path)))
        #expect(bytes.count == mark.count + 2 * Pebbles.recordSize)
        #expect(bytes.starts(with: mark + [0, 0, 0x01, 0x8B, 0xCF, 0xE5, 0x68, 0]))

        var latitudes: [Double] = []
        let (history, report) = try wend.read(from: [file(folder + "/packed")])
        try history.points.forEach { latitudes.append($0.position.latitude) }
        #expect(latitudes == [52.5, -33.25])
        #expect(report.warnings.isEmpty)

        try Data(bytes.dropLast()).write(to: URL(fileURLWithPath: path))
        let problem = #expect(throws: Diagnostic.self) { try self.wend.read(from: [file(path)]) }
        #expect(problem?.problem == "the file is cut short at byte \(bytes.count - 1)")
        #expect(problem?.kind == .broken)
        #expect(
            problem?.remedy == "download or export it again, or set `salvages` to keep what comes before this point")
    }

    @Test func aJournalOfOnesOwnRecordsHasLocalDays() throws {
        let evening = Visit(
            start: instant("2023-06-04T02:00:00Z"), end: instant("2023-06-04T04:00:00Z"),
            position: position(34.05, -118.25))
        let backwards = Move(start: evening.start, end: instant("2023-06-01T00:00:00Z"))
        let (journal, report) = try wend.writeJournal(
            of: [.history(History(points: [], visits: [evening], moves: [backwards]))], to: scratch.folder,
            writing: Wend.JournalOptions(name: "Days/{date}"))
        #expect(journal.created.filter { $0.contains("/Days/") } == [folder + "/Days/2023-06-03.md"])
        #expect(report.warnings.map(\.problem).contains("skipped 1 bad record: 1 ends before start"))
    }
}
