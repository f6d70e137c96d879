import WendIO
import WendModel

/// A small JSON document to write, such as a report. Members keep their order, and nil members are left out.
package enum JSONValue: Sendable {
    /// A number, `true`, `false` or `null`, as it is to be spelled.
    case literal(String)
    case string(String)
    case array([JSONValue])
    case object([(key: String, value: JSONValue)])
    /// A long array of objects, which are made on every core while it is written, so that few are in memory at a time.
    case objects(count: Int, make: @Sendable (_ index: Int) -> JSONValue)

    private static let objectsAtATime = 4096

    package init(_ members: KeyValuePairs<String, (any JSONConvertible)?>) {
        self = .object(members.compactMap { key, value in value.map { (key, $0.json) } })
    }

    /// This object with more members.
    package func adding(_ more: KeyValuePairs<String, (any JSONConvertible)?>) -> JSONValue {
        guard case .object(let members) = self, case .object(let added) = JSONValue(more) else { return self }
        return .object(members + added)
    }

    /// This object with these members in place of those that have their keys. A nil one changes nothing.
    package func updating(_ newer: KeyValuePairs<String, (any JSONConvertible)?>) -> JSONValue {
        guard case .object(let members) = self, case .object(let added) = JSONValue(newer) else { return self }
        return .object(members.filter { old in !added.contains { $0.key == old.key } } + added)
    }

    /// Indented, with a final newline. An array or object that holds no others stays on one line.
    package var pretty: String {
        let buffer = ByteBuffer()
        write(to: buffer, indent: "")
        buffer.append("\n")
        return buffer.view.string
    }

    /// The same text, passed on in pieces.
    package func writePretty(to sink: any ByteSink) throws {
        let buffer = ByteBuffer()
        try write(to: buffer, indent: "") { try buffer.drainIfFull(into: sink) }
        buffer.append("\n")
        try withExtendedLifetime(buffer) { try sink.write(buffer.view) }
    }

    /// Without `indent`, all on one line and without spaces.
    package func write(to buffer: ByteBuffer, indent: String? = nil) { write(to: buffer, indent: indent) {} }

    private func write(to buffer: ByteBuffer, indent: String?, afterEachItem: () throws -> Void) rethrows {
        let count: Int
        let holdsContainers: Bool
        var brackets: (StaticString, StaticString) = ("[", "]")
        switch self {
        case .literal(let text): return buffer.append(verbatim: text)
        case .string(let text): return buffer.append(json: text)
        case .array(let elements): (count, holdsContainers) = (elements.count, elements.contains { $0.isContainer })
        case .objects(let number, _): (count, holdsContainers) = (number, number > 0)
        case .object(let members):
            (count, holdsContainers) = (members.count, members.contains { $0.value.isContainer })
            brackets = ("{", "}")
        }
        let isTall = indent != nil && (count > 12 || holdsContainers)
        // Only a tall container holds others, which need the deeper indent.
        let inner = isTall ? indent.map { $0 + "  " } : nil
        func breakLine(to indent: String?) {
            guard isTall, let indent else { return }
            buffer.append("\n")
            buffer.append(verbatim: indent)
        }
        var isFirst = true
        buffer.append(brackets.0)
        try forEachItem { key, value in
            if !isFirst { buffer.append(isTall || indent == nil ? "," : ", ") }
            isFirst = false
            breakLine(to: inner)
            if let key {
                buffer.append(json: key)
                buffer.append(indent == nil ? ":" : ": ")
            }
            try value.write(to: buffer, indent: inner, afterEachItem: afterEachItem)
            if isTall { try afterEachItem() }
        }
        breakLine(to: indent)
        buffer.append(brackets.1)
    }

    private func forEachItem(_ body: (_ key: String?, JSONValue) throws -> Void) rethrows {
        switch self {
        case .literal, .string: break
        case .array(let elements): for element in elements { try body(nil, element) }
        case .object(let members): for member in members { try body(member.key, member.value) }
        case .objects(let count, let make):
            for start in stride(from: 0, to: count, by: Self.objectsAtATime) {
                let indices = Array(start..<min(count, start + Self.objectsAtATime))
                for object in OrderedWork.mapSurely(indices, make) { try body(nil, object) }
            }
        }
    }

    private var isContainer: Bool {
        switch self {
        case .array, .object, .objects: true
        case .literal, .string: false
        }
    }
}

package protocol JSONConvertible {
    var json: JSONValue { get }
}

extension JSONValue: JSONConvertible { package var json: JSONValue { self } }
extension String: JSONConvertible { package var json: JSONValue { .string(self) } }
extension Int: JSONConvertible { package var json: JSONValue { .literal(description) } }
extension Bool: JSONConvertible { package var json: JSONValue { .literal(description) } }
extension Instant: JSONConvertible { package var json: JSONValue { .string(description) } }
extension CalendarDate: JSONConvertible { package var json: JSONValue { .string(description) } }

extension Double: JSONConvertible {
    /// Up to seven decimals, without an exponent.
    package var json: JSONValue {
        guard isFinite else { return .literal("null") }
        guard magnitude < 1e11 else { return .literal(description) }
        let scaled = Int64((self * 1e7).rounded())
        let digits = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: TextPen.valueSize) { room in
            guard let start = room.baseAddress else { return description }
            var pen = TextPen(next: start)
            pen.write(scaled: scaled, decimals: 7, unit: 10_000_000)
            return String(decoding: room[..<(pen.next - start)], as: UTF8.self)
        }
        return .literal(digits)
    }
}

extension Array: JSONConvertible where Element: JSONConvertible {
    package var json: JSONValue { .array(map(\.json)) }
}

extension Dictionary: JSONConvertible where Key == String, Value: JSONConvertible {
    package var json: JSONValue { .object(sorted { $0.key < $1.key }.map { ($0.key, $0.value.json) }) }
}

extension RecordCounts: JSONConvertible {
    package var json: JSONValue { .object(RecordKind.allCases.map { ($0.plural, self[$0].json) }) }
}

extension Position: JSONConvertible {
    /// `[longitude, latitude]`, as in GeoJSON.
    package var json: JSONValue { [longitude, latitude].json }
}
