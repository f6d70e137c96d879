#if canImport(CryptoKit)
    import CryptoKit
#else
    import CNettle
#endif

/// SHA-256, from the system's library.
enum SHA256 {
    static func digest(_ message: [UInt8]) -> [UInt8] {
        #if canImport(CryptoKit)
            return Array(CryptoKit.SHA256.hash(data: message))
        #else
            var context = sha256_ctx()
            var digest = [UInt8](repeating: 0, count: Int(SHA256_DIGEST_SIZE))
            nettle_sha256_init(&context)
            nettle_sha256_update(&context, message.count, message)
            nettle_sha256_digest(&context, digest.count, &digest)
            return digest
        #endif
    }
}
