import WendIO

/// wend's folders in the user's home, by the XDG base directory rules.
package enum UserFolder {
    /// For its dealings with servers.
    case state
    /// For what the user has set up.
    case config

    /// Nil without a home folder.
    package func path(in environment: [String: String]) -> String? {
        let (variable, usual) = self == .state ? ("XDG_STATE_HOME", ".local/state") : ("XDG_CONFIG_HOME", ".config")
        let home = environment["HOME"].flatMap { $0.isEmpty ? nil : $0.appendingPath(usual) }
        return (environment[variable].flatMap { $0.hasPrefix("/") ? $0 : nil } ?? home)?.appendingPath("wend")
    }
}
