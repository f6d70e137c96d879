import WendModel
import WendNetwork
import WendPlatform

/// How to reach servers. Tests give transports and a waiter of their own.
package struct Connector: @unchecked Sendable {
    let retries: Int
    let waiter: any Waiter
    /// Is called on one thread at a time for each server.
    let connect: (ServerAddress) throws -> any Transport

    package init(
        retries: Int, waiter: any Waiter = SleepingWaiter(), connect: @escaping (ServerAddress) throws -> any Transport
    ) {
        self.retries = retries
        self.waiter = waiter
        self.connect = connect
    }
}

/// Sends GETs to one address, from any thread. Each thread at work has a connection, which the next one uses again.
final class ServerClient {
    let address: ServerAddress
    private let connector: Connector
    // `lock` guards all below it.
    private let lock = Lock()
    private var idle: [any Transport] = []
    private var hasReachedServer = false

    init(of address: ServerAddress, connector: Connector) {
        self.address = address
        self.connector = connector
    }

    /// It tries again while the server is busy or the connection breaks.
    func reply(to request: Request) throws -> Reply {
        let transport = try lock.withLock { try idle.popLast() ?? connector.connect(address) }
        defer { lock.withLock { idle.append(transport) } }
        var backOff = BackOff(retries: connector.retries)
        while true {
            var (problem, asked): (Diagnostic, TimeSpan?)
            var isTemporary = true
            switch try transport.send(request) {
            case .answered(let reply):
                lock.withLock { hasReachedServer = true }
                guard reply.isTemporaryRefusal else { return reply }
                problem = Diagnostic("it is down or busy (status \(reply.status))", remedy: "run this again later")
                asked = reply.retryAfter
            case .unsent(let cause, let canPass): (problem, asked, isTemporary) = (cause, nil, canPass)
            case .unanswered(let cause): (problem, asked) = (cause, nil)
            }
            problem.path = address.url
            backOff.hasReachedServer = isTemporary && lock.withLock { hasReachedServer }
            connector.waiter.wait(try backOff.wait(after: problem, asked: asked))
        }
    }
}
