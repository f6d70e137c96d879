import WendCleaning
import WendIO
import WendModel
import WendReading
import WendStory

/// How wend knows a file of a split again: as one that the same command wrote from the same archive, and that nobody has
/// changed since. If a later run has no such file, the archive has taken its records back.
///
/// The mark is an extended attribute, so that neither the file's bytes nor its folder show it. It holds a checksum, the
/// time of the file's records, and the state of each archive.
struct OutputMark {
    private static let attribute = "user.wend.output"

    /// All that decides which files there are, but the period.
    private let command: String
    private let folder: String
    private let lineages: [any Lineage]

    /// Nil unless all inputs are archives. Any other input may have lost records of which the files are the only copy.
    init?(of plan: ExportPlan, writing retelling: Retelling, pipeline: Pipeline) {
        let inputs = retelling.report.inputs.sorted { $0.path < $1.path }
        let archives = inputs.compactMap { $0.format == "archive" ? FileSystem.birthMark(of: $0.path) : nil }
        guard plan.writesSeveralFiles, let folder = plan.options.destination.path, !archives.isEmpty,
            archives.count == inputs.count
        else { return nil }
        let story = retelling.options
        var selection = story.selection
        // A set is described in another order each time.
        let sets = [selection.kinds.map(\.rawValue).sorted(), selection.modes?.map(\.name).sorted()]
        (selection.kinds, selection.modes, selection.period) = ([], nil, Period())
        let parts: [Any?] = [
            archives.sorted(), plan.format.name, plan.options.split, plan.options.name, plan.options.maximumRecords,
            sets,
            selection, story.reading.quality, story.infers, story.reconciles, story.isAsImported, story.visitPointStep,
        ]
        command = String(describing: parts)
        self.folder = folder
        lineages = inputs.compactMap { pipeline.findLineage($0.path) }
        guard lineages.count == inputs.count else { return nil }
    }

    /// Call it once the job's file is in place.
    func put(on job: Exporter.Job) throws {
        guard let checksum = checksum(of: job.path), let opening = try Part(history: job.history).opening()?.time,
            let last = job.history.extent?.upperBound
        else { return }
        // A day's file may hold a visit that began earlier or ends later, which other files hold too.
        let offset = opening.offset
        let day = job.day.map {
            $0.start(offset: offset)...$0.advanced(by: 1).start(offset: offset) - TimeSpan(milliseconds: 1)
        }
        let time = day ?? opening.instant...last
        FileSystem.setAttribute(
            Self.attribute, of: job.path,
            to: "\(checksum) \(time.lowerBound.milliseconds) \(time.upperBound.milliseconds) \(offset.minutes) "
                + lineages.map(\.state).joined(separator: "/"))
    }

    /// Whether the file has this mark, and all its time lies in the period.
    func isOnFile(at path: String, within period: Period = Period()) -> Bool {
        guard let words = words(on: path), !isFromLaterArchive(words),
            let offset = Int(words[3]).flatMap({ UTCOffset(minutes: $0) })
        else { return false }
        return words[1...2].allSatisfy { word in
            guard let time = Int64(word).map({ Instant(milliseconds: $0) }), time.isSupported else { return false }
            return period.contains(LocalTime(time, offset: offset))
        }
    }

    /// After a backup was restored, a file that the archive no longer gives may be the only copy of its days.
    private func isFromLaterArchive(_ words: [Substring]) -> Bool {
        let states = words[4].split(separator: "/")
        return states.count != lineages.count
            || zip(lineages, states).contains { $0.change(since: String($1)) == .lost }
    }

    /// Nil unless the file has this mark.
    private func words(on path: String) -> [Substring]? {
        let words = FileSystem.attribute(Self.attribute, of: path)?.split(separator: " ") ?? []
        return words.count == 5 && String(words[0]) == checksum(of: path) ? words : nil
    }

    /// It includes the name, since a copy that the user set aside may have kept the attribute and the time.
    private func checksum(of path: String) -> String? {
        FileStatus(path).map { ArraySlice("\(command) \(path.name(below: folder)) \($0.contentMark)".utf8).checksum }
    }
}

extension String {
    /// The rest of a path that begins with the output's `folder`. It is empty for the output itself.
    package func name(below folder: String) -> String {
        String(decoding: utf8.dropFirst(folder.appendingPath("").utf8.count), as: UTF8.self)
    }
}
