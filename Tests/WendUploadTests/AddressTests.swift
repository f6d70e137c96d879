import Testing
import WendHTTP
import WendModel
import WendNetwork
import WendUpload

@testable import WendNetwork

/// Nothing here connects: these are rules about text.
struct AddressTests {
    @Test(arguments: [
        "localhost:3000", "127.0.0.1", "127.8.9.1", "10.0.0.5", "172.16.0.1", "172.31.255.255", "192.168.1.20:8083",
        "100.64.0.1", "100.127.0.1", "169.254.3.4", "[::1]:5055", "[fd00::20]", "[fe80::1]", "[::ffff:10.0.0.5]", "nas",
        "NAS.local.", "box.home.arpa", "tracker.lan", "app.localhost",
    ])
    func plainHTTPMayStayPrivate(host: String) throws {
        let address = try ServerAddress("http://\(host)")
        #expect(address.isPrivate && address.staysPrivate)
    }

    @Test(arguments: [
        "timeline.example", "203.0.113.7", "172.15.0.1", "172.32.0.1", "192.169.0.1", "100.63.0.1", "100.128.0.1",
        "[2001:db8::1]", "[::ffff:203.0.113.7]", "[fec0::1]", "localhost.example", "127.0.0.1.example", "10.example",
        "nas.local.example", "timeline.notlocal", "timeline.example/127.0.0.1",
    ])
    func plainHTTPToAPublicAddressNeedsPermission(host: String) throws {
        let problem = #expect(throws: Diagnostic.self) { try ServerAddress("http://\(host)") }
        #expect(problem?.remedy?.contains("--allow-http") == true)
        #expect(try !ServerAddress("http://\(host)", allowsHTTP: true).staysPrivate)
        #expect(try !ServerAddress("https://\(host)").isPrivate)
    }

    @Test(arguments: [
        "timeline.example", "ftp://nas", "http://", "http://:80", "http://nas:", "http://nas:0", "http://nas:65536",
        "http://3405803783", "http://0xcb007107", "http://010.0.0.1", "http://10.1", "http://10.0.0.256", "http://[::1",
        "http://[10.0.0.1]", "http://[::1]x", "http://::1", "http://nas..local", "http://nas\\.example", "http://n%61s",
        "http://ｎａｓ", "http://nas/a b", "http://nas/a\r\nb", "https://me:s3cret@timeline.example",
        "http://127.0.0.1:s3cret@timeline.example", "https://timeline.example/?api_key=s3cret",
        "http://x.example#.local",
    ])
    func aDoubtfulURLIsRefusedWithoutBeingRepeated(url: String) {
        let problem = #expect(throws: Diagnostic.self) { try ServerAddress(url, allowsHTTP: true) }
        #expect(problem?.kind == .usage)
        #expect(problem?.description.contains("s3cret") == false)
    }

    @Test(arguments: [
        "https://timeline.example/wend", " HTTPS://Timeline.Example.:443/wend/\n",
        "https://timeline.example/wend/api/v1/overland/batches",
    ])
    func spellingsOfOneServerAgree(url: String) throws {
        let destination = try Destination(.dawarich, at: ServerAddress(url), login: Login(secret: Secret("t")))
        #expect(destination.address.url == "https://timeline.example/wend")
    }

    @Test func aMissingLibraryIsNamed() {
        let problem = #expect(throws: Diagnostic.self) {
            try CurlTransport(to: ServerAddress("http://localhost"), settings: .init(), libraryNames: ["libabsent.so"])
        }
        #expect(problem?.problem == "reaching a server needs libcurl, which cannot be loaded")
    }
}
