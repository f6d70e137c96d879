import CWendSystem
import Foundation
import Synchronization

/// What only the command may change, since it owns the process and a library does not.
package enum ProcessSetup {
    private static let postponement = Mutex(())

    /// Has Ctrl-C wait for `body`, which must be quick.
    static func withoutInterruption(_ body: () throws -> Void) rethrows {
        try postponement.withLock { _ in try body() }
    }

    /// Call it before any thread starts.
    package static func apply() {
        wend_allow_open_files(1 << 16)
        handleSignals()
    }

    /// Makes a closed pipe and a file size limit ordinary errors, and has Ctrl-C remove what is staged.
    private static func handleSignals() {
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
        DispatchQueue.global().async { [ending] in
            var signals = ending
            var number: Int32 = 0
            guard sigwait(&signals, &number) == 0 else { return }
            withoutInterruption {
                StagingFolder.removeAll {
                    pthread_sigmask(SIG_UNBLOCK, &signals, nil)
                    raise(number)
                    _exit(128 + number)
                }
            }
        }
    }
}
