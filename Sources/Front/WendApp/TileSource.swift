import WendHTTP
import WendIO
import WendModel
import WendPlatform
import WendStore
import WendSyntax

/// Where the page gets street tiles, once the user asks for them. The server itself fetches none.
package final class TileSource: JSONConvertible, @unchecked Sendable {
    static let route = "/app/tile"
    /// The highest zoom of OpenStreetMap's tiles. It is assumed for other servers too, since an address does not tell.
    private static let usualHighestZoom = 19

    private let template: String
    /// Scheme, host and port, as the page's policy names them. Nil for a file.
    let origin: String?
    private let host: String?
    private let credit: (text: String, address: String?)
    // `lock` guards `file`.
    private let lock = Lock()
    private let file: TileFile?

    /// The tiles of OpenStreetMap's own server.
    package init() {
        host = "tile.openstreetmap.org"
        origin = "https://tile.openstreetmap.org"
        template = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"
        credit = ("© OpenStreetMap contributors", "https://www.openstreetmap.org/copyright")
        file = nil
    }

    /// An address with `{z}`, `{x}` and `{y}`, or the path of a raster MBTiles file.
    package init(_ text: String) throws {
        guard text.contains("://") else {
            let file = try TileFile(path: text)
            self.file = file
            template = Self.route + "?z={z}&x={x}&y={y}"
            origin = nil
            host = nil
            credit = (file.attribution.map(Self.plainText) ?? text.fileName, nil)
            return
        }
        // The origin goes into a header, where any other sign could change the policy.
        guard let match = text.wholeMatch(of: /(https?:\/\/([A-Za-z0-9.-]+(?::[0-9]{1,5})?))(\/\S*)/),
            ["{z}", "{x}", "{y}"].allSatisfy({ match.3.contains($0) }),
            !match.3.replacing(/\{[zxy]\}/, with: "").contains("{")
        else {
            throw Diagnostic.usage(
                "that is not an address of tiles",
                remedy: "one host and a path with {z}, {x} and {y}, such as https://tiles.example.org/{z}/{x}/{y}.png")
        }
        template = text
        origin = String(match.1)
        host = String(match.2)
        credit = ("Tiles from \(match.2)", nil)
        file = nil
    }

    package var json: JSONValue {
        JSONValue([
            "url": template, "host": host, "credit": credit.text, "credit_url": credit.address,
            "max_zoom": file?.highestZoom ?? Self.usualHighestZoom,
        ])
    }

    /// A tile that the file lacks is no error, since few files cover the world.
    var routes: [String: Route] {
        guard file != nil else { return [:] }
        let tile = Route(method: "GET") { [self] request in
            let (zoom, x, y) = try (request.query.number("z"), request.query.number("x"), request.query.number("y"))
            guard let bytes = try lock.withLock({ try file?.tile(zoom: zoom, x: x, y: y) }) else {
                return HTTPResponse(.noContent)
            }
            return HTTPResponse(type: file?.mediaType, body: .bytes(bytes))
        }
        return [Self.route: tile]
    }

    private static func plainText(_ html: String) -> String {
        html.replacing(/<[^>]*>/, with: "").replacing("&copy;", with: "©").replacing("&amp;", with: "&").onOneLine
    }
}
