import Testing
import WendAtlas
import WendKit
import WendTestSupport

/// A line of jsonl for a point at 08:00 UTC on 1 March 2024, plus some minutes.
func pointLine(minute: Int = 0, _ more: String = "") -> String {
    #"{"kind":"point","time":"2024-03-01T08:0\#(minute):00.000Z","lat":52.5,"lon":13.4\#(more)}"#
}

@Suite struct OwnTracksTests {
    private static let first = #"{"_type":"location","lat":52.5,"lon":13.4,"tst":1709280000}"#
    private static let second = #"{"tst":"1709280060","lat":"52.5","lon":13.4,"_type":"location"}"#
    private static let region = #"{"_type":"waypoint","desc":"Office","lat":40,"lon":3,"tst":1709280100}"#

    @Test(arguments: [
        "[\(region),\(first),\(second)]", "\(region)\n\(first)\r\n\n\(second)", "\(first)\(second)",
        "{\"_type\":\"loc\n\(first)\n\(second)\n", "{\n\(first.dropFirst())\n{\n\(second.dropFirst())",
        #"{"count":2,"data":[\#(first),\#(second)],"status":200}"#,
        "{\"count\":2,\"locations\":[\n\(first),\n\(second)\n]}", "{\"data\":[\(first)]}\n{\"data\":[\(second)]}",
        "2024-03-02T00:00:00Z\tlwt\t0\n2024-03-02T00:00:00Z\t*  \t\(first)\n2024-03-02T00:00:00Z * \(second)",
    ]) func readsEveryLayout(text: String) throws {
        #expect(try Workspace.convert(text).lines == [pointLine(), pointLine(minute: 1)])
    }

