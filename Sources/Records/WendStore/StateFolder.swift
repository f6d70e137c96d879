import WendIO

/// Where wend remembers its dealings with servers, by the XDG base directory rules.
enum StateFolder {
    /// Nil without a home folder.
    static func path(in environment: [String: String]) -> String? {
        let home = environment["HOME"].flatMap { $0.isEmpty ? nil : $0.appendingPath(".local/state") }
        return (environment["XDG_STATE_HOME"].flatMap { $0.hasPrefix("/") ? $0 : nil } ?? home)?.appendingPath("wend")
    }
}
