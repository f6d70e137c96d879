import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// GeoJSON, with times in the conventions of the programs that write tracks.
struct GeoJSON: ReadableFormat, WritableFormat {
    let name = "geojson"
    let summary = "GeoJSON: points, lines with times, sequences of features"
    let fileExtension = "geojson"
    let capabilities = Capabilities.everything.with(\.isDrawn).with(\.holdsTrackCaptions)

    func recognise(_ probe: Probe) -> Confidence? {
        if let json = probe.json {
            let root = json.element ?? json
            let feature = root["features"]?.element ?? root
            if Self.isFeature(feature) { return Self.isUnrelated(feature, in: probe) ? .lastResort : .certain }
            // It is empty, or broken within its first feature.
            if root["type"]?.text == "FeatureCollection" { return probe.isInTakeout ? .lastResort : .plausible }
            if json.has("locations") { return nil }
        }
        // The first line of a sequence may be the damaged one.
        let isSequence = ["\n", "\n\u{1E}"].contains { probe.mentions($0 + #"{"type":"Feature","#) }
        guard isSequence, probe.isNamed || probe.path.suffix(12).contains("json") else { return nil }
        return probe.isInTakeout ? .lastResort : .plausible
    }

    func read(_ input: Input) throws { try FeatureReader().read(input) }

    func write(_ history: History, to output: Output) throws {
        let credit = output.captions.creditsOpenStreetMap ? #""attribution":"\#(Captions.credit)","# : ""
        try output.write("{\"type\":\"FeatureCollection\",\(credit)\"features\":[\n")
        try output.encode(history, with: GeoJSONEncoder(), separator: ",\n")
        try output.write("\n]}\n")
    }

    private static let types: Set = [
        "Feature", "Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon",
        "GeometryCollection",
    ]

    private static func isFeature(_ object: JSONOutline) -> Bool {
        guard let type = object["type"]?.text else {
            // The type may come after more text than the probe holds.
            return object["geometry"]?["coordinates"]?.isArray == true
                || object["properties"]?.has("coordTimes", "coordinateProperties") == true
        }
        return types.contains(type) && object.has("geometry", "properties", "coordinates", "geometries")
    }

    /// Google Maps' lists of places, and maps that wend drew, are GeoJSON but no history.
    private static func isUnrelated(_ feature: JSONOutline, in probe: Probe) -> Bool {
        guard let properties = feature["properties"] else { return false }
        if properties.has("google_maps_url", "Google Maps URL", "five_star_rating_published", "Published", "h3") {
            return true
        }
        if properties.has("address"), Set(properties.members.keys).isSubset(of: ["name", "address"]) { return true }
        let mayBeTimed = properties.members.keys.contains { $0 == "kind" || $0.lowercased().contains("time") }
        return !mayBeTimed && probe.isInTakeout
    }
}
