import CSQLite
import Foundation
import Testing
import WendActions
import WendIO
import WendKit
import WendReading
import WendTestSupport
import WendTimeline

@testable import WendStore

/// What an archive has kept must equal what is worked out anew, as it is for a backup.
@Suite struct KeptTimelineTests {
    /// It has three chapters, which meet on 4 February and 11 May.
    private static func life(seed: Int) -> Records { RoughLife(seed: seed, days: 150).rough }
    private static let start = instant("2023-01-02T00:00:00Z")

    private func jsonl(_ records: Records, days: Range<Int> = 0..<999) throws -> String {
        let time = Self.start + .days(days.lowerBound)..<Self.start + .days(days.upperBound)
        let part = Records(
            points: records.points.filter { time.contains($0.time) },
            visits: records.visits.filter { time.contains($0.start) },
            moves: records.moves.filter { time.contains($0.start) })
        return String(decoding: try part.written(as: "jsonl"), as: UTF8.self)
    }

    private func open(_ archive: EditedArchive) throws -> Archive {
        try Archive(path: archive.workspace.path("h.wend"))
    }

    private func isKept(_ name: String, in workspace: Workspace) throws -> Bool {
        let pipeline = Pipeline.withAllFormats()
        return try pipeline.loadKept([workspace.path(name)], settings: ReadSettings(geography: pipeline.geography))
            != nil
    }

    private func expectSameAsAnew(_ archive: EditedArchive, _ occasion: String) throws {
        let workspace = archive.workspace
        unlink(workspace.path("anew.wend"))
        try #require(archive.run("backup", "./anew.wend").status == 0)
        #expect(try !isKept("anew.wend", in: workspace))
        let before = archive.bytes
        for call in [["timeline", "--json"], ["convert", "--to", "jsonl"], ["trips", "--json"]] {
            let runs = ["./h.wend", "./anew.wend"].map { workspace.wend([call[0], $0] + call.dropFirst()) }
            let errors = runs.map { $0.errors.replacingOccurrences(of: "anew.wend", with: "h.wend") }
            let isSame = runs[0].output == runs[1].output && runs[0].status == runs[1].status
            #expect(isSame && errors[0] == errors[1], "\(call[0]) after \(occasion)")
        }
        #expect(archive.bytes == before, "a read wrote")
    }

    private func send(_ points: some Sequence<Point>, to archive: EditedArchive) throws {
        let connection = try open(archive)
        if try connection.senders().isEmpty {
            try connection.addSender(named: "phone", secret: "secret", address: "", at: Self.start)
        }
        var report = LiveReport()
        report.points = Array(points)
        _ = try connection.store([(report, connection.senders()[0])], at: Self.start)
    }

    @Test(arguments: 0..<4) func whatIsKeptEqualsWhatIsWorkedOutAnew(seed: Int) throws {
        var chance = Chance(seed: seed)
        let life = seed % 2 == 0 ? Self.life(seed: seed) : Records(points: Self.life(seed: seed).points)
        let archive = try EditedArchive(jsonl(life, days: 10..<chance.number(40...135)))
        #expect(try isKept("h.wend", in: archive.workspace))
        try expectSameAsAnew(archive, "the first import")
        for step in (0..<8).shuffled(using: &chance) {
            let first = chance.number(0...130)
            let days = first..<first + chance.number(1...40)
            switch step {
            case 0: try archive.add(jsonl(life, days: days))
            case 1: archive.run("undo", archive.run("imports").lines.count > 2 ? [] : ["--redo"])
            case 2, 3:
                guard let entry = try archive.timeline().stays.randomElement(using: &chance) else { continue }
                let changes = [
                    ["--delete"], ["--role", "private"], ["--stay", "52.4,13.1"], ["--note", "Mine"], ["--split"],
                ]
                archive.run("edit", ["--at", entry.instants.middle.description] + chance.pick(changes))
            case 4: if let id = archive.ids.first { try archive.edit("--revert", "\(id)") }
            case 5: try send(life.points.dropFirst(chance.number(0...life.points.count - 50)).prefix(50), to: archive)
            case 6:
                try send(life.points.suffix(chance.number(1...300)), to: archive)
                KeptTimeline.update(in: try open(archive))
            default:
                try archive.workspace.write("more", jsonl(life, days: days))
                let command = try RunningCommand("import more --into h.wend --yes", in: archive.workspace)
                let size = archive.bytes?.count
                try command.wait { command.hasEnded || FileStatus(archive.workspace.path("h.wend"))?.size != size }
                command.send(SIGKILL)
                _ = try command.waitForEnd()
                // The next program takes back what the killed one left half done.
                archive.run("imports")
            }
            try expectSameAsAnew(archive, "step \(step) with the days \(days)")
        }
    }