    @Test func convertsUnitsAndUnknowns() throws {
        let message = Self.first.dropLast() + #","vel":36,"cog":-1,"acc":0,"alt":-2,"tid":"ab"}"#
        #expect(
            try Workspace.convert(String(message)).lines == [pointLine(#","altitude":-2,"speed":10,"device":"ab""#)])
    }

    @Test func aFixOfAnUnknownTypeIsNotLostQuietly() throws {
        let messages = [" Location", "fix"].map { #"{"_type":"\#($0)","lat":52.5,"lon":13.4,"tst":1709280000}"# }
        let run = try Workspace.convert(messages.joined(separator: "\n"))
        #expect(run.lines == [pointLine()] && run.errors.contains("1 unknown kind"))
    }

    @Test func aStoreGivesTheDeviceAndOnlyHistory() throws {
        let workspace = try Workspace()
        try workspace.write("store/rec/ana/phone/2024-03.rec", "2024-03-01T08:00:00Z\t*\t\(Self.first)\n")
        try workspace.write("store/last/ana/phone/ana-phone.json", Self.second)
        try workspace.write("store/waypoints/ana/phone/2024-03-01T08:00:00Z.json", Self.region)
        try workspace.write("store/config/broken.otrc", #"{"_type":"configuration","password":"hunter2"#)
        let run = workspace.wend("convert", "./store", "--to", "jsonl")
        #expect(run.lines == [pointLine(#","device":"ana/phone""#)])
    }

    @Test func keepsNetworksAndSettingsToItself() throws {
        let text = """
            \(Self.first.dropLast()),"SSID":"secret-wifi"}
            {"_type":"configuration","password":"secret-word"}
            {"_type":"secret-type"}
            {"_type":"location","SSID":"secret-wifi",
            """
        let workspace = try Workspace()
        try workspace.write("in", text)
        let runs = [["inspect", "--json"], ["convert", "--to", "owntracks"], ["inspect", "--strict"]]
            .map { workspace.wend($0 + ["./in"]) }
        #expect(runs[0].json["ignored"] as? [String: Int] == ["other-message": 2])
        #expect(runs.map(\.status) == [0, 0, 1])
        #expect(runs.allSatisfy { !($0.output + $0.errors).contains("secret") })
    }

    @Test func theTrackerLabelComesFromTheDeviceAlone() throws {
        var point = Point(time: instant("2024-03-01T08:00:00Z"), position: position(52.5, 13.4))
        point.device = Device("u/d")
        #expect(
            String(decoding: try Records(points: [point]).written(as: "rec"), as: UTF8.self).contains(#""tid":"d""#))
    }

    @Test func writesWholeNumbersAndTheRecordersLine() throws {
        var point = Point(time: instant("2024-03-01T08:00:00.900Z"), position: position(52.5, 13.4))
        (point.accuracy, point.speed, point.course, point.device) = (0.2, 1.4, 359.7, Device("ana/phone"))
        let expected =
            "2024-03-01T08:00:00Z\t*                 \t" + Self.first.dropLast()
            + #","acc":1,"vel":5,"cog":0,"tid":"ne","topic":"owntracks/ana/phone"}"# + "\n"
        #expect(String(decoding: try Records(points: [point]).written(as: "rec"), as: UTF8.self) == expected)
    }
}

@Suite struct AppJSONTests {
    private static let spot = #""geometry":{"type":"Point","coordinates":[13.4,52.5]}"#
    private static let visit =
        #"{"kind":"visit","start":"2024-03-01T08:00:00.000Z","end":"2024-03-01T09:00:00.000Z","lat":52.5,"lon":13.4"#

    @Test func readsOverlandsFixesVisitsAndTrips() throws {
        let text = """
            {"locations":[
            {"type":"Feature","properties":{"timestamp":"2024-03-01T07:00:00Z","action":"will_terminate"}},
            {\(Self.spot),"properties":{"timestamp":"2024-03-01T09:00:00Z","action":"visit",
             "arrival_date":"2024-03-01T08:00:00Z","departure_date":"2024-03-01T09:00:00Z"}},
            {\(Self.spot),"properties":{"timestamp":"2024-03-01T08:01:00Z","speed":-1,"wifi":"x","device_id":""}},
            {\(Self.spot),"properties":{"timestamp":"2024-03-01T10:00:00Z","type":"trip","mode":"bicycle",
             "start":"2024-03-01T09:00:00Z","end":"2024-03-01T10:00:00Z","distance":900,
             "start_location":{"geometry":{"coordinates":[13,52]}}}}],
            "current":{\(Self.spot),"properties":{"timestamp":"2024-03-01T11:00:00Z"}}}
            """
        let move =
            #"{"kind":"move","start":"2024-03-01T09:00:00.000Z","end":"2024-03-01T10:00:00.000Z","mode":"cycling","#
            + #""distance":900,"from":[13,52],"to":[13.4,52.5]}"#
        #expect(try Workspace.convert(text).lines == [Self.visit + "}", pointLine(minute: 1), move])
    }

    @Test func readsWhereday() throws {
        let text = """
            {"points":[{"timestampUnix":1709280060,"latitude":52.5,"longitude":13.4,"horizontalAccuracy":0}],
             "visits":[{"arrivedAt":"2024-03-01T08:00:00.000Z","departedAt":"2024-03-01T09:00:00.000Z",
              "latitude":52.5,"longitude":13.4,"originalLatitude":1,"locationName":"Bakery","source":"manual"}]}
            """
        let expected = [Self.visit + #","name":"Bakery","confirmed":true}"#, pointLine(minute: 1)]
        #expect(try Workspace.convert(text).lines == expected)
    }

    @Test func readsBothGenerationsOfDawarichsArchive() throws {
        let point = #"{"timestamp":1709280060,"velocity":"1.5","ssid":"x","lonlat":"POINT (13.4 52.5)"}"#
        let times = #""started_at":"2024-03-01T03:00:00.000-05:00","ended_at":"2024-03-01T09:00:00Z""#
        let visits = ["suggested", "declined"].map {
            #"{"name":"\#($0)",\#(times),"status":"\#($0)","place_reference":{"latitude":"52.5","longitude":"13.4"}}"#
        }
        let workspace = try Workspace()
        try workspace.write("new/manifest.json", #"{"counts":{"points":1},"files":{"points":["a"]}}"#)
        try workspace.write("new/places.jsonl", #"{"name":"A","latitude":"1","longitude":"2","lonlat":"POINT (2 1)"}"#)
        try workspace.write("new/points/2024/2024-03.jsonl", point + "\n")
        try workspace.write("new/visits/2024/2024-03.jsonl", visits.joined(separator: "\n"))
        let lists = #""points":[\#(point)],"visits":[\#(visits.joined(separator: ","))]"#
        try workspace.write("old/data.json", #"{"counts":{"points":1},"settings":{},"areas":[{"id":1}],\#(lists)}"#)
        for folder in ["./new", "./old"] {
            let expected = [Self.visit + #","name":"suggested"}"#, pointLine(minute: 1, #","speed":1.5"#)]
            #expect(workspace.wend("convert", folder, "--to", "jsonl", "--strict").lines == expected)
        }
    }

    @Test func readsPolarstepsSteps() throws {
        let text = """
            {"name":"Trip","all_steps":[{"display_name":null,"description":"Rain","start_time":1709280000.0,
             "end_time":1709283600.0,"location":{"name":"Berlin","detail":"Germany","lat":52.5,"lon":13.4}},
             {"is_deleted":true,"start_time":1,"location":{"lat":1,"lon":1}}]}
            """
        let expected = Self.visit + #","name":"Berlin","address":"Berlin, Germany","notes":"Rain"}"#
        #expect(try Workspace.convert(text).lines == [expected])
    }

    @Test(arguments: [
        ("google-records", #"{"latitudeE7":525000000,"longitudeE7":134000000,"timestamp":"2024-03-01T08:00:00Z"}"#),
        ("overland", #"{"type":"Feature",\#(spot),"properties":{"timestamp":"2024-03-01T08:00:00Z"}}"#),
        ("owntracks", #"{"lat":52.5,"lon":13.4,"tst":1709280000,"time":"08:00"}"#),
        ("polarsteps", #"{"lat":52.5,"lon":13.4,"time":1709280000.0}"#),
    ]) func tellsTheLocationsArraysApart(format: String, entry: String) throws {
        let run = try Workspace.convert(#"{"locations":[null,{},7,{"timestamp":null},\#(entry)]}"#)
        #expect(run.lines == [pointLine()])
        #expect(run.errors.contains("(\(format))."))
    }

    @Test(arguments: [
        ("owntracks", #"[{"_type":"location","lat":1,"lon":2,"tst":1709280000,"batt":3}]"#, "batt"),
        ("overland", #"{"locations":[{\#(spot),"properties":{"timestamp":1709280000,"wifi":"x"}}]}"#, "wifi"),
        ("geojson", #"{"type":"Feature",\#(spot),"properties":{"time":1709280000,"name":"x"}}"#, "name"),
        ("geojson", #"{"type":"Feature",\#(spot),"properties":{"stroke":"red"}}"#, "stroke"),
        ("whereday", #"{"visits":[{"arrivedAt":1709280000,"latitude":1,"longitude":2,"updatedAt":1}]}"#, "updatedAt"),
    ]) func namesWhatARewriteWouldLose(format: String, text: String, key: String) throws {
        var settings = InputSettings(geography: Atlas.builtIn)
        settings.isForRewriting = true
        let notes = try Records.read(Array(text.utf8), as: format, settings: settings).notes
        #expect(notes.compactMap { if case .unread(let name) = $0.note { name } else { nil } } == [key])
    }
}
