/// A lock whose holder can wait until another thread has changed what it guards.
package final class Condition: @unchecked Sendable {
    // The system finds them by their addresses, which a stored value does not keep.
    private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
    private let change = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)

    package init() {
        pthread_mutex_init(mutex, nil)
        pthread_cond_init(change, nil)
    }

    deinit {
        pthread_cond_destroy(change)
        pthread_mutex_destroy(mutex)
        change.deallocate()
        mutex.deallocate()
    }

    package func lock() { pthread_mutex_lock(mutex) }
    package func unlock() { pthread_mutex_unlock(mutex) }

    /// Frees the lock until the next `broadcast`. It may also return without one, so call it in a loop.
    package func wait() { pthread_cond_wait(change, mutex) }
    package func broadcast() { pthread_cond_broadcast(change) }

    package func withLock<Value>(_ body: () throws -> Value) rethrows -> Value {
        lock()
        defer { unlock() }
        return try body()
    }
}
