import Testing
import WendKit
import WendSyntax
import WendTestSupport

/// Invented files with the quirks of those that people's programs and scripts leave.
@Suite struct RealFileQuirkTests {
    private static let fix = #"{"kind":"point","time":"2024-03-01T08:00:00.000Z","lat":46.1,"lon":14.5"#
    private static let record = #"{"latitudeE7":461000000,"longitudeE7":145000000,"timestampMs":"1709280000000"}"#

    @Test(arguments: [
        "[\(record)]", "\(record)\n\(record)\n", record,
        #"[{"lat":46.1,"lng":14.5,"time":"2024-03-01T08:00:00Z"}]"#,
        #"[{"lat":46.1,"lng":14.5,"time":"08:00:00Z","date":"2024/03/01"}]"#,
        #"{"type":"Feature","geometry":{"coordinates":[14.5,46.1]},"properties":{"date":"2024-03-01","time":"08:00Z"}}"#,
        #"{"locations":[{"timestampMs":"1709280000000","latitude":46.1,"longitude":14.5}]}"#,
        #"{"data":{"items":[{"timestampMs":"1709280000000","latitude":46.1,"longitude":14.5}]}}"#,
        "<gpx><trk><trkpt lat='46.1' lon='14.5'><time>2024-3-1T8:00:00Z</time></trkpt></trk></gpx>",
        "<gpx><trk><trkpt lat='46.1' lon='14.5'><time>2024/03/01 08:00:00+00</time></trkpt></trk></gpx>",
    ])
    func otherSpellingsGiveTheSamePoint(text: String) throws {
        #expect(try Workspace.convert(text).lines == [Self.fix + "}"])
    }

    @Test func aSemanticEntryOutsideItsMonthIsRead() throws {
        let run = try Workspace.convert(
            """
            [{"placeVisit":{"location":{"latitudeE7":461000000,"longitudeE7":145000000},
              "duration":{"startTimestamp":"2024-03-01T08:00:00Z"}}}]
            """)
        #expect(run.lines == [#"{"kind":"visit","start":"2024-03-01T08:00:00.000Z","lat":46.1,"lon":14.5}"#])
    }

    @Test(arguments: [
        ("geo:46.1,14.5,300", true), ("geo:46.1,14.5;u=9", true), ("46.1 °, 14.5 °", true), ("46,1°, 14,5°", false),
        ("geo:46,1,14,5", false),
    ])
    func phonePositionsAreNeverGuessed(point: String, isRead: Bool) throws {
        let run = try Workspace.convert(
            #"{"semanticSegments":[{"timelinePath":[{"point":"\#(point)","time":"2024-03-01T08:00:00Z"}]}]}"#)
        #expect(run.lines == (isRead ? [Self.fix + #","layer":"path"}"#] : []))
    }

    @Test(arguments: [
        (#"[{"fixTime":"2024-03-01T08:00:00Z","latitude":46.1,"longitude":14.5,"speed":36}]"#, #""speed":18.52"#),
        ("protocol,fixTime,latitude,longitude,speed\nosmand,2024-03-01T08:00:00Z,46.1,14.5,36", #""speed":18.52"#),
        (
            """
            Timestamp,UTC,Callsign,Position,Altitude,Speed,Direction
            1709280000,2024-03-01T08:00:00Z,AB1,"46.1,14.5",10000,360,40
            """, #""altitude":3048,"speed":185.2,"course":40"#
        ),
    ])
    func unspokenUnitsAreApplied(text: String, values: String) throws {
        #expect(try Workspace.convert(text).lines == ["\(Self.fix),\(values)}"])
    }

    @Test func unsignedDegreesInATableAreRepaired() throws {
        let run = try Workspace.convert("timestampMs,latitudeE7,longitudeE7\n1709280000000,461000000,4149967296")
        #expect(run.output.contains(#""lat":46.1,"lon":-14.5"#))
    }

    @Test func whatLacksItsTimeIsCounted() throws {
        let track = "<trk><trkseg><trkpt lat='1' lon='2'/><trkpt lat='1' lon='3'/></trkseg></trk>"
        let run = try Workspace.convert(
            """
            <gpx><wpt lat='5' lon='6'><time>2024-03-01</time><name>Hut</name></wpt>
            <rte><rtept lat='3' lon='4'><time>2024-03-01T08:00:00Z</time></rtept></rte>\(track)\(track)</gpx>
            """)
        #expect(run.lines.first == #"{"kind":"shape","name":"Hut","coordinates":[[6,5]]}"#)
        #expect(run.errors.contains("in: track points without a time were read as shapes: 4"))
        #expect(run.errors.contains("in: a route is a plan, so times were left out: 1"))
    }

    @Test func aTakeoutsOtherListsAreNoHistory() throws {
        let workspace = try Workspace()
        try workspace.write("Takeout/Records.json", #"{"locations":[\#(Self.record)]}"#)
        try workspace.write("Takeout/Drive/cities.csv", "City,Latitude,Longitude\nParis,48.8,2.3\n")
        try workspace.write("Takeout/Drive/offices.json", #"{"locations":["Berlin","Paris"]}"#)
        let run = workspace.wend("convert", "./Takeout", "--to", "jsonl", "--strict")
        #expect(run.lines == [Self.fix + "}"])
    }

    @Test(arguments: [
        ("[ ]", "an empty list"), ("<!DOCTYPE html><html></html>", "a web page"), ("Rar!\u{1A}\u{7}", "RAR files"),
        ("\u{E}\u{10}\u{1}\u{1}\u{1}\u{1}\0\0.FIT", "cut short at byte 12"), (#"{"locations":[]}"#, "it is empty"),
    ])
    func aFileWithoutRecordsIsNamedForWhatItIs(text: String, message: String) throws {
        let run = try Workspace.convert(text)
        #expect(run.status == 1 && run.errors.contains(message))
    }

    private static let flight = """
        {"kind":"move","start":"2024-03-01T08:00:00Z","end":"2024-03-01T10:00:00Z","offset":60,"end_offset":-300,\
        "mode":"flying"}
        \(fix),"device":"ab"}
        """

    @Test func appendingToMarkdownKeepsItsClockTimes() throws {
        let workspace = try Workspace()
        try workspace.write("in", Self.flight)
        workspace.wend("convert", "./in", "-o", "./out.md")
        let first = try workspace.read("out.md")
        #expect(first.contains("05:00:00 -05:00"))
        #expect(workspace.wend("convert", "./in", "-o", "./out.md", "--append").status == 0)
        #expect(try workspace.read("out.md") == first)
    }

    @Test func aFilterThatMatchesNothingSaysWhatThereIs() throws {
        let mistyped = try Workspace.convert(Self.flight, "--device", "ba", "--mode", "flyng").errors
        #expect(mistyped.contains("--device matches nothing; the inputs have ab"))
        #expect(mistyped.contains("--mode matches nothing; the inputs have flying"))
        #expect(try !Workspace.convert(Self.flight, "--device", "ab", "--mode", "flying").errors.contains("matches"))
    }
}
