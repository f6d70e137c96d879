import WendActions
import WendIO
import WendModel
import WendSyntax

/// Named values of a query or a body.
struct Parameters {
    /// The texts and the numbers, as they are spelled.
    var texts: [String: String] = [:]
    /// The names of those that are `true`.
    var flags: Set<String> = []

    /// Nil if it is left out. An error names the parameter.
    func optional<Value>(_ name: String, _ parse: (String) throws -> Value) throws -> Value? {
        guard !flags.contains(name) else { throw Diagnostic.usage("\(name) takes a text or a number") }
        do { return try texts[name].map(parse) } catch var problem as Diagnostic {
            problem.problemMessage = "\(name): \(problem.problemMessage)"
            throw problem
        }
    }

    func required<Value>(_ name: String, _ parse: (String) throws -> Value) throws -> Value {
        guard let value = try optional(name, parse) else { throw Diagnostic.usage("\(name) is missing") }
        return value
    }

    func text(_ name: String) throws -> String { try required(name) { $0 } }

    func number(_ name: String) throws -> Int { try required(name) { try $0.asNumber(in: 0...Int(Int32.max)) } }

    func flag(_ name: String) throws -> Bool {
        guard texts[name] == nil else { throw Diagnostic.usage("\(name) takes true or false") }
        return flags.contains(name)
    }

    func date(_ name: String) throws -> CalendarDate { try required(name) { try $0.asDate(like: "2024-03-14") } }

    func optionalInstant(_ name: String) throws -> Instant? {
        try optional(name) { text in
            guard let stamp = text.withByteView({ Timestamp(iso: $0) }) else {
                throw Diagnostic.usage("'\(text)' is not a time", remedy: "2024-03-14T08:15:00.000Z")
            }
            return stamp.instant
        }
    }

    /// From `since` to `until`.
    func dates() throws -> ClosedRange<CalendarDate> {
        let (since, until) = try (date("since"), date("until"))
        guard since <= until else { throw Diagnostic.usage("since is after until", remedy: "swap them") }
        return since...until
    }
}
