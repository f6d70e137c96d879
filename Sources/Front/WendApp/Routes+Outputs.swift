import WendIO
import WendModel
import WendPlatform
import WendSyntax

/// Keeps the saved outputs of archives. They are command lines, so the command supplies it.
package protocol OutputKeeper: Sendable {
    /// What is told before streets are fetched, since `wend update` will fetch them from then on.
    var streetNotice: [String] { get }
    func noteStreets(of archive: String, from hosts: [String]) throws
    /// The archives that the app has made, that have saved outputs, or that lie where the manual puts one.
    func knownArchives() -> [String]
    func remember(madeArchive path: String)

    func outputs(of archive: String) throws -> [JSONValue]
    /// `format` is that of daily files, and nil for a journal. Gives what was written.
    func addOutput(of archive: String, in folder: String, format: String?, units: Units) throws -> JSONValue
    func forgetOutput(_ number: Int, of archive: String) throws
    /// Writes them again, and fetches nothing.
    func updateOutputs(of archive: String) throws -> [JSONValue]
    /// Writes a journal that an update has refused, since it would show more or know less than before.
    func rebuildJournal(_ number: Int, of archive: String) throws -> [JSONValue]
}

extension Routes {
    static func outputs(of session: HistorySession, keeper: any OutputKeeper) -> [String: Route] {
        // The outputs open the archive themselves, which must not happen while the session uses it.
        @Sendable func withArchive(_ work: (String) throws -> JSONValue) throws -> JSONValue {
            try session.exclusively { try work(session.current().requireArchive().path) }
        }
        return [
            "/app/outputs": .get { _ in JSONValue(["outputs": try session.archivePath.map(keeper.outputs) ?? []]) },
            "/app/outputs/add": .post { request in
                let members = try request.members(among: ["folder", "format"])
                let (folder, format) = try (members.text("folder").asTypedPath(), members.optional("format") { $0 })
                return try withArchive {
                    try keeper.addOutput(of: $0, in: folder, format: format, units: request.units)
                }
            },
            "/app/outputs/forget": .post { request in
                try withArchive {
                    try keeper.forgetOutput(request.members(among: ["number"]).number("number"), of: $0)
                    return JSONValue([:])
                }
            },
            "/app/outputs/update": .post { _ in
                try withArchive { JSONValue(["outputs": try keeper.updateOutputs(of: $0)]) }
            },
            "/app/outputs/rebuild": .post { request in
                let number = try request.members(among: ["number"]).number("number")
                return try withArchive { JSONValue(["outputs": try keeper.rebuildJournal(number, of: $0)]) }
            },
            "/app/archives": .get { _ in JSONValue(["archives": session.exclusively(keeper.knownArchives)]) },
            "/app/archives/open": .post { request in
                let path = try request.members(among: ["path"]).text("path")
                try session.exclusively {
                    guard session.inputs.isEmpty, keeper.knownArchives().contains(path) else {
                        throw Diagnostic(
                            "this page cannot open it", path: path, remedy: "wend open \(path.asShellWord)")
                    }
                    session.inputs = [path]
                    session.readAgain()
                }
                return JSONValue([:])
            },
        ]
    }
}

extension String {
    /// A path that no shell has seen, so that `~/` still stands for the home folder.
    package func asTypedPath() throws -> String {
        // Foundation's home folder is the account's, where a shell takes `HOME`.
        let home =
            ProcessInfo.processInfo.environment["HOME"].flatMap { $0.isEmpty ? nil : $0 } ?? URL.homeDirectory.path
        let path = hasPrefix("~/") ? home.appendingPath(String(dropFirst(2))) : self
        guard !isEmpty, !path.hasPrefix("~"), path == path.printable else {
            throw Diagnostic.usage("that is not a path", remedy: "begin it with / or ~/")
        }
        return path
    }
}
