import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Tables with a header. Reading finds the separator for itself.
struct CSV: ReadableFormat, TownWritingFormat {
    let name: String
    let summary: String
    private let separator: UInt8
    /// Where visits get their towns from, if they are to have any.
    private var towns: (any Geography)?

    static let commas = CSV(
        name: "csv", summary: "Tables from spreadsheets, loggers and apps, with any separator", separator: ascii(","))
    static let tabs = CSV(name: "tsv", summary: "The same table as csv, written with tabs", separator: ascii("\t"))

    var fileExtension: String { name }
    var townField: String { CSVEncoder.townHeader }

    func writingTowns(from geography: any Geography) -> CSV {
        CSV(name: name, summary: summary, separator: separator, towns: geography)
    }

    var capabilities: Capabilities { .everything.with(\.namesMoveEnds).with(\.holdsTrackCaptions) }

    func recognise(_ probe: Probe) -> Confidence? {
        guard probe.isText, !probe.head(512).trimmed.isEmpty else { return nil }
        // Other tables with tabs are csv. This one must have the name of its writer, so that it can be appended to.
        if separator == ascii("\t") { return probe.head(5) == "kind\t" ? .certain : nil }
        guard !"{[<|".utf8.contains(probe.head(512).trimmed.first ?? 0) || probe.hasTableExtension else { return nil }

        let bytes = probe.head(CSVTable.headSize)
        let heads = CSVHead.candidates(in: bytes, isAll: bytes.count < CSVTable.headSize)
        if let table = try? CSVTable(among: heads, settings: probe.settings) {
            // A Takeout has lists of places from Drive and elsewhere, which are no history.
            if table.layout.isClearlyHistory, !table.layout.allowsUntimed || !probe.isInTakeout { return .plausible }
            return probe.json == nil ? .lastResort : nil
        }
        guard probe.json == nil else { return nil }
        let isTable = probe.hasTableExtension || heads.contains(where: \.isGrid) || SavedList(among: heads) != nil
        return isTable ? .lastResort : nil
    }

    func read(_ input: Input) throws {
        do {
            var reader = CSVReader(input)
            try reader.read()
        } catch let problem as CSVReader.TextFault {
            // A broken table inside a Takeout only warns, since it comes from another Google product.
            guard input.path.isInTakeout else { throw problem.diagnostic }
            input.batch.warn(
                "not read to its end: \(problem.diagnostic.problem)", remedy: problem.diagnostic.remedyMessage)
        }
    }

    func write(_ history: History, to output: Output) throws {
        let encoder = try CSVEncoder(for: history, tracks: output.captions.tracks, separator: separator, towns: towns)
        try output.write(encoder.header)
        try output.encode(history, with: encoder)
    }
}

extension Probe {
    fileprivate var hasTableExtension: Bool { ["csv", "tsv"].contains(path.fileExtension) }
}

extension CSVHead {
    /// Whether the last few rows have the same number of cells, and enough for a time and a position.
    fileprivate var isGrid: Bool {
        let last = rows.prefix(Self.rowsCompared).suffix(3)
        return last.count > 1 && last.allSatisfy { $0.cells.count == last.first?.cells.count && $0.cells.count >= 3 }
            && last.contains(where: \.hasNumber)
    }
}
