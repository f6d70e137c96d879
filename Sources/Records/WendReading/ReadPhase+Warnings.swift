import WendFormatCore
import WendIO
import WendSyntax

// What is said about a file that cannot be read whole, and how often.
extension ReadPhase {
    /// Half a character at the end of a file that `endsEarly` says nothing about its encoding.
    func encodingError(in input: Input, endsEarly: Bool) -> Diagnostic? {
        guard let (line, isCut) = input.invalidText, !(isCut && endsEarly) else { return nil }
        var problem = Diagnostic.notUTF8(line: line).at(input.path)
        if settings.input.encoding != nil {
            problem.remedyMessage =
                "convert this file alone: beside others, \(.encoding) leaves JSON and XML as they are"
        }
        return problem
    }

    func lackOfZone(in path: String, line: Int?) -> Diagnostic {
        guard settings.input.zone == nil else {
            return Diagnostic(
                "a time names no zone, and its record is in none that is known", path: path, line: line,
                remedy: "give \(.inputZone) a zone such as UTC or Europe/Berlin, in place of local")
        }
        return Diagnostic(
            "a time does not say which zone it is in", path: path, line: line,
            remedy:
                "\(add: .inputZone) with a zone such as UTC or Europe/Berlin, or with local for that of each position"
        )
    }

    func recover(from problem: Diagnostic) throws {
        guard problem.kind == .broken else { throw problem }
        var problem = problem
        guard settings.salvages else {
            problem.remedyMessage =
                problem.remedyMessage
                ?? "download or export it again, or \(add: .salvage) to keep what comes before this point"
            throw problem
        }
        problem.problemMessage = "\(problem.problemMessage); only what comes before was read"
        report.warnings.append(problem)
    }

    func notePassedOver(_ probe: Probe, isOnDisk: Bool) {
        // With `--from`, these include the formats that were ruled out.
        let isNearMiss = probe.isText && !probe.isInTakeout && readers.contains { $0.recognise(probe) != nil }
        if let warning = Diagnostic.passedOver(probe, isNearMiss: isNearMiss) { warn(warning) }
        guard !isOnDisk, !probe.head(1).isEmpty, let suffix = ["-wal", "-journal"].first(where: probe.path.hasSuffix)
        else { return }
        packedJournals.append((probe.path, String(probe.path.dropLast(suffix.count))))
    }

    /// SQLite finds a database's journal only beside it on a disk.
    func warnOfPackedJournals() {
        for journal in packedJournals where documents.contains(where: { $0.source.path == journal.database }) {
            warn(
                Diagnostic(
                    "it may hold the latest changes to the archive beside it, and was not read", path: journal.path,
                    remedy: "unpack both into one folder, and name the archive"))
        }
    }

    /// One problem is reported for three files at most, and then once for all further files.
    func warn(_ warning: Diagnostic) {
        let count = warningCounts[warning.problem, default: 0]
        guard count <= 3, !report.warnings.contains(warning) else { return }
        warningCounts[warning.problem] = count + 1
        report.warnings.append(count < 3 ? warning : Diagnostic("in more files: \(warning.problemMessage)"))
    }

    func add(_ count: Int, to warning: Diagnostic) {
        guard let index = totals.firstIndex(where: { $0.warning.problem == warning.problem }) else {
            return totals.append((warning, count, false))
        }
        totals[index].count += count
        if totals[index].warning != warning { totals[index].isOfSeveralFiles = true }
    }
}
