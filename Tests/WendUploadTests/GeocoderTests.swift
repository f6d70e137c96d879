import Foundation
import Testing
import WendIO
import WendLookups
import WendModel
import WendTestSupport

@testable import WendLookups
@testable import WendNetwork

/// `suggest --geocoder`, against stand-ins that answer in the servers' own forms.
struct GeocoderTests {
    private let workspace: Workspace

    /// Four places on the 22nd meridian, at 64.1° to 64.4°. The farther north, the more visits.
    init() throws {
        workspace = try Workspace()
        workspace.environment = ["HOME": workspace.root]
        let visits = zip(10..., [1, 2, 3, 4, 2, 3, 4, 3, 4, 4]).map { day, place in
            "2024-01-\(day)T10:00Z,2024-01-\(day)T10:20Z,64.\(place),-22\n"
        }
        try #require(
            workspace.wend("import", "-", "--into", "./h.wend", "-y", input: "start,end,lat,lon\n" + visits.joined())
                .status == 0)
    }

    @discardableResult private func suggest(_ kind: String, _ server: LoopbackServer, _ options: String...)
        -> Workspace.Run
    {
        workspace.wend(["suggest", "./h.wend", "--geocoder", kind, "--url", server.url, "--retries", "0"] + options)
    }

    private var names: [String?] {
        (workspace.wend("places", "./h.wend", "--json").json["places"] as? [[String: Any]] ?? []).map {
            $0["name"] as? String
        }
    }

    private static func latitude(_ request: LoopbackServer.Request) -> String {
        String(request.query.dropFirst(4).prefix(4))
    }

    private static func photon(_ request: LoopbackServer.Request) -> LoopbackServer.Response {
        let lat = latitude(request)
        let feature = """
            {"type":"Feature","geometry":{"type":"Point","coordinates":[-22.0001,\(lat)]},
            "properties":{"osm_type":"N","osm_key":"amenity","osm_value":"cafe","name":"Café \(lat)","street":"Quay"}}
            """
        return .reply(200, #"{"type":"FeatureCollection","features":[\#(lat == "64.1" ? "" : feature)]}"#)
    }

    @Test func eachPlaceIsAskedForOnceAndAPrivateOneNever() throws {
        try #require(workspace.wend("edit", "./h.wend", "--at", "2024-01-11 10:10", "--role", "private").status == 0)
        let server = try LoopbackServer { request, _ in Self.photon(request) }
        let run = suggest("photon", server, "--yes")
        #expect(run.errors.contains("3 positions, one for each nameless place, to \(server.url)"))
        #expect(server.requests.map(Self.latitude) == ["64.4", "64.3", "64.1"])
        #expect(
            server.requests.allSatisfy { $0.path == "/reverse" && $0.headers["user-agent"]?.hasPrefix("wend/") == true }
        )
        #expect(names == ["Café 64.4", "Café 64.3", nil])

        workspace.wend("edit", "./h.wend", "--revert", "2")
        suggest("photon", server, "--yes")
        #expect(server.requests.count == 3 && names == ["Café 64.4", "Café 64.3", nil])
    }

    @Test func nothingIsSentWithoutAYes() throws {
        let server = try LoopbackServer { request, _ in Self.photon(request) }
        #expect(suggest("photon", server, "--dry-run", "--yes").errors.contains("Would send 4 positions"))
        #expect(suggest("photon", server).status == 2 && workspace.files() == ["h.wend"])
        workspace.isInteractive = true
        #expect(suggest("photon", server, "-q").errors.contains("to \(server.url).\nSend them? [y/N]"))
        #expect(server.connectionCount == 0)
    }

    @Test func aFailedRunStoresNothingAndTheNextGoesOn() throws {
        let before = try FileSystem.contents(of: workspace.path("h.wend"))
        let server = try LoopbackServer { request, earlier in earlier == 2 ? .reply(503) : Self.photon(request) }
        let failed = suggest("photon", server, "--yes")
        #expect(failed.status == 1 && failed.errors.contains("down or busy") && failed.errors.contains("remembered"))
        #expect(try FileSystem.contents(of: workspace.path("h.wend")) == before)
        #expect(suggest("photon", server, "--yes").status == 0)
        #expect(server.requests.map(Self.latitude) == ["64.4", "64.3", "64.2", "64.2", "64.1"])
        #expect(suggest("photon", try LoopbackServer(respond: nil), "--yes").errors.contains("cannot connect"))
    }

    @Test func nominatimGivesAnOutlineAStreetOrNothing() throws {
        let server = try LoopbackServer { request, _ in
            let place = #""lat":"\#(Self.latitude(request))001","lon":"-22.0","address":{"road":"Quay"}"#
            let box = #""boundingbox":["64.3995","64.4005","-22.001","-21.999"]"#
            return switch Self.latitude(request) {
            case "64.4":
                .reply(
                    200, #"{"osm_type":"way","category":"tourism","type":"museum","name":"Museum",\#(place),\#(box)}"#)
            case "64.3":
                .reply(200, #"{"osm_type":"node","category":"amenity","type":"bench","name":"Bench",\#(place)}"#)
            case "64.2": .reply(200, #"{"error":"Unable to geocode"}"#)
            default: .reply(200, "[1, 2")
            }
        }
        #expect(
            suggest("nominatim", server, "--yes").errors.contains("skipped 1 place for which the answer made no sense"))
        #expect(names == ["Museum", "Quay", nil, nil])
    }

    @Test func anotherKindOfServerGetsFewPositions() throws {
        let server = try LoopbackServer { _, _ in .reply(200, "<html>Welcome</html>") }
        let run = suggest("photon", server, "--yes")
        #expect(run.status == 1 && run.errors.contains("not those of Photon") && server.requests.count == 3)
    }

    @Test(arguments: [("https://geocoder.example", [1.0, 30, 2]), ("http://nas.local", [30, 2])])
    func aPublicServerGetsOneRequestASecondAndABusyOneTime(url: String, waits: [Double]) throws {
        let waiter = NotingWaiter()
        let transport = ScriptedTransport { earlier in
            earlier == 1 ? .answered(Reply(status: 429, retryAfter: .seconds(30))) : .reply(earlier == 2 ? 503 : 200)
        }
        let client = LookupClient(try ServerAddress(url), transport: transport, waiter: waiter, retries: 5)
        for _ in 0..<2 { _ = try client.body(of: GeocoderKind.photon.request(for: position(64, -22)), addressHint: "") }
        #expect(waiter.waits == waits)
    }
}
