import Foundation
import Synchronization
import Testing
import WendKit

/// The examples of docs/library.md, word for word.
@Suite final class ManualTests: Sendable {
    private let wend = Wend()
    private let takeout = Scratch.takeout
    private let scratch: Scratch
    private let lines = Mutex<[String]>([])

    init() throws { scratch = try Scratch() }

    private func show(_ items: Any...) {
        let line = items.map { "\($0)" }.joined(separator: " ")
        lines.withLock { $0.append(line) }
    }

    private var shown: [String] { lines.withLock(\.self) }

    @Test func everyExampleIsInTheTests() throws {
        func squeezed(_ text: String) -> String { text.filter { !$0.isWhitespace } }
        let tests = try ["WendKitTests", "WendLiteTests"].flatMap {
            try Scratch.texts(below: Scratch.repository.appendingPathComponent("Tests/" + $0))
        }
        let code = squeezed(tests.map(\.text).joined())
        let manual = try String(
            contentsOf: Scratch.repository.appendingPathComponent("docs/library.md"), encoding: .utf8)
        let examples = manual.components(separatedBy: "```swift\n").dropFirst().map {
            $0.components(separatedBy: "```")[0]
        }
        #expect(examples.count > 10)
        for example in examples where !example.hasPrefix("// Package.swift") {
            let isInTests = code.contains(squeezed(example))
            #expect(isInTests, "\(example)")
        }
    }

    @Test func reading() throws {
        let wend = Wend()
        var options = ReadOptions()
        options.since = "2023-06"

        let (history, report) = try wend.read(from: [.file(takeout)], options: options)
        for visit in history.visits { show(visit.localStart, visit.name ?? "unnamed") }
        try history.points.forEach { point in show(Date(point.time), point.position.latitude) }
        for warning in report.warnings { show(warning) }
        #expect(shown.contains("2023-06-02T20:07:44-07:00 Hotel Pelican"))
    }

    @Test func converting() throws {
        let folder = scratch.folder
        let download = try Data(contentsOf: Scratch.repository.appendingPathComponent("Samples/Timeline.json"))
        try wend.convert(from: [.file(takeout)], to: folder, writing: WriteOptions(format: "gpx", split: .month))
        let csv = try wend.data(of: [.data(download, name: "Timeline.json")], as: "csv").data
        #expect(try Scratch.texts(below: folder).map(\.path) == ["2023-04.gpx", "2023-05.gpx", "2023-06.gpx"])
        #expect(try wend.read(from: [.data(csv)]).history.counts == wend.read(from: [.data(download)]).history.counts)
    }

    @Test func ownRecords() throws {
        let departure = Date(timeIntervalSince1970: 1_700_000_000)
        let arrival = departure + 600
        let position = Scratch.home
        var ride = Move(start: Instant(departure), end: Instant(arrival))
        ride.mode = .cycling
        let point = Point(time: Instant(departure), position: position)
        let mine = History(points: [point], moves: [ride])
        let geoJSON = try wend.data(of: [.history(mine)], as: "geojson").data
        let back = try wend.read(from: [.data(geoJSON)]).history
        #expect(try back.allPoints == [point])
        #expect(back.moves == [ride])
    }

    @Test func hidingAHome() throws {
        let home = Scratch.home
        let placesFile = scratch["places.csv"]
        try Data("name,lat,lon,role\nWork,52.5031,13.3296,private\n".utf8).write(to: placesFile)
        var options = ReadOptions()
        options.places = try NamedPlace.read(.file(placesFile)).places
        options.places.append(NamedPlace(name: "Home", position: home, radius: 300, roles: [.home, .private]))
        let shareable = try wend.data(of: [.file(takeout)], as: "gpx", options: options).data
        #expect(try wend.read(from: [.data(shareable)]).history.visits.count == 209 - 67 - 46)
    }

