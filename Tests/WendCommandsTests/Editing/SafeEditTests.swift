import Foundation
import Testing
import WendTestSupport

/// With no option given, an edit loses nothing, lets nothing out, and is not misunderstood.
@Suite struct SafeEditTests {
    private typealias Made = EditedArchive
    private static let atShop = "2024-01-01 10:00"

    private func notes(in archive: EditedArchive) -> [String] {
        let entries = archive.run("timeline", "--json").json["entries"] as? [[String: Any]] ?? []
        return entries.compactMap { $0["notes"] as? String }
    }

    // MARK: Dropping a point

    /// Forty minutes north, with one fix 1.5 km to the side.
    private func ride(_ more: String = "") throws -> EditedArchive {
        let fixes = (10..<50).map {
            pointLine("2024-01-01T10:\($0):00", (64 + 0.003 * Double($0), $0 == 30 ? -21.03 : -21))
        }
        return try EditedArchive(fixes.joined() + more)
    }

    @Test func aDroppedPointLeavesEveryOutputAndTheMoveWhole() throws {
        let archive = try ride()
        let before = try archive.timeline().entries
        try archive.edit("--at", "2024-01-01 10:30:20", "--drop-point")
        let entries = try archive.timeline().entries
        #expect(entries.map(\.kind) == ["move"] && entries[0].instants == before[0].instants)
        #expect((12_900...13_100).contains(entries[0].distance ?? 0))
        for format in ["jsonl", "gpx", "csv"] {
            #expect(!archive.run("convert", "--to", format).output.contains("21.03"))
        }
        #expect(archive.records.count == 39 && archive.run("edits").output.contains("10:30:00: dropped"))
        try archive.edit("--revert", "1")
        #expect(try archive.timeline().entries == before)
    }

