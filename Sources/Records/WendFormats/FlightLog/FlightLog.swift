import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The CSV of Flighty, myFlightradar24 or OpenFlights. Airports are given by their codes, and times by their clocks.
struct FlightLog: ReadableFormat {
    let name = "flights"
    let summary = "Flight logs of Flighty, myFlightradar24 and OpenFlights"
    let capabilities = Capabilities(kinds: [.move, .shape], fields: [.name, .mode, .ends])

    private static let headers = [["date"], ["from"], ["to"], ["flightnumber", "gatedeparturescheduled"]]

    func recognise(_ probe: Probe) -> Confidence? {
        guard ["light", "LIGHT"].contains(where: probe.mentions), let table = KnownTable(probe, having: Self.headers)
        else { return nil }
        // A table that has positions of its own is read as any other.
        return ["fromlat", "lat", "latitude"].contains(where: table.has) ? nil : .certain
    }

    func read(_ input: Input) throws {
        guard let table = KnownTable(input, having: Self.headers) else {
            throw Diagnostic(
                "the headers are not those of a flight log",
                remedy: "export it again from Flighty, myFlightradar24 or OpenFlights")
        }
        try table.read(input, datesUnder: ["date"] + LoggedFlight.flightyTimes, Self.add)
    }

    private static func add(_ row: KnownTable.Row, to batch: inout RecordBatch) {
        if ["true", "yes", "1"].contains(row["canceled"]?.lowercased()) { return batch.ignore("cancelled-flight") }
        let codes = [row["from"], row[["divertedto", "to"]]].compactMap { $0.flatMap(code) }
        guard codes.count == 2 else { return batch.skip(.noPosition.of(.move)) }
        let geography = batch.settings.geography
        let airports = codes.map(geography.airport)
        guard let from = airports[0], let to = airports[1], let fromZone = geography.zone(at: from.position).zone,
            let toZone = geography.zone(at: to.position).zone
        else {
            batch.warn(
                "the atlas has no airport with the code \(codes[airports[0] == nil ? 0 : 1])",
                remedy: "give the three letters of that airport, or of one nearby")
            return batch.skip(SkipReason("unknown-airport").of(.move))
        }
        let number =
            row["flightnumber"] ?? row["flight"].map { number in row["airline"].map { "\($0) \(number)" } ?? number }
        let flight = LoggedFlight(row: row, fromZone: fromZone, toZone: toZone)
        if let start = flight.start, let now = batch.settings.now, start > now { return batch.ignore("planned-flight") }
        guard let start = flight.start, let end = flight.end(after: start) else {
            batch.tally("flights without a time of departure and of arrival were read as shapes")
            return batch.add(
                Shape(positions: [from.position, to.position], name: number ?? "\(from.code) to \(to.code)"))
        }
        var move = Move(start: start, end: end)
        move.mode = .flying
        move.name = number
        move.from = from.position
        move.to = to.position
        move.fromName = from.name
        move.toName = to.name
        batch.add(move)
    }

    /// From `LIS`, or from myFlightradar24's `Lisbon / Portela (LIS/LPPT)`.
    private static func code(_ cell: String) -> String? {
        let words = (cell.split(separator: "(").last ?? "").split { !$0.isLetter && !$0.isNumber }
        guard words.count <= 2, let code = words.first, (3...4).contains(code.utf8.count) else { return nil }
        return code.uppercased()
    }
}
