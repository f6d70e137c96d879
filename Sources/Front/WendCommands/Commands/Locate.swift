import WendActions
import WendAtlas
import WendIO
import WendMap
import WendModel
import WendSyntax

struct Locate: Command {
    static let page = CommandPage(
        name: "locate", usage: "LAT,LON...",
        summary: "Name the time zone, country, region, town and district of a position",
        details: """
            A position is latitude then longitude, in decimal degrees or with minutes and seconds. With -, one is \
            read from each line of standard input. The atlas is built in: nothing is sent anywhere.
            """,
        examples: [
            "As copied from a map": "wend locate 48.8584, 2.2945",
            "Many at once": "wend locate - --json < positions.txt",
        ])

    /// No position is this long. The limit keeps a file without line breaks out of memory.
    private static let longestLine = 1024
    /// Degrees, minutes, seconds and a letter, for each half of a position.
    private static let mostWords = 8
    /// Rows of the table that are aligned together.
    private static let rowsPerTable = 10_000

    private var reporting = ReportingOptions()
    private var resolution = Exploration.usualResolution

    static var options: [OptionGroup<Self>] {
        let resolution = Option<Self>("resolution", .text("N"), help: "Of the H3 cell, from 0 to 15. Default: 9.") {
            $0.resolution = try $1.asNumber(in: H3Cell.resolutions)
        }
        return [ReportingOptions.group.kept(in: \.reporting), OptionGroup("Reporting", [resolution])]
    }

    func run(_ operands: [String], in console: Console) throws {
        guard !operands.isEmpty else { throw Self.usageError("no position is given") }
        var positions: [Position] = []
        var rest = operands[...]
        while !rest.isEmpty {
            if rest.first == "-" {
                rest.removeFirst()
                positions += try Self.positions(in: console.input)
            } else {
                positions.append(try Self.takePosition(from: &rest))
            }
        }
        guard reporting.isJSON else { return try writeTable(of: positions, in: console) }
        try console.print(
            JSONValue.objects(count: positions.count) { [positions, resolution] in
                Self.json(of: positions[$0], resolution: resolution)
            })
    }

    /// The shell splits a pasted position at its spaces, so it may span several arguments.
    private static func takePosition(from words: inout ArraySlice<String>) throws -> Position {
        // The longest reading wins, since a letter or the minutes may still follow.
        let texts = (1...min(mostWords, words.count)).map { words.prefix($0).joined(separator: " ") }
        let count =
            texts.lastIndex { (try? LooseDegrees.typedPosition($0)) != nil }.map { $0 + 1 } ?? min(2, texts.count)
        defer { words.removeFirst(count) }
        do { return try LooseDegrees.typedPosition(texts[count - 1]) } catch {
            throw Diagnostic.usage("'\(texts[count - 1])': \(error.problem)", remedy: error.remedyMessage)
        }
    }

    private static func positions(in source: any ByteSource) throws -> [Position] {
        let reader = ByteReader(source).asText()
        var positions: [Position] = []
        var number = 0
        while case let ahead = reader.peek(longestLine), !ahead.isEmpty {
            let line = ahead.part(upTo: ahead.find(ascii("\n")) ?? ahead.count)
            number += 1
            do {
                if !line.trimmed.isEmpty { positions.append(try LooseDegrees.typedPosition(line.string)) }
            } catch {
                throw Diagnostic(error.problem, path: "standard input", line: number, remedy: error.remedy)
            }
            reader.consume(min(line.count + 1, ahead.count))
        }
        if let failure = reader.failure { throw failure }
        guard !positions.isEmpty else {
            throw Diagnostic("holds no position", path: "standard input", remedy: "give one LAT,LON on each line")
        }
        return positions
    }

    private static func json(of position: Position, resolution: Int) -> JSONValue {
        let locality = Atlas.builtIn.locality(at: position)
        return JSONValue([
            "lat": position.latitude, "lon": position.longitude, "zone": (locality.zone?.name).orNull,
            "country": (locality.country?.code).orNull, "region": locality.region.orNull, "town": locality.town.orNull,
            "district": locality.district.orNull, "airport": (locality.airport?.code).orNull,
            "h3": H3Cell(containing: position, resolution: resolution).description,
        ])
    }

    private func writeTable(of positions: [Position], in console: Console) throws {
        for start in stride(from: 0, to: positions.count, by: Self.rowsPerTable) {
            var table = Table(
                start > 0 ? nil : ["Position", "Town", "Region", "Country", "Zone", "Airport", "H3", "District"])
            for position in positions[start...].prefix(Self.rowsPerTable) {
                let locality = Atlas.builtIn.locality(at: position)
                let names = [
                    locality.town, locality.region, locality.country?.name, locality.zone?.name, locality.airport?.code,
                ]
                let cell = H3Cell(containing: position, resolution: resolution)
                table.add(
                    [position.text()] + names.map { $0 ?? "-" }
                        + [cell.description, locality.district ?? "-"])
            }
            try console.print(table.lines())
        }
    }
}