    @Test func ofTwoPointsAtOneTimeOnlyOneGoes() throws {
        let other = pointLine("2024-01-01T10:30:00", (64.09, -21), #""device":"watch""#)
        let archive = try ride(other)
        try archive.edit("--at", "2024-01-01 10:30", "--drop-point")
        #expect(archive.records.count == 40 && !archive.records.joined().contains("21.03"))

        let clicked = try ride(other)
        try OpenApp(in: clicked.workspace).post(
            "/api/edits", ["at": "2024-01-01T10:30:00Z", "drop-point": true, "point": "64.09,-21"])
        #expect(clicked.records.count == 40 && !clicked.records.joined().contains("watch"))
    }

    // MARK: Notes and confirmations

    private func twoNotedStays(apart second: (lat: Double, lon: Double) = Made.home) throws -> EditedArchive {
        let archive = try EditedArchive(
            Made.visit("01T10:00", "01T11:00", Made.home) + Made.visit("01T14:00", "01T15:00", second))
        try archive.edit("--at", "2024-01-01 10:30", "--note", "first")
        try archive.edit("--at", "2024-01-01 14:30", "--note", "typo")
        try archive.edit("--at", "2024-01-01 14:30", "--note", "second")
        return archive
    }

    @Test func anImportThatJoinsTwoStaysKeepsBothNotes() throws {
        let archive = try twoNotedStays()
        try archive.add(Made.visit("01T09:00", "01T16:00", Made.home))
        #expect(notes(in: archive) == ["first\nsecond"])
        try archive.edit("--at", "2024-01-01 12:00", "--note", "both")
        #expect(notes(in: archive) == ["both"])
    }

    @Test(
        arguments: [
            ["--span", "2024-01-01 10:00..2024-01-01 15:00", "--stay", "64.14,-21.9"],
            ["--at", "2024-01-01 10:30", "--end", "2024-01-01 15:00"],
        ], [false, true])
    func anEditThatJoinsTwoStaysKeepsBothNotes(change: [String], areApart: Bool) throws {
        let archive = try twoNotedStays(apart: areApart ? Made.shop : Made.home)
        #expect(archive.run("edit", change).status == 0)
        #expect(notes(in: archive) == ["first\nsecond"])
        #expect(archive.records.count { $0.contains("first\\nsecond") } == 1)
    }

    @Test func aNoteFromAPrivatePlaceJoinsNoOtherStay() throws {
        let archive = try twoNotedStays(apart: Made.shop)
        try archive.edit("--at", "2024-01-01 14:30", "--role", "private")
        try archive.edit("--span", "2024-01-01", "--stay", "64.14,-21.9")
        #expect(notes(in: archive) == ["first"])
    }

    @Test(arguments: [("01T08:00", "01T20:00", 3), ("01T09:50", "01T11:10", 1)])
    func aConfirmedStayKeepsItsTimes(start: String, end: String, count: Int) throws {
        let archive = try EditedArchive(Made.visit("01T10:00", "01T11:00", Made.home))
        try archive.edit("--at", "2024-01-01 10:30", "--confirm")
        try archive.add(Made.visit(start, end, Made.home))
        #expect(try archive.entry("01T10:30").brief == "stay 10:00-11:00 corrected")
        #expect(try archive.timeline().stays.count == count)
    }

    @Test func aConfirmedMoveKeepsItsModeAndTimes() throws {
        let ends = #""from":[-21.9,64.14],"to":[-21.8,64.12],"#
        let archive = try EditedArchive(
            moveLine("2024-01-01T09:00:00", "2024-01-01T09:20:00", ends + #""mode":"cycling","distance":6000"#))
        try archive.edit("--at", "2024-01-01 09:10", "--confirm")
        archive.run("undo")
        try archive.add(moveLine("2024-01-01T08:55:00", "2024-01-01T09:25:00", ends + #""mode":"bus","distance":9000"#))
        let move = try archive.entry("01T09:10")
        #expect(move.brief == "move 09:00-09:20 corrected" && move.mode == "cycling" && move.distance == 6000)
    }

    // MARK: Privacy

    @Test func theLogShowsNotesButNothingOfAPrivatePlace() throws {
        let archive = try EditedArchive()
        try archive.edit("--at", Self.atShop, "--name", "Clinic", "--note", "Second opinion")
        try archive.edit("--at", "2024-01-01 09:05", "--note", "To the doctor")
        try archive.edit("--at", "2024-01-01 03:00", "--note", "Slept badly")
        #expect(archive.run("edits").output.contains("“Second opinion”"))
        try archive.edit("--at", Self.atShop, "--role", "private")
        try archive.edit("--at", "2024-01-01 12:05", "--note", "From the doctor")
        let runs = [archive.run("edits"), archive.run("edits", "--json"), archive.run("edit", "--revert", "1")]
        #expect(runs.allSatisfy { !($0.output + $0.errors).contains(/Clinic|opinion|doctor/) })
        #expect(
            runs.prefix(2).allSatisfy {
                $0.output.contains("Slept badly") && $0.output.contains("Made a place private")
            })
    }

    @Test func aPrivateRoleHidesEveryStayOfThePlaceAndKeepsItsOtherRoles() throws {
        let name = #","name":"Campus","place_id":"c""#
        let archive = try EditedArchive(
            Made.visit("01T10:00", "01T11:00", Made.shop, name)
                + Made.visit("02T10:00", "02T11:00", (64.124, -21.8), name))
        try archive.edit("--at", Self.atShop, "--role", "routine+private", "--radius", "50m")
        #expect(archive.records == [])
        let app = try OpenApp(in: archive.workspace)
        let key = try #require(app.get("/app/places?reveal=1").texts("places", "place").first)
        #expect(try app.get("/app/place?reveal=1&place=\(key)").json["roles"] as? [String] == ["private", "routine"])
    }

    @Test(arguments: [["--at", atShop], ["--span", "2024-01-01 09:15..2024-01-01 12:00"]])
    func nothingShowsWhereADeletedStayWas(target: [String]) throws {
        func outputs(stay: (lat: Double, lon: Double), name: String, metres: Int) throws -> [String] {
            let (home, there) = ("[-21.9,64.14]", "[\(stay.lon),\(stay.lat)]")
            let facts = #""mode":"driving","distance":\#(metres),"name":"Errand at \#(name)","#
            let out =
                #""from":\#(home),"to":\#(there),"to_name":"\#(name)","route":[\#(home),[-21.88,64.13],\#(there)]"#
            let archive = try EditedArchive(
                Made.visit("01T00:00", "01T09:00", Made.home)
                    + moveLine("2024-01-01T09:00:00", "2024-01-01T09:15:00", facts + out)
                    + Made.visit("01T09:15", "01T12:00", stay, #","name":"\#(name)""#)
                    + moveLine(
                        "2024-01-01T12:00:00", "2024-01-01T12:15:00",
                        facts + #""from":\#(there),"to":\#(home),"from_name":"\#(name)""#)
                    + Made.visit("01T12:15", "01T20:00", Made.home))
            #expect(archive.records.joined().contains("_name\":\"\(name)"))
            #expect(archive.run("edit", target + ["--delete"]).status == 0)
            #expect(archive.records.count { $0.contains("driving") } == 2)
            let calls = [["--to", "jsonl"], ["--to", "csv"], ["--to", "geojson", "--reconcile"], ["--to", "kml"]]
            return calls.map { archive.run("convert", $0).output } + [archive.run("timeline").output]
        }
        #expect(
            try outputs(stay: Made.shop, name: "Clinic", metres: 6000)
                == outputs(stay: (64.1, -21.75), name: "Casino", metres: 9500))
    }

    @Test func deletingAWrongVisitLeavesTheMovesThatNeverWentThere() throws {
        let archive = try EditedArchive()
        try archive.edit("--span", "2024-01-01 09:15..2024-01-01 12:00", "--stay", "65.68,-18.1")
        try archive.edit("--at", Self.atShop, "--delete")
        #expect(archive.records.count { $0.contains(#""distance":6000"#) } == 4)
    }

    // MARK: Spans

    @Test(arguments: [
        ("2024-01-10..2024-01-11", "2024-01-09T15:00", "2024-01-11T15:00"),
        ("2024-01-10 09:00..2024-01-10 18:00", "2024-01-10T00:00", "2024-01-10T09:00"),
    ])
    func anAddedStayHasTheTimesOfItsOwnZone(span: String, start: String, end: String) throws {
        let archive = try EditedArchive()
        try archive.edit("--span", span, "--stay", "35.68,139.76")
        let stay = try #require(archive.timeline().stays.last)
        #expect(stay.start.hasPrefix(start) && stay.end.hasPrefix(end))
    }

    @Test(arguments: [
        (["--span", "2024-01-10..2204-01-15", "--stay", "64,-21"], "future"),
        (["--span", "2024-01-01..2204-01-15", "--delete"], "future"),
        (["--span", "2024-12-10..2024-12-15", "--stay", "64,-21"], "future"),
        (["--span", "2023-01-10..2024-01-15", "--stay", "64,-21"], "over a year"),
        (["--span", "1024..2023", "--mode", "boat"], "before 1900"),
        (["--at", atShop, "--start", "2004-01-01 09:00"], "over a year"),
        (["--span", "2019-09..2021-06", "--stay", "64,-21"], nil),
        (["--at", "2024-01-01 12:00", "--drop-point"], "no point within an hour"),
    ])
    func aSlipInATimeIsRefused(options: [String], problem: String?) throws {
        let archive = try EditedArchive()
        let run = archive.run("edit", options)
        #expect(run.status == (problem == nil ? 0 : 1) && archive.ids.count == (problem == nil ? 1 : 0))
        #expect(problem.map(run.errors.contains) != false, "\(run.errors)")
    }

    @Test(arguments: [(false, "", [], 1), (true, "n\n", [], 0), (true, "y\n", [], 1), (true, "", ["--yes"], 1)])
    func replacingManyEntriesAsksInATerminal(isTerminal: Bool, answer: String, options: [String], stored: Int) throws {
        let archive = try EditedArchive()
        archive.workspace.isInteractive = isTerminal
        let run = archive.workspace.wend(
            ["edit", "./h.wend", "--span", "2024-01", "--mode", "cycling"] + options, input: answer)
        #expect(run.errors.contains("Replace 6 stays and 4 moves") == !answer.isEmpty)
        #expect(archive.ids.count == stored)
        #expect(archive.run("edit", "--span", "2024-01-01", "--delete").status == 0)
    }
}
