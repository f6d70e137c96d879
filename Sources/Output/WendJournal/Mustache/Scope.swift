/// Something that a template can show. Its table of fields is the one source for checking, rendering and the manual.
protocol Scope {
    static var fields: [Field<Self>] { get }
}

enum FieldValue {
    /// Escaped when it is written.
    case text(String?)
    /// Markdown that wend has made, such as a link.
    case markup(String?)
    case flag(Bool)
    case items([any Scope])

    var isPresent: Bool {
        switch self {
        case .text(let text), .markup(let text): text?.isEmpty == false
        case .flag(let flag): flag
        case .items(let items): !items.isEmpty
        }
    }
}

/// What is known of a field without any data.
struct FieldEntry {
    let name: String
    let help: String
    /// For a list, what it holds.
    var item: (any Scope.Type)?
}

struct Field<Owner>: Sendable {
    let entry: @Sendable () -> FieldEntry
    let read: @Sendable (Owner) -> FieldValue

    static func text(_ name: String, _ help: String, _ read: @escaping @Sendable (Owner) -> String?) -> Self {
        Self(entry: { FieldEntry(name: name, help: help) }, read: { .text(read($0)) })
    }

    static func markup(_ name: String, _ help: String, _ read: @escaping @Sendable (Owner) -> String?) -> Self {
        Self(entry: { FieldEntry(name: name, help: help) }, read: { .markup(read($0)) })
    }

    static func flag(_ name: String, _ help: String, _ read: @escaping @Sendable (Owner) -> Bool) -> Self {
        Self(entry: { FieldEntry(name: name, help: help) }, read: { .flag(read($0)) })
    }

    static func list<Item: Scope & SendableMetatype>(
        _ name: String, _ help: String, _ read: @escaping @Sendable (Owner) -> [Item]
    ) -> Self {
        Self(entry: { FieldEntry(name: name, help: help, item: Item.self) }, read: { .items(read($0)) })
    }
}

extension Scope {
    static var entries: [FieldEntry] { fields.map { $0.entry() } }

    func value(at index: Int) -> FieldValue { Self.fields[index].read(self) }
}
