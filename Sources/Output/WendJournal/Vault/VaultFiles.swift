import WendIO
import WendModel

/// What became of one file.
struct FileResult {
    enum Outcome { case created, changed, unchanged, removed }

    enum Remark: Equatable {
        case fromLongerHistory, withoutProperties
        /// It lost wend's block and keys, and stays for what the user wrote.
        case keptForUser
        /// The same, where its place is now part of the one with that note.
        case keptBeside(successor: String)
        /// It lost the lines that told of a private place.
        case withoutPrivateLines
    }

    let path: String
    let outcome: Result<Outcome, Diagnostic>
    var remark: Remark?
    /// What the user had typed into wend's block and keys.
    var usersText = ""

    /// Whether it says nothing but what this run's history says.
    var isUpToDate: Bool { (try? outcome.get()) != nil && remark != .fromLongerHistory }
}

/// Changes single files of a vault, by their paths from its root. A failure is a result, so that it stops no other
/// file. Any thread may use it.
struct VaultFiles {
    private let vault: String
    private let transaction: FileTransaction

    init(options: JournalOptions) {
        vault = options.vault
        transaction = FileTransaction(isDryRun: options.isDryRun)
    }

    func update(_ path: String, _ change: ([UInt8]?) throws -> [UInt8]) -> FileResult {
        result(for: path) {
            switch try transaction.update(vault.appendingPath(path), change: change) {
            case .created: .created
            case .replaced: .changed
            case .unchanged: .unchanged
            }
        }
    }

    func replace(_ file: LeftoverFile, with bytes: [UInt8], remark: FileResult.Remark?) -> FileResult {
        var result = update(file.path) { old in
            guard old == file.bytes else { throw Diagnostic.changedMeanwhile(vault.appendingPath(file.path)) }
            return bytes
        }
        if result.isUpToDate { result.remark = remark }
        return result
    }

    func remove(_ path: String, holding content: [UInt8]) -> FileResult {
        result(for: path) {
            try transaction.remove(vault.appendingPath(path), holding: content)
            return .removed
        }
    }

    /// Whether the file is still as it was read, and not read-only.
    func canRemove(_ file: LeftoverFile) -> Bool {
        (try? FileTransaction(isDryRun: true).remove(vault.appendingPath(file.path), holding: file.bytes)) != nil
    }

    /// Fails for one that the user has edited.
    func removeAttachment(_ path: String) -> FileResult {
        result(for: path) {
            let content = try FileSystem.contents(of: vault.appendingPath(path))
            try Attachment.requireUnedited(content)
            return try remove(path, holding: content).outcome.get()
        }
    }

    func result(for path: String, of work: () throws -> FileResult.Outcome) -> FileResult {
        let path = vault.appendingPath(path)
        do {
            return FileResult(path: path, outcome: .success(try work()))
        } catch {
            return FileResult(path: path, outcome: .failure(Diagnostic(describing: error).at(path)))
        }
    }
}
