import Foundation
import Testing
import WendIO
import WendModel
import WendStreets
import WendTestSupport

@Suite struct StreetsCommandTests {
    /// The number of blocks that a fetch would ask for.
    private func missingBlocks(_ archive: EditedArchive, _ options: String...) throws -> Int? {
        try archive.workspace.write("town.pmtiles", InventedTown.usual.file())
        return archive.run("streets", ["--from", "./town.pmtiles", "--dry-run", "--json"] + options).json[
            "missing_blocks"] as? Int
    }

    @Test func oneRunFetchesAndNamesAndASecondAddsNothing() throws {
        let archive = try EditedArchive()
        let first = try archive.fetch(.usual, "--json").json
        #expect(first["names"] as? Int == 1 && first["tiles"] as? Int ?? 0 > 5 && first["blocks"] as? Int ?? 0 > 0)
        #expect(try archive.entry("01T10:00").name == "Mocha")
        let attributes = try FileManager.default.attributesOfItem(atPath: archive.workspace.path("h.wend.streets"))
        #expect(attributes[.posixPermissions] as? Int == 0o600)
        let second = try archive.fetch(.usual, "--json").json
        #expect(
            ["blocks", "tiles", "bytes", "names"].map { second[$0] as? Int } == [0, 0, 0, 0] && archive.ids == [1])
        try archive.edit("--revert", "1")
        #expect(try archive.entry("01T10:00").name == nil)
    }

    @Test func namesThatWereTakenBackStayAwayUntilTheyAreAskedFor() throws {
        let archive = try EditedArchive(staysAt: [(0, 0)])
        try archive.fetch(.usual)
        try archive.edit("--revert", "1")
        #expect(try archive.fetch(.usual).errors.contains("Left out 1 place") && archive.ids == [])
        let other = InventedTown.position((300, 0))
        try archive.workspace.write(
            "more.jsonl",
            EditedArchive.visit("02T10:00", "02T11:00", EditedArchive.shop)
                + EditedArchive.visit("20T10:00", "20T11:00", (other.latitude, other.longitude)))
        #expect(archive.workspace.wend("import", "./more.jsonl", "--into", "./h.wend", "--yes").status == 0)
        try archive.fetch(.usual)
        #expect(
            try ["02T10:30", "10T10:30", "20T10:30"].map { try archive.entry($0).name } == [nil, nil, "High Street"])
        #expect(try archive.fetch(.usual, "--name-again", "--no-names").status == 2)
        try archive.fetch(.usual, "--name-again")
        #expect(try archive.entry("10T10:30").name == "Mocha")
        #expect(try !archive.fetch(.usual).errors.contains("Left out"))
    }

    @Test func aNewArchiveBesideOldStreetsIsNamed() throws {
        let archive = try EditedArchive(staysAt: [(0, 0)])
        let (path, copy) = (archive.workspace.path("h.wend"), archive.workspace.path("copy"))
        try FileManager.default.copyItem(atPath: path, toPath: copy)
        try archive.fetch(.usual)
        try FileManager.default.removeItem(atPath: path)
        try FileManager.default.moveItem(atPath: copy, toPath: path)
        try archive.fetch(.usual)
        #expect(try archive.entry("10T10:30").name == "Mocha")
    }

    @Test func nothingHappensWithoutConsent() throws {
        let archive = try EditedArchive()
        try archive.workspace.write("town.pmtiles", InventedTown.usual.file())
        let unasked = archive.run("streets", "--from", "./town.pmtiles")
        #expect(unasked.status == 2 && unasked.errors.contains("--yes"))
        #expect(archive.run("streets", "--from", "./town.pmtiles", "--dry-run").status == 0)
        #expect(archive.workspace.files() == ["h.wend", "town.pmtiles"] && archive.ids == [])
    }

    @Test func flightsAndPrivatePlacesAddNoBlock() throws {
        let far = (lat: 65.68, lon: -18.1)
        let flight = moveLine(
            "2024-01-01T11:00", "2024-01-01T12:00",
            #""mode":"flying","route":[[-21.8,64.12],[-21.0,64.5],[-20.0,65.0],[-18.1,65.68]]"#)
        let archive = try EditedArchive(
            EditedArchive.visit("01T09:00", "01T11:00", EditedArchive.shop) + flight
                + EditedArchive.visit("01T12:00", "01T14:00", far))
        #expect(try missingBlocks(archive) == 2)
        try archive.workspace.write("p.csv", "name,lat,lon,radius,role\nSecret,65.68,-18.1,500,private\n")
        #expect(try missingBlocks(archive, "--places", "./p.csv") == 1)
        try archive.edit("--remember", "./p.csv")
        #expect(try missingBlocks(archive) == 1)
    }

    @Test func aDriveAddsTheBlocksBetweenItsFixes() throws {
        let drive = moveLine(
            "2024-01-01T11:00", "2024-01-01T12:00", #""mode":"driving","from":[-21.8,64.12],"to":[-21.2,64.12]"#)
        // A block is 0.176 degrees wide, and these are the columns 899 to 903.
        #expect(try missingBlocks(EditedArchive(drive)) == 5)
    }

    @Test func removingLeavesTheNamesAndAnyOtherFile() throws {
        let archive = try EditedArchive()
        try archive.fetch(.usual)
        archive.run("streets", "--remove", "--dry-run")
        #expect(archive.workspace.files().contains("h.wend.streets"))
        archive.run("streets", "--remove")
        #expect(
            try archive.workspace.files() == ["h.wend", "town.pmtiles"] && archive.entry("01T10:00").name == "Mocha")
        try archive.workspace.write("h.wend.streets", "My own list")
        #expect(try archive.run("streets", "--remove").status == 1 && archive.fetch(.usual).status == 1)
        #expect(try archive.workspace.read("h.wend.streets") == "My own list")
    }

    // MARK: Names

    private func names(at spots: [InventedTown.Spot] = [(0, 0)], hours: Int = 1, _ draw: (inout InventedTown) -> Void)
        throws -> [String?]
    {
        let archive = try EditedArchive(staysAt: spots, hours: hours)
        var town = InventedTown()
        draw(&town)
        try #require(archive.fetch(town).status == 0)
        return try spots.indices.map { try archive.entry("\(10 + $0)T10:30").name }
    }

    @Test(arguments: [(30.0, "High Street"), (90, "Near High Street"), (110, nil)])
    func theStreetNamesWhatNothingElseDoes(metres: Double, expected: String?) throws {
        let found = try names { town in
            town.street(north: metres, "High Street")
            town.road([(-50, 2), (50, 2)], "The Tunnel", ["is_tunnel": "true"])
            town.point((1, 1), "administrative", "Ward 7")
            town.point((2, 0), "residential", "Mill Lane")
        }
        #expect(found == [expected])
    }

    @Test func placesInOneStreetStayApart() throws {
        let found = try names(at: [(-350, 0), (0, 0), (350, 0)]) { town in
            town.street(north: 20, "High Street")
            town.road([(60, -100), (60, 100)], "Mill Lane")
        }
        #expect(found == ["High Street", "High Street near Mill Lane", "High Street (2)"])
    }

    @Test func aParkIsNamedByAPointSeveralTilesAway() throws {
        #expect(
            try names { $0.area(in: "landuse", around: (-1400, 0), side: 3000, "park", "Great Park") } == ["Great Park"]
        )
    }

    @Test(arguments: [(1, "Mocha"), (3, "Town Museum")])
    func aShortStayInAMuseumIsAtItsCafe(hours: Int, expected: String) throws {
        let found = try names(hours: hours) { town in
            town.area(in: "buildings", around: (20, 0), side: 80, "museum", "Town Museum")
            town.point((3, 0), "cafe", "Mocha")
        }
        #expect(found == [expected])
    }

    @Test func aSchoolsGymIsTheSchool() throws {
        let found = try names { town in
            town.area(in: "landuse", around: (50, 0), side: 400, "school", "Hill School")
            town.area(in: "buildings", around: (0, 0), side: 40, "sports_hall", "Gym 2")
        }
        #expect(found == ["Hill School"])
    }

    @Test(arguments: [("10", "Bakery"), ("22", "Night Owl")])
    func theHourTellsAShopFromABar(hour: String, expected: String) throws {
        let archive = try EditedArchive(EditedArchive.visit("01T\(hour):00", "01T\(hour):50", EditedArchive.shop))
        var town = InventedTown()
        town.point((hour == "10" ? 4 : 7, 0), "bakery", "Bakery")
        town.point((hour == "10" ? -7 : -4, 0), "bar", "Night Owl")
        try archive.fetch(town)
        #expect(try archive.entry("01T\(hour):10").name == expected)
    }

    @Test func whatLiesInAPrivatePlaceIsNotOfferedToItsNeighbour() throws {
        let archive = try EditedArchive(staysAt: [(0, 0)])
        try archive.workspace.write(
            "p.csv", "name,lat,lon,radius,role\nX,\(InventedTown.position((108, 0)).text()),100,private\n")
        try archive.edit("--remember", "./p.csv")
        var town = InventedTown()
        town.point((14, 0), "clinic", "Secret Clinic")
        town.street(north: 20, "High Street")
        try archive.fetch(town)
        let places = archive.run("places", "--json").output
        #expect(places.contains("High Street") && !places.contains("Secret"))
    }

    @Test func anExtractMayReplaceANameFromTiles() throws {
        let archive = try EditedArchive(staysAt: [(0, 0)], hours: 8)
        try archive.fetch(.usual)
        #expect(try archive.entry("10T11:00").name == "High Street")
        var map = InventedMap()
        map.point((4, 0), "office=company;name=Acme")
        try archive.suggest(from: map)
        try archive.fetch(.usual)
        #expect(try archive.entry("10T11:00").name == "Acme")
    }

    // MARK: Sketches

    private func sketch(of archive: EditedArchive, _ name: String = "2024/2024-01-01 Route") throws -> String {
        try #require(archive.run("journal", "-o", "./vault").status == 0)
        return try archive.workspace.read("vault/Location/Sketches/\(name).svg")
    }

    private var errands: String {
        let other = InventedTown.position((-600, 300))
        return EditedArchive.visit("01T09:00", "01T10:00", EditedArchive.shop)
            + EditedArchive.visit("01T10:20", "01T11:00", (other.latitude, other.longitude))
    }

    @Test func aSketchGetsStreetsAndTheirCredit() throws {
        let archive = try EditedArchive(errands)
        let plain = try sketch(of: archive)
        #expect(!plain.contains("OpenStreetMap") && !plain.contains("10:20"))
        try archive.fetch(.usual)
        let mapped = try sketch(of: archive)
        #expect(["© OpenStreetMap contributors", ">Mocha<", "#5aa7e6", "#6cb56f"].allSatisfy { mapped.contains($0) })
        #expect(try sketch(of: archive) == mapped)
    }

    @Test func whereAHiddenStayLiesChangesNoSketch() throws {
        let drawn = try [(900.0, -500.0), (1300, -900)].map(InventedTown.position).map { hidden in
            let archive = try EditedArchive(
                errands + EditedArchive.visit("01T11:30", "01T13:00", (hidden.latitude, hidden.longitude)))
            let circle = InventedTown.position((1100, -700)).text()
            try archive.workspace.write("p.csv", "name,lat,lon,radius,role\nX,\(circle),500,private\n")
            try archive.edit("--remember", "./p.csv")
            try archive.fetch(.usual)
            return try sketch(of: archive)
        }
        #expect(drawn[0] == drawn[1] && drawn[0].contains("OpenStreetMap"))
    }

    @Test func aCrowdedSketchLosesItsLeastStreets() throws {
        var chance = Chance(seed: 27)
        var town = InventedTown.usual
        for _ in 0..<150 {
            town.road(
                (0..<40).map { _ in (Double(chance.number(-500...(-300))), Double(chance.number(0...200))) }, "Lane")
        }
        let archive = try EditedArchive(errands)
        try archive.fetch(town, "--no-names")
        let drawn = try sketch(of: archive)
        #expect(drawn.utf8.count < 40_000 && drawn.contains("#5aa7e6") && archive.ids == [])
    }

    @Test func aSketchFramesTheStaysAndNotTheFlightThere() throws {
        let flight = moveLine(
            "2024-01-01T05:00", "2024-01-01T08:30", #""mode":"flying","from":[-0.4561,51.4712],"to":[-21.8,64.12]"#)
        let afternoon =
            EditedArchive.visit("01T11:30", "01T18:00", EditedArchive.home)
            + EditedArchive.visit("01T18:30", "01T22:00", EditedArchive.shop)
        let drawn = try sketch(of: EditedArchive(flight + errands + afternoon))
        #expect(drawn.contains(" km<") && drawn.range(of: "0 km<") == nil && drawn.contains(">flying<"))
    }

    @Test func theSecondVersionOfTheFileOpensWhole() throws {
        let archive = try EditedArchive()
        let fixture = try FileSystem.contents(
            of: Workspace.repository("Tests/WendCommandsTests/Fixtures/streets-2.streets"))
        try archive.workspace.write("h.wend.streets", fixture)
        let run = try archive.fetch(.usual, "--json", "--name-again").json
        #expect(run["tiles"] as? Int == 0 && run["names"] as? Int == 1)
        #expect(try archive.entry("01T10:00").name == "Mocha")
    }
}
