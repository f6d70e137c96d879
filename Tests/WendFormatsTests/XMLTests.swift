import Testing
import WendIO
import WendKit
import WendSyntax
import WendTestSupport

/// The layer that GPX, KML and TCX share, seen through GPX.
@Suite struct XMLTests {
    static func marker(_ name: String) -> String {
        "<gpx><wpt lat='1' lon='2'><name>\(name)</name></wpt></gpx>"
    }

    static func fix(_ second: Int) -> String {
        "<trkpt lat=\"1\" lon=\"2\"><time>\(instant("2024-03-01T08:00:00Z") + .seconds(second))</time></trkpt>\n"
    }

    private func names(_ bytes: [UInt8]) throws -> [String?] {
        try XMLReading(bytes, as: "gpx").records.shapes.map(\.name)
    }

    @Test(arguments: ["UTF-8", "UTF-16", "ISO-8859-1", "windows-1252", "no-such-encoding"])
    func aByteOrderMarkComesBeforeTheDeclaration(encoding: String) throws {
        let text = "\u{FEFF} \n <?xml version='1.0' encoding='\(encoding)'?>" + Self.marker("Möwe 🐟")
        for bytes in [Array(text.utf8), text.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }] {
            #expect(try Conversion(bytes: ["in": bytes], reading: "in").records.shapes.map(\.name) == ["Möwe 🐟"])
        }
    }

    @Test(arguments: [("ISO-8859-1", ["Cafè €"]), ("windows-1251", ["Cafи Ђ"]), ("UTF-8", []), ("", [])])
    func otherBytesAreReadOnlyAsDeclared(encoding: String, names: [String]) throws {
        let text = "<?xml version='1.0' encoding='\(encoding)'?>" + Self.marker("Caf\u{E8} \u{80}")
        let conversion = try Conversion(bytes: ["in": text.unicodeScalars.map { UInt8($0.value) }], reading: "in")
        #expect(conversion.records.shapes.map(\.name) == names && conversion.says("--encoding") == names.isEmpty)
    }

    @Test func longTextIsNeverCutInsideACharacter() throws {
        let name = String(repeating: "旅", count: 50_000)
        #expect(try names(Array(Self.marker(name).utf8)) == [name])
    }

    @Test func joinedDocumentsAreAllRead() throws {
        let documents = ["a", "b", "c"].map { "\u{FEFF}<?xml version=\"1.0\"?>\n\(Self.marker($0))\n<!-- end -->\n" }
        #expect(try names(Array(documents.joined().utf8) + [0, 0]) == ["a", "b", "c"])
    }

    @Test func prefixesNeedNoDeclarationAndADoctypeIsNotFetched() throws {
        let text = """
            <!DOCTYPE gpx SYSTEM "missing.dtd"><g:gpx><g:wpt lat='1' lon='2'>
            <g:name> a&amp;<![CDATA[&<b>]]><!-- > -->&#x63; </g:name></g:wpt></g:gpx>
            """
        #expect(try names(Array(text.utf8)) == ["a&&<b>c"])
    }

    @Test(arguments: [
        ("Fish & Chips", "Fish & Chips"), ("B&B; R&D &", "B&B; R&D &"), ("Caf&eacute; &amp; &lt;", "Café & <"),
        ("&#55357;&#56351; &#xD83D;&#xDC1F;", "🐟 🐟"), ("<![CDATA[& &eacute;]]><!-- <![CDATA[ -->&", "& &eacute;&"),
    ])
    func carelessReferencesAreMended(written: String, name: String) throws {
        #expect(try names(Array(Self.marker(written).utf8)) == [name])
    }

    @Test(arguments: 0..<6) func aReferenceInALongTextIsNotCut(shift: Int) throws {
        let lead = String(repeating: "a", count: 65_530 + shift)
        #expect(try names(Array(Self.marker(lead + "&amp;&#233;b").utf8)).first??.suffix(4) == "a&éb")
    }

    static let brokenFiles: [(String, String)] = [
        (marker("\n\n1 < 2"), "in:3:4: the XML is broken: a name is missing, or a < in text is not written as"),
        (marker("<b>"), "<b> is closed by </name>"),
        (marker("\u{1}"), "control character"),
        ("<!DOCTYPE gpx [<!ENTITY e 'x'>]>" + marker("&e;"), "declares entities"),
        ("<gpx>\n<wpt lat='1' lon='2'/>\n", "in:3:1: the file is cut short"),
        (marker("a") + "<kml/>", "expected <gpx>, but found <kml>"),
        (marker("a") + "and more", "text outside the outermost element"),
        ("<gpx><trk>\n<?xml version='1.0'?>" + marker("a"), "a new document starts"),
    ]

    @Test(arguments: brokenFiles) func aBrokenFileNamesTheCause(text: String, message: String) throws {
        let run = try Workspace.convert(text)
        #expect(run.status == 1 && run.output.isEmpty)
        #expect(run.errors.contains(message))
    }

    @Test func limitsHold() throws {
        func errors(_ text: String) throws -> String { try Workspace.convert(text).errors }
        #expect(try errors(Self.marker(String(repeating: "<a>", count: 300))).contains("nested more than 256 deep"))
        #expect(try errors(Self.marker(String(repeating: "a", count: 1_050_000))).contains("longer than 1 MB"))
        #expect(try errors("<gpx><wpt lat='1 " + String(repeating: "x", count: 200_000)).contains("never closed"))
    }

    @Test func anExternalEntityIsNeverRead() throws {
        let workspace = try Workspace()
        let secret = try workspace.write("secret", "only-for-me")
        try workspace.write("in", "<!DOCTYPE gpx [<!ENTITY s SYSTEM 'file://\(secret)'>]>" + Self.marker("&s;"))
        let run = workspace.wend("convert", "./in", "--to", "jsonl", "--salvage")
        #expect(run.status == 1)
        #expect(!(run.output + run.errors).contains("only-for-me"))
    }

    @Test(arguments: ["<trkpt lat=\"1\" lon=\"2\"><ti", "<trkpt lat=\"1\" lat=\"2\"/></trkseg></trk></gpx>"])
    func salvageKeepsWhatCameBeforeTheBreak(ending: String) throws {
        let run = try Workspace.convert("<gpx><trk><trkseg>\n" + (0..<200).map(Self.fix).joined() + ending, "--salvage")
        #expect(run.lines.count == 200)
        #expect(run.errors.contains("in:202:"))
    }

    @Test(arguments: ["\n", "\r\n", "\r"]) func aBadRecordHasItsLine(lineEnd: String) throws {
        var lines = (0..<300).map(Self.fix)
        lines[250] = "<trkpt lat=\"91\" lon=\"2\"><time>2024-03-01T08:00:00Z</time></trkpt>\n"
        let text = ("<gpx><trk><trkseg>\n" + lines.joined() + "</trkseg></trk></gpx>").replacing("\n", with: lineEnd)
        for pieceSize in [500, 1 << 16] {
            #expect(try XMLReading(Array(text.utf8), as: "gpx", pieceSize: pieceSize).skipped == ["252 bad-position"])
        }
    }

    @Test func theShortcutTakesPlainElementsAndStopsAtTheFirstDoubt() {
        let plain = Self.fix(0) + "<a:b c='d'/>"
        for doubtful in ["<!-- -->", "<a>&amp;</a>", "<a>é</a>", "<a>b<c/></a>", "<a></b>", "<a b='1' b='2'/>", "</a>"]
        {
            #expect((plain + doubtful + plain).withByteView(XMLCursor().load(plain:)) == plain.utf8.count)
        }
    }

    /// Things that stand between points, among them all that the shortcut must leave to libxml2.
    static let oddities = [
        "<!-- \(fix(1)) -->", "<![CDATA[\(fix(2))]]>", "<?note \(fix(3)) ?>", "<extensions>\(fix(4))</extensions>",
        "</trkseg><trkseg>", "</trkseg></trk><trk><name>a &amp; b</name><type>walk</type><trkseg>", "words", "\r\n\t",
        "<trkpt lat='3' lon='4'/>", "<trkpt lon = '4'\nlat='3' ><ele>5</ele ></trkpt>", "<trkpt/>",
        "<trkpt lat='&#51;' lon='4,5'><time><![CDATA[2024-03-01T08:00:00]]></time><src>gps</src></trkpt>",
        "<trkpt lat='3' lon='4'><time>soon</time><name>é</name></trkpt>",
        "<trkpt lat='3' lon='4'><time> <a>2024-03-01</a>\r\n<b x='>'>08:00:00Z</b> </time></trkpt>",
        "<a:trkpt xmlns:a='urn:a' a:lat='3' lon='4'><time>2024-03-01T08:00:00+01:00</time><b:hr>1</b:hr></a:trkpt>",
    ]

    /// The same records, notes and lines, or the same error at the same place.
    @Test(arguments: 1...12) func theShortcutsReadWhatLibxml2Reads(seed: Int) {
        var chance = Chance(seed: seed)
        let rarity = chance.pick([3, 20, 100])
        let parts = (0..<200).map { chance.number(0...rarity) == 0 ? chance.pick(Self.oddities) : Self.fix($0) }
        let sound = Array(("<gpx><trk><trkseg>" + parts.joined() + "</trkseg></trk></gpx>").utf8)
        for damage in 0..<4 {
            var bytes = sound
            if damage > 0 { bytes[chance.number(20...bytes.count - 1)] = chance.pick(Array("<>&/'\" :x]\u{1}".utf8)) }
            func read(pieceSize: Int, isPlainRead: Bool) -> Result<XMLReading, Diagnostic> {
                Result { try XMLReading(bytes, as: "gpx", pieceSize: pieceSize, isPlainRead: isPlainRead) }
                    .mapError { $0 as? Diagnostic ?? Diagnostic("\($0)") }
            }
            let expected = read(pieceSize: 1 << 16, isPlainRead: false)
            if damage == 0 { #expect((try? expected.get().records.points.count) ?? 0 > 100) }
            for pieceSize in [chance.number(1...700), 1 << 16] {
                #expect(read(pieceSize: pieceSize, isPlainRead: true) == expected, "damage \(damage)")
            }
        }
    }
}
