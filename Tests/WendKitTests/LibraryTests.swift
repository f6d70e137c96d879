import Foundation
import Testing
import WendKit

/// What a program outside the package can do. A change that breaks these breaks such programs.
@Suite final class LibraryTests {
    private static let repository = URL(fileURLWithPath: #filePath + "/../../..").standardized.path
    private let takeout = repository + "/Samples/takeout.zip"
    private let folder = NSTemporaryDirectory() + "/wend-library-\(UUID().uuidString)"
    private var wend = Wend()

    init() throws {
        try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
        wend.register(Breadcrumbs())
    }

    deinit { try? FileManager.default.removeItem(atPath: folder) }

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

    @Test func theManualShowsThisFormat() throws {
        let example = try String(
            contentsOfFile: Self.repository + "/Tests/WendKitTests/Breadcrumbs.swift", encoding: .utf8)
        #expect(try String(contentsOfFile: Self.repository + "/docs/library.md", encoding: .utf8).contains(example))
    }
}
