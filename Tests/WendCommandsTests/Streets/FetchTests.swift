import Testing
import WendIO
import WendModel
import WendStreetSource
import WendStreets
import WendTestSupport

@testable import WendNetwork

/// What is asked of a server, and what becomes of its answers.
@Suite struct FetchTests {
    private static let url = "https://maps.example/town.pmtiles"
    private static let list = "https://build-metadata.protomaps.dev/builds.json"
    private static let daily = "https://build.protomaps.com/20260827.pmtiles"
    private static let mirror = "https://data.source.coop/protomaps/openstreetmap/v4.pmtiles"
    private static let builds = Array(
        """
        [{"key":"20260826.pmtiles","version":"4.15.0","size":1},{"key":"20260827.pmtiles","version":"4.15.0","size":2},
         {"key":"20260828.pmtiles","version":"5.0.0"},{"key":"z/../other","version":"4.15.0"}]
        """.utf8)

    private let workspace: Workspace
    private let streets: StreetsFile
    private let shop = InventedTown.position((0, 0))

    init() throws {
        workspace = try Workspace()
        streets = StreetsFile(beside: workspace.path("h.wend"))
    }

    /// Tiles of another block lie between those of each zoom, so that each zoom takes a request.
    private var town: InventedTown {
        var town = InventedTown.usual
        for zoom in 11...15 {
            let last = TileID(containing: shop, zoom: 11).numbers(atZoom: zoom).upperBound
            town.otherTiles[last + 5000] = [UInt8](repeating: UInt8(zoom), count: 20_000)
        }
        return town
    }

    @discardableResult private func fetch(
        from servers: MapServers, url: String? = Self.url, at positions: [Position]? = nil,
        into other: StreetsFile? = nil,
        approve: (Int) throws -> Void = { _ in }
    ) throws -> StreetFetch {
        var blocks = StreetBlocks()
        for position in positions ?? [shop] { blocks.addStay(at: position) }
        let fetch = try StreetFetch(of: blocks, from: servers.source(from: url), into: other ?? streets)
        try fetch.run(meter: nil, approve: approve)
        return fetch
    }

    private func problem(of body: () throws -> Void) -> String {
        do { try body() } catch { return "\(error)" }
        return "none"
    }

    @Test(arguments: [
        (1, 0, 0, 1), (1, 0, 1, 2), (1, 1, 1, 3), (1, 1, 0, 4), (12, 3423, 1763, 19_078_479),
        (15, 26925, 19452, 1_132_744_798),
    ])
    func tilesAreNumberedAsInPMTiles(zoom: Int, x: Int, y: Int, number: Int) throws {
        let tile = try #require(TileID(zoom: zoom, x: x, y: y))
        #expect(tile.number == number && tile.ancestor(atZoom: zoom - 1).numbers(atZoom: zoom).contains(number))
    }

