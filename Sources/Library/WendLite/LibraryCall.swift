import WendFormatCore
import WendIO
import WendPlatform
import WendReading
import WendStory

/// What a program asked of the library, in the terms in which the command asks it of a use case.
package struct LibraryCall {
    package private(set) var inputs: [String] = []
    package private(set) var options: StoryOptions
    package private(set) var pipeline: Pipeline
    package let now = LocalTime.now

    fileprivate init(sources: [HistorySource], options: ReadOptions, pipeline: Pipeline) throws {
        guard !sources.isEmpty else { throw Diagnostic.usage("no source is given") }
        self.pipeline = pipeline
        self.options = try options.resolved(with: pipeline.geography, now: now)
        var histories = GivenHistories()
        for source in sources {
            switch source.content {
            case .url(let url): inputs.append(try url.existingPath())
            case .data: add(try source.open(), as: source, among: sources)
            case .history(let history):
                histories.byName[add(try File.scratch(), as: source, among: sources)] = history
            }
        }
        guard !histories.byName.isEmpty else { return }
        guard options.from == nil else { throw Diagnostic.usage("a history has no format, so `from` must be nil") }
        self.pipeline.registry.register(histories)
        // An empty file is a failed export, but an empty history is only a selection that matched nothing.
        self.options.reading.allowsNothing = histories.byName.values.count { $0.counts.total == 0 } == sources.count
    }

    /// Gives the name that stands for the file. It gets a number if needed, or one source would be read for another.
    @discardableResult
    private mutating func add(_ file: File, as source: HistorySource, among sources: [HistorySource]) -> String {
        var name = source.name
        var number = 1
        while pipeline.openFiles[name] != nil || sources.contains(where: { $0.url != nil && $0.name == name }) {
            number += 1
            name = "\(source.name) (\(number))"
        }
        pipeline.openFiles[name] = file
        inputs.append(name)
        return name
    }
}

extension HistoryConverter {
    /// Every call of the library runs in here: it waits for its turn at `files`, it can be cancelled, and its errors
    /// are worded for a program.
    package func call<Value>(using files: [URL], _ body: () throws -> Value) throws -> Value {
        try FileTurns.shared.withTurn(at: files) {
            try Cancellation.$isHeeded.withValue(true) {
                try Cancellation.check()
                do { return try body() } catch let problem as Diagnostic { throw problem.forLibrary }
            }
        }
    }

    /// The same, for a call that reads sources.
    package func call<Value>(
        on sources: [HistorySource], using otherFiles: [URL] = [], options: ReadOptions,
        _ body: (LibraryCall) throws -> Value
    ) throws -> Value {
        try call(using: sources.compactMap(\.url) + otherFiles) {
            try body(LibraryCall(sources: sources, options: options, pipeline: makePipeline()))
        }
    }
}

extension Report {
    /// With its warnings as the library tells them. Skipped records are one of them, since a program may show no more.
    package var forLibrary: Report {
        var report = self
        report.warnings = warnings.map(\.forLibrary)
        if let first = skipExamples.first {
            report.warnings.append(Diagnostic(skipWording, path: first.path, line: first.line))
        }
        return report
    }
}

/// Reads the histories among the sources, so that their records are checked, sorted, filtered and counted like any
/// others. An empty file of its name stands for each.
struct GivenHistories: ReadableFormat {
    let name = "history"
    let summary = "Records that a program gave"
    let capabilities = Capabilities.everything
    var byName: [String: History] = [:]

    func recognise(_ probe: Probe) -> Confidence? { byName[probe.path] == nil ? nil : .certain }

    func read(_ input: Input) throws {
        guard let history = byName[input.path] else { return }
        if history.isUnread {
            try history.points.forEach(input.add)
            return try input.add(spansAndShapesOf: history)
        }
        try history.points.forEachBatch { try input.add(stored: Array($0)) }
        try input.add(stored: history)
    }
}
