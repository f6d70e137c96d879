import WendIO
import WendModel
import WendSyntax

/// What the user said about how to read, for files that do not say it themselves.
package struct InputSettings: Sendable {
    package let geography: any Geography
    /// The one thing that a file leaves for those read after it.
    package let areas = NamedAreas()
    /// The zone of times that name none. It comes before every `ZoneHint`.
    package var zone: ZoneChoice?
    /// What the format of the file being read means by such a time.
    package internal(set) var zoneHint: ZoneHint?
    /// Whether the name of the file being read says that it lists saved places.
    package internal(set) var holdsFavourites = false
    package var dateOrder: DateOrder?
    /// Of the text files that have no byte order mark. Without it they must be UTF-8, or XML that declares another.
    package var encoding: TextEncoding?
    /// From `--columns`: a field, and the header that holds it.
    package var columns: [(field: String, header: String)] = []
    /// Whether photos are read also from a folder or archive that holds other history.
    package var readsPhotos = false
    /// No photo can have been taken later.
    package var now: Instant?
    /// No record that starts outside it will be kept, so a reader with an index may pass over them.
    package var wanted: ClosedRange<Instant>?
    /// Whether the file is about to be rewritten, so that readers must keep its values exactly as they are.
    package var isForRewriting = false
    /// It stands in for every device that the input names. Names are kept for as long as the process runs, so a server
    /// must not learn those that its clients send.
    package var onlyDevice: Device?
    /// Tests turn it off, to hold the shortcuts for plain XML to what libxml2 reads.
    package var readsPlainXML = true
    /// What marks the records of the file that is being read.
    package var origin = Origin.unknown

    package init(geography: any Geography) { self.geography = geography }
}
