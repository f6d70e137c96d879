import WendPlatform

/// A numeric address of either version.
struct IPAddress {
    /// Four, or sixteen.
    private let bytes: [UInt8]

    /// Only the usual spellings. Others, such as `010.0.0.1`, mean different things to different resolvers.
    init?(_ text: String) {
        guard text.contains(":") else {
            var four = [UInt8](repeating: 0, count: 4)
            // Some systems take leading zeros, so the address must also be spelled as it was given.
            guard inet_pton(AF_INET, text, &four) == 1, four.map(String.init).joined(separator: ".") == text else {
                return nil
            }
            bytes = four
            return
        }
        var six = [UInt8](repeating: 0, count: 16)
        guard inet_pton(AF_INET6, text, &six) == 1 else { return nil }
        let isMappedFour = six.starts(with: [UInt8](repeating: 0, count: 10) + [0xFF, 0xFF])
        bytes = isMappedFour ? Array(six.suffix(4)) : six
    }

    /// Whether the internet does not route it: loopback, private networks, link-local, and the shared range of VPNs.
    var isPrivate: Bool {
        guard bytes.count == 4 else {
            let isLoopback = bytes == [UInt8](repeating: 0, count: 15) + [1]
            return isLoopback || bytes[0] & 0xFE == 0xFC || (bytes[0] == 0xFE && bytes[1] & 0xC0 == 0x80)
        }
        switch (bytes[0], bytes[1]) {
        case (127, _), (10, _), (172, 16...31), (192, 168), (169, 254), (100, 64...127): return true
        default: return false
        }
    }
}
