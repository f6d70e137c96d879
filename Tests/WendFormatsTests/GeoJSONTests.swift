import Testing
import WendKit
import WendTestSupport

private func feature(_ type: String, _ coordinates: String, _ properties: String = "") -> String {
    #"{"type":"Feature","geometry":{"coordinates":\#(coordinates),"type":"\#(type)"},"properties":{\#(properties)}}"#
}

private func collection(_ features: String...) -> String {
    "{\"features\":[\n\(features.joined(separator: ",\n"))\n],\"type\":\"FeatureCollection\"}"
}

@Suite struct GeoJSONTests {
    private static let spot = "[13.4,52.5]"
    private static let line = "[\(spot),\(spot)]"
    private static let times = #"["2024-03-01T08:00:00Z",1709280060000]"#
    private static let first = feature("Point", spot, #""time":"2024-03-01T08:00:00Z""#)
    private static let second = feature("Point", spot, #""timestamp":1709280060"#)

    @Test(arguments: [
        collection(first, second), "[\(first),\(second)]", "\(first)\n\(second)\n", "\u{1E}\(first)\n\u{1E}\(second)\n",
        "\u{1E}{\n\(first.dropFirst())\n\u{1E}{\n\(second.dropFirst())\n", "{\"type\":\"Fea\n\(first)\n\(second)",
        collection(first) + collection(second), collection(collection(first), second),
        feature("LineString", line, #""time":"2020-01-01T00:00:00Z","speed":3,"coordTimes":\#(times)"#),
        feature("LineString", line, #""coordinateProperties":{"times":\#(times)}"#),
        feature("MultiPoint", line, #""times":\#(times)"#),
        feature("MultiLineString", "[[\(spot)],[],[\(spot)]]", #""coordTimes":[[1709280000],[],[1709280060]]"#),
        #"{"type":"LineString","coordinates":[[13.4,52.5,null,1709280000],[13.4,52.5,1709280060000]]}"#,
        collection(
            feature("Point", spot, #""date":"2024-03-01T08:00:00Z""#),
            #"{"geometry":null,"properties":{"lat":52.5,"lon":13.4,"time":"2024/03/01 08:01:00+00"}}"#),
    ]) func readsEveryConventionForTimes(text: String) throws {
        #expect(try Workspace.convert(text).lines == [pointLine(), pointLine(minute: 1)])
    }

    @Test(arguments: [
        (#""tst":1709280000,"name":"ab","vel":36,"acc":0,"alt":0"#, #","speed":10,"device":"ab""#),
        (#""timestamp":1709280000,"velocity":"1.5","mode":1,"geodata":{"time":1}"#, #","speed":1.5"#),
        (#""timestamp":1709280000,"elevation":3,"device":"a","id":7"#, #","altitude":3,"device":"a""#),
        (#""time_long":1709280000000,"bearing":90,"provider":"gps""#, #","course":90,"source":"gps""#),
        (#""kind":"point","timestampUnix":1709280000,"horizontalAccuracy":0,"isOutlier":true"#, #","outlier":true"#),
    ]) func readsEachProducersProperties(properties: String, expected: String) throws {
        #expect(try Workspace.convert(feature("Point", Self.spot, properties)).lines == [pointLine(expected)])
    }

    @Test func readsPlacesAndMoves() throws {
        let place = #""record_type":"place","title":"Bakery","arrival_time":1709280000,"departure_time":null"#
        let move = #""record_type":"move","start_time":1709280000,"end_time":1709280060,"transport_mode":"automotive""#
        let text = collection(feature("Point", Self.spot, place), feature("LineString", "[[1,2],[3,4],[5,6]]", move))
        let records = try Records.read(Array(text.utf8), as: "geojson").records
        var visit = Visit(start: instant("2024-03-01T08:00:00Z"), end: nil, position: position(52.5, 13.4))
        var drive = Move(start: visit.start, end: visit.start + .minutes(1))
        (visit.name, drive.mode, drive.route) = ("Bakery", .driving, [position(2, 1), position(4, 3), position(6, 5)])
        (drive.from, drive.to) = (drive.route.first, drive.route.last)
        #expect(records == Records(visits: [visit], moves: [drive]))
    }

    @Test func untimedGeometryBecomesShapes() throws {
        let text = """
            {"type":"GeometryCollection","geometries":[{"coordinates":[[1,2],[3,4]],"type":"MultiPoint"},
             {"type":"MultiPolygon","coordinates":[[[[0,0],[1,0],[0,0]],[[5,5],[6,6],[5,5]]]]},
             {"type":"Point","coordinates":[7,8]}]}
            """
        let shapes = try Records.read(Array(text.utf8), as: "geojson").records.shapes
        #expect(shapes.map { $0.positions.map(\.longitude) } == [[1], [3], [0, 1, 0], [5, 6, 5], [7]])
    }

    @Test func timesThatCannotBePairedAreNotGuessed() throws {
        let run = try Workspace.convert(feature("LineString", Self.line, #""coordTimes":[1709280000]"#))
        #expect(run.lines == [#"{"kind":"shape","coordinates":[[13.4,52.5],[13.4,52.5]]}"#])
        #expect(run.errors.contains("not as many times as positions"))
    }

    @Test func skipsBadFeaturesWithTheirLines() throws {
        let workspace = try Workspace()
        let bad = [feature("Point", "[13,99]", #""time":1709280000"#), feature("Point", Self.spot, #""time":"soon""#)]
        try workspace.write("in", collection(Self.first, bad[0], bad[1], #"{"type":"Feature","geometry":null}"#))
        let examples = workspace.wend("inspect", "./in", "--json").json["skipped_examples"] as? [[String: Any]]
        #expect(examples?.map { $0["reason"] as? String } == ["bad position", "bad time", "no position"])
        #expect(examples?.map { $0["line"] as? Int } == [3, 4, 5])
    }

    /// Small pieces make the line too large for a chunk, so that it is read from the input.
    @Test(arguments: [16, 1 << 20]) func readsALongLineAmongOtherFeatures(pieceSize: Int) throws {
        let vertices = (0..<500).map { "[1,\(Double($0) / 100),\($0)]" }.joined(separator: ",")
        let times = (0..<500).map { String(1_600_000_000 + $0) }.joined(separator: ",")
        let line = feature("LineString", "[\(vertices)]", #""coordTimes":[\#(times)]"#)
        let text = collection(Self.first, line, line, Self.second)
        let points = try Records.read(Array(text.utf8), as: "geojson", pieceSize: pieceSize).records.points
        let seconds = (0..<500).map { Int64(1_600_000_000 + $0) }
        #expect(points.map(\.time.seconds) == [1_709_280_000] + seconds + seconds + [1_709_280_060])
        #expect(points[500].position == position(4.99, 1) && points[500].altitude == 499)
    }

    @Test func aTakeoutsListsOfPlacesAreReadOnlyWhenNamed() throws {
        let workspace = try Workspace()
        let saved = #""date":"2020-01-01T00:00:00Z","google_maps_url":"x","location":{"name":"Zoo"}"#
        try workspace.write("in/Saved Places.json", collection(feature("Point", Self.spot, saved)))
        try workspace.write("in/Reviews.json", String(collection(feature("Point", Self.spot, saved)).dropLast(30)))
        try workspace.write("in/Labeled.json", collection(feature("Point", Self.spot, #""address":"a","name":"b""#)))
        try workspace.write("in/other.json", #"{"type":"Point","features":["a"],"points":[1],"data":[{"_type":"x"}"#)
        try workspace.write("in/track.json", collection(Self.first))
        let run = workspace.wend("convert", "./in", "--to", "jsonl", "--quiet")
        #expect(run.lines == [pointLine()] && run.errors.isEmpty)
        let named = workspace.wend("convert", "./in/Saved Places.json", "--to", "jsonl")
        #expect(named.lines == [#"{"kind":"shape","name":"Zoo","coordinates":[[13.4,52.5]]}"#])
    }
}
