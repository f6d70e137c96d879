import WendActions
import WendIO
import WendModel
import WendPlatform

// The command line. Each `Command` parses its options, calls an action and prints the result. Streams, the clock and
// the environment are injected through `Console`, so tests run commands in process.

/// The `wend` command.
package enum WendCommand {
    /// By what they are for, in the order of the help.
    static let tasks: [(title: String, commands: [any Command.Type])] = [
        ("Start here", [Open.self, Update.self]),
        (
            "Keep an archive",
            [Import.self, PreviewCommand.self, Imports.self, Undo.self, Backup.self, Receive.self]
        ),
        ("Name and correct", [Streets.self, Suggest.self, Edit.self, Edits.self, Doubts.self]),
        (
            "Ask questions",
            [
                Inspect.self, TimelineCommand.self, PlacesCommand.self, Trips.self, Countries.self, Stats.self,
                Mileage.self, Locate.self,
            ]
        ),
        (
            "Write and share",
            [
                Convert.self, WriteJournal.self, CopyTemplates.self, Map.self, Share.self, GeotagCommand.self,
                Upload.self,
            ]
        ),
        ("About wend", [Formats.self, Completions.self, Help.self]),
    ]

    static let commands = tasks.flatMap(\.commands)

    package static func main() -> Never {
        do { try ProcessSetup.apply() } catch {
            Console.process.tell(error: error)
            exit(1)
        }
        exit(run(Array(CommandLine.arguments.dropFirst()), in: .process))
    }

    /// Returns the exit status: 0 done, 1 failed, 2 wrong usage.
    package static func run(_ arguments: [String], in console: Console) -> Int32 {
        do {
            try dispatch(arguments, in: console)
            return 0
        } catch {
            console.clearProgress()
            let problem = Diagnostic(describing: error)
            // A closed pipe is a success: the reader, such as `head`, needs no more output.
            if problem.kind == .closedPipe { return 0 }
            console.tell(error: problem)
            return problem.kind == .usage ? 2 : 1
        }
    }

    static func command(named name: String) throws -> any Command.Type {
        if let command = commands.first(where: { $0.page.name == name }) { return command }
        guard name != "export" else {
            throw Diagnostic.usage(
                "the command that exports is convert",
                remedy: "wend convert history.wend -o history.gpx, or wend help convert")
        }
        guard FileStatus(name) == nil else {
            throw Diagnostic.usage("a command comes before the file", remedy: "wend inspect \(name.asShellWord)")
        }
        throw Diagnostic.unknown("command", name, among: commands.map { $0.page.name })
    }

    private static func dispatch(_ arguments: [String], in console: Console) throws {
        switch arguments.first {
        case nil:
            let archives = SavedOutputs(in: console.environment).knownArchives(home: console.environment["HOME"])
            try console.print(HelpText(width: console.width).welcome(archives: archives))
        case "--help", "-h": try console.print(HelpText(width: console.width).overview)
        case "--version", "-V": try console.print("wend \(wendVersion)\n")
        case let name?: try run(command(named: name), with: Array(arguments.dropFirst()), in: console)
        }
    }

    static func run<Chosen: Command>(_: Chosen.Type, with arguments: [String], in console: Console) throws {
        guard !arguments.prefix(while: { $0 != "--" }).contains(where: { $0 == "--help" || $0 == "-h" }) else {
            return try console.print(HelpText(width: console.width).page(of: Chosen.self))
        }
        var command = Chosen()
        let operands = try ArgumentParser(for: Chosen.self).parse(arguments, into: &command)
        try command.run(operands, in: console)
    }
}
