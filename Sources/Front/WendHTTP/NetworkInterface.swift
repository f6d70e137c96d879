import WendIO
import WendPlatform

/// One of this computer's IPv4 addresses in a network.
package struct NetworkInterface {
    let name: String
    let host: String
    /// Whether it is a tunnel, such as a VPN's.
    var isTunnel = false

    package static func all() -> [NetworkInterface] {
        var first: UnsafeMutablePointer<ifaddrs>?
        guard getifaddrs(&first) == 0, let first else { return [] }
        defer { freeifaddrs(first) }
        return sequence(first: first, next: \.pointee.ifa_next).compactMap { interface in
            let flags = interface.pointee.ifa_flags
            guard let address = interface.pointee.ifa_addr, address.pointee.sa_family == sa_family_t(AF_INET),
                flags & UInt32(IFF_UP | IFF_LOOPBACK) == UInt32(IFF_UP),
                let host = ListenAddress(address, size: socklen_t(MemoryLayout<sockaddr_in>.size))?.host
            else { return nil }
            return NetworkInterface(
                name: String(cString: interface.pointee.ifa_name), host: host,
                isTunnel: flags & UInt32(IFF_POINTOPOINT) != 0)
        }
    }

    /// Linux's table of routes. It is empty on other systems.
    package static func routeTable() -> String {
        String(decoding: (try? FileSystem.contents(of: "/proc/net/route")) ?? [], as: UTF8.self)
    }
}

extension [NetworkInterface] {
    /// The address at which a phone in the same network most likely reaches this computer: that of the default route,
    /// and not one of a bridge for containers or virtual machines. Without a table, Ethernet and Wi-Fi come first, which
    /// macOS calls `en0` and so on.
    package func bestHost(routeTable: String = NetworkInterface.routeTable()) -> String? {
        // The columns are the interface, destination, gateway, flags, references, uses, metric and mask. A default route has no mask.
        var metrics: [String: Int] = [:]
        for line in routeTable.split(whereSeparator: \.isNewline) {
            let cells: [String] = line.split(whereSeparator: \.isWhitespace).map(String.init)
            guard cells.count > 7, Int(cells[7], radix: 16) == 0, let metric = Int(cells[6]) else { continue }
            metrics[cells[0]] = Swift.min(metric, metrics[cells[0]] ?? .max)
        }
        func rank(_ interface: NetworkInterface) -> (Int, Int, Int, Int) {
            let isPhysical = ["en", "eth", "wl"].contains { interface.name.hasPrefix($0) }
            let range = ["192.168.", "10.", ""].firstIndex { interface.host.hasPrefix($0) } ?? 0
            return (interface.isTunnel ? 1 : 0, metrics[interface.name] ?? .max, isPhysical ? 0 : 1, range)
        }
        return self.min { rank($0) < rank($1) }?.host
    }
}
