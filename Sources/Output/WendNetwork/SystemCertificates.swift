import WendIO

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
