/// A key of the front matter, with the value that wend would give it.
struct Property {
    enum Value {
        /// A number or a date.
        case bare(String)
        case text(String)
        case list([String])
        /// A list whose items are already spelled as between double quotes.
        case spelled([String])
        /// The key only has to be there.
        case any
    }

    let key: String
    let value: Value

    init(_ key: String, _ value: Value) {
        self.key = key
        self.value = value
    }

    /// Spelled as between double quotes.
    var values: [String] {
        switch value {
        case .bare(let text): [text]
        case .text(let text): [text.asYAML]
        case .list(let items): items.map(\.asYAML)
        case .spelled(let items): items
        case .any: []
        }
    }

    var isList: Bool {
        switch value {
        case .list, .spelled: true
        case .bare, .text, .any: false
        }
    }

    var lines: [String] {
        switch value {
        case .bare(let text): ["\(key): \(text)"]
        case .text(let text): ["\(key): \"\(text.asYAML)\""]
        case .list, .spelled: values.isEmpty ? ["\(key): []"] : ["\(key):"] + values.map { "  - \"\($0)\"" }
        case .any: ["\(key):"]
        }
    }
}
