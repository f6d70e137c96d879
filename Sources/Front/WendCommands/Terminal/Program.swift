import WendIO
import WendModel
import WendPlatform

/// Another program that wend starts, such as a browser. It is silent, and Ctrl-C on wend does not reach it.
struct Program {
    private var process = pid_t()

    /// `name` is looked up in the `PATH`. No shell sees the arguments.
    init(_ name: String, arguments: [String], environment: [String: String]) throws {
        #if os(macOS)
            var attributes: posix_spawnattr_t?
            var actions: posix_spawn_file_actions_t?
        #else
            var attributes = posix_spawnattr_t()
            var actions = posix_spawn_file_actions_t()
        #endif
        posix_spawnattr_init(&attributes)
        posix_spawn_file_actions_init(&actions)
        let words = ([name] + arguments).map { $0.withCString { strdup($0) } }
        let variables = environment.map { "\($0)=\($1)".withCString { strdup($0) } }
        defer {
            posix_spawnattr_destroy(&attributes)
            posix_spawn_file_actions_destroy(&actions)
            for text in words + variables { free(text) }
        }
        // wend blocks and ignores signals, which a child would inherit.
        var signals = sigset_t()
        sigemptyset(&signals)
        posix_spawnattr_setsigmask(&attributes, &signals)
        sigfillset(&signals)
        posix_spawnattr_setsigdefault(&attributes, &signals)
        posix_spawnattr_setflags(
            &attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP))
        for stream in [STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO] {
            posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0)
        }
        let code = posix_spawnp(&process, name, &actions, &attributes, words + [nil], variables + [nil])
        guard code == 0 else { throw Diagnostic.system(code: code, "start", name) }
    }

    /// Waits for its end.
    func succeeds() -> Bool {
        var status: Int32 = 0
        return waitpid(process, &status, 0) == process && status == 0
    }
}
