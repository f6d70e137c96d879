import WendAtlas
import WendKit
import WendTestSupport

/// What one of the XML readers made of a text.
struct XMLReading: Equatable {
    var records = Records()
    /// Such as `3 no-time`: the line and the reason.
    var skipped: [String] = []
    var unread: Set<String> = []
    var warnings: Set<String> = []
    var ignored: [String] = []

    init(_ text: String, as format: String) throws { try self.init(Array(text.utf8), as: format) }

    init(_ bytes: [UInt8], as format: String, pieceSize: Int = 1 << 16, isPlainRead: Bool = true) throws {
        var settings = InputSettings(geography: Atlas.builtIn)
        (settings.isForRewriting, settings.readsPlainXML) = (true, isPlainRead)
        let (records, notes) = try Records.read(bytes, as: format, pieceSize: pieceSize, settings: settings)
        self.records = records
        for (line, note) in notes {
            switch note {
            case .skipped(let reason): skipped.append("\(line) \(reason.key)")
            case .unread(let name): unread.insert(name)
            case .warning(let problem, _): warnings.insert(problem.description)
            case .counted(let problem, let count): warnings.insert("\(problem): \(count)")
            case .ignored(let what): ignored.append(what)
            default: break
            }
        }
    }
}
