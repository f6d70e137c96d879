import WendFormatCore
import WendFormatSupport

struct KML: ReadableFormat, WritableFormat {
    let name = "kml"
    let summary = "Google Earth's KML and KMZ, with Timeline's day files"
    let fileExtension = "kml"
    let capabilities = Capabilities.everythingOnAMap

    /// Declared in wend's own files, where an altitude of 0 is real. Google Earth, which makes it filler, drops it.
    static let namespace = "urn:wend:kml:1"

    func recognise(_ probe: Probe) -> Confidence? {
        switch probe.xmlRoot {
        case "kml": .certain
        // Google Earth puts a fragment without the root on the clipboard, and opens such files.
        case "Document", "Folder", "Placemark": probe.mentions("<Placemark") ? .plausible : nil
        default: nil
        }
    }

    func read(_ input: Input) throws {
        try input.readXML(roots: "kml", "Document", "Folder", "Placemark") { file, root in
            try KMLReader(file).read(root)
        }
    }
}
