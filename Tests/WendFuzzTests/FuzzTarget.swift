import WendActions
import WendAtlas
import WendIO
import WendKit
import WendReading
import WendSyntax
import WendTestSupport

@testable import WendJournal

/// A parser to be fed arbitrary bytes. It may refuse them, but must not trap, hang or break its promise.
enum FuzzTarget: String, CaseIterable {
    case json, csv, xml, heic, video, fit, nmea, text, mustache, notes, request, pmtiles, mvt

    enum Outcome: Equatable {
        case accepted, refused
        case brokenPromise(String)

        var fault: String? { if case .brokenPromise(let fault) = self { fault } else { nil } }
    }

    func outcome(of bytes: [UInt8]) -> Outcome {
        switch self {
        case .csv: Self.convert(bytes, readsTables: true)
        case .json, .xml, .heic, .video, .nmea: Self.convert(bytes)
        case .fit: Self.convertFIT(bytes)
        case .text: bytes.withByteView(Self.parseValues)
        case .mustache: Self.render(bytes)
        case .notes: Self.merge(into: bytes)
        case .request: Self.receive(bytes)
        case .pmtiles: Self.plan(in: bytes)
        case .mvt: Self.draw(bytes)
        }
    }

    private static let registry = Pipeline.withAllFormats().registry
    private static let registryWithoutTables = FormatRegistry(
        registry.formats.filter { !["csv", "tsv", "md"].contains($0.name) })
    private static let writers = registry.writable

    /// Looking for a table in any text takes longer than all other formats together, so one target alone does it.
    private static func convert(_ bytes: [UInt8], readsTables: Bool = false) -> Outcome {
        var pipeline = Pipeline.withAllFormats()
        pipeline.registry = readsTables ? registry : registryWithoutTables
        pipeline.standardInput = MemorySource(bytes)
        var settings = ReadSettings(geography: Atlas.builtIn)
        // Without a zone, many seeds would be refused before they reach the writers.
        settings.input.zone = bytes.count.isMultiple(of: 2) ? .local : .fixed(.utc)
        let loaded: LoadedRecords
        do {
            loaded = try pipeline.load(["-"], settings: settings)
            try pipeline.write(
                loaded.history, as: writers[bytes.count % writers.count], to: Discard(), isParallel: false)
        } catch {
            return error is Diagnostic ? .refused : .brokenPromise("an error without a message: \(error)")
        }
        guard let source = loaded.report.inputs.first, source.path == "standard input", loaded.report.skippedCount == 0,
            // Whether a table's unfinished last line is cut short is judged by the other lines of its chunk.
            !readsTables || bytes.last == ascii("\n"),
            let whole = try? Records.read(bytes, as: source.format).records
        else { return .accepted }
        let pieces = try? Records.read(bytes, as: source.format, pieceSize: 61).records
        return pieces == whole ? .accepted : .brokenPromise("\(source.format) gives other records in small chunks")
    }

    /// With a length and a checksum that fit them, damaged bytes get past the decoder and reach the records.
    private static func convertFIT(_ bytes: [UInt8]) -> Outcome {
        let resealed = convert(TestFIT.resealed(bytes))
        return resealed.fault == nil ? convert(bytes) : resealed
    }

    private static func parseValues(_ text: ByteView) -> Outcome {
        let looseValues: [Any?] = [
            LooseNumber(text, decimalMark: ascii(",")), LooseDegrees.parse(text, as: .latitude),
            LooseDegrees.parsePair(text), LooseTime(text)?.date?.date(in: .dmy),
            LooseTime(clockNumber: text, mayLackZeros: true), UTCOffset(text),
        ]
        let number = NumberText.parse(text)
        if let number, number != Double(text.string) { return .brokenPromise("another number than Swift reads") }
        guard let stamp = Timestamp(isoOrEpoch: text) else {
            return number != nil || looseValues.contains { $0 != nil } ? .accepted : .refused
        }
        let written = ByteBuffer()
        written.append(stamp.instant)
        let readBack = withExtendedLifetime(written) { Timestamp(iso: written.view)?.instant }
        return readBack == stamp.instant ? .accepted : .brokenPromise("a time reads back as another")
    }

    private static func render(_ bytes: [UInt8]) -> Outcome {
        let source = bytes.withByteView(\.string)
        let day = try? Template<DayFields>(source, path: "template")
        let tree = try? Template<Tree>(source, path: "template").render(Tree(height: 1))
        return day == nil && tree == nil ? .refused : .accepted
    }

    private static func merge(into bytes: [UInt8]) -> Outcome {
        let properties = [
            Property("date", .bare("2024-03-01")), Property("places", .list(["A \"b\""])), Property("locations", .any),
        ]
        let note = Note(properties: properties, body: Array("Text".utf8))
        guard let once = try? note.merged(into: NoteText(bytes)).bytes else { return .refused }
        let twice = try? note.merged(into: NoteText(once)).bytes
        return twice == once ? .accepted : .brokenPromise("merging again changes the note")
    }
}

private struct Tree: Scope {
    let height: Int

    static let fields: [Field<Self>] = [
        .text("name", "Text.") { _ in "<a> #b" },
        .flag("is_leaf", "A flag.") { $0.height == 0 },
        .list("branches", "A list.") { tree in (0..<tree.height).map { Tree(height: $0) } },
    ]
}
