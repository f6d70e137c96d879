/// Text for people that may name options. The command and the library each spell those in their own way, so
/// `"turn on \(.strict)"` reads "turn on --strict" in the terminal and "turn on `isStrict`" in a program.
package struct Message: Hashable, Sendable, CustomStringConvertible {
    package private(set) var forCommand: String
    package private(set) var forLibrary: String
    /// Whether it names something that the library lacks. A program is not given such advice.
    package private(set) var needsCommand = false

    /// For a phrase that differs as a whole.
    package init(command: String, library: String) {
        forCommand = command
        forLibrary = library
    }

    /// For an option or a subcommand that the library lacks.
    package init(commandOnly text: String) {
        self.init(command: text, library: text)
        needsCommand = true
    }

    package var description: String { forCommand }
}

extension Message: ExpressibleByStringInterpolation, StringInterpolationProtocol {
    package init(stringLiteral text: String) { self.init(command: text, library: text) }
    package init(stringInterpolation message: Message) { self = message }
    package init(literalCapacity _: Int, interpolationCount _: Int) { self.init(stringLiteral: "") }

    package mutating func appendLiteral(_ text: String) { appendInterpolation(Message(stringLiteral: text)) }
    package mutating func appendInterpolation(_ value: some Any) { appendLiteral("\(value)") }

    package mutating func appendInterpolation(_ message: Message) {
        forCommand += message.forCommand
        forLibrary += message.forLibrary
        needsCommand = needsCommand || message.needsCommand
    }

    /// Advice to turn an option on.
    package mutating func appendInterpolation(add option: Message) {
        appendInterpolation(Message(command: "add ", library: "set "))
        appendInterpolation(option)
    }
}

extension Message: Codable {
    package init(from decoder: any Decoder) throws { self.init(stringLiteral: try String(from: decoder)) }
    package func encode(to encoder: any Encoder) throws { try forCommand.encode(to: encoder) }
}

/// The options and subcommands that messages name.
extension Message {
    /// An option of the command, and the property or parameter of the library that does the same.
    package static func option(_ name: String, library: String? = nil) -> Message {
        Message(command: "--\(name)", library: "`\(library ?? name)`")
    }

    package static let asImported = option("as-imported", library: "isAsImported")
    package static let columns = option("columns")
    package static let dateOrder = option("date-order", library: "dateOrder")
    package static let encoding = option("encoding")
    package static let from = option("from")
    package static let inputZone = option("input-tz", library: "inputZone")
    package static let photos = option("photos", library: "readsPhotos")
    package static let places = option("places")
    package static let salvage = option("salvage", library: "salvages")
    package static let since = option("since")
    package static let strict = option("strict", library: "isStrict")
    package static let until = option("until")
    package static let zone = option("tz", library: "zone")

    package static let folder = option("folder")
    package static let force = option("force", library: "replaces")
    package static let name = option("name")
    package static let output = Message(command: "-o", library: "the destination")
    package static let rebuild = option("rebuild", library: "rebuilds")
    package static let split = option("split")
    package static let template = option("template")
    package static let to = option("to", library: "format")

    package static let append = Message(commandOnly: "--append")
    package static let device = Message(commandOnly: "--device")
    package static let maxRecords = Message(commandOnly: "--max-records")
    package static let modes = Message(commandOnly: "--mode")
    package static let templates = Message(commandOnly: "--templates")
    package static let towns = Message(commandOnly: "--towns")
    package static let visitPoints = Message(commandOnly: "--visit-points")

    package static let wendEdits = Message(command: "`wend edits`", library: "`corrections()`")
    package static let wendFormats = Message(command: "`wend formats`", library: "`formats`")
    package static let wendImport = Message(command: "`wend import`", library: "`importRecords`")
    package static let wendInspect = Message(command: "`wend inspect`", library: "a timeline's `days`")
    package static let wendTemplates = Message(commandOnly: "wend templates")
    package static let wendTrips = Message(command: "`wend trips`", library: "a timeline's `trips`")
}
