import WendActions
import WendIO
import WendModel
import WendStore

/// What a run of `journal` or `convert` means for the saved outputs. With `--save` it becomes one. Without, it may be a
/// run by hand of one that is saved, which must then learn of its private places and of the files that it wrote.
struct Saving {
    private let output: SavedOutput
    /// The saved output that has the same target.
    private let earlier: SavedOutput?
    private let isAsked: Bool
    private let given: [GivenOption]
    private let store: SavedOutputs

    /// Nil if the run changes nothing for them. It refuses what cannot be saved before anything is written.
    init?(_ command: SavedOutput.Kind, inputs: [String], given: [GivenOption], in console: Console) throws {
        store = SavedOutputs(in: console.environment)
        self.given = given
        isAsked = given.has("save")
        if isAsked {
            _ = try store.path(of: "")
            let output = try Self.output(command, inputs: inputs, given: given)
            self.output = output
            earlier = try store.all().first { $0.target == output.target }
            try requireEarlierPlaces()
        } else {
            // An ordinary run does not fail for the sake of the saved outputs.
            guard let all = try? store.all(), !all.isEmpty,
                let output = try? Self.output(command, inputs: inputs, given: given),
                let match = all.first(where: { $0.target == output.target && $0.archive == output.archive })
            else { return nil }
            (self.output, earlier) = (output, match)
        }
        if given.has("dry-run") { return nil }
    }

    private static func output(_ command: SavedOutput.Kind, inputs: [String], given: [GivenOption]) throws
        -> SavedOutput
    {
        guard let archive = inputs.first, FileStatus(archive) != nil else {
            throw Diagnostic.system("open", inputs.first ?? "")
        }
        guard try Archive.isArchive(at: archive) else {
            throw Diagnostic.usage(
                "--save needs an archive as the first input",
                remedy: "make one: wend update history.wend \(archive.asShellWord)")
        }
        guard given.has("output") else {
            throw Diagnostic.usage("--save needs a file or a folder", remedy: "name it with -o")
        }
        return try SavedOutput(command, archive: archive, inputs: Array(inputs.dropFirst()), options: given)
    }

    private func requireEarlierPlaces() throws {
        guard let earlier, let dropped = earlier.placesFiles.first(where: { !output.placesFiles.contains($0) }) else {
            return
        }
        throw Diagnostic(
            "this output is saved with the places in \(dropped), which may be private",
            remedy: "add --places \(dropped.asShellWord), or first run: "
                + "wend update \(earlier.archive.asShellWord) --forget \(earlier.number)")
    }

    /// A run that appends, or is for other dates than the saved ones, keeps what a file held before. No update could
    /// write that again.
    private var ownsWhatItWrote: Bool {
        guard !given.has("append") else { return false }
        guard !isAsked, let earlier else { return true }
        return output.inputs == earlier.inputs
            && ["since", "until"].allSatisfy { output.values(of: $0) == earlier.values(of: $0) }
    }

    /// Call it once the files are written. Gives what to tell.
    func finish(written files: [String] = []) throws -> [String] {
        if output.command == .convert, ownsWhatItWrote || isAsked,
            let destination = given.last(where: { $0.name == "output" })?.value
        {
            try OwnFiles(of: output, at: destination, in: store).record(ownsWhatItWrote ? files : [])
        }
        guard !isAsked else {
            let saved = try store.save(output)
            let replaced = earlier == nil ? "" : ", in place of the one before"
            return [
                "Saved as output \(saved.number)\(replaced). `wend update \(saved.archive.asShellWord)` writes it again."
            ]
        }
        guard let earlier else { return [] }
        var saved = earlier
        saved.addPlacesFiles(output.placesFiles)
        if saved.command == .journal { saved.takeVaultOptions(of: output, forgettingOthers: given.has("rebuild")) }
        if saved != earlier { try store.save(saved) }
        guard saved.placesFiles != earlier.placesFiles else { return [] }
        return ["Saved output \(saved.number) now uses \(output.placesFiles.listed()) too."]
    }
}

extension [GivenOption] {
    func has(_ name: String) -> Bool { contains { $0.name == name } }
}
