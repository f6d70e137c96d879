import WendIO

/// The user's browser, which is asked to show an address.
struct Browser {
    private let environment: [String: String]
    /// Each is tried if the one before it fails.
    private let commands: [[String]]
    private let first: Program?

    /// It does not wait. `address` must hold nothing that PowerShell would interpret, such as `&`, `$` or a space.
    init(showing address: String, environment: [String: String]) {
        self.environment = environment
        commands = Self.openers(in: environment).map { $0 + [address] }
        first = Self.start(commands[0], environment: environment)
    }

    /// Waits for the answer.
    func hasOpened() -> Bool {
        first?.succeeds() == true
            || commands.dropFirst().contains { Self.start($0, environment: environment)?.succeeds() == true }
    }

    private static func start(_ words: [String], environment: [String: String]) -> Program? {
        try? Program(words[0], arguments: Array(words.dropFirst()), environment: environment)
    }

    private static func openers(in environment: [String: String]) -> [[String]] {
        #if os(macOS)
            return [["open"]]
        #else
            // Under WSL the browser is a Windows program, and WSL forwards the port to it.
            let isWSL =
                ["WSL_INTEROP", "WSL_DISTRO_NAME"].contains { environment[$0] != nil }
                || FileStatus("/proc/sys/fs/binfmt_misc/WSLInterop") != nil
            return (isWSL ? [["powershell.exe", "-NoProfile", "/c", "start"]] : []) + [["xdg-open"]]
        #endif
    }
}
