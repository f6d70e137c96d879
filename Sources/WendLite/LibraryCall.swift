import WendIO
import WendPlatform

/// What a program asked of the library, in the terms in which the command asks it of a use case.
package struct LibraryCall {
    package private(set) var inputs: [String] = []
    package private(set) var options: LoadOptions
    package private(set) var pipeline: Pipeline
    package let now = LocalTime.now

    fileprivate init(sources: [HistorySource], options: ReadOptions, pipeline: Pipeline) throws {
        guard !sources.isEmpty else { throw Diagnostic.usage("no source is given") }
        self.pipeline = pipeline
        self.options = try options.resolved(with: pipeline.geography, now: now)
        var histories = GivenHistories()
        for source in sources {
            switch source.content {
            case .path(let path): inputs.append(path)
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
        self.options.allowsNothing = histories.byName.values.count { $0.counts.total == 0 } == sources.count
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
            try Cancellation.$isHeeded.withValue(heedsCancellation) {
                try Cancellation.check()
                return try Diagnostic.wordingForLibrary(body)
            }
        }
    }

    /// The same, for a call that reads sources.
    package func call<Value>(
        on sources: [HistorySource], using otherFiles: [URL] = [], options: ReadOptions,
        _ body: (LibraryCall) throws -> Value
    ) throws -> Value {
        try call(using: sources.compactMap(\.url) + otherFiles) {
            try body(
                LibraryCall(
                    sources: sources, options: options, pipeline: makePipeline()))
        }
    }
}

extension LocalTime {
    /// On this machine's clock. Foundation knows the machine's zone only with ICU, so the C library is asked.
    package static var now: LocalTime {
        let instant = Instant(Date())
        var seconds = time_t(instant.seconds)
        var parts = tm()
        localtime_r(&seconds, &parts)
        return LocalTime(instant, offset: UTCOffset(minutes: Int(parts.tm_gmtoff) / 60) ?? .utc)
    }
}
