import WendModel
import WendStore
import WendSyntax

/// An archive's corrections, oldest first.
package struct EditLog: JSONConvertible {
    package let corrections: [Correction]

    package init(ofArchive path: String) throws { corrections = try Archive(path: path).corrections() }

    package init(_ corrections: [Correction]) { self.corrections = corrections }

    package var json: JSONValue {
        JSONValue([
            "edits": corrections.map {
                JSONValue(["id": $0.id, "time": $0.time, "by": $0.author, "summary": $0.summary])
            }
        ])
    }
}

/// A correction that was taken back.
package struct EditRevert: JSONConvertible {
    package let id: Int
    package var summary: String

    package static func revert(_ id: Int, in archive: Archive, isDryRun: Bool) throws -> EditRevert {
        EditRevert(id: id, summary: try archive.removeCorrection(id, isDryRun: isDryRun))
    }

    package var json: JSONValue { JSONValue(["reverted": id, "summary": summary]) }
}
