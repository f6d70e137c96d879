import Synchronization
import WendModel

/// The areas that one file of an export defines by name, kept for the export's later files.
package final class NamedAreas: Sendable {
    package typealias Area = (name: String, position: Position)

    private let byExport = Mutex<[String: [Area]]>([:])

    init() {}

    /// `export` is the path of its folder or archive.
    package subscript(export: String) -> [Area] {
        get { byExport.withLock { $0[export] ?? [] } }
        set { byExport.withLock { $0[export] = newValue } }
    }
}
