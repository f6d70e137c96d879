import CCurl
import WendIO
import WendModel
import WendPlatform

/// HTTP through libcurl, on one connection that is kept alive.
package final class CurlTransport: Transport {
    package struct Settings {
        /// For one request, from connecting to the end of the reply.
        package var timeout = TimeSpan.minutes(2)
        /// Certificates to trust instead of the system's.
        package var authorityFile: String?
        package var userAgent = "wend"

        package init() {}
    }

    /// In bytes. libcurl's own 16 kB would slow a download from a fast server.
    private static let bufferSize = 1 << 19
    private static let connectTimeout = TimeSpan.seconds(20)
    private static let libraryNames = ["libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.4.dylib"]

    private let curl: wend_curl
    private let handle: UnsafeMutableRawPointer
    private let address: ServerAddress
    private let timeout: TimeSpan
    private let trustsTheSystem: Bool

    // The request in progress, which the callbacks work on.
    private var unsent = ByteView("")
    private var received: [UInt8] = []
    private var receivedHeaders: [String: String] = [:]
    private var replyLimit = 0
    private var wantsOnlyAPart = false
    private var didHangUp = false
    private var didAvoidPublicAddress = false

    package convenience init(to address: ServerAddress, settings: Settings = Settings()) throws {
        try self.init(to: address, settings: settings, libraryNames: Self.libraryNames)
    }

    init(to address: ServerAddress, settings: Settings, libraryNames: [String]) throws {
        var curl = wend_curl()
        guard libraryNames.contains(where: { wend_curl_load(&curl, $0) }), let handle = wend_curl_open(curl) else {
            throw Diagnostic(
                "reaching a server needs libcurl, which cannot be loaded",
                remedy: "install it; on Debian and Ubuntu: sudo apt-get install libcurl4")
        }
        self.curl = curl
        self.handle = handle
        self.address = address
        timeout = settings.timeout
        trustsTheSystem = settings.authorityFile == nil
        try set(CURLOPT_HTTP_VERSION, Int(CURL_HTTP_VERSION_1_1))
        try set(CURLOPT_FOLLOWLOCATION, 0)
        try set(CURLOPT_SSL_VERIFYPEER, 1)
        try set(CURLOPT_SSL_VERIFYHOST, 2)
        try set(CURLOPT_NOSIGNAL, 1)
        try set(CURLOPT_BUFFERSIZE, Self.bufferSize)
        try set(CURLOPT_TIMEOUT_MS, Int(timeout.milliseconds))
        try set(CURLOPT_CONNECTTIMEOUT_MS, Int(min(timeout, Self.connectTimeout).milliseconds))
        try set(CURLOPT_USERAGENT, settings.userAgent)
        if address.isPrivate { try set(CURLOPT_PROXY, "") }
        let systemFile = SystemCertificates.find()
        if let path = settings.authorityFile ?? systemFile { try set(CURLOPT_CAINFO, path) }
        // A libcurl that cannot speak HTTPS to a proxy refuses this setting, and does not need it.
        if let systemFile { try? set(CURLOPT_PROXY_CAINFO, systemFile) }
        installCallbacks()
    }

    deinit { wend_curl_close(curl, handle) }

    package func send(_ request: Request) throws -> Delivery {
        let headers = (request.headers + ["Expect:"]).reduce(nil) { wend_curl_append(curl, $0, $1) }
        defer { wend_curl_free(curl, headers) }
        try check(wend_curl_set_pointer(curl, handle, CURLOPT_HTTPHEADER, headers))
        try set(CURLOPT_URL, address.url + request.target)
        try set(CURLOPT_POSTFIELDSIZE, request.body.count)
        try set(request.isGet ? CURLOPT_HTTPGET : CURLOPT_POST, 1)
        unsent = request.body.view
        received = []
        received.reserveCapacity(request.range?.count ?? 0)
        receivedHeaders = [:]
        replyLimit = request.replyLimit
        wantsOnlyAPart = request.range != nil
        didHangUp = false
        didAvoidPublicAddress = false
        let code = withExtendedLifetime(request) { wend_curl_perform(curl, handle) }

        // A refusal stands even if the connection breaks after it, as it often does after a 413.
        let status = wend_curl_status(curl, handle)
        if code == CURLE_OK || didHangUp || status >= 300 { return .answered(reply(status)) }
        let (problem, isTemporary) = explain(code)
        return unsent.isEmpty && !request.isGet ? .unanswered(problem) : .unsent(problem, isTemporary: isTemporary)
    }

    /// The body goes through a callback that cannot rewind. That tells whether all of it left, and it stops libcurl
    /// from quietly repeating a request when a reused connection dies.
    private func installCallbacks() {
        wend_curl_set_callbacks(
            curl, handle, Unmanaged.passUnretained(self).toOpaque(),
            { target, size, count, context in CurlTransport.at(context)?.give(to: target, upTo: size * count) ?? 0 },
            { source, size, count, context in CurlTransport.at(context)?.take(source, count: size * count) ?? 0 },
            { line, size, count, context in CurlTransport.at(context)?.note(line, count: size * count) ?? 0 },
            { context, _, peer in CurlTransport.at(context)?.openSocket(to: peer) ?? -1 })
    }

    private static func at(_ context: UnsafeMutableRawPointer?) -> CurlTransport? {
        context.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
    }

    private func give(to target: UnsafeMutablePointer<CChar>?, upTo limit: Int) -> Int {
        let part = unsent.part(upTo: limit)
        UnsafeMutableRawPointer(target)?.copyMemory(from: part.base, byteCount: part.count)
        unsent = unsent.part(from: part.count)
        return part.count
    }

    /// Taking less than is offered ends the transfer.
    private func take(_ source: UnsafeMutablePointer<CChar>?, count: Int) -> Int {
        // A server that ignores a range would send the whole file.
        let isUnwanted = wantsOnlyAPart && wend_curl_status(curl, handle) != Reply.partialContent
        let taken = isUnwanted ? 0 : min(count, replyLimit - received.count)
        received += UnsafeRawBufferPointer(start: source, count: taken)
        didHangUp = taken < count
        return taken
    }

    /// Takes one line of a reply's head. A proxy's own head may come first, so a status line starts afresh.
    private func note(_ line: UnsafeMutablePointer<CChar>?, count: Int) -> Int {
        let text = String(decoding: UnsafeRawBufferPointer(start: line, count: count), as: UTF8.self)
        if text.hasPrefix("HTTP/") { receivedHeaders = [:] }
        let parts = text.split(separator: ":", maxSplits: 1)
        if parts.count == 2 { receivedHeaders[parts[0].lowercased()] = String(parts[1]).onOneLine }
        return count
    }

    private func openSocket(to peer: UnsafeMutablePointer<curl_sockaddr>?) -> Int32? {
        guard let peer else { return nil }
        var name = [CChar](repeating: 0, count: 128)
        getnameinfo(wend_curl_peer(peer), peer.pointee.addrlen, &name, socklen_t(name.count), nil, 0, NI_NUMERICHOST)
        let number = String(decoding: name.map(UInt8.init).prefix { $0 != 0 && $0 != ascii("%") }, as: UTF8.self)
        guard !address.staysPrivate || IPAddress(number)?.isPrivate == true else {
            didAvoidPublicAddress = true
            return nil
        }
        return socket(peer.pointee.family, peer.pointee.socktype, peer.pointee.protocol)
    }

    private func reply(_ status: Int) -> Reply {
        let seconds = Int(min(wend_curl_retry_after(curl, handle), Int64(Int32.max)))
        return Reply(
            status: status, body: received, retryAfter: seconds > 0 ? .seconds(seconds) : nil,
            location: wend_curl_location(curl, handle).map { String(cString: $0) }, headers: receivedHeaders)
    }

    private func explain(_ code: CURLcode) -> (problem: Diagnostic, isTemporary: Bool) {
        let (problem, remedy, isTemporary): (String, String, Bool) =
            switch code {
            case CURLE_COULDNT_CONNECT where didAvoidPublicAddress:
                ("the name leads to a public address", "use https://, or add --allow-http", false)
            case CURLE_COULDNT_RESOLVE_HOST: ("the host name is unknown", "check the address and your network", true)
            case CURLE_COULDNT_CONNECT: ("cannot connect", "check the port, and that the server is running", true)
            case CURLE_OPERATION_TIMEDOUT where unsent.isEmpty:
                ("no answer within \(timeout.wording)", "a longer --timeout", true)
            case CURLE_OPERATION_TIMEDOUT: ("the connection timed out", "check the address and your network", true)
            case CURLE_PEER_FAILED_VERIFICATION:
                (
                    "the certificate is not trusted: it is self-signed, expired or for another name",
                    "if you made it yourself, name it or its authority with --ca-file", false
                )
            case CURLE_SSL_CACERT_BADFILE where trustsTheSystem:
                ("this system has no trusted certificates", "install its ca-certificates package", false)
            case CURLE_SSL_CACERT_BADFILE: ("cannot read the trusted certificates", "--ca-file takes PEM", false)
            case CURLE_SSL_CONNECT_ERROR: ("HTTPS failed", "if this port speaks plain HTTP, use http://", true)
            case CURLE_GOT_NOTHING, CURLE_RECV_ERROR, CURLE_SEND_ERROR, CURLE_SEND_FAIL_REWIND, CURLE_PARTIAL_FILE:
                ("the connection broke", "check the port, whether it needs https://, and the server's log", true)
            case CURLE_UNSUPPORTED_PROTOCOL, CURLE_WEIRD_SERVER_REPLY:
                ("the answer is not HTTP", "check the port", false)
            default: (String(cString: wend_curl_describe(curl, code)), "check the address and your network", true)
            }
        return (Diagnostic(problem, remedy: remedy), isTemporary)
    }

    private func set(_ option: CURLoption, _ number: Int) throws {
        try check(wend_curl_set_number(curl, handle, option, number))
    }

    private func set(_ option: CURLoption, _ text: String) throws {
        try check(wend_curl_set_pointer(curl, handle, option, text))
    }

    private func check(_ code: CURLcode) throws {
        guard code != CURLE_OK else { return }
        throw Diagnostic("libcurl refuses a setting: \(String(cString: wend_curl_describe(curl, code)))")
    }
}

/// The file of the authorities that the system trusts. libcurl knows only the path on the distribution that built it,
/// and the libcurl of `make dist` also runs on others.
enum SystemCertificates {
    #if os(Linux)
        /// Where Debian and Ubuntu, Fedora and Red Hat (twice), openSUSE and Alpine keep it.
        static let paths = [
            "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
            "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem",
        ]
    #else
        static let paths: [String] = []
    #endif

    /// Nil leaves the choice to libcurl.
    static func find(among paths: [String] = paths) -> String? {
        paths.first { FileStatus($0).map { $0.isRegular && $0.size > 0 } ?? false }
    }
}
