import Foundation
import Testing
import WendIO
import WendTestSupport
import WendUpload

@testable import WendCommands
@testable import WendHTTP

/// Adding, listing and removing devices.
@Suite struct DeviceTests {
    /// Without it, the result would depend on the network of the computer that runs the tests.
    private static let homeAddress = ["--url", "http://192.168.1.20:8040"]

    private let workspace: Workspace

    init() throws { workspace = try Workspace() }

    @discardableResult private func add(_ name: String, _ options: String...) -> Workspace.Run {
        workspace.wend(["receive", "./h.wend", "--add-device", name] + (options.isEmpty ? Self.homeAddress : options))
    }

    @Test(arguments: ["phone", "a&b=c #1 'x'; --", "旅館 🐟"]) func eachLinkHoldsTheAddressAndTheName(name: String) throws
    {
        let json = add(name, "--url", "https://track.example/w/", "--json").json
        let secret = try #require(json["secret"] as? String)
        let url = "https://track.example/w/in/" + secret
        let links = try #require(json["links"] as? [String: String])
        func values(_ app: String) -> [String: String?] {
            let items = links[app].flatMap { URLComponents(string: $0) }?.queryItems ?? []
            return Dictionary(uniqueKeysWithValues: items.map { ($0.name, $0.value) })
        }
        #expect(json["device"] as? String == name && json["url"] as? String == url && secret.count >= 22)
        #expect(values("overland") == ["url": url, "token": "wend", "device_id": name])
        #expect(values("traccar") == ["url": url, "id": name])
        #expect(links["gpslogger"] == "gpslogger://properties/\(url)/wend.properties")
        let inline = try #require(values("owntracks")["inline"]?.flatMap { Data(base64Encoded: $0) })
        #expect(
            String(decoding: inline, as: UTF8.self)
                == #"{"_type":"configuration","mode":3,"url":"\#(url)","auth":false,"encryptionKey":""}"#)
        #expect(try !workspace.read("h.wend").contains(secret))
        #expect(workspace.wend("receive", "./h.wend", "--remove-device", name).status == 0)
    }

    @Test func eachAppGetsACodeWithItsCornerMarksAndMargin() throws {
        let run = add("phone", "--listen", "192.168.1.20:8041")
        let codes = run.lines.split { !$0.hasPrefix("████") }
        #expect(codes.count == 4 && run.lines.last?.hasPrefix("http://192.168.1.20:8041/in/") == true)
        for code in codes {
            let rows = code.flatMap { line in [line.map { "▄ ".contains($0) }, line.map { "▀ ".contains($0) }] }
            let far = rows[0].count - 11
            #expect(!rows.prefix(4).joined().contains(true) && !rows.dropFirst(far + 7).joined().contains(true))
            for (top, left) in [(4, 4), (4, far), (far, 4)] {
                let mark = rows[top..<top + 7].map { Array($0[left..<left + 7]) }
                #expect(mark == (-3...3).map { row in (-3...3).map { max(abs(row), abs($0)) != 2 } })
            }
        }
        #expect(run.errors.contains("wend receive h.wend --listen 192.168.1.20:8041"))
        #expect(add("tablet", "--app", "overland", "--allow-http").lines.split { !$0.hasPrefix("████") }.count == 1)
    }

    @Test func importsShowsWhenEachDeviceLastReported() throws {
        let receiver = try LocalReceiver(in: workspace)
        add("tablet")
        receiver.phone.post(PhoneRequests.ownTracks(0))
        let rows = workspace.wend("imports", "./h.wend").lines.suffix(2).map { $0.split(separator: " ").prefix(4) }
        #expect(rows == [["phone", "2024-03-10", "12:00", "1"], ["tablet", "never", "0", "0"]])
        let devices = workspace.wend("imports", "./h.wend", "--json").json["devices"] as? [[String: Any]]
        #expect(devices?.map { $0["last_report"] as? String } == ["2024-03-10T12:00:00.000Z", nil])
    }

    @Test func onlyAddingADeviceMigratesAnOldArchive() throws {
        let original = try FileSystem.contents(
            of: Workspace.repository("Tests/WendCommandsTests/Fixtures/archive-1.wend"))
        try workspace.write("h.wend", original)
        let before = try workspace.archived()
        #expect(workspace.wend("imports", "./h.wend").status == 0)
        #expect(workspace.wend("receive", "./h.wend", "--remove-device", "phone").errors.contains("no device"))
        #expect(try FileSystem.contents(of: workspace.path("h.wend")) == original)
        #expect(try add("phone").status == 0 && workspace.archived() == before)
    }

