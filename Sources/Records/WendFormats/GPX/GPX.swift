import WendFormatCore
import WendFormatSupport

struct GPX: ReadableFormat, WritableFormat {
    let name = "gpx"
    let summary = "GPS Exchange Format"
    let fileExtension = "gpx"
    let capabilities = Capabilities.everythingOnAMap

    /// Of the extensions that hold what GPX has no element for. It must never change, since users keep their files.
    static let namespace = "urn:wend:gpx:1"

    func recognise(_ probe: Probe) -> Confidence? { probe.xmlRoot == "gpx" ? .certain : nil }

    func read(_ input: Input) throws {
        // The schema says that times are UTC.
        input.readTimesWithoutZone(as: .utc)
        try input.readXML(roots: "gpx") { file, _ in try GPXReader(file).read() }
    }
}
