import WendActions
import WendIO
import WendModel
import WendPlatform
import WendStreets
import WendSyntax

/// A shared trip as one HTML file that loads nothing. It draws its map with the app's own modules, which an import map
/// holds.
package struct SharedPage {
    private static let start = "share/main.js"
    private static let styles = [
        "leaflet/leaflet.css", "map/colours.css", "app/theme.css", "app/controls.css", "app/panel.css", "app/day.css",
        "app/map.css", "app/photos.css", "share/style.css",
    ]
    /// These would need the server, so share/data.js takes their place.
    private static let replaced: Set = ["app/api.js", "app/street-offer.js"]

    private let text = ByteBuffer()

    package init(of trip: SharedTrip, photos: SharedPhotos?, streets: StreetsFile?, units: Units) throws {
        let data = trip.json.adding([
            "units": units.rawValue, "tiles": try SharedMap(of: trip, streets: streets), "photos": photos?.json ?? [],
        ])
        let files = PageFiles.texts
        // Every second part is the name of a slot. What fills one is never searched for another.
        for (index, part) in files["share/page.html", default: ""].split(separator: "%%").enumerated() {
            switch index.isMultiple(of: 2) ? nil : part {
            case nil: text.append(verbatim: String(part))
            case "title": text.append(xml: trip.title)
            case "style": for name in Self.styles { text.append(verbatim: files[name, default: ""]) }
            case "leaflet": text.append(verbatim: files["leaflet/leaflet.js", default: ""])
            case "modules": text.append(scriptJSON: JSONValue(["imports": Self.modules(among: files)]))
            default: text.append(scriptJSON: data)
            }
        }
    }

    /// In bytes.
    package var size: Int { text.count }

    package func write(to sink: any ByteSink) throws { try sink.write(text.view) }

    /// The first module and all that it needs, as `data:` addresses. Those have no folder, so they import each other by
    /// their whole paths.
    private static func modules(among files: [String: String]) -> [String: String] {
        var modules: [String: String] = [:]
        var needed = [start]
        while let name = needed.popLast() {
            guard modules[name] == nil else { continue }
            let lines = files[name, default: ""].split(separator: "\n").map { line -> String in
                let parts = line.split(separator: "\"")
                guard line.hasPrefix("import ") || line.hasPrefix("} from "), parts.count == 3 else {
                    return String(line)
                }
                let steps = parts[1].split(separator: "/")
                let path = (steps[0] == "." ? [name.prefix { $0 != "/" }, steps[1]] : [steps[1], steps[2]]).joined(
                    separator: "/")
                needed.append(replaced.contains(path) ? "share/data.js" : path)
                return "\(parts[0])\"\(needed[needed.count - 1])\";"
            }
            let source = lines.joined(separator: "\n").percentEncoded(keeping: " .,:;(){}[]=*/+-_@$!&|")
            modules[name] = "data:text/javascript;charset=utf-8," + source
        }
        return modules
    }
}
