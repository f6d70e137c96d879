import CSQLite
import Testing
import WendKit
import WendTestSupport

@Suite struct AppEditingTests {
    /// The app reuses work from one timeline to the next, and the command does not.
    @Test(arguments: 0..<4) func afterAnyEditTheAppAgreesWithTheCommand(seed: Int) throws {
        var chance = Chance(seed: seed)
        var records = RoughLife(seed: seed, days: 5).rough
        if seed.isMultiple(of: 2) {
            records.visits = []
            records.moves = []
        }
        let archive = try EditedArchive(String(decoding: try records.written(as: "jsonl"), as: UTF8.self))
        let app = try OpenApp(in: archive.workspace)
        for _ in 0..<14 {
            let entries = try archive.timeline().entries.filter { $0.kind != "gap" && $0.seconds >= 120 }
            guard !entries.isEmpty else { break }
            let entry = chance.pick(entries)
            let time = entry.instants.middle
            let later = time + .minutes(chance.number(1...200))
            let ofItsKind: [OpenApp.Object] =
                entry.kind == "stay"
                ? [["name": "Here"], ["stay": "52.4,13.4"], ["role": "private"]] : [["mode": "bus"]]
            let changes = ofItsKind + [["delete": true], ["split": true], ["note": "x"], ["end": later.description]]
            var edits = changes.map { $0.merging(["at": time.description]) { $1 } }
            edits +=
                [["span": "\(time)..\(later)", "stay": "52.5,13.3"]] + archive.ids.suffix(2).map { ["revert": $0] }
            let edit = chance.pick(edits)
            try app.post("/api/edits", edit)
            #expect(try isSameJSON(app.get("/api/timeline").json, archive.run("timeline", "--json").json), "\(edit)")
        }
    }

    @Test func anEditRepliesAsTheCommandDoesAndChangesTheRevision() throws {
        let archive = try EditedArchive()
        let app = try OpenApp(in: archive.workspace)
        let expected = archive.run("edit", "--at", "2024-01-01 10:00", "--name", "Shop", "--dry-run", "--json").json
        let dry = try app.post("/api/edits", ["at": "2024-01-01 10:00", "name": "Shop", "dry-run": true])
        #expect(try isSameJSON(dry.json, expected) && !app.get("/app/places").text.contains("Shop"))
        #expect(try app.status()["revision"] as? Int == 1 && archive.ids == [])
        try app.post("/api/edits", ["at": "2024-01-01 10:00", "name": "Shop"])
        #expect(try app.status()["revision"] as? Int == 2)
        #expect(try isSameJSON(app.get("/app/changes").json["edits"], archive.run("edits", "--json").json["edits"]))
    }

    @Test func changesByAnotherProgramAppear() throws {
        let archive = try EditedArchive()
        let app = try OpenApp(in: archive.workspace)
        func titles() throws -> [String] { try app.get("/app/places").texts("places", "title") }
        try archive.workspace.shell("cp h.wend before.wend")
        try app.post("/api/edits", ["at": "2024-01-01 01:00", "name": "Flat"])
        try archive.edit("--at", "2024-01-01 10:00", "--name", "Shop")
        #expect(try titles() == ["Flat", "Shop"])
        try archive.add(EditedArchive.visit("05T09:00", "05T10:00", (64.2, -21.7), #","name":"Pool""#))
        #expect(try titles() == ["Flat", "Shop", "Pool"] && app.status()["last"] as? String == "2024-01-05")

        try archive.workspace.shell("rm h.wend")
        #expect(
            try app.status()["state"] as? String == "failed" && app.send("GET", "/app/places").status == .badRequest)
        try archive.workspace.shell("mv before.wend h.wend")
        #expect(try titles().first == "Home" && app.status()["state"] as? String == "ready")
    }

    @Test func whileAnotherProgramWritesTheLastStateIsShown() throws {
        let archive = try EditedArchive()
        let app = try OpenApp(in: archive.workspace)
        let before = try app.get("/app/places").text
        var other: OpaquePointer?
        sqlite3_open(archive.workspace.path("h.wend"), &other)
        defer { sqlite3_close(other) }
        try #require(sqlite3_exec(other, "BEGIN EXCLUSIVE; DELETE FROM visits", nil, nil, nil) == SQLITE_OK)
        #expect(try app.get("/app/places").text == before)
        try #require(sqlite3_exec(other, "COMMIT", nil, nil, nil) == SQLITE_OK)
        #expect(try !app.get("/app/places").text.contains("Home"))
    }

    @Test func aChangedPlacesFileCountsAtOnce() throws {
        let archive = try EditedArchive()
        let header = "name,lat,lon,radius,role\n"
        try archive.workspace.write("p.csv", header + "Shop,64.12,-21.8,100,routine\n")
        let app = try OpenApp(in: archive.workspace, placesFiles: ["p.csv"])
        #expect(try app.get("/app/places").text.contains("Shop"))
        try archive.workspace.write("p.csv", header + "Shop,64.121,-21.8,500,private\n")
        #expect(try !app.get("/app/places").text.contains("64.12"))
        try archive.workspace.write("p.csv", header + "Shop,64.121,-21.8,500,privat\n")
        #expect(try app.send("GET", "/app/places").text.contains("p.csv:2"))
    }

    @Test func thePageIsAskedBeforeManyEntriesAreReplaced() throws {
        let archive = try EditedArchive()
        let app = try OpenApp(in: archive.workspace)
        let question = try app.attempt("/api/edits", ["span": "2024-01", "delete": true, "ask": true])
        #expect(question.status == .conflict && question.text.contains("Delete 6 stays") && archive.ids == [])
        try app.post("/api/edits", ["span": "2024-01", "delete": true])
        #expect(archive.ids == [1])
    }

    @Test func withoutItsCorrectionsAnArchiveTakesNoMore() throws {
        let archive = try EditedArchive()
        let app = try OpenApp(in: archive.workspace) { $0.correctionUse = .onlyPrivatePlaces }
        #expect(
            try app.attempt("/api/edits", ["at": "2024-01-01 10:00", "delete": true]).text.contains("--as-imported"))
        #expect(archive.ids == [])
    }
}
