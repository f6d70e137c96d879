import WendActions
import WendIO
import WendModel
import WendPlatform
import WendReading
import WendSyntax

/// Everything that a command knows of the world around it: streams, clock and environment.
package final class Console {
    let input: any ByteSource
    let output: any ByteSink
    let errors: any ByteSink
    let environment: [String: String]
    let now: LocalTime
    /// Whether a person can answer a question.
    let isInteractive: Bool
    /// Columns for text that is wrapped or drawn.
    let width: Int
    private let progress: ProgressBar?

    /// In columns. Narrower text leaves no room beside an option's name, and wider text is hard to read.
    private static let widths = (least: 50, withoutTerminal: 100, most: 110)

    /// With `terminalWidth`, `errors` is a terminal, and shows progress.
    package init(
        input: any ByteSource, output: any ByteSink, errors: any ByteSink, environment: [String: String],
        now: LocalTime,
        isInteractive: Bool = false, terminalWidth: Int? = nil
    ) {
        self.input = input
        self.output = output
        self.errors = errors
        self.environment = environment
        self.now = now
        self.isInteractive = isInteractive
        width = min(max(terminalWidth ?? Self.widths.withoutTerminal, Self.widths.least), Self.widths.most)
        progress = terminalWidth.map { ProgressBar(on: errors, width: $0) }
    }

    static var process: Console {
        let errors = File.standardError
        let environment = ProcessInfo.processInfo.environment
        return Console(
            input: File.standardInput, output: File.standardOutput, errors: errors, environment: environment,
            now: .now,
            isInteractive: File.standardInput.isTerminal && errors.isTerminal,
            terminalWidth: errors.isTerminal && environment["TERM"] != "dumb" ? errors.columns ?? 80 : nil)
    }

    /// A clock that starts at `now` and runs on, for a command that keeps running.
    var runningClock: @Sendable () -> LocalTime {
        let start = ContinuousClock.now
        return { [now] in
            LocalTime(now.instant + .seconds(Int(start.duration(to: .now).components.seconds)), offset: now.offset)
        }
    }

    /// In the chosen zone, else in this computer's.
    func today(in zone: ZoneChoice) -> CalendarDate { zone.date(at: now) }

    func pipeline(_ reporting: ReportingOptions) -> Pipeline {
        var pipeline = Pipeline.withAllFormats()
        pipeline.standardInput = input
        pipeline.standardOutput = ProgressClearingSink(output, progress: progress)
        pipeline.meter = meter(reporting)
        return pipeline
    }

    /// Nil where no progress is to be shown.
    func meter(_ reporting: ReportingOptions) -> ProgressBar? { reporting.isQuiet ? nil : progress }

    func clearProgress() { progress?.clear() }

    /// Writes data to standard output, as it is.
    func print(_ text: String) throws {
        clearProgress()
        try text.withByteView(output.write)
    }

    func print(_ json: JSONValue) throws {
        clearProgress()
        try json.writePretty(to: output)
    }

    /// Writes lines for people to standard output, in pieces, since there may be hundreds of thousands.
    func print(_ lines: [String]) throws {
        for start in stride(from: 0, through: lines.count, by: 4096) {
            try print(Self.text(of: Array(lines[start...].prefix(4096))))
        }
    }

    /// Writes lines for people to standard error. If that fails, there is nowhere to say so.
    func tell(_ lines: [String]) {
        clearProgress()
        try? Self.text(of: lines).withByteView(errors.write)
    }

    func warn(of problem: Diagnostic) { tell(problem, as: "warning") }

    func tell(error: Diagnostic) { tell(error, as: "error") }

    private func tell(_ problem: Diagnostic, as severity: String) {
        tell("\(severity): \(problem)".split(separator: "\n").map(String.init))
    }

    func warn(of report: Report) {
        for warning in report.warnings { warn(of: warning) }
        guard report.skippedCount > 0 else { return }
        let more = report.skippedCount - report.skipExamples.count
        tell(
            ["warning: \(report.skipWording)"]
                + report.skipExamples.map { "  \($0)" } + (more > 0 ? ["  and \(more.grouped) more"] : []))
    }

    /// Throws unless a person can answer a question. Nobody can while standard input is among the `inputs`.
    func requireTerminal(beside inputs: [String] = [], remedy: String) throws {
        guard isInteractive, !inputs.contains("-") else {
            throw Diagnostic.usage("there is no terminal to ask on", remedy: remedy)
        }
    }

    /// Asks a question. Only `y` or `yes` agrees.
    func confirm(_ question: String) throws -> Bool {
        ["y", "yes"].contains(try ask("\(question) [y/N]").lowercased())
    }

    /// The same, where any other answer fails with `refusal`.
    func confirm(_ question: String, else refusal: String) throws {
        guard try confirm(question) else { throw Diagnostic(refusal) }
    }

    /// Gives the line that is typed in answer.
    func ask(_ question: String) throws -> String {
        clearProgress()
        try "\(question.printable) ".withByteView(errors.write)
        let answer = ByteBuffer()
        while answer.view.last != ascii("\n"), try input.read(into: answer, upTo: 1) > 0 {}
        // Ctrl-D leaves the cursor after the question.
        if answer.view.last != ascii("\n") { tell([""]) }
        return answer.view.trimmed.string
    }

    private static func text(of lines: [String]) -> String { lines.map { $0.printable + "\n" }.joined() }
}
