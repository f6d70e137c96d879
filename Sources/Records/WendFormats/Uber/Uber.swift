import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The table of trips in Uber's download, with the headers of older and of newer downloads.
struct Uber: ReadableFormat {
    let name = "uber"
    let summary = "Uber's download: your rides"
    let capabilities = Capabilities(kinds: [.move], fields: [.mode, .distance, .ends])

    private static let start = ["begintriptimestamputc", "begintriptime"]
    private static let end = ["dropofftimestamputc", "dropofftime"]

    func recognise(_ probe: Probe) -> Confidence? {
        guard ["ropoff", "ROPOFF"].contains(where: probe.mentions) else { return nil }
        return KnownTable(probe, having: [Self.start, Self.end]) == nil ? nil : .certain
    }

    func read(_ input: Input) throws {
        guard let table = KnownTable(input, having: [Self.start, Self.end]) else {
            throw Diagnostic("the headers are not those of Uber's trips", remedy: "name the whole download")
        }
        if table.has(Self.start[0]) { input.readTimesWithoutZone(as: .utc) }
        try table.read(input, datesUnder: Self.start + Self.end, Self.add)
    }

    private static func add(_ row: KnownTable.Row, to batch: inout RecordBatch) {
        let product = row[["producttype", "producttypename"]]?.folded ?? ""
        // The way of a meal or a parcel is not the person's.
        if ["eats", "connect", "flash", "courier", "package", "delivery"].contains(where: product.contains) {
            return batch.ignore("delivery")
        }
        let status = row[["tripororderstatus", "status"]]?.folded ?? ""
        var draft = SpanDraft()
        draft.start = time(start, in: row)
        draft.end = time(end, in: row)
        if ["cancel", "unfulfilled", "failed"].contains(where: status.contains) {
            return batch.ignore("cancelled-ride")
        }
        draft.move.mode = TravelMode(
            ["jump", "lime", "bike", "scooter"].contains(where: product.contains) ? "" : "taxi")
        let ends = [position("begintrip", in: row), position("dropoff", in: row)]
        guard ends.allSatisfy({ $0.isAbsent || $0.value != nil }) else { return batch.skip(.badPosition.of(.move)) }
        draft.move.from = ends[0].value
        draft.move.to = ends[1].value
        draft.move.fromName = row["begintripaddress"]
        draft.move.toName = row["dropoffaddress"]
        draft.move.distance = row.number(["distancemiles", "tripdistancemiles"]).flatMap { miles in
            miles > 0 ? TableField.distance.units["mi"].map { $0 * miles } : nil
        }
        batch.addMove(draft)
    }

    /// The start of 1970 stands for no time.
    private static func time(_ keys: [String], in row: KnownTable.Row) -> Required<Timestamp> {
        let stamp = row.timestamp(keys)
        return row[keys] == nil || stamp?.instant.milliseconds == 0 ? .absent : Required(stamp)
    }

    private static func position(_ prefix: String, in row: KnownTable.Row) -> Required<Position> {
        func degrees(_ suffix: String, _ axis: LooseDegrees.Axis) -> Required<Double> {
            row[prefix + suffix]?.withByteView { $0.saysNothing ? .absent : Required(LooseDegrees.parse($0, as: axis)) }
                ?? .absent
        }
        return Required(latitude: degrees("lat", .latitude), longitude: degrees("lng", .longitude))
    }
}