    @Test(arguments: [(0, true), (1, true), (3, true), (2, false)])
    func everyTileOfABlockIsCopiedOnce(leafLevels: Int, isPacked: Bool) throws {
        let servers = MapServers([Self.url: town.file(leafLevels: leafLevels, isPacked: isPacked)])
        var announced = 0
        let tally = try fetch(from: servers) { announced = $0 }.tally
        let block = TileID(containing: shop, zoom: 11)
        let inBlock = town.tiles.keys.filter { number in
            (11...15).contains { block.numbers(atZoom: $0).contains(number) }
        }
        #expect(try streets.missing(among: inBlock) == [] && tally.tiles >= inBlock.count && tally.blocks == 1)
        #expect(tally.bytes == announced && announced < 20_000)
        #expect(
            servers.connectionCount <= 4
                && servers.log.dropFirst().allSatisfy { $0.headers.contains { $0.hasPrefix("If-Match") } })
        let count = servers.log.count
        #expect(try fetch(from: servers, url: "https://other.example/a").tally.tiles == 0 && servers.log.count == count)
    }

    @Test func equalTilesAreFetchedOnceAndStoredForEach() throws {
        var sea = InventedTown()
        let numbers = TileID(containing: shop, zoom: 11).numbers(atZoom: 15)
        for number in numbers { sea.otherTiles[number] = InventedTown.gzip([]) }
        let tally = try fetch(from: MapServers([Self.url: sea.file()])).tally
        #expect(tally.tiles == 256 && tally.bytes == InventedTown.gzip([]).count)
    }

    @Test func aServerCannotTellTwoAddressesOfABlockApart() throws {
        let block = TileID(containing: shop, zoom: 11)
        let asked = try [0.01, 0.99].map { part in
            let servers = MapServers([Self.url: town.file()])
            let position = try #require(block.position(at: [part, part]))
            try fetch(from: servers, at: [position], into: StreetsFile(beside: workspace.path("\(part)")))
            return Set(servers.log.map(\.range))
        }
        #expect(asked[0] == asked[1] && asked[0].count > 5)
    }

    @Test func aBlockThatWasOnlyPassedIsDeepenedByAStay() throws {
        let servers = MapServers([Self.url: town.file()])
        var blocks = StreetBlocks()
        blocks.addPassage(at: shop)
        try StreetFetch(of: blocks, from: servers.source(from: Self.url), into: streets).run(meter: nil) { _ in }
        let tiles = [14, 15].map { TileID(containing: shop, zoom: $0).number }
        #expect(try streets.missing(among: tiles) == [tiles[1]])
        try fetch(from: servers)
        #expect(try streets.missing(among: tiles) == [])
    }

    @Test func aRefusedSizeFetchesNoTile() throws {
        let servers = MapServers([Self.list: Self.builds, Self.daily: town.file(), Self.mirror: town.file()])
        #expect(problem { try fetch(from: servers, url: nil) { _ in throw Diagnostic("no") } } == "no")
        #expect(workspace.files() == [] && !servers.log.contains { $0.url == Self.mirror })
    }

    @Test func aFailedFetchGoesOnWhereItEnded() throws {
        let file = town.file()
        let whole = try fetch(from: MapServers([Self.url: file]), into: StreetsFile(beside: workspace.path("whole")))
            .tally
        let servers = MapServers([Self.url: file])
        servers.interfere = { _, asked, _ in (asked.range?.lowerBound ?? 0) > 80_000 ? MapServers.status(503) : nil }
        #expect(problem { try fetch(from: servers) }.contains("down or busy (status 503), after 3 attempts"))
        servers.interfere = { _, _, count in count % 5 == 4 ? .unsent(Diagnostic("it broke"), isTemporary: true) : nil }
        let rest = try fetch(from: servers).tally
        #expect((1..<whole.tiles).contains(rest.tiles) && rest.bytes < whole.bytes)
        #expect(try streets.missing(among: [TileID(containing: shop, zoom: 15).number]) == [])
    }

    @Test(arguments: [
        (200, 0, "ignores ranges"), (404, 0, "no such file"), (302, 0, "redirects"), (403, 0, "refused"),
        (404, 1, "replaced or removed"), (412, 1, "replaced or removed"),
    ])
    func aRefusalIsExplained(status: Int, after: Int, says: String) throws {
        let servers = MapServers([Self.url: town.file()])
        servers.interfere = { _, _, count in count >= after ? MapServers.status(status) : nil }
        let text = problem { try fetch(from: servers) }
        #expect(text.hasPrefix(Self.url) && text.contains(says), "\(text)")
        #expect(workspace.files() == [] && servers.log.allSatisfy { $0.url == Self.url })
    }

    @Test(arguments: [("bytes 0-9/", 10, "another part"), ("", 0, "another part"), ("bytes 1-2/5", 2, "replaced")])
    func aWrongPartIsRefused(stated: String, count: Int, says: String) throws {
        let file = town.file()
        let servers = MapServers([Self.url: file])
        let headers = [
            "etag": "\"\(file.count)\"", "content-range": stated.hasSuffix("/") ? "\(stated)\(file.count)" : stated,
        ]
        servers.interfere = { _, _, before in
            before > 0 ? .answered(Reply(status: 206, body: Array(file.prefix(count)), headers: headers)) : nil
        }
        #expect(problem { try fetch(from: servers) }.contains(says))
    }

    @Test func aDamagedFileIsExplainedAndItsTileNotStored() throws {
        var tile = InventedTown.gzip(try #require(InventedTown.usual.tiles[TileID(containing: shop, zoom: 15).number]))
        tile[40] ^= 1
        let whole = InventedTown.usual.file()
        var (flipped, raster, other) = (InventedTown(), whole, InventedTown.usual)
        flipped.otherTiles[TileID(containing: shop, zoom: 15).number] = tile
        raster[99] = 2
        other.metadata = #"{"vector_layers":[{"fields":{},"id":"transportation"}]}"#
        let cases = [
            (flipped.file(), "is damaged"), (Array(whole.dropLast()), "cut short"), (raster, "not vector tiles"),
            (Array("<html>".utf8), "not a PMTiles file"), (other.file(), "not those of Protomaps"),
            (InventedTown.usual.file(leafLevels: 4), "without end"),
        ]
        for (file, says) in cases {
            let text = problem { try fetch(from: MapServers([Self.url: file])) }
            #expect(text.hasPrefix(Self.url) && text.contains(says), "\(text)")
        }
        #expect(workspace.files() == [])
    }

    @Test func theLatestBuildOfSchemaFourIsTheDefault() throws {
        let servers = MapServers([Self.list: Self.builds, Self.daily: town.file()])
        #expect(try fetch(from: servers, url: nil).warnings == [])
        #expect(servers.log.map(\.url).distinct == [Self.list, Self.daily])
        let source = try servers.source(from: nil)
        #expect(source.hosts == ["build-metadata.protomaps.dev", "build.protomaps.com", "data.source.coop"])
        #expect(source.hosts.allSatisfy { source.disclosure(of: StreetBlocks()).joined().contains($0) })
    }

    @Test(arguments: [nil, "<html>", "[]", #"[{"key":"20260827.pmtiles","version":"4.1"}]"#])
    func theMirrorStandsInForTheDailyBuild(list: String?) throws {
        let servers = MapServers([Self.mirror: town.file()])
        servers.files[Self.list] = list.map { Array($0.utf8) }
        let fetch = try fetch(from: servers, url: nil)
        #expect(fetch.tally.blocks == 1 && fetch.warnings.count == 1 && servers.log.last?.url == Self.mirror)
    }

    @Test func aBuildThatIsReplacedMidwayIsReadAnew() throws {
        let servers = MapServers([Self.list: Self.builds, Self.daily: town.file()])
        servers.interfere = { servers, _, count in
            if count == 3 { servers.files[Self.daily] = InventedTown.usual.file(leafLevels: 2) }
            return nil
        }
        #expect(try fetch(from: servers, url: nil).tally.blocks == 1)
        #expect(servers.log.count { $0.url == Self.list } == 2 && !servers.log.contains { $0.url == Self.mirror })
    }
}
