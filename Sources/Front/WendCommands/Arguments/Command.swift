import WendActions
import WendIO
import WendModel
import WendStore

/// A subcommand. Its stored properties are its settings, which its options fill in.
protocol Command: SendableMetatype {
    static var page: CommandPage { get }
    static var options: [OptionGroup<Self>] { get }

    init()
    /// `operands` are the arguments that are not options.
    func run(_ operands: [String], in console: Console) throws
    /// Is told each option after it has been applied.
    mutating func note(_ option: GivenOption)
}

/// An option as it was typed.
struct GivenOption {
    let name: String
    /// Nil for a switch.
    let value: String?
    var isPath: Bool
}

/// What the help and the manual say about a command.
struct CommandPage {
    let name: String
    /// What follows the name, such as `INPUT... -o OUT`.
    let usage: String
    /// One line, without a full stop.
    let summary: String
    /// Paragraphs, one a line.
    var details = ""
    var examples: KeyValuePairs<String, String> = [:]
    /// What to complete an operand with. Without any, it is a file.
    var operandChoices: [String] = []
}

/// An option as the help, the manual and the completions know it.
struct OptionEntry {
    enum Value {
        case none
        case path(String)
        case text(String)
        case choice(String, [String])

        var placeholder: String? {
            switch self {
            case .none: nil
            case .path(let name), .text(let name), .choice(let name, _): name
            }
        }
    }

    let name: String
    let short: Character?
    let value: Value
    let help: String

    /// An empty value is usually a shell variable that was not set. Only an empty note or purpose means something: none.
    var takesEmptyValue: Bool { [EditRequest.Key.note, .purpose].contains { $0.rawValue == name } }

    func given(_ text: String) -> GivenOption {
        let isPath = if case .path = value { true } else { false }
        return GivenOption(name: name, value: value.placeholder == nil ? nil : text, isPath: isPath)
    }

    /// Such as `-o, --output PATH`.
    var synopsis: String { (short.map { "-\($0), " } ?? "") + "--\(name)" + (value.placeholder.map { " " + $0 } ?? "") }
}

struct Option<Settings> {
    let entry: OptionEntry
    let apply: (inout Settings, String) throws -> Void

    init(
        _ name: String, short: Character? = nil, _ value: OptionEntry.Value, help: String,
        apply: @escaping (inout Settings, String) throws -> Void
    ) {
        entry = OptionEntry(name: name, short: short, value: value, help: help)
        self.apply = apply
    }

    static func flag(
        _ name: String, short: Character? = nil, help: String, apply: @escaping (inout Settings) throws -> Void
    ) -> Option {
        Option(name, short: short, .none, help: help) { settings, _ in try apply(&settings) }
    }

    /// `--yes`, for a command that would otherwise ask first.
    static func yes(apply: @escaping (inout Settings) -> Void) -> Option {
        flag("yes", short: "y", help: "Do not ask. Without a terminal it is required.", apply: apply)
    }

    /// `--save`, which the command finds among its given options.
    static var save: Option { flag("save", help: "Remember this output of an archive, for `wend update`.") { _ in } }

    /// An option whose value is a case of an enumeration.
    static func choice<Choice: CaseIterable & RawRepresentable<String>>(
        _ name: String, _ placeholder: String? = nil, help: String,
        apply: @escaping (inout Settings, Choice) throws -> Void
    ) -> Option {
        let words = Choice.allCases.map(\.rawValue)
        return Option(name, .choice(placeholder ?? words.joined(separator: "|"), words), help: help) { settings, text in
            guard let choice = Choice(rawValue: text.lowercased()) else {
                throw Diagnostic.unknown("value", text, among: words)
            }
            try apply(&settings, choice)
        }
    }
}

/// Options under one heading.
struct OptionGroup<Settings> {
    let title: String
    let options: [Option<Settings>]

    init(_ title: String, _ options: [Option<Settings>]) {
        self.title = title
        self.options = options
    }

    /// For a command that some shared options do not fit.
    func without(_ names: Set<String>) -> Self { OptionGroup(title, options.filter { !names.contains($0.entry.name) }) }

    /// The same options, for a command that keeps their settings in one of its properties.
    func kept<Outer>(in property: WritableKeyPath<Outer, Settings>) -> OptionGroup<Outer> {
        let lifted = options.map { option in
            Option<Outer>(option.entry.name, short: option.entry.short, option.entry.value, help: option.entry.help) {
                try option.apply(&$0[keyPath: property], $1)
            }
        }
        return OptionGroup<Outer>(title, lifted)
    }
}

/// The options under one heading of the help.
struct OptionSection {
    let title: String
    var entries: [OptionEntry]

    /// Groups of one title become one section.
    static func joining<Settings>(_ groups: [OptionGroup<Settings>]) -> [OptionSection] {
        groups.reduce(into: []) { sections, group in
            let index = sections.firstIndex { $0.title == group.title } ?? sections.count
            if index == sections.count { sections.append(OptionSection(title: group.title, entries: [])) }
            sections[index].entries += group.options.map(\.entry)
        }
    }
}

extension Command {
    mutating func note(_: GivenOption) {}

    static var sections: [OptionSection] { OptionSection.joining(options) }

    /// Whether it has the options for reading, of which no other command has `--salvage`.
    static var readsHistory: Bool { entries.contains { $0.name == "salvage" } }

    /// Without the options for reading, which the help and the manual describe once for all commands.
    static var ownSections: [OptionSection] {
        let shared = Set(readsHistory ? ReadingOptions.shared.flatMap(\.entries).map(\.help) : [])
        return sections.map { OptionSection(title: $0.title, entries: $0.entries.filter { !shared.contains($0.help) }) }
            .filter { !$0.entries.isEmpty }
    }

    static var entries: [OptionEntry] { sections.flatMap(\.entries) }

    /// For a command whose only operand is an archive. People often name their export instead, and are told what to do.
    static func archivePath(in operands: [String]) throws -> String {
        guard operands.count == 1 else { throw usageError("name one archive") }
        let path = operands[0]
        guard let status = FileStatus(path), status.isRegular, status.size > 0 else { return path }
        guard try Archive.isArchive(at: path) else {
            throw Diagnostic(
                "not a wend archive, so it was left alone", path: path,
                remedy: "if it is an export, make an archive of it: wend import \(path.asShellWord) --into history.wend"
            )
        }
        return path
    }

    /// The error for arguments that are missing or too many.
    static func usageError(_ problem: String) -> Diagnostic {
        .usage(problem, remedy: "wend \(page.name) \(page.usage), or wend help \(page.name)")
    }
}
