import WendFormatCore

struct GPX: WritableFormat {
    let name = "gpx"
    let summary = "GPS Exchange Format"
    let fileExtension = "gpx"
    let capabilities = Capabilities.everything

    /// Of the extensions that hold what GPX has no element for. Files are kept, so it never changes.
    static let namespace = "urn:wend:gpx:1"

    func write(_ history: History, to output: Output) throws { try GPXWriter(history, to: output).write() }
}
