#if canImport(CryptoKit)
    import CryptoKit
#else
    import CNettle
#endif

/// SHA-256, from the system's library.
package enum SHA256 {
    package static func digest(_ message: [UInt8]) -> [UInt8] {
        #if canImport(CryptoKit)
            return Array(CryptoKit.SHA256.hash(data: message))
        #else
            var digest = [UInt8](repeating: 0, count: Int(SHA256_DIGEST_SIZE))
            wend_sha256(message, message.count, &digest)
            return digest
        #endif
    }
}
