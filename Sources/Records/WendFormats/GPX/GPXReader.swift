import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Reads one `gpx` element of version 1.0 or 1.1. Real files break the schema's order, so none is expected.
struct GPXReader {
    let file: XMLInput
    let dialect: GPXDialect

    var xml: XMLCursor { file.cursor }
    var input: Input { file.input }

    init(_ file: XMLInput) {
        self.file = file
        dialect = GPXDialect(root: file.cursor)
    }

    func read() throws {
        var isFavourites =
            input.settings.holdsFavourites || dialect == .metresInHDOP && Self.namesFavourites(input.path.fileName)
        try xml.forEachChild { name in
            switch name {
            case "wpt": try readWaypoint(isFavourite: isFavourites && dialect != .wend)
            case "rte": try readRoute()
            case "trk", "trkseg": try readTrack()
            case "trkpt", "rtept":
                input.batch.sourceLocation = xml.sourceLocation
                input.batch.skip(.malformed)
            case "metadata": if try readMetadata() { isFavourites = true }
            case "bounds": break
            default: input.batch.leaveUnread(name == "extensions" ? "extensions" : "metadata")
            }
            try input.flushIfFull()
        }
    }

    /// Other programs indent their text, while wend writes it as it is.
    func string() throws -> String? { try xml.string(keepingSpaces: dialect == .wend) }

    /// Whether the file's metadata call it a list of favourites.
    private func readMetadata() throws -> Bool {
        var isFavourites = false
        try xml.forEachChild { name in
            if name == "desc", dialect == .wend, try string() == Captions.credit { return input.batch.note(.credit) }
            if !(name == "bounds") { input.batch.leaveUnread("metadata") }
            if name == "name", Self.namesFavourites(try xml.text().trimmed.part(upTo: 20).string) {
                isFavourites = true
            }
        }
        return isFavourites
    }

    /// OsmAnd calls its files `favorites.gpx` and `favorites-GROUP.gpx`, and once `favourites.gpx`.
    private static func namesFavourites(_ name: String) -> Bool {
        ["favorites", "favourites"].contains(name.lowercased().prefix(while: \.isLetter))
    }
}
