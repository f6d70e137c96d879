import WendIO

/// The names in the first few levels of a JSON text that may be cut off anywhere: enough to tell formats apart.
package struct JSONOutline: Sendable {
    package private(set) var isArray = false
    package private(set) var isObject = false
    /// Of an object. For several objects one after another, as in JSON Lines, those of all of them.
    package private(set) var members: [String: JSONOutline] = [:]
    private var mergedElements: [JSONOutline] = []
    /// The first string or number found here.
    package private(set) var text: String?

    /// Nil unless `padded` starts with an object or an array.
    package init?(_ padded: ByteView) {
        var json = JSONCursor(padded)
        guard json.peek() | 0x20 == ascii("{") else { return nil }
        for _ in 0..<Self.sampleSize where json.peek() | 0x20 == ascii("{") {
            guard (try? absorb(&json, levels: 6)) != nil else { break }
        }
    }

    private init() {}

    /// What an array's first elements have among them. Nil when it is empty.
    package var element: JSONOutline? { mergedElements.first }

    package subscript(key: String) -> JSONOutline? { members[key] }

    /// Whether the object has at least one of these members.
    package func has(_ keys: String...) -> Bool { keys.contains { members[$0] != nil } }

    private static let sampleSize = 50

    private mutating func absorb(_ json: inout JSONCursor, levels: Int) throws {
        switch json.peek() {
        case _ where levels == 0: try json.skip()
        case ascii("{"):
            isObject = true
            try json.forEachMember { json, key in
                try members[key.part(upTo: 200).string, default: Self()].absorb(&json, levels: levels - 1)
            }
        case ascii("["):
            isArray = true
            var seen = 0
            try json.forEachElement { json in
                seen += 1
                guard seen <= Self.sampleSize else { return }
                if mergedElements.isEmpty { mergedElements = [Self()] }
                try mergedElements[0].absorb(&json, levels: levels - 1)
            }
        default:
            let value = try json.textOrDigits()
            text = text ?? value?.part(upTo: 200).string
        }
    }
}
