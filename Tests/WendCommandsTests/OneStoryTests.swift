import Foundation
import Testing
import WendKit
import WendTestSupport
import WendTimeline

/// Names, corrections, guesses and privacy are worked out once, so every way out tells the same.
@Suite struct OneStoryTests {
    private func jsonl(_ records: Records) throws -> String {
        String(decoding: try records.written(as: "jsonl"), as: UTF8.self)
    }

    private func records(_ text: String) throws -> Records { try Records.read(Array(text.utf8), as: "jsonl").records }

    /// A roughened life whose stays scatter as a phone's do, with a few random corrections.
    private func correctedLife(seed: Int) throws -> EditedArchive {
        var chance = Chance(seed: seed)
        var life = RoughLife(seed: seed, days: 18).rough
        for index in life.visits.indices {
            life.visits[index].position = life.visits[index].position.moved(north: Double(chance.number(-60...60)))
            life.visits[index].placeID = chance.maybe { _ in "id \(life.visits[index].position.text(decimals: 3))" }
            if chance.number(0...15) == 0 { life.visits[index].name = "Stated \(index)" }
        }
        let archive = try EditedArchive(jsonl(life))
        for number in 0..<6 {
            let stay = chance.pick(try archive.timeline().stays.filter { $0.seconds > 600 })
            let changes = [
                ["--name", "Mine \(number)"], ["--name", "Home"], ["--delete"], ["--split"], ["--role", "private"],
                ["--stay", "52.4,13.\(number)"], ["--name", "Mine"],
            ]
            let run = archive.run("edit", ["--at", stay.instants.middle.description] + chance.pick(changes))
            try #require(run.status == 0, "\(run.errors)")
        }
        return archive
    }

    @Test(arguments: 0..<8) func convertTheTimelineTheAppAndTheLibraryAgree(seed: Int) throws {
        let archive = try correctedLife(seed: seed)
        let told = try archive.timeline()
        let app = try OpenApp(in: archive.workspace)
        let source = HistorySource.file(URL(filePath: archive.workspace.path("h.wend")))

        #expect(try isSameJSON(app.get("/api/timeline").json, archive.run("timeline", "--json").json))
        let library = try Wend().timeline(of: [source]).timeline.entries
        #expect(library.map(\.start.instant.description) == told.entries.map(\.start))
        #expect(library.map(\.stay?.title) == told.entries.map(\.title))

        for reconciles in [false, true] {
            let written = archive.run("convert", ["--to", "jsonl"] + (reconciles ? ["--reconcile"] : [])).output
            let export = "/app/export?format=jsonl&since=2022-01-01&until=2024-01-01&reconcile=\(reconciles ? 1 : 0)"
            var options = ReadOptions()
            options.reconciles = reconciles
            #expect(try app.get(export).text == written)
            #expect(try Wend().data(of: [source], as: "jsonl", options: options).data == Data(written.utf8))

            let pairs = try records(written).visits.compactMap { visit in
                told.stays.first { $0.spot == visit.position && $0.instants.contains(visit.instants.middle) }.map {
                    (visit, $0)
                }
            }
            #expect(pairs.count > told.stays.count / 2)
            #expect(pairs.map(\.0.name) == pairs.map(\.1.name))
        }
    }

    @Test(arguments: 0..<4) func inferWritesWhatTheTimelineInfers(seed: Int) throws {
        let archive = try EditedArchive(jsonl(Records(points: RoughLife(seed: seed, days: 9).rough.points)))
        try archive.edit("--at", archive.timeline().stays[2].instants.middle.description, "--note", "Mine")
        let written = try records(archive.run("convert", "--to", "jsonl", "--infer").output)
        let told = try archive.timeline().entries.filter { $0.kind != "gap" }
        #expect(Set(written.visits.map(\.instants) + written.moves.map(\.instants)) == Set(told.map(\.instants)))
        #expect(written.visits.compactMap(\.notes) == ["Mine"])
    }

    @Test func theTimeAtAPlaceIsTheSameInEachReport() throws {
        let stay =
            #"{"kind":"visit","start":"2024-01-01T10:00:50Z","end":"2024-01-01T11:00:10Z","lat":64.14,"lon":-21.9}"#
        let archive = try EditedArchive(stay + "\n")
        for report in ["places", "stats"] { #expect(!archive.run(report).output.contains("59 min")) }
        #expect(archive.run("stats").output.contains("1 h"))
    }

    @Test func aPlacesFileIsRememberedAndIsNoSource() throws {
        let archive = try EditedArchive()
        for name in ["Typo", "Shop"] {
            try archive.workspace.write("p.csv", "name,lat,lon\n\(name),64.12,-21.8\n")
            let later = EditedArchive.visit("03T09:00", "03T10:00", EditedArchive.shop)
            archive.workspace.wend("import", "-", "--into", "./h.wend", "--yes", "--places", "./p.csv", input: later)
            #expect(try archive.entry("03T09:30").name == name)
        }
        #expect(!archive.run("convert", "--to", "jsonl", "--as-imported").output.contains(/Typo|Shop/))
    }

    @Test func theAppSaysWhatAFormatCannotHold() throws {
        let app = try OpenApp(in: EditedArchive().workspace)
        let file = try app.get("/app/export?format=owntracks&since=2024-01-01&until=2024-01-02")
        #expect(file.headers["Wend-Remarks"]?.removingPercentEncoding?.contains("cannot hold 6 visits") == true)
    }

    @Test(arguments: ["48:51:00N 2:17:24E", "2.29E 48.85N", "N 48° 51.0 E 2° 17.4", "48,85;2,29", "geo:48.85,2.29?z=3"])
    func aPositionIsTypedInOneWay(text: String) throws {
        let workspace = try Workspace()
        #expect(workspace.wend("locate", text).lines.last?.hasPrefix("48.85000,2.29000") == true)
        try workspace.write("p.csv", "name,coordinates\nHere,\"\(text)\"\n")
        let visit = visitLine("2024-03-01T08:00", "2024-03-01T09:00", (48.85, 2.29))
        #expect(
            workspace.wend("convert", "-", "--to", "jsonl", "--places", "./p.csv", input: visit).output.contains("Here")
        )
    }
}
