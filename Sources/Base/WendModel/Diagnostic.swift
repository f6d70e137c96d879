/// A problem, told as where it is, what it is and what to try. wend's errors and warnings are all of this type.
public struct Diagnostic: Error, Hashable, Sendable, Codable, CustomStringConvertible {
    /// What a program can tell problems apart by, since their words may change. Later releases may add kinds.
    public struct Kind: RawRepresentable, Hashable, Sendable, Codable {
        /// The kind's name, such as `usage`.
        public let rawValue: String

        /// The kind of that name.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// Whatever has no kind of its own, and so may get one in a later release.
        public static let failure = Kind(rawValue: "failure")
        /// The request itself is wrong, whatever the data.
        public static let usage = Kind(rawValue: "usage")
        /// An input is cut short or damaged, and what came before the break can be salvaged.
        public static let broken = Kind(rawValue: "broken")
        /// A file that was to be read is not there.
        public static let notFound = Kind(rawValue: "notFound")
        /// No format recognises a file.
        public static let unknownFormat = Kind(rawValue: "unknownFormat")
        /// A file with other content is in the way of the output.
        public static let alreadyExists = Kind(rawValue: "alreadyExists")
        /// Something else changed a file or an archive meanwhile. Nothing was written, and another try may succeed.
        public static let changedMeanwhile = Kind(rawValue: "changedMeanwhile")
        /// Another program has kept the archive locked for too long. Nothing was written, and a later try may succeed.
        public static let busy = Kind(rawValue: "busy")
        /// The reader of standard output has gone away.
        package static let closedPipe = Kind(rawValue: "closedPipe")
    }

    /// The file that it is about.
    public package(set) var path: String?
    /// The line in that file, from 1.
    public package(set) var line: Int?
    /// The column in that line, from 1.
    public package(set) var column: Int?
    /// What sort of problem it is.
    public package(set) var kind = Kind.failure
    package var problemMessage: Message
    package var remedyMessage: Message?

    private enum CodingKeys: String, CodingKey {
        case path, line, column, kind
        case problemMessage = "problem"
        case remedyMessage = "remedy"
    }

    /// What is wrong. It never holds coordinates or secrets.
    public var problem: String { problemMessage.forCommand }
    /// What to try.
    public var remedy: String? { remedyMessage?.forCommand }

    /// A failure. When a reader throws it, the pipeline fills in the path.
    @_disfavoredOverload public init(_ problem: String, path: String? = nil, line: Int? = nil, remedy: String? = nil) {
        self.init(
            Message(stringLiteral: problem), path: path, line: line, remedy: remedy.map(Message.init(stringLiteral:)))
    }

    /// A literal comes here, so that it can name options.
    package init(_ problem: Message, path: String? = nil, line: Int? = nil, remedy: Message? = nil) {
        problemMessage = problem
        remedyMessage = remedy
        self.path = path
        self.line = line
    }

    /// The error itself if it is a `Diagnostic`, and otherwise a failure with its description.
    package init(describing error: any Error) { self = error as? Diagnostic ?? Diagnostic("\(error)") }

    /// The same problem, with the library's names in place of the command's options.
    package var forLibrary: Diagnostic {
        var worded = self
        worded.problemMessage = "\(problemMessage.forLibrary)"
        worded.remedyMessage = remedyMessage.flatMap { $0.needsCommand ? nil : "\($0.forLibrary)" }
        return worded
    }

    package func ofKind(_ kind: Kind) -> Diagnostic {
        var diagnostic = self
        diagnostic.kind = kind
        return diagnostic
    }

    package static func usage(_ problem: Message, remedy: Message? = nil) -> Diagnostic {
        Diagnostic(problem, remedy: remedy).ofKind(.usage)
    }

    @_disfavoredOverload package static func usage(_ problem: String, remedy: String? = nil) -> Diagnostic {
        Diagnostic(problem, remedy: remedy).ofKind(.usage)
    }

    package static func broken(_ problem: String, line: Int? = nil, column: Int? = nil) -> Diagnostic {
        var diagnostic = Diagnostic(problem, line: line)
        diagnostic.column = column
        diagnostic.kind = .broken
        return diagnostic
    }

    /// Such as `walk.csv:212`. Empty if it is about no file.
    package var place: String {
        [path, line.map(String.init), column.map(String.init)].compactMap(\.self).joined(separator: ":")
    }

    /// Such as `walk.csv:212: no position`, with the remedy on a second line.
    public var description: String {
        (place.isEmpty ? "" : place + ": ") + problem + (remedy.map { "\n  try: " + $0 } ?? "")
    }
}

extension Diagnostic {
    /// A usage error for a word that is not among the choices, with the nearest choice if one is close.
    package static func unknown(_ what: String, _ typed: String, among choices: [String]) -> Diagnostic {
        let remedy = choices.closest(to: typed).map { "did you mean \($0)?" } ?? choices.listed(with: "or")
        return usage("unknown \(what) '\(typed)'", remedy: remedy)
    }
}
