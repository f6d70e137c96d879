import WendModel

/// What became of a journal's files.
package struct JournalResult: Sendable {
    package internal(set) var created: [String] = []
    package internal(set) var changed: [String] = []
    package internal(set) var unchanged: [String] = []
    package internal(set) var removed: [String] = []
    package internal(set) var failures: [Diagnostic] = []
    package internal(set) var warnings: [Diagnostic] = []
    /// How many notes of each kind the period holds.
    package var counts: [(noun: String, count: Int)] = []
}

extension JournalResult {
    /// Where a file has both results, the later one counts.
    init(written: [FileResult], cleaned: [FileResult]) {
        self.init()
        let cleanedPaths = Set(cleaned.map(\.path))
        let results = written.filter { !cleanedPaths.contains($0.path) } + cleaned
        for result in results {
            switch result.outcome {
            case .success(.created): created.append(result.path)
            case .success(.changed): changed.append(result.path)
            case .success(.unchanged): unchanged.append(result.path)
            case .success(.removed): removed.append(result.path)
            case .failure(let problem): failures.append(problem)
            }
        }
        func paths(_ remark: FileResult.Remark) -> [String] { results.filter { $0.remark == remark }.map(\.path) }
        warnings += paths(.withoutProperties).map {
            Diagnostic("its front matter is not plain key: value lines, so wend wrote only its block", path: $0)
        }
        warnings += paths(.keptForUser).map {
            Diagnostic(
                "its subject is now private, is gone or has another note, so wend took its own part out and kept yours",
                path: $0,
                remedy: "check its name and your text, then move or remove it")
        }
        for result in results {
            guard case .keptBeside(let successor) = result.remark else { continue }
            warnings.append(
                Diagnostic(
                    "its place now has the note \(successor), so wend took its own part out and kept yours",
                    path: result.path, remedy: "move your text there, and remove this note"))
        }
        let cut = paths(.withoutPrivateLines)
        if let example = cut.first {
            warnings.append(
                Diagnostic(
                    "took the lines about a private place out of \(cut.count.counted("note")) that this run "
                        + "does not write, such as \(example)",
                    remedy: "give the whole history to have them written again"))
        }
        let fuller = paths(.fromLongerHistory)
        if let example = fuller.first {
            warnings.append(
                Diagnostic(
                    "kept \(fuller.count.counted("note")) that an earlier run made from a longer history, such as \(example)",
                    remedy:
                        "give the old and the new inputs together, or \(add: .rebuild) with all options to use only these"
                ))
        }
    }
}
