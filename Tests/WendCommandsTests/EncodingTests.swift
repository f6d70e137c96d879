import Testing
import WendIO
import WendModel
import WendTestSupport

@Suite struct EncodingTests {
    private let workspace: Workspace

    /// "Кафе" in Windows-1251.
    private static let cyrillic: [UInt8] = [0xCA, 0xE0, 0xF4, 0xE5]
    /// "Café €" in Windows-1252.
    private static let western: [UInt8] = [0x43, 0x61, 0x66, 0xE9, 0x20, 0x80]
    private static let warning = "not UTF-8, and was read as Windows-1252"

    private static let table = "start,lat,lon,name\n2024-03-01T08:00:00Z,46,7,NAME\n"
    private static let waypoint = "<gpx><wpt lat='1' lon='2'><name>NAME</name></wpt></gpx>"
    /// One for each way in which readers take their text.
    private static let documents = [
        table, waypoint, visitLine("2024-03-01T08:00", nil, (46, 7), #""name":"NAME""#),
        #"{"type":"Feature","geometry":{"type":"Point","coordinates":[7,46]},"properties":{"name":"NAME"}}"#,
    ]

    init() throws { workspace = try Workspace() }

    private func bytes(_ document: String, name: [UInt8]) -> [UInt8] {
        Array(document.split(separator: "NAME").map { Array($0.utf8) }.joined(separator: name))
    }

    private func converted(_ bytes: [UInt8], _ options: String...) throws -> Workspace.Run {
        try workspace.write("in", bytes)
        return workspace.wend(["convert", "./in", "--to", "jsonl"] + options)
    }

    @Test(arguments: documents) func textThatIsNotUTF8IsWesternWithAWarning(document: String) throws {
        let run = try converted(bytes(document, name: Self.western))
        #expect(run.output.contains(#""name":"Café €""#))
        #expect(run.errors.contains("warning: in: some text is \(Self.warning)") && run.errors.contains("--encoding"))
    }

    @Test(arguments: documents) func aNamedEncodingIsReadWithoutAWarning(document: String) throws {
        let run = try converted(bytes(document, name: Self.cyrillic), "--encoding", "windows-1251")
        #expect(run.output.contains(#""name":"Кафе""#) && !run.errors.contains("warning"))
    }

    @Test(arguments: documents, [[], ["--encoding", "windows-1251"], ["--encoding", "utf-16le"]])
    func utf8StaysWhateverIsNamed(document: String, options: [String]) throws {
        try workspace.write("in", bytes(document, name: Array("Кафе 🐟".utf8)))
        let run = workspace.wend(["convert", "./in", "--to", "jsonl"] + options)
        #expect(run.output.contains(#""name":"Кафе 🐟""#) && !run.errors.contains("warning"))
    }

    @Test func aByteFarIntoALongFileIsNoticed() throws {
        let points = String(repeating: pointLine("2024-03-01T07:00", (46, 7)), count: 20_000)
        let long = bytes(points + Self.documents[2], name: Self.cyrillic)
        #expect(try converted(long).errors.contains(Self.warning))
        #expect(try converted(long, "--encoding", "cp1251").output.contains("Кафе"))
    }

    @Test func aValueMayMixBothDefaults() throws {
        let run = try converted(bytes(Self.table, name: Array("Möwe ".utf8) + Self.western))
        #expect(run.output.contains("Möwe Café €"))
    }

    /// The second byte of this character is that of a backslash.
    @Test func anEncodingOfSeveralBytesIsDecodedBeforeItIsParsed() throws {
        let run = try converted(bytes(Self.documents[2], name: [0x95, 0x5C]), "--encoding", "cp932")
        #expect(run.output.contains(#""name":"表""#))
    }

    @Test func anXMLDeclarationCountsUnlessAnEncodingIsNamed() throws {
        let declared = bytes("<?xml version='1.0' encoding='windows-1251'?>" + Self.waypoint, name: Self.cyrillic)
        let run = try converted(declared)
        #expect(run.output.contains("Кафе") && !run.errors.contains("warning"))
        #expect(try converted(declared, "--encoding", "latin1").output.contains("Êàôå"))
        let wrong = bytes("<?xml version='1.0' encoding='UTF-8'?>" + Self.waypoint, name: Self.cyrillic)
        #expect(try converted(wrong).errors.contains(Self.warning))
    }

    @Test func halfASurrogatePairCostsOnlyItself() throws {
        let units = Self.table.utf16.map { $0 == "M".utf16.first ? 0xD83D : $0 }
        let run = try converted(units.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] })
        #expect(run.output.contains("NA\u{FFFD}E") && run.errors.contains("some bytes are not UTF-16LE"))
    }

    @Test func utf32IsReadByName() throws {
        let wide = ("\u{FEFF}" + Self.table).unicodeScalars.flatMap { scalar in
            (0..<4).map { UInt8(truncatingIfNeeded: scalar.value >> ($0 * 8)) }
        }
        #expect(try converted(wide, "--encoding", "UTF-32").output.contains(#""name":"NAME""#))
    }

    @Test(arguments: ["windows-1251", "utf-16le"]) func photosAndArchivesAreNotDecoded(encoding: String) throws {
        try workspace.write("day", pointLine("2024-03-01T08:00", (46, 7)))
        try workspace.write("picture", TestPhoto().jpeg)
        workspace.wend("import", "./day", "--into", "./h.wend", "--yes")
        try workspace.shell("gzip h.wend picture")
        let run = workspace.wend("convert", "./h.wend.gz", "./picture.gz", "--to", "jsonl", "--encoding", encoding)
        #expect(run.lines.count == 2, "\(run.errors)")
    }

    @Test func thePlacesFileIsReadLikeAnInput() throws {
        try workspace.write("places", bytes("name,lat,lon,radius\nNAME,46,7,100\n", name: Self.cyrillic))
        let visit = Array(visitLine("2024-03-01T08:00", nil, (46, 7)).utf8)
        #expect(try converted(visit, "--places", "./places").errors.contains("places: some text is \(Self.warning)"))
        #expect(try converted(visit, "--places", "./places", "--encoding", "cp1251").output.contains("Кафе"))
    }

    @Test func aFileIsRewrittenOnlyInAKnownEncoding() throws {
        try workspace.write("new", pointLine("2024-03-02T08:00", (46, 7)))
        try workspace.write("old.jsonl", bytes(Self.documents[2], name: Self.cyrillic))
        let append = ["convert", "./new", "-o", "./old.jsonl", "--append"]
        #expect(workspace.wend(append).errors.contains("cannot append: some text is not UTF-8"))
        #expect(workspace.wend(append + ["--encoding", "cp1251"]).status == 0)
        #expect(try workspace.read("old.jsonl").contains("Кафе"))
    }

    @Test(arguments: ["klingon", "", "cp1251//IGNORE"]) func anUnknownEncodingIsAUsageError(name: String) throws {
        let run = try converted(Array(Self.table.utf8), "--encoding", name)
        #expect(run.status == 2 && run.errors.contains("--encoding"))
    }
}
