import WendIO
import WendModel
import WendPlatform

/// Who is uploading. Each server uses the parts that it knows.
package struct Login {
    package var secret: Secret?
    package var user: String?
    package var device: String?

    package init(secret: Secret? = nil, user: String? = nil, device: String? = nil) {
        self.secret = secret
        self.user = user
        self.device = device
    }
}

/// A token or password. Printing it shows nothing of it.
package struct Secret: CustomStringConvertible, CustomReflectable {
    let revealed: String

    private static let sizeLimit = 8192

    /// Nil when the text is blank. What editors put around it is taken off.
    package init?(_ text: String) throws {
        revealed = text.trimmed { $0.properties.isWhitespace || $0 == "\u{FEFF}" || $0 == "\u{200B}" }
        guard !revealed.isEmpty else { return nil }
        guard revealed.utf8.count < Self.sizeLimit, !revealed.utf8.contains(where: { $0 < 0x20 || $0 == 0x7F }) else {
            throw Diagnostic.usage("the secret is not one short line of text", remedy: "give the token alone")
        }
    }

    /// No error names the path, in case the secret itself was typed in its place.
    package init(contentsOf path: String) throws {
        let text: String
        do {
            let reader = ByteReader(try File(reading: path)).asText()
            text = withExtendedLifetime(reader) { reader.peek(Self.sizeLimit * 2).string }
            if let failure = reader.failure { throw failure }
        } catch let problem as Diagnostic {
            throw Diagnostic("--token-file: \(problem.problem)", remedy: "name a file that holds the token")
        }
        guard let secret = try Secret(text) else { throw Diagnostic("--token-file: the file is empty") }
        self = secret
    }

    package var description: String { "(secret)" }
    package var customMirror: Mirror { Mirror(self, children: [:]) }
}
