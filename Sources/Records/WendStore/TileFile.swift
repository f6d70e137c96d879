import WendIO
import WendModel

/// A raster MBTiles file, for one thread at a time. It is only read.
package final class TileFile {
    /// By the `format` in its metadata, which may also be the media type itself.
    private static let mediaTypes = [
        "png": "image/png", "jpg": "image/jpeg", "jpeg": "image/jpeg", "webp": "image/webp",
    ]
    private static let schema = Schema(noun: "tile file", applicationID: 0, migrations: [])
    /// No map has more, and the rows of this one can still be counted.
    private static let zoomLevels = 0...30

    package let mediaType: String
    package let highestZoom: Int
    /// It may be HTML.
    package let attribution: String?
    private let query: Statement

    package init(path: String) throws {
        let remedy: Message = "give a raster MBTiles file, or an address with {z}, {x} and {y}"
        guard FileStatus(path) != nil else { throw Diagnostic.system("open", path, remedy: remedy) }
        let database = try Database(readingForeign: path, schema: Self.schema)
        var metadata: [String: String] = [:]
        do {
            let rows = try database.prepare("SELECT name, value FROM metadata")
            while try rows.step() {
                let name: String = rows.read() ?? ""
                metadata[name] = rows.read()
            }
            query = try database.prepare(
                "SELECT tile_data FROM tiles WHERE zoom_level = ? AND tile_column = ? AND tile_row = ?")
        } catch {
            throw Diagnostic("this is not an MBTiles file", path: path, remedy: remedy)
        }
        // The first version of the format named none, and had only pictures.
        let format = metadata["format"] ?? "png"
        guard let mediaType = Self.mediaTypes[format] ?? Self.mediaTypes.values.first(where: { $0 == format }) else {
            throw Diagnostic("its tiles are \(format.prefix(40)), and not pictures", path: path, remedy: remedy)
        }
        guard let zoom = try database.run("SELECT max(zoom_level) FROM tiles"), Self.zoomLevels.contains(zoom) else {
            throw Diagnostic("it holds no tiles", path: path, remedy: remedy)
        }
        self.mediaType = mediaType
        highestZoom = zoom
        attribution = metadata["attribution"]
    }

    /// `y` counts from the north, as in an address. The file counts its rows from the south.
    package func tile(zoom: Int, x: Int, y: Int) throws -> [UInt8]? {
        guard Self.zoomLevels.contains(zoom), (0..<1 << zoom).contains(y) else { return nil }
        defer { query.reset() }
        for number in [zoom, x, 1 << zoom - 1 - y] { query.bind(number) }
        return try query.step() ? query.read() : nil
    }
}