    @Test func aChangeRedoesOnlyItsChapter() throws {
        let life = Self.life(seed: 1)
        let archive = try EditedArchive(jsonl(life, days: 0..<149))
        var keys = Set(try open(archive).keptChapters().keys)
        func redoneCount() throws -> Int {
            let earlier = keys
            keys = Set(try open(archive).keptChapters().keys)
            return keys.subtracting(earlier).count
        }
        #expect(keys.count == 3)
        try archive.edit("--at", "2023-03-20T03:00", "--delete")
        #expect(try redoneCount() == 1)
        try archive.edit("--at", "2023-03-25T03:00", "--name", "Mine")
        #expect(try redoneCount() == 0)
        try archive.add(jsonl(life))
        #expect(try redoneCount() == 1)

        try send([Point(time: Self.start + .days(151), position: .berlin)], to: archive)
        #expect(try isKept("h.wend", in: archive.workspace) && open(archive).changesSinceKept() != nil)
        KeptTimeline.update(in: try open(archive))
        #expect(try redoneCount() == 1 && open(archive).changesSinceKept() == nil && keys.count == 3)
    }

    /// A point at sea takes its offset from the last one on land, however long ago that was.
    @Test func aChangeThatReachesFarIsFollowed() throws {
        let sea = (0..<60).map { Point(time: Self.start + .days(1 + $0), position: position(30, -40)) }
        let archive = try EditedArchive(jsonl(Records(points: [Point(time: Self.start, position: .lisbon)] + sea)))
        try send([Point(time: Self.start + .hours(20), position: .losAngeles)], to: archive)
        try expectSameAsAnew(archive, "a point on land")
        KeptTimeline.update(in: try open(archive))
        try send([Point(time: Self.start + .days(70), position: position(30, -41))], to: archive)
        try expectSameAsAnew(archive, "a point at sea")
    }

    @Test func aChangeByAnotherProgramCounts() throws {
        let archive = try EditedArchive()
        var other: OpaquePointer?
        defer { sqlite3_close(other) }
        try #require(sqlite3_open(archive.workspace.path("h.wend"), &other) == SQLITE_OK)
        try #require(sqlite3_exec(other, "UPDATE visits SET name = 'Mine'", nil, nil, nil) == SQLITE_OK)
        #expect(try archive.entry("01T10:00").name == "Mine")
    }

    @Test(arguments: ["kept_index", "kept_chapters"]) func damagedOrMissingPartsAreWorkedOutAnew(table: String) throws {
        let archive = try EditedArchive()
        let whole = try archive.timeline().entries
        for change in ["UPDATE \(table) SET bytes = substr(bytes, 2)", "DELETE FROM \(table)"] {
            try open(archive).database.execute(change)
            #expect(try archive.timeline().entries == whole)
            KeptTimeline.update(in: try open(archive))
            #expect(try isKept("h.wend", in: archive.workspace) && open(archive).keptChapters().count == 1)
        }
    }

    @Test func damagedPointsAreNeverShown() throws {
        let archive = try EditedArchive()
        let records = archive.records
        try open(archive).database.execute("UPDATE kept_points SET bytes = substr(bytes, 2)")
        let run = archive.run("convert", "--to", "jsonl")
        #expect(run.status == 1 && run.errors.contains("damaged") && run.errors.contains("wend update"))
        archive.workspace.environment["HOME"] = archive.workspace.root
        #expect(archive.run("update").status == 0 && archive.records == records)
        #expect(try isKept("h.wend", in: archive.workspace))
    }

    @Test func theAppAnswersWhileAnotherProgramStores() throws {
        let archive = try EditedArchive(jsonl(Self.life(seed: 0), days: 0..<60))
        let app = try OpenApp(in: archive.workspace)
        _ = try app.get("/app/day?date=2023-01-03")
        let other = try open(archive)
        try other.database.execute("BEGIN EXCLUSIVE")
        #expect(try (app.get("/app/day?date=2023-02-14").json["rows"] as? [Any])?.isEmpty == false)
        other.unlock()
    }

    @Test func aPeriodWithoutPointsIsNoEmptyArchive() throws {
        let archive = try EditedArchive(jsonl(Records(points: Self.life(seed: 0).points), days: 0..<9))
        archive.run("backup", "./anew.wend")
        for name in ["./h.wend", "./anew.wend"] {
            let run = archive.workspace.wend("convert", name, "--to", "jsonl", "--since", "2023-06")
            #expect(run.status == 0 && run.errors.contains("filtered out"), "\(name)")
        }
    }

    @Test func theFourthVersionOpensWhole() throws {
        let archive = try EditedArchive()
        let records = archive.records
        let fixture = try FileSystem.contents(
            of: Workspace.repository("Tests/WendCommandsTests/Fixtures/archive-4.wend"))
        try archive.workspace.write("h.wend", fixture)
        #expect(archive.records == records && archive.bytes == Data(fixture))
    }

    /// Archives would otherwise go on showing what the old rules made of them.
    @Test func otherResultsNeedAnotherNumberForTheRules() throws {
        let life = Self.life(seed: 0)
        let timelines = try [life, Records(points: life.points)].map { records in
            try EditedArchive(jsonl(records, days: 0..<60)).timeline().entries.map(\.brief).joined()
        }
        let checksum = Array(timelines.joined().utf8).crc
        #expect(
            "\(ChapterWriter.rules): \(checksum)" == "5: 1745857706",
            "raise ChapterWriter.rules, and then change both here")
    }
}
