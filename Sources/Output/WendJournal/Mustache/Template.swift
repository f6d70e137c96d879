import WendIO
import WendModel

/// A Mustache template whose every name has been found among the fields, so that rendering cannot fail.
struct Template<Root: Scope> {
    private let nodes: [Node]
    /// The names of the fields that it uses.
    let names: Set<String>
    let source: String

    init(_ source: String, path: String) throws {
        self.source = source
        do {
            var compiler = Compiler(tokens: try Tokenizer.tokens(of: source)[...], frames: [.item(Root.self)])
            nodes = try compiler.nodes(closing: nil)
            names = compiler.names
        } catch var problem as Diagnostic {
            problem.path = path
            throw problem
        }
    }

    func render(_ root: Root) -> [UInt8] {
        var renderer = Renderer(stack: [(root, true, true)])
        renderer.render(nodes)
        return Array(renderer.output.view)
    }
}

/// Where a value is found while rendering.
private enum Reference {
    /// A field of the item at that depth. Further indices follow the dots of a name.
    case field(depth: Int, path: [Int])
    case isFirst, isLast
}

private enum Node {
    case text(String)
    case variable(Reference, Tag)
    case section(Reference, isInverted: Bool, [Node])
}

private struct Compiler {
    /// Compiling and rendering recurse, so deeper sections could overflow the stack.
    private static let deepestNesting = 32

    /// What an open section stands for.
    enum Frame {
        case item(any Scope.Type)
        case value(Reference)
    }

    var tokens: ArraySlice<Token>
    var frames: [Frame]
    var names: Set<String> = []
    var depth = 0

    mutating func nodes(closing open: Tag?) throws -> [Node] {
        var nodes: [Node] = []
        while let token = tokens.popFirst() {
            switch token {
            case .text(let text): if !text.isEmpty { nodes.append(.text(text)) }
            case .tag(let tag) where tag.kind == .close:
                if tag.name == open?.name { return nodes }
                let expected = open.map { "the section '\($0.name)' of line \($0.line) is still open" }
                throw Diagnostic("'\(tag.name)' is closed, but \(expected ?? "no section is open")", line: tag.line)
            case .tag(let tag): if tag.kind != .silent { nodes.append(try node(for: tag)) }
            }
        }
        guard let open else { return nodes }
        throw Diagnostic("the section '\(open.name)' is never closed", line: open.line, remedy: "add {{/\(open.name)}}")
    }

    private mutating func node(for tag: Tag) throws -> Node {
        let (reference, item) = try resolve(tag)
        guard tag.kind == .section || tag.kind == .inverted else {
            guard item == nil else {
                throw Diagnostic(
                    "'\(tag.name)' is a list", line: tag.line, remedy: "{{#\(tag.name)}} ... {{/\(tag.name)}}")
            }
            return .variable(reference, tag)
        }
        guard depth < Self.deepestNesting else { throw Diagnostic("sections are nested too deeply", line: tag.line) }
        let outer = frames
        if tag.kind == .section { frames.append(item.map(Frame.item) ?? .value(reference)) }
        depth += 1
        defer {
            frames = outer
            depth -= 1
        }
        return .section(reference, isInverted: tag.kind == .inverted, try nodes(closing: tag))
    }

    private mutating func resolve(_ tag: Tag) throws -> (Reference, item: (any Scope.Type)?) {
        if tag.name == ".", case .value(let reference) = frames.last { return (reference, nil) }
        if tag.name == "@first" || tag.name == "@last" { return (tag.name == "@first" ? .isFirst : .isLast, nil) }
        let scopes = frames.compactMap { if case .item(let scope) = $0 { scope.entries } else { nil } }
        let words = tag.name.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
        guard let depth = scopes.lastIndex(where: { $0.contains { $0.name == words[0] } }) else {
            throw unknown(tag, word: words[0], among: scopes.reversed().flatMap(\.self))
        }
        var entries = scopes[depth]
        var path = [Int]()
        var item: (any Scope.Type)?
        for word in words {
            guard let index = entries.firstIndex(where: { $0.name == word }) else {
                throw unknown(tag, word: word, among: entries)
            }
            path.append(index)
            item = entries[index].item
            entries = item?.entries ?? []
        }
        names.formUnion(words)
        return (.field(depth: depth, path: path), item)
    }

    private func unknown(_ tag: Tag, word: String, among entries: [FieldEntry]) -> Diagnostic {
        let guess = entries.map(\.name).closest(to: word).map { "did you mean \($0)?" }
        return Diagnostic(
            "unknown field '\(tag.name)'", line: tag.line,
            remedy: guess.map { "\($0)" } ?? "\(.wendTemplates) \(Message(commandOnly: "--fields")) lists them")
    }
}

private struct Renderer {
    let output = ByteBuffer(capacity: 4096)
    var stack: [(item: any Scope, isFirst: Bool, isLast: Bool)]

    mutating func render(_ nodes: [Node]) {
        for node in nodes {
            switch node {
            case .text(let text): output.append(verbatim: text)
            case .variable(let reference, let tag): write(value(of: reference), as: tag)
            case .section(let reference, let isInverted, let body):
                let value = value(of: reference)
                guard value.isPresent != isInverted else { continue }
                if case .items(let items) = value, !isInverted { render(body, for: items) } else { render(body) }
            }
        }
    }

    private mutating func render(_ body: [Node], for items: [any Scope]) {
        for (index, item) in items.enumerated() {
            stack.append((item, index == 0, index == items.count - 1))
            render(body)
            stack.removeLast()
        }
    }

    private func value(of reference: Reference) -> FieldValue {
        switch reference {
        case .isFirst: .flag(stack[stack.count - 1].isFirst)
        case .isLast: .flag(stack[stack.count - 1].isLast)
        case .field(let depth, let path):
            path.dropFirst().reduce(stack[depth].item.value(at: path[0])) { value, index in
                if case .items(let items) = value, let first = items.first {
                    first.value(at: index)
                } else {
                    .text(nil)
                }
            }
        }
    }

    private func write(_ value: FieldValue, as tag: Tag) {
        switch value {
        case .text(let text?): output.append(verbatim: tag.kind == .raw ? text.onOneLine : text.asMarkdown)
        case .markup(let markup?): output.append(verbatim: tag.isInTable ? markup.asTableCell : markup)
        case .flag(let flag): output.append(flag ? "true" : "false")
        default: break
        }
    }
}
