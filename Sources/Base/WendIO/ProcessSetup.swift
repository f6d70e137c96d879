import CWendSystem
import Dispatch
import Synchronization
import WendModel
import WendPlatform

/// What only the command may change, since it owns the process and a library does not.
package enum ProcessSetup {
    private static let postponement = Mutex(())
    /// Nil unless the command ends by itself when it is asked to.
    private static let stopRequest = Mutex<DispatchSemaphore?>(nil)
    /// In bytes. The thread that waits for signals only removes files.
    private static let watcherStackSize = 256 << 10

    /// Has Ctrl-C wait for `body`, which must be quick.
    static func withoutInterruption(_ body: () throws -> Void) rethrows {
        try postponement.withLock { _ in try body() }
    }

    /// Call it before any thread starts.
    package static func apply() throws(Diagnostic) {
        wend_prepare_for_memory_limit()
        wend_map_large_allocations()
        wend_allow_open_files(1 << 16)
        try handleSignals()
    }

    /// Runs `start`, and returns at the next Ctrl-C, SIGTERM or SIGHUP, so that a server can finish its work. A second
    /// signal ends the process as usual.
    package static func waitForStopSignal(after start: () throws -> Void) rethrows {
        let request = DispatchSemaphore(value: 0)
        stopRequest.withLock { $0 = request }
        defer { stopRequest.withLock { $0 = nil } }
        try start()
        request.wait()
    }

    /// For a process that lasts, once it has let go of much.
    package static func releaseFreeMemory() { wend_release_free_memory() }

    /// Makes a closed pipe and a file size limit ordinary errors, and has Ctrl-C remove what is staged.
    private static func handleSignals() throws(Diagnostic) {
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        var ending = sigset_t()
        sigemptyset(&ending)
        for number in [SIGINT, SIGTERM, SIGHUP] {
            // One that is ignored, as under nohup, stays so.
            let before = signal(number, SIG_DFL)
            signal(number, before)
            if before == nil { sigaddset(&ending, number) }
        }
        pthread_sigmask(SIG_BLOCK, &ending, nil)
        let watcher = SystemThread(stackSize: watcherStackSize) { [ending] in
            var signals = ending
            var number: Int32 = 0
            guard sigwait(&signals, &number) == 0 else { return }
            if let request = stopRequest.withLock({ $0.take() }) {
                request.signal()
                guard sigwait(&signals, &number) == 0 else { return }
            }
            withoutInterruption {
                StagingFolder.removeAll {
                    pthread_sigmask(SIG_UNBLOCK, &signals, nil)
                    raise(number)
                    _exit(128 + number)
                }
            }
        }
        guard watcher == nil else { return }
        pthread_sigmask(SIG_UNBLOCK, &ending, nil)
        throw Diagnostic(
            "cannot start a thread: out of memory or processes",
            remedy: "raise the limit that `ulimit -v` or `ulimit -u` shows")
    }
}
