import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// A place that Arc has named, inside an item or in a file of places.
struct ArcPlace {
    var id: String?
    var name: String?
    var address: String?
    var centre = Required<Position>.absent
    var isHome = false

    init(reading json: inout JSONCursor) throws {
        try json.forEachMember { json, key in
            switch key {
            case "placeId", "id": id = try json.string()
            case "name": name = try json.string()
            case "streetAddress": address = try json.string()
            case "center": centre = try json.position(latitude: "latitude", longitude: "longitude")
            case "isHome": isHome = try json.bool() ?? false
            default: break
            }
        }
    }
}
