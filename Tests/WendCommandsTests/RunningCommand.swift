import Foundation
import Testing
import WendIO
import WendTestSupport

/// The built command as a process of its own, for what only a process has: signals and limits.
final class RunningCommand {
    enum End: Equatable {
        case status(Int32)
        case signal(Int32)
    }

    private var process = pid_t()
    private var end: End?

    /// In seconds. It only keeps a command that hangs from hanging the tests.
    private static let deadline = 300.0

    private static let executable: String = {
        let bundle = Bundle(for: RunningCommand.self).bundlePath
        return (bundle.fileExtension == "xctest" ? bundle.parentPath : bundle).appendingPath("wend")
    }()

    /// Runs `wend` in the workspace, after the shell commands in `setup`. Its messages go to the file `errors`.
    init(_ arguments: String, in workspace: Workspace, after setup: String = "true") throws {
        let script = "cd \"$0\" && exec 2>errors && \(setup) && exec \"$1\" \(arguments)"
        let words = ["sh", "-c", script, workspace.root, Self.executable].map { $0.withCString { strdup($0) } }
        defer { for word in words { free(word) } }
        #if os(macOS)
            var attributes: posix_spawnattr_t?
        #else
            var attributes = posix_spawnattr_t()
        #endif
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        // The test runner blocks and ignores signals, which a child would inherit.
        var signals = sigset_t()
        sigemptyset(&signals)
        posix_spawnattr_setsigmask(&attributes, &signals)
        sigfillset(&signals)
        posix_spawnattr_setsigdefault(&attributes, &signals)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))
        try #require(posix_spawn(&process, "/bin/sh", nil, &attributes, words + [nil], [nil]) == 0)
    }

    deinit {
        guard end == nil, process > 0 else { return }
        kill(process, SIGKILL)
        waitpid(process, nil, 0)
    }

    func send(_ signal: Int32) {
        if end == nil { kill(process, signal) }
    }

    /// Fails if the command ends before the condition holds.
    func wait(until condition: () -> Bool) throws {
        let start = Date()
        while true {
            let hadEnded = hasEnded
            if condition() { return }
            try #require(!hadEnded && -start.timeIntervalSinceNow < Self.deadline)
            usleep(500)
        }
    }

    func waitForEnd() throws -> End {
        try wait { hasEnded }
        return try #require(end)
    }

    var hasEnded: Bool {
        var status: Int32 = 0
        if end == nil, waitpid(process, &status, WNOHANG) == process {
            end = status & 0x7F == 0 ? .status(status >> 8) : .signal(status & 0x7F)
        }
        return end != nil
    }
}