    @Test func whatHappened() throws {
        let position = Scratch.home
        let timeline = try wend.timeline(of: [.file(takeout)]).timeline
        for entry in timeline.entries {
            show(entry.start, entry.stay?.title ?? entry.move?.mode?.name ?? "unknown")
        }
        for place in timeline.places.prefix(3) { show(place.title, place.stayCount) }
        for trip in timeline.trips { show(trip.start.date, trip.title) }

        let days = try wend.countryDays(of: [.file(takeout)], limit: .schengen).days
        for country in days.countries { show(country.name, country.dates.count) }
        for year in try wend.statistics(of: [.file(takeout)], by: .year).reviews { show(year.period, year.nightsAway) }
        for drive in try wend.drives(of: [.file(takeout)]).drives { show(drive.start.date, drive.distance) }
        show(Whereabouts(of: position).town ?? "no town")
        #expect(Set(shown).isSuperset(of: ["Home 67", "2023-06-02 Los Angeles", "Czechia 3", "2023 9", "Berlin"]))
        #expect(shown.contains { $0.hasPrefix("2023-04-21 161") })
    }

    @Test func keepingAnArchive() throws {
        let archiveFile = scratch["history.wend"]
        let appointment = Date(instant("2023-04-03T16:30:00Z"))
        func agrees(_ counts: RecordCounts) -> Bool { counts.visits == 209 }
        let archive = wend.archive(at: archiveFile)
        let pending = try archive.previewImport(of: [.file(takeout)])
        if agrees(pending.report.kept) { try pending.commit() }

        let named = try archive.correct(.name("Dentist", at: Instant(appointment))).correction
        let corrected = try wend.timeline(of: [archive.source]).timeline

        try archive.revert(named.id)
        try archive.undoImport()
        #expect(corrected.entry(at: Instant(appointment))?.stay?.title == "Dentist")
        #expect(try archive.imports().isEmpty)
    }

    @Test func writingAJournal() throws {
        let vault = scratch.folder
        var lastWeek = ReadOptions()
        lastWeek.since = "2023-06-08"
        let daily = Wend.JournalOptions(name: "Daily/{date}", template: "compact")
        let journal = try wend.writeJournal(of: [.file(takeout)], to: vault, reading: lastWeek, writing: daily).journal
        for failure in journal.failures { show(failure) }
        #expect(journal.created.count { $0.contains("/Daily/") } == 7)
        #expect(shown.isEmpty)
    }

    @Test func showingProgress() async throws {
        let takeout = takeout
        let show: @Sendable (String, Double) -> Void = { self.show($0, $1) }
        let task = Task.detached {
            var wend = Wend()
            wend.progress = { step in show(step.activity, step.fractionCompleted ?? 0) }
            return try wend.read(from: [.file(takeout)]).history
        }
        // A Cancel button would call task.cancel().
        let history = try await task.value
        #expect(history.visits.count == 209)
        #expect(shown.contains("Reading 1.0"))
    }

    @Test func handlingAnError() throws {
        let takeout = scratch["Records.json"]
        let file = scratch["out.gpx"]
        try Data(
            #"{"locations":[{"timestampMs":"1700000000000","latitudeE7":525000000,"longitudeE7":134000000},{"timest"#
                .utf8
        ).write(to: takeout)
        do {
            try wend.convert(from: [.file(takeout)], to: file)
        } catch let problem as Diagnostic where problem.kind == .broken {
            var options = ReadOptions()
            options.salvages = true
            try wend.convert(from: [.file(takeout)], to: file, reading: options)
        }
        #expect(try wend.read(from: [.file(file)]).history.points.count == 1)
    }

    @Test func addingAFormat() throws {
        let folder = scratch.folder
        var wend = Wend()
        wend.register(Breadcrumbs())
        try wend.convert(from: [.file(takeout)], to: folder.appendingPathComponent("all.crumbs"))
        #expect(try wend.read(from: [.file(folder)]).history.points.count == 6199)
    }
}
