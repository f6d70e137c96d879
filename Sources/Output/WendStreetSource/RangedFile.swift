import WendIO
import WendModel
import WendNetwork
import WendPlatform

/// A file of which only parts are read. After the first read, several threads may read at once.
protocol RangedFile: AnyObject {
    /// What errors call it.
    var name: String { get }
    /// Known after the first read.
    var size: Int { get }

    /// Gives fewer bytes only where the file ends. `range` must not be empty.
    func read(_ range: Range<Int>) throws -> [UInt8]
}

extension RangedFile {
    fileprivate var changed: Diagnostic {
        Diagnostic("the file was replaced or removed while it was read", path: name, remedy: "run this again")
            .ofKind(.changedMeanwhile)
    }
}

final class LocalFile: RangedFile {
    private let file: File
    private let status: FileStatus

    var name: String { file.path }
    var size: Int { status.size }

    init(_ path: String) throws {
        guard let status = FileStatus(path), status.isRegular else {
            throw Diagnostic("this is not a PMTiles file", path: path)
        }
        file = try File(reading: path)
        self.status = status
    }

    func read(_ range: Range<Int>) throws -> [UInt8] {
        let part = range.clamped(to: 0..<size)
        guard file.status == status else { throw changed }
        return try file.read(UInt8.self, count: part.count, at: part.lowerBound)
    }
}

/// A file on a server that answers requests for ranges.
final class RemoteFile: RangedFile {
    /// What a server says once the file is gone, has another entity tag, or has become shorter.
    private static let statusesOfChange = [404, 410, 412, 416]

    private let client: ServerClient
    /// As the first reply stated them. Parts of two versions would not fit together.
    private var version: (size: Int, tag: String?)?

    var name: String { client.address.url }
    var size: Int { version?.size ?? 0 }

    init(at address: ServerAddress, connector: Connector) { client = ServerClient(of: address, connector: connector) }

    func read(_ range: Range<Int>) throws -> [UInt8] {
        // A weak tag never satisfies If-Match, so it is only compared here.
        let condition = version?.tag.flatMap { $0.hasPrefix("W/") ? nil : ["If-Match: \($0)"] } ?? []
        let reply = try client.reply(to: Request(range: range, headers: condition))
        guard reply.status == Reply.partialContent else { throw refusal(status: reply.status) }
        let stated = reply.headers["content-range"]?.split { !$0.isNumber }.compactMap { Int($0) } ?? []
        let wrongPart = Diagnostic(
            "the server sent another part of the file than was asked for", path: name, remedy: Self.copyInstead)
        guard stated.count == 3 else { throw wrongPart }
        let found = (size: stated[2], tag: reply.headers["etag"])
        if version == nil { version = found }
        guard version?.size == found.size, version?.tag == found.tag else { throw changed }
        let part = range.clamped(to: 0..<found.size)
        guard stated[0] == part.lowerBound, stated[1] == part.upperBound - 1, reply.body.count == part.count else {
            throw wrongPart
        }
        return reply.body
    }

    private static let copyInstead = "download the file, or cut your area out of it, and give its path"

    private func refusal(status: Int) -> Diagnostic {
        if version != nil, Self.statusesOfChange.contains(status) { return changed }
        let (problem, remedy) =
            switch status {
            case 200..<300: ("the server ignores ranges, and would send the whole file", Self.copyInstead)
            case 300..<400: ("it redirects to another address, which is not followed", "give that address")
            case 404, 410: ("there is no such file", "check the address")
            default: ("the server refused the request", "check the address")
            }
        return Diagnostic("\(problem) (status \(status))", path: name, remedy: remedy)
    }
}

/// Runs `body` for each item on up to four threads, as many as Protomaps' own tool has connections. After an error no
/// further item is begun.
func forEachAtOnce<Item>(_ items: [Item], _ body: (Item) throws -> Void) throws {
    let (threadCount, stackSize) = (4, 1 << 20)
    let lock = Lock()
    var rest = items[...]
    var failure: (any Error)?
    func serve() {
        while let item = lock.withLock({ failure == nil ? rest.popFirst() : nil }) {
            do { try body(item) } catch { lock.withLock { failure = failure ?? error } }
        }
    }
    withoutActuallyEscaping(serve) { serve in
        let helpers = items.prefix(threadCount).dropFirst().compactMap { _ in SystemThread(stackSize: stackSize, serve)
        }
        serve()
        for helper in helpers { helper.join() }
    }
    if let failure { throw failure }
}
