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
    private static let refusal = "the text is not UTF-8"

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

    @Test(arguments: documents) func textThatIsNotUTF8IsRefused(document: String) throws {
        let run = try converted(bytes(document, name: Self.western))
        #expect(run.status == 1 && run.output.isEmpty)
        #expect(run.errors.contains(Self.refusal) && run.errors.contains("--encoding"))
    }

    @Test func headersInAnotherEncodingNameTheCause() throws {
        let table = bytes("Breite;LNAMEnge\n46;7\n", name: [0xE4])
        #expect(try converted(table, "--from", "csv").errors.contains("in:1: \(Self.refusal)"))
    }

    @Test func utf16WithoutItsMarkMustBeNamed() throws {
        let wide = Self.table.utf8.flatMap { [$0, UInt8(0)] }
        #expect(try converted(wide).errors.contains("--encoding utf-16le"))
        #expect(try converted(wide, "--encoding", "utf-16le").lines.count == 1)
    }

    @Test func aFileThatIsCutInsideACharacterCanBeSalvaged() throws {
        let whole = "<gpx><wpt lat='1' lon='2'><name>旅</name></wpt><wpt lat='3' lon='4'><name>旅"
        let cut = Array(whole.utf8.dropLast())
        #expect(try converted(cut).errors.contains("--salvage"))
        #expect(try converted(cut, "--salvage").output.contains("旅"))
    }

    @Test func anUnrelatedFileStopsNoRun() throws {
        try workspace.write("all/Takeout/day.jsonl", pointLine("2024-03-01T08:00", (46, 7)))
        try workspace.write("all/Takeout/Drive/stays.csv", bytes(Self.table, name: Self.western))
        try workspace.write("all/Takeout/Drive/log.csv", "time,lat,lon\n2024-03-01 09:00,46,7\n")
        try workspace.write("all/shops.csv", bytes("name,lat,lon\nNAME,46,7\n", name: Self.western))
        try workspace.write("all/letter.txt", Self.western)
        let run = workspace.wend("convert", "./all", "--to", "jsonl")
        #expect(run.status == 0 && run.lines.count == 1)
        #expect(["stays.csv", "log.csv", "shops.csv"].allSatisfy { run.errors.contains("\($0): not read") })
        try workspace.write("all/stays.csv", bytes(Self.table, name: Self.western))
        #expect(workspace.wend("convert", "./all", "--to", "jsonl").status == 1)
    }

    @Test(arguments: documents) func aNamedEncodingIsReadWithoutAWarning(document: String) throws {
        let run = try converted(bytes(document, name: Self.cyrillic), "--encoding", "windows-1251")
        #expect(run.output.contains(#""name":"Кафе""#) && !run.errors.contains("warning"))
    }

    @Test(arguments: documents) func aByteOrderMarkComesBeforeANamedEncoding(document: String) throws {
        let run = try converted(bytes("\u{FEFF}" + document, name: Array("Кафе 🐟".utf8)), "--encoding", "cp1251")
        #expect(run.output.contains(#""name":"Кафе 🐟""#) && !run.errors.contains("warning"))
    }

    @Test(arguments: documents.dropFirst()) func theEncodingOfATableLeavesTheExportsBesideIt(document: String) throws {
        try workspace.write("export", bytes(document.replacing("T08", with: "T10"), name: Array("Möwe".utf8)))
        let run = try converted(bytes(Self.table, name: Self.cyrillic), "./export", "--encoding", "cp1251")
        #expect(run.output.contains("Möwe") && run.output.contains("Кафе"))
    }

    @Test func aByteFarIntoALongFileIsNoticed() throws {
        let points = String(repeating: pointLine("2024-03-01T07:00", (46, 7)), count: 20_000)
        let long = bytes(points + Self.documents[2], name: Self.cyrillic)
        #expect(try converted(long).errors.contains("in:20001: \(Self.refusal)"))
        #expect(try converted(long, "--encoding", "cp1251").output.contains("Кафе"))
    }

    @Test func damagedBytesArePassedOverOnRequest() throws {
        let run = try converted(bytes(Self.table, name: Array("Möwe".utf8) + [0xFF]), "--encoding", "utf-8")
        #expect(run.output.contains("Möwe\u{FFFD}") && run.errors.contains("some bytes are not"))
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
        #expect(try converted(wrong).errors.contains(Self.refusal))
    }

    @Test func halfASurrogatePairCostsOnlyItself() throws {
        let units = ("\u{FEFF}" + Self.table).utf16.map { $0 == "M".utf16.first ? 0xD83D : $0 }
        let run = try converted(units.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] })
        #expect(run.output.contains("NA\u{FFFD}E") && run.errors.contains("some bytes are not UTF-16LE"))
    }

    @Test func utf32IsKnownByItsMark() throws {
        let wide = ("\u{FEFF}" + Self.table).unicodeScalars.flatMap { scalar in
            (0..<4).map { UInt8(truncatingIfNeeded: scalar.value >> ($0 * 8)) }
        }
        #expect(try converted(wide).output.contains(#""name":"NAME""#))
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
        #expect(try converted(visit, "--places", "./places").errors.contains("places:2: \(Self.refusal)"))
        #expect(try converted(visit, "--places", "./places", "--encoding", "cp1251").output.contains("Кафе"))
    }

    @Test func anEncodingForTheInputsLeavesAPlacesFileInUTF8Alone() throws {
        try workspace.write("places", "name,lat,lon,radius\nКафе,46,7,100\n")
        let visit = Array(visitLine("2024-03-01T08:00", nil, (46, 7)).utf8)
        #expect(try converted(visit, "--places", "./places", "--encoding", "cp1252").output.contains("Кафе"))
    }

    @Test func aFileThatIsAppendedToMustBeUTF8() throws {
        try workspace.write("new", pointLine("2024-03-02T08:00", (46, 7)))
        try workspace.write("old.jsonl", bytes(Self.documents[2], name: Self.cyrillic))
        let append = ["convert", "./new", "-o", "./old.jsonl", "--append", "--encoding", "cp1251"]
        #expect(workspace.wend(append).errors.contains("cannot append: \(Self.refusal)"))
        try workspace.write("old.jsonl", bytes(Self.documents[2], name: Array("Кафе".utf8)))
        #expect(workspace.wend(append).status == 0)
        #expect(try workspace.read("old.jsonl").contains("Кафе"))
    }

    @Test(arguments: ["klingon", "", "cp1251//IGNORE"]) func anUnknownEncodingIsAUsageError(name: String) throws {
        let run = try converted(Array(Self.table.utf8), "--encoding", name)
        #expect(run.status == 2 && run.errors.contains("--encoding"))
    }

    @Test func aFileThatIsNotReadNamesNoTrack() throws {
        let workspace = try Workspace()
        let points = [8, 9].map { #"<trkpt lat="47" lon="2"><time>2024-01-01T0\#($0):00:00Z</time></trkpt>"# }.joined()
        try workspace.write(
            "Takeout/Drive/a.gpx",
            Array("<gpx><trk><name>Caf".utf8) + [0xE9] + Array("</name><trkseg>\(points)</trkseg></trk></gpx>".utf8))
        try workspace.write("b.csv", "time,lat,lon\n2024-01-01T08:30:00Z,47,2\n")
        let run = workspace.wend("convert", "./Takeout", "./b.csv", "--to", "gpx")
        #expect(run.errors.contains("not read") && run.output.contains("<trkpt") && !run.output.contains("Caf"))
    }
}
