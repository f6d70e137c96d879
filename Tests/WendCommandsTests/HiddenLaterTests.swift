import Testing
import WendKit
import WendTestSupport

/// A place becomes private, or a correction is taken back, after others have built on it.
@Suite struct HiddenLaterTests {
    private let workspace: Workspace
    private let clinic = Position.berlin.moved(north: 5000)

    /// At home until 09:00 UTC, at the clinic from 09:10 to 12:00, and then at a gym.
    init() throws {
        var life = Life()
        for (goal, hour) in [(clinic, 9), (Position.berlin.moved(east: 5000), 12), (Position.berlin, 15)] {
            let departure = instant("2023-01-02T00:00:00Z") + .hours(hour)
            life.records.visits.append(Visit(start: life.now, end: departure, position: life.here))
            life.wait(departure - life.now)
            var move = Move(start: life.now, end: life.now + .minutes(10))
            (move.from, move.to, move.mode, move.distance) = (life.here, goal, .driving, life.here.distance(to: goal))
            life.go(to: goal, speed: life.here.distance(to: goal) / 600.5, every: 60)
            life.records.moves.append(move)
        }
        life.visit(.berlin, hours: 5)
        workspace = try life.workspace()
        try workspace.write("p.csv", "name,lat,lon,radius,role\nX,\(clinic.latitude),\(clinic.longitude),700,private\n")
        workspace.wend("import", "./in", "--into", "./h.wend", "--yes")
    }

    private func edit(_ options: String...) throws {
        try #require(workspace.wend(["edit", "./h.wend"] + options).status == 0)
    }

    private var told: String {
        workspace.wend("timeline", "./h.wend").output + workspace.wend("edits", "./h.wend").output
    }

    @Test(arguments: [["--remember", "./p.csv"], ["--revert", "1"]])
    func aNoteThatAMergeTookOverGoesWithItsStay(last: [String]) throws {
        try edit("--at", "2023-01-02T10:00:00Z", "--note", "biopsy")
        try edit("--span", "2023-01-02T09:00:00Z..2023-01-02T12:10:00Z", "--mode", "walking")
        #expect(workspace.wend("timeline", "./h.wend").output.contains("biopsy"))
        try edit(last[0], last[1])
        #expect(!told.contains("biopsy"))
    }

    @Test(arguments: [
        ["--span", "2024-01-01 10:00..2024-01-01 15:00", "--stay", "64.14,-21.9"],
        ["--at", "2024-01-01 10:30", "--end", "2024-01-01 15:00"],
    ])
    func aSourcesNoteThatAMergeTookOverGoesWithItsPlace(merge: [String]) throws {
        let archive = try EditedArchive(
            EditedArchive.visit("01T10:00", "01T11:00", EditedArchive.home, #","notes":"tea""#)
                + EditedArchive.visit("01T14:00", "01T15:00", EditedArchive.shop, #","notes":"biopsy""#))
        try archive.workspace.write("p.csv", "name,lat,lon,radius,role\nX,64.12,-21.8,500,private\n")
        #expect(archive.run("edit", merge).status == 0)
        #expect(archive.records.count == 1 && archive.records[0].contains(#""notes":"tea\nbiopsy""#))
        #expect(archive.run("timeline", "--json").output.contains(#""tea\nbiopsy""#))
        try archive.edit("--remember", "./p.csv")
        let told = archive.records.joined() + archive.run("timeline", "--json").output + archive.run("edits").output
        #expect(told.contains("tea") && !told.contains("biopsy"))
    }

    @Test func aStayPlacedJustOutsideACircleHasNoWordsFromInside() throws {
        let archive = try EditedArchive(
            EditedArchive.visit("01T10:00", "01T11:00", EditedArchive.shop, #","name":"Clinic","notes":"biopsy""#))
        try archive.workspace.write("p.csv", "name,lat,lon,radius,role\nX,64.12,-21.8,50,private\n")
        try archive.edit("--span", "2024-01-01", "--stay", "64.1207,-21.8")
        try archive.edit("--remember", "./p.csv")
        let told = archive.records.joined() + archive.run("timeline", "--json").output
        #expect(told.contains("64.1207") && !told.contains("biopsy") && !told.contains("Clinic"))
    }

    @Test func notesOnOneStayFromTwoArchivesAreBothKept() throws {
        try workspace.shell("cp h.wend other.wend")
        try edit("--at", "2023-01-02T10:00:00Z", "--note", "desktop")
        workspace.wend("edit", "./other.wend", "--at", "2023-01-02T11:00:00Z", "--note", "laptop")
        workspace.wend("import", "./other.wend", "--into", "./h.wend", "--yes")
        let timeline = workspace.wend("timeline", "./h.wend").output
        #expect(timeline.contains("desktop") && timeline.contains("laptop"))
    }

    @Test func forceFindsAPrivatePlaceInFilesOfEarlierNames() throws {
        let split = ["convert", "./h.wend", "-o", "./out", "--to", "gpx", "--split", "day", "--force"]
        workspace.wend(split + ["--name", "old {date}"])
        let foreign =
            #"<gpx><trk><trkseg><trkpt lat="\#(clinic.latitude)" lon="\#(clinic.longitude)"><time>2020-01-01T00:00:00Z</time></trkpt></trkseg></trk></gpx>"#
        try workspace.write("out/2020 mine.gpx", foreign)
        try edit("--remember", "./p.csv")
        let run = workspace.wend(split)
        #expect(workspace.files(in: "out") == ["2020 mine.gpx", "2023-01-02.gpx"])
        #expect(run.errors.contains("2020 mine.gpx: it holds records that are now private"))
    }

    @Test func aDriveToAPrivatePlaceHasItsVisibleDistanceInFilesToo() throws {
        let run = workspace.wend("convert", "./in", "--places", "./p.csv", "--to", "csv", "--only", "moves")
        let moves = try Records.read(Array(run.output.utf8), as: "csv").records.moves
        #expect(moves.first?.distance.map { (3500...4300).contains($0) } == true)
    }
}
