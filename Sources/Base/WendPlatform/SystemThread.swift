/// A thread that says when it cannot start. Dispatch and Foundation instead wait for ever, or do nothing.
package struct SystemThread {
    /// In bytes, as much as a main thread has. A thread that may read any input needs it.
    package static let mainStackSize = 8 << 20

    private let handle: pthread_t

    private final class Body {
        let run: () -> Void

        init(_ run: @escaping () -> Void) { self.run = run }
    }

    /// Nil when memory, or the number of processes, is at its limit. `stackSize` is in bytes.
    package init?(stackSize: Int = Self.mainStackSize, _ run: @escaping () -> Void) {
        var attributes = pthread_attr_t()
        pthread_attr_init(&attributes)
        defer { pthread_attr_destroy(&attributes) }
        pthread_attr_setstacksize(&attributes, stackSize)
        let body = Unmanaged.passRetained(Body(run))
        #if canImport(Darwin)
            var started: pthread_t?
        #else
            var started = pthread_t()
        #endif
        let status = pthread_create(
            &started, &attributes,
            { pointer in
                (pointer as UnsafeMutableRawPointer?).map { Unmanaged<Body>.fromOpaque($0).takeRetainedValue() }?.run()
                return nil
            }, body.toOpaque())
        guard status == 0, let handle = started as pthread_t? else {
            body.release()
            return nil
        }
        self.handle = handle
    }

    /// Waits for its end.
    package func join() { pthread_join(handle, nil) }

    /// Lets it end without anyone waiting for that.
    package func detach() { pthread_detach(handle) }

    /// Holds up the calling thread. A time of zero or less returns at once.
    package static func sleep(for duration: Duration) {
        let (seconds, attoseconds) = max(duration, .zero).components
        var rest = timespec(tv_sec: Int(seconds), tv_nsec: Int(attoseconds / 1_000_000_000))
        while withUnsafeMutablePointer(to: &rest, { nanosleep($0, $0) }) != 0, errno == EINTR {}
    }
}
