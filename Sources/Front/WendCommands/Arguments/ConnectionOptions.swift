import WendActions
import WendModel
import WendNetwork
import WendUpload

/// Where a server is and how to reach it, for every command that can connect to one.
struct ConnectionOptions {
    private(set) var url: String?
    private(set) var settings = CurlTransport.Settings()
    private(set) var retries = Uploader.usualRetries
    private(set) var allowsHTTP = false

    /// Nil without `--url`.
    func address() throws -> ServerAddress? { try url.map { try ServerAddress($0, allowsHTTP: allowsHTTP) } }

    static func group(exampleURL: String) -> OptionGroup<Self> {
        OptionGroup(
            "The connection",
            [
                Option("url", .text("URL"), help: "The server's address, such as \(exampleURL).") { $0.url = $1 },
                .flag("allow-http", help: "Allow plain HTTP to an address that is not private.") {
                    $0.allowsHTTP = true
                },
                Option("ca-file", .path("FILE"), help: "Trust these PEM certificates, such as your own authority's.") {
                    $0.settings.authorityFile = $1
                },
                Option("timeout", .text("DURATION"), help: "How long one request may take. Default: 2min.") {
                    $0.settings.timeout = try $1.asDuration()
                    guard ((.seconds(1))...(.days(1))).contains($0.settings.timeout) else {
                        throw Diagnostic.usage("it must be from 1s to 1d")
                    }
                },
                Option("retries", .text("N"), help: "How often to try again when the server is busy. Default: 5.") {
                    $0.retries = $1 == "0" ? 0 : try $1.asCount()
                },
            ])
    }
}
