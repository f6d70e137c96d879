import WendIO
import WendModel
import WendSyntax

/// A command that `wend update` can run again, once the saved options have been applied to it.
protocol SavableCommand: Command {
    func runAgain(_ saved: SavedOutput, in update: OutputUpdate) throws -> OutputResult
}

/// What became of one saved output.
struct OutputResult {
    /// These count files.
    var written = 0
    var removed = 0
    var unchanged = 0
    /// These count what was added to the streets.
    var blocks = 0
    var names = 0
    var warnings: [Diagnostic] = []
    var failures: [Diagnostic] = []

    /// Such as `2 files written and 1 removed`.
    func wording(isDryRun: Bool) -> String {
        let parts: [(count: Int, noun: String, done: String, planned: String)] = [
            (written, "file", "written", "to write"), (removed, "file", "removed", "to remove"),
            (blocks, "square", "fetched", "to fetch"), (names, "place", "named", "to name"),
        ]
        let changes = parts.filter { $0.count > 0 }.map {
            "\($0.count.counted($0.noun)) \(isDryRun ? $0.planned : $0.done)"
        }
        guard !failures.isEmpty else { return changes.isEmpty ? "up to date" : changes.listed() }
        return changes.isEmpty && unchanged == 0
            ? "failed" : (changes + ["\(failures.count.counted("file")) left alone"]).listed()
    }

    func json(of saved: SavedOutput) -> JSONValue {
        let counts =
            saved.command == .streets
            ? saved.json.adding(["blocks": blocks, "names": names])
            : saved.json.adding(["written": written, "removed": removed, "unchanged": unchanged])
        return counts.adding(["warnings": warnings.map(\.description), "errors": failures.map(\.description)])
    }
}

/// One run over an archive's saved outputs, for the command and the app. Each output reads the archive by its own options.
struct OutputUpdate {
    /// The archive's path as it was typed, since its streets lie beside that name.
    let archive: String
    let console: Console
    var reporting = ReportingOptions()
    var isDryRun = false
    var isConfirmed = false
    /// Without it, new places are named from the streets that are there.
    var fetchesStreets = true
    /// As `wend journal --rebuild`, but with the options that the vault remembers.
    var rebuildsJournals = false

    var store: SavedOutputs { SavedOutputs(in: console.environment) }

    /// The places files of all its outputs. What is private in one is private for streets and new outputs too.
    func placesFiles() throws -> [String] { try store.outputs(of: archive).flatMap(\.placesFiles).distinct }

    /// A failure ends only its own output. `tell` hears of each when it is done.
    @discardableResult func run(_ outputs: [SavedOutput], tell: (SavedOutput, OutputResult) -> Void = { _, _ in })
        throws
        -> [(output: SavedOutput, result: OutputResult)]
    {
        guard !outputs.isEmpty else { return [] }
        let turn =
            isDryRun
            ? nil
            : try store.takeTurn("update") {
                if !reporting.isQuiet { console.tell(["Waiting for another update to end."]) }
            }
        defer { withExtendedLifetime(turn) {} }
        // Streets come first, since they change the names and routes in the others.
        return (outputs.filter { $0.command == .streets } + outputs.filter { $0.command != .streets }).map { output in
            var result = OutputResult()
            do { result = try run(output) } catch { result.failures = [Diagnostic(describing: error)] }
            tell(output, result)
            return (output, result)
        }
    }

    /// Saves a new output and writes it, for those who typed no command. One that cannot be written is not kept.
    func add(_ command: SavedOutput.Kind, in folder: String, options: [GivenOption]) throws -> (
        output: SavedOutput, result: OutputResult
    ) {
        let destination = GivenOption(name: "output", value: folder, isPath: true)
        var output = try SavedOutput(command, archive: archive, options: [destination] + options)
        output.addPlacesFiles(try placesFiles())
        guard try !store.all().contains(where: { $0.target == output.target }) else {
            throw Diagnostic("it is kept up to date already", path: folder, remedy: "choose another folder")
        }
        let result = try run(output)
        return (try store.save(output), result)
    }

    /// If the user has moved an output, the copy that they use is no longer kept up to date.
    func warning(ofRemade saved: SavedOutput) -> Diagnostic {
        Diagnostic(
            "it was gone, so this is a new one", path: saved.destination,
            remedy: "if you moved it, save it again with its new path, and then run: "
                + "wend update \(archive.asShellWord) --forget \(saved.number)")
    }

    private func run(_ saved: SavedOutput) throws -> OutputResult {
        guard saved.hasItsArchive else {
            throw Diagnostic(
                "this is another history than the one that the output was saved for", path: archive,
                remedy: "if it is meant, run: \(saved.commandLine)\(saved.command == .streets ? "" : " --save")")
        }
        if let folder = saved.destination?.parentPath, FileStatus(folder)?.isFolder != true {
            throw Diagnostic("there is no such folder", path: folder, remedy: "make it, or connect its disk")
        }
        return switch saved.command {
        case .streets: try run(Streets.self, as: saved)
        case .journal: try run(WriteJournal.self, as: saved)
        case .convert: try run(Convert.self, as: saved)
        }
    }

    private func run<Saved: SavableCommand>(_: Saved.Type, as saved: SavedOutput) throws -> OutputResult {
        var command = Saved()
        // A mistyped option must not pass for an operand, since it may be the places file.
        if let stray = try ArgumentParser(for: Saved.self).parse(saved.options, into: &command).first {
            throw Diagnostic(
                "'\(stray)' is not an option", path: try store.path(of: "outputs.json"), remedy: "write --name=value")
        }
        return try command.runAgain(saved, in: self)
    }
}
