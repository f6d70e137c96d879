/// A key of the front matter, with the value that wend would give it.
struct Property {
    enum Value {
        /// A number or a date.
        case bare(String)
        case text(String)
        case list([String])
        /// The key only has to be there.
        case any
    }

    let key: String
    let value: Value

    init(_ key: String, _ value: Value) {
        self.key = key
        self.value = value
    }

    var lines: [String] {
        switch value {
        case .bare(let text): ["\(key): \(text)"]
        case .text(let text): ["\(key): \"\(text.asYAML)\""]
        case .list(let items): items.isEmpty ? ["\(key): []"] : ["\(key):"] + items.map { "  - \"\($0.asYAML)\"" }
        case .any: ["\(key):"]
        }
    }

    /// Obsidian rewrites quotes and lists in its own style, which is no reason to write the note again.
    func isHeld(by entry: FrontMatter.Entry) -> Bool {
        switch value {
        case .bare(let text):
            entry.values == [text] || (Double(text) != nil && entry.values.map(Double.init) == [Double(text)])
        case .text(let text): entry.values == [text.asYAML]
        case .list(let items): entry.values == items.map(\.asYAML)
        case .any: true
        }
    }
}
