import Dispatch

/// Lets one thread in at a time. Unlike `Mutex`, it can be held beyond a closure, and waited for with a limit.
package struct Lock: Sendable {
    private let turn = DispatchSemaphore(value: 1)

    package init() {}

    package func lock() { turn.wait() }
    package func unlock() { turn.signal() }

    /// False if it did not come free in that time.
    package func lock(withinSeconds seconds: Double) -> Bool { turn.wait(timeout: .now() + seconds) == .success }

    package func withLock<Value>(_ body: () throws -> Value) rethrows -> Value {
        lock()
        defer { unlock() }
        return try body()
    }
}