    @Test func theFixtureOfThisVersionTakesLivePoints() throws {
        try workspace.write(
            "h.wend", FileSystem.contents(of: Workspace.repository("Tests/WendCommandsTests/Fixtures/archive-2.wend")))
        let receiver = try LocalReceiver(in: workspace)
        #expect(try receiver.phone.post(PhoneRequests.ownTracks(0)).status == 200 && workspace.tally() == [1, 0, 0, 0])
    }

    @Test(arguments: [
        (["./h.wend", "--add-device", "phone", "--allow-http"], "is there already"),
        (["./h.wend", "--add-device", " "], "one line"),
        (["./h.wend", "--add-device", "a\u{1B}[2J"], "one line"), (["./missing.wend"], "--add-device NAME makes it"),
        (["./h.wend", "--remove-device", "fone"], "the devices are phone"), (["./text"], "not a wend archive"),
        (["./text", "--add-device", "a", "--allow-http"], "not a wend archive"),
        (["./h.wend", "--cert", "a"], "go together"),
        (["./h.wend", "--listen", "localhost"], "a host and a port"),
        (["./h.wend", "--listen", "65536"], "and a port"),
        (["./h.wend", "--url", "https://track.example"], "go with --add-device"),
        (["./h.wend", "--add-device", "a", "--listen", "0"], "stays the same"),
        (["./h.wend", "--add-device", "a", "--url", "track.example"], "must start with"),
    ])
    func aMistakeIsNamedAndChangesNothing(arguments: [String], says: String) throws {
        add("phone")
        try workspace.write("text", "notes")
        let before = try workspace.files().map(workspace.read)
        let run = workspace.wend(["receive"] + arguments)
        #expect(run.status != 0 && run.output.isEmpty && run.errors.contains(says), "\(run.errors)")
        #expect(try workspace.files().map(workspace.read) == before)
    }

    @Test(arguments: [
        ("8040", false), ("127.0.0.2:1", false), ("[::1]:1", false), ("0.0.0.0:1", true), ("[::]:1", true),
        ("192.168.1.20:1", true),
    ])
    func listeningBeyondLoopbackWithoutTLSIsWarnedOf(text: String, isWarnedOf: Bool) throws {
        let address = try ListenAddress(text)
        #expect((Receive.warning(forListeningAt: address, hasTLS: false) != nil) == isWarnedOf)
        #expect(Receive.warning(forListeningAt: address, hasTLS: true) == nil)
    }

    @Test func aPublicAddressWithoutTLSMustBeAllowed() {
        let refusal = add("a", "--url", "http://track.example")
        #expect(refusal.status == 2 && refusal.errors.contains("--allow-http") && workspace.files().isEmpty)
        #expect(add("a", "--url", "http://track.example", "--allow-http").status == 0)
        #expect(add("b", "--url", "http://192.168.1.20:8040", "--json").errors.isEmpty)
    }

    @Test func aPlainAddressIsNotOfferedToOwnTracksOnAnIPhone() {
        let plain = add("a", "--url", "http://192.168.1.20:8040").output
        #expect(plain.contains("OwnTracks, on Android only") && plain.contains("Use Overland or Traccar Client"))
        let encrypted = add("b", "--url", "https://track.example").output
        #expect(!encrypted.contains("Android only") && encrypted.contains("empties its queue"))
    }

    @Test(arguments: [
        ("http://192.168.1.20:8040", "8040", true), ("https://192.168.1.20:8040", "8040", true),
        ("https://track.example", "8040", false), ("http://127.0.0.1:8040", "8040", false),
        ("http://192.168.1.20:8040", "0.0.0.0:8040", false),
    ])
    func aDeviceThatCannotReachTheReceiverIsNamed(url: String, listen: String, isNamed: Bool) throws {
        #expect(
            try (Receive.warning(for: "phone", sendingTo: url, listeningAt: ListenAddress(listen)) != nil) == isNamed)
    }

    @Test func theAddressIsThatOfTheDefaultRoute() {
        let interfaces = [
            NetworkInterface(name: "virbr0", host: "192.168.122.1"), NetworkInterface(name: "en1", host: "192.168.7.2"),
            NetworkInterface(name: "br0", host: "172.20.0.5"),
            NetworkInterface(name: "wg0", host: "10.8.0.2", isTunnel: true),
        ]
        let table = """
            Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
            wg0 00000000 00000000 0001 0 0 50 00000000 0 0 0
            br0 00000000 010014AC 0003 0 0 600 00000000 0 0 0
            virbr0 007AA8C0 00000000 0001 0 0 0 00FFFFFF 0 0 0
            """
        #expect(interfaces.bestHost(routeTable: table) == "172.20.0.5")
        #expect(interfaces.bestHost(routeTable: "") == "192.168.7.2")
    }
}
