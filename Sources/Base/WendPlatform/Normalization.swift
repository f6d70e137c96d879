#if !canImport(Darwin)
    import CUTF8Proc
#endif

extension String {
    #if canImport(Darwin)
        /// Unicode's NFC: a letter and its accents are one scalar where they can be.
        package var composed: String { precomposedStringWithCanonicalMapping }
        /// Unicode's NFKD: accents stand apart, and ligatures and wide forms are plain letters.
        package var decomposed: String { decomposedStringWithCompatibilityMapping }
    #else
        /// Unicode's NFC: a letter and its accents are one scalar where they can be.
        package var composed: String { normalized(UTF8PROC_COMPOSE.rawValue) }
        /// Unicode's NFKD: accents stand apart, and ligatures and wide forms are plain letters.
        package var decomposed: String { normalized(UTF8PROC_DECOMPOSE.rawValue | UTF8PROC_COMPAT.rawValue) }

        private func normalized(_ form: UInt32) -> String {
            var result: UnsafeMutablePointer<UInt8>?
            let count = utf8proc_map(self, utf8.count, &result, utf8proc_option_t(form | UTF8PROC_STABLE.rawValue))
            defer { free(result) }
            // A Swift string is valid UTF-8, which leaves one way to fail.
            guard count >= 0 else { fatalError("out of memory") }
            return String(decoding: UnsafeBufferPointer(start: result, count: count), as: UTF8.self)
        }
    #endif
}
