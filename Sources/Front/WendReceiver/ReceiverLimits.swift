import WendHTTP
import WendModel

/// Bounds far above what any app sends.
package struct ReceiverLimits: Sendable {
    /// In bytes. Overland's largest batch has 1,000 fixes of about 600 bytes.
    static let bodySize = 4 << 20
    /// Bytes of a body that stay in memory while it arrives. A message with one fix has under 1,000.
    static let smallBodySize = 16 << 10
    /// So many bodies at a time may stay in memory up to `batchSize`, which spares a backlog a file for each batch.
    static let batchesInMemory = 4
    static let batchSize = 1 << 20
    /// Bytes of one entry in a batch. With `entryCount`, it bounds the memory and time that reading a body takes.
    static let entrySize = 64 << 10
    /// The most entries in one request, usable or not: twenty times Overland's largest batch.
    static let entryCount = 20_000

    package var server = HTTPServer.Limits()
    /// How long a request waits for another program to free the archive. It may do so more than once, and Traccar
    /// Client gives up after 15 s.
    package var busyTimeout = TimeSpan.seconds(5)

    package init() {
        // Each connection has a thread, and one address must not take them all.
        server.connections = 512
        server.connectionsPerAddress = 256
        // A phone that has lost its network never closes its connection.
        server.idleTime = .seconds(60)
        // In bytes. A request's head must fit, and no app's comes near it.
        server.bufferSize = 32 << 10
    }
}
