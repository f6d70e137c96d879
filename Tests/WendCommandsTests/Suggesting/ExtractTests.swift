import Foundation
import Testing
import WendActions
import WendIO
import WendKit
import WendReading
import WendTestSupport

@testable import WendOSM

/// Which name an extract gives to a place.
@Suite struct ExtractTests {
    /// The name that one stay at the middle of the map gets.
    private func name(_ draw: (inout InventedMap) -> Void) throws -> String? {
        let archive = try EditedArchive(EditedArchive.visit("01T10:00", "01T11:00", EditedArchive.shop))
        var map = InventedMap()
        draw(&map)
        try #require(archive.suggest(from: map).status == 0)
        return try archive.entry("01T10:05").name
    }

    @Test func theSmallestOutlineWins() throws {
        let found = try name { map in
            map.square(side: 600, "amenity=university;name=Campus")
            map.square(side: 40, "amenity=library;name=Library")
            map.square(side: 20, "building=yes")
            map.point((2, 2), "amenity=cafe;name=Reading Room")
        }
        #expect(found == "Library")
    }

    @Test(arguments: [(5.0, "Mocha"), (40, "Campus")])
    func largeGroundsYieldToAClearPoint(metres: Double, expected: String) throws {
        let found = try name { map in
            map.square(side: 600, "amenity=university;name=Campus")
            map.point((metres, 0), "amenity=cafe;name=Mocha")
        }
        #expect(found == expected)
    }

    @Test(arguments: [(200.0, "Park"), (0, nil)])
    func aMultipolygonHasRingsOfSeveralWaysAndHoles(holeEast: Double, expected: String?) throws {
        let found = try name { map in
            // Two of its corners, and a whole way, lie beyond the surroundings that are kept.
            let ids = [(-100, -100), (-100, 100), (3000, 100), (3000, -100)].map { map.point($0) }
            let outer = [map.way([ids[3], ids[0], ids[1]]), map.way([ids[2], ids[1]]), map.way([ids[2], ids[3]])]
            let hole = map.square(around: (holeEast, 0), side: 60)
            map.multipolygon(outer + [hole], "leisure=park;name=Park")
        }
        #expect(found == expected)
    }

    @Test func anOutlineThatTheExtractCutsIsCountedAndNotGuessed() throws {
        let archive = try EditedArchive()
        var map = InventedMap()
        let ids = map.corners(side: 80)
        map.multipolygon([map.way(ids), 999], "leisure=park;name=Park")
        map.way(ids + [999, ids[0]], "amenity=school;name=School")
        #expect(try archive.suggest(from: map).errors.contains("skipped 2 outlines"))
        #expect(archive.ids == [])
    }

    @Test(arguments: [
        ("amenity=bench", "01T10:10", "High Street"), ("highway=bus_stop", "01T10:10", "Thing"),
        ("highway=bus_stop", "01T12:00", "High Street"), ("shop=bakery", "01T12:00", "Thing"),
        ("shop=bakery", "01T19:00", "High Street"), ("office=company", "01T19:00", "Thing"),
        ("office=company", "02T08:00", "High Street"), ("tourism=hotel", "02T08:00", "Thing"),
        ("tourism=hotel", "25T08:00", "High Street"), ("place=suburb", "01T12:00", "High Street"),
        ("place=city_block;landuse=commercial", "01T12:00", "High Street"),
    ])
    func aThingMustSuitTheLengthOfTheStay(tag: String, end: String, expected: String) throws {
        // A stated home elsewhere keeps the longest of these stays from becoming one.
        let archive = try EditedArchive(EditedArchive.visit("01T10:00", end, EditedArchive.shop))
        try archive.workspace.write("p.csv", "name,lat,lon,role\nHome,64.14,-21.9,home\n")
        try archive.edit("--remember", "./p.csv")
        var map = InventedMap()
        map.point((4, 0), "\(tag);name=Thing")
        map.street(north: 25, "High Street")
        try archive.suggest(from: map)
        #expect(try archive.entry("01T10:05").name == expected)
    }

    @Test func twoShopsSideBySideAreOnlyOffered() throws {
        let archive = try EditedArchive()
        var map = InventedMap()
        map.point((6, 0), "shop=bakery;name=Bakery")
        map.point((-9, 0), "shop=florist;name=Florist")
        map.street(north: 105, "Far Street")
        try archive.suggest(from: map)
        let places = archive.run("places", "--json").json["places"] as? [[String: Any]]
        #expect(places?.last?["name"] == nil && places?.last?["suggestions"] as? [String] == ["Bakery", "Florist"])
        try archive.suggest(from: map)
        #expect(archive.ids == [1])
    }

    @Test func aTightBudgetChangesOnlyTheNumberOfPasses() throws {
        var chance = Chance(seed: 15)
        var map = InventedMap()
        var visits = ""
        for day in 10..<20 {
            let spot = (east: Double(day) * 900, north: Double.random(in: 0..<3000, using: &chance))
            map.square(around: spot, side: 50, "building=yes;name=House \(day)")
            visits += EditedArchive.visit("\(day)T10:00", "\(day)T11:00", InventedMap.position(spot))
        }
        let archive = try EditedArchive(visits)
        let run = try SuggestionRun(
            of: .osm, in: archive.workspace.path("h.wend"), limit: nil, now: instant("2024-03-01T00:00:00Z"),
            pipeline: Pipeline.withAllFormats())
        var extract = try OSMExtract(archive.workspace.write("map.osm", map.xml), meter: nil)
        let whole = try extract.findings(for: run.places).choices
        extract.budget = ExtractScan.Budget(idWords: 10, wayNodes: 30)
        #expect(try extract.findings(for: run.places).choices == whole)
        #expect(Set(whole.compactMap(\.name)).count == 10)
    }

    @Test func aPackingThatCannotBeReadIsNotCalledDamage() throws {
        let archive = try EditedArchive()
        // A blob of two bytes, as one run of literals in lz4.
        let blob: [UInt8] = [0x10, 2, 0x32, 3, 0x20, 0x22, 0]
        let header: [UInt8] = [0x0A, 9] + Array("OSMHeader".utf8) + [0x18, UInt8(blob.count)]
        try archive.workspace.write("map.osm.pbf", [0, 0, 0, UInt8(header.count)] + header + blob)
        let run = archive.run("suggest", "--osm", "./map.osm.pbf", "--yes")
        #expect(run.status == 1 && run.errors.contains("packed with lz4"), "\(run.errors)")
    }

    @Test func aBinaryExtractIsReadAndADamagedOneChangesNothing() throws {
        let archive = try EditedArchive()
        let before = archive.bytes
        let whole = try FileSystem.contents(
            of: Workspace.repository("Tests/WendCommandsTests/Fixtures/invented.osm.pbf"))
        var flipped = whole
        flipped[whole.count - 10] ^= 0x55
        let zeros = [UInt8](repeating: 0, count: 64)
        for damaged in [Array(whole.dropLast(5)), flipped, whole + zeros, zeros, [], Array("<html>".utf8)] {
            try archive.workspace.write("map.osm.pbf", damaged)
            let run = archive.run("suggest", "--osm", "./map.osm.pbf", "--yes")
            #expect(run.status == 1 && run.errors.contains("map.osm.pbf: it is cut off or damaged"))
        }
        #expect(archive.bytes == before)
        try archive.workspace.write("map.osm.pbf", whole)
        archive.run("suggest", "--osm", "./map.osm.pbf", "--yes")
        #expect(try archive.entry("01T10:00").name == "Þjóðsafn")
    }
}
