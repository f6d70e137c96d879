import WendIO
import WendModel
import WendNetwork
import WendStreets
import WendSyntax

// Fetching streets. A `StreetSource` finds a PMTiles file, `RangedFile` reads parts of it from a disk or a server, a
// `FetchPlan` lists the parts that some blocks need, and `StreetFetch` copies them into the streets file.

/// Where tiles come from. Making one sends nothing.
package struct StreetSource: Sendable {
    private enum Origin {
        case file(String)
        case server(ServerAddress)
        case protomaps(list: ServerAddress, builds: ServerAddress, mirror: ServerAddress)
    }

    /// The list has some hundred bytes for each build.
    private static let longestBuildList = 8 << 20

    private let origin: Origin
    private let connector: Connector

    /// `from` is the address or path of a PMTiles file. Without it, the source is Protomaps' daily build of the planet,
    /// and failing that its mirror.
    package init(from: String?, allowsHTTP: Bool = false, connector: Connector) throws {
        self.connector = connector
        guard let from else {
            origin = try .protomaps(
                list: ServerAddress("https://build-metadata.protomaps.dev/builds.json"),
                builds: ServerAddress("https://build.protomaps.com"),
                mirror: ServerAddress("https://data.source.coop/protomaps/openstreetmap/v4.pmtiles"))
            return
        }
        if from.contains("://") {
            origin = .server(try ServerAddress(from, allowsHTTP: allowsHTTP))
        } else {
            guard FileStatus(from) != nil else { throw Diagnostic.system("open", from) }
            origin = .file(from)
        }
    }

    /// Every host that may be asked, in the order of asking. A file has none.
    package var hosts: [String] {
        switch origin {
        case .file: []
        case .server(let address): [address.host]
        case .protomaps(let list, let builds, let mirror): [list.host, builds.host, mirror.host]
        }
    }

    /// Who would learn what, if these blocks were fetched.
    package func disclosure(of blocks: StreetBlocks) -> [String] {
        let squares = "\(blocks.count.counted("square")) of about 15 km"
        let learns = "your IP address, the squares and which of them hold a stay, but no address, route or time."
        return switch origin {
        case .file(let path): ["This copies the map of \(squares) from \(path.fileName)."]
        case .server(let address): ["This fetches the map of \(squares).", "\(address.host) will learn \(learns)"]
        case .protomaps(let list, let builds, let mirror):
            [
                "This fetches the map of \(squares).",
                "\(builds.host), or if that fails \(mirror.host), will learn \(learns)",
                "\(list.host) is only asked for the latest map's name.",
            ]
        }
    }

    /// What the streets file remembers it by. Another file may take a path, so its size counts too.
    var key: String {
        switch origin {
        case .file(let path): "\(path.fileName), \(FileStatus(path)?.size ?? 0) bytes"
        case .server(let address): address.place
        case .protomaps: "Protomaps"
        }
    }

    /// The ways to open the file, each to be tried if the one before fails. A daily build may be deleted while it is
    /// read, and the mirror's file replaced, so each of those has a second turn for that case alone.
    var attempts: [(open: () throws -> any RangedFile, isOnlyAfterChange: Bool)] {
        switch origin {
        case .file(let path): return [({ try LocalFile(path) }, false)]
        case .server(let address): return [({ RemoteFile(at: address, connector: connector) }, false)]
        case .protomaps(let list, let builds, let mirror):
            let daily: () throws -> any RangedFile = {
                RemoteFile(at: try ServerAddress("\(builds.url)/\(latestBuild(in: list))"), connector: connector)
            }
            let mirrored: () throws -> any RangedFile = { RemoteFile(at: mirror, connector: connector) }
            return [(daily, false), (daily, true), (mirrored, false), (mirrored, true)]
        }
    }

    /// Such as `20260827.pmtiles`.
    private func latestBuild(in list: ServerAddress) throws -> String {
        var request = Request(target: "", headers: [], isGet: true)
        request.replyLimit = Self.longestBuildList
        let reply = try ServerClient(of: list, connector: connector).reply(to: request)
        let text = ByteBuffer()
        reply.body.withByteView { text.append($0) }
        var json = JSONCursor(text.paddedView)
        var keys: [String] = []
        // The list is undocumented. If its form changes, no build is found, and the mirror takes over.
        try? json.forEachElement { json in
            var facts: [String: String] = [:]
            try json.forEachMember { json, key in facts[key.string] = try json.string() }
            guard facts["version"]?.hasPrefix("4.") == true, let key = facts["key"] else { return }
            if key.wholeMatch(of: /[0-9A-Za-z_-]+\.pmtiles/) != nil { keys.append(key) }
        }
        withExtendedLifetime(text) {}
        guard reply.status == 200, let latest = keys.max() else {
            throw Diagnostic("it names no build of the map (status \(reply.status))", path: list.url)
        }
        return latest
    }
}
