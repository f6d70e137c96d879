import WendModel
import WendPlaces
import WendPlatform
import WendTimeline

/// A link to a place on a map in the browser. It loads nothing until it is followed.
package struct WebMap {
    /// What stands between latitude and longitude in the addresses, for finding their positions again.
    static let coordinateSeparators = [googleSeparator, openStreetMapSeparator]

    static let addresses = [googleAddress, openStreetMapAddress]

    private static let googleAddress = "https://www.google.com/maps/search/?api=1&"
    private static let openStreetMapAddress = "https://www.openstreetmap.org/?"
    private static let googleSeparator = "%2C"
    private static let openStreetMapSeparator = "&mlon="
    /// The zoom level at which OpenStreetMap shows a few streets.
    private static let streetZoom = 18
    private static let plainInQueries = "-_"

    package let site: String
    package let address: String

    var markdown: String { "[\(site)](\(address))" }

    /// To Google Maps for a place with Google's id, since that shows what the place is. Otherwise to OpenStreetMap.
    package init(of place: Place, stays: [Entry]) {
        let latitude = place.position.latitude.fixed(5)
        let longitude = place.position.longitude.fixed(5)
        // Google's ids are text. A bare number is the row of some other program's table of places.
        guard let placeID = Self.usualID(of: stays), placeID.contains(where: \.isLetter) else {
            let marker = "mlat=\(latitude)\(Self.openStreetMapSeparator)\(longitude)"
            site = "OpenStreetMap"
            address = "\(Self.openStreetMapAddress)\(marker)#map=\(Self.streetZoom)/\(latitude)/\(longitude)"
            return
        }
        let query = "query=\(latitude)\(Self.googleSeparator)\(longitude)"
        let id = "query_place_id=\(placeID.percentEncoded(keeping: Self.plainInQueries))"
        site = "Google Maps"
        address = "\(Self.googleAddress)\(query)&\(id)"
    }

    /// Sources give one door several ids. This is the one of the most stays, and among equals the first.
    private static func usualID(of stays: [Entry]) -> String? {
        let ids = stays.compactMap(\.stay?.visit.placeID)
        let counts = Dictionary(ids.map { ($0, 1) }, uniquingKeysWith: +)
        return ids.max { counts[$0, default: 0] < counts[$1, default: 0] }
    }
}
