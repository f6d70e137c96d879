import WendActions
import WendIO
import WendMap
import WendModel
import WendSyntax

struct Map: Command {
    static let page = CommandPage(
        name: "map", usage: "INPUT... -o OUT", summary: "Draw where you have been, as a web page or GeoJSON",
        details: """
            The map is made of H3 hexagons, coloured by the number of days on which you were in each. Flights \
            paint nothing; drives and ferries paint their way. The page is one file and loads nothing.
            \(HelpText.inputs)
            """,
        examples: [
            "A page to open in a browser": "wend map takeout.zip -o map.html",
            "Larger cells of one year, for a GIS":
                "wend map takeout.zip --since 2024 --until 2024 --resolution 7 -o cells.geojson",
        ])

    private var reading = ReadingOptions.inferring
    private var destination: String?
    private var format: MapExport.Format?
    private var resolution: Int?
    private var replaces = false

    static var options: [OptionGroup<Self>] {
        let writing = OptionGroup<Self>(
            "Writing",
            [
                Option("output", short: "o", .path("PATH"), help: "The file. Default: standard output.") {
                    $0.destination = $1 == "-" ? nil : $1
                },
                .choice("to", help: "The format. Default: by the extension.") { $0.format = $1 as MapExport.Format },
                Option(
                    "resolution", .text("N"),
                    help: "Of the finest cells, from 0 to 11. Default: 9, about 400 m across; 7 is about 3 km."
                ) { $0.resolution = try $1.asNumber(in: Exploration.resolutions) },
                .flag("force", help: "Replace an existing file that has other content.") { $0.replaces = true },
            ])
        return [writing] + ReadingOptions.groups(in: \.reading)
    }

    func run(_ inputs: [String], in console: Console) throws {
        let options = try reading.resolved(for: inputs, of: Self.self, in: console)
        let format = try checkedFormat()
        if let destination { try OutputFile.requireNoInput(at: destination, among: inputs + reading.placesFiles) }
        let export = try MapExport.write(
            inputs, to: destination, as: format, replacing: replaces, resolution: resolution,
            units: reading.reporting.units, options: options, pipeline: console.pipeline(reading.reporting))
        try reading.reporting.conclude(
            export.report, json: export.json, summary: export.report.readingSummary + summary(of: export.map),
            in: console)
    }

    private func checkedFormat() throws -> MapExport.Format {
        if let destination, destination.hasSuffix("/") || FileStatus(destination)?.isFolder == true {
            throw Diagnostic.usage("\(destination) is a folder", remedy: "name a file in it, such as map.html")
        }
        if reading.reporting.isJSON, destination == nil {
            throw Diagnostic.usage(
                "the map and the --json report would both go to standard output", remedy: "add -o FILE")
        }
        let implied: [String: MapExport.Format] = ["html": .html, "htm": .html, "geojson": .geojson, "json": .geojson]
        guard let format = format ?? implied[destination?.fileExtension ?? ""] else {
            throw Diagnostic.usage(
                destination.map { "the name \($0) does not say which format" } ?? "no output is given",
                remedy: "-o map.html, -o map.geojson, or --to with html or geojson")
        }
        return format
    }

    private func summary(of map: Exploration) -> [String] {
        let omissions = [
            (map.omitted.pointsInTheAir, "point", " in the air or impossibly fast"),
            (map.omitted.inaccuratePoints, "inaccurate point", ""),
            (map.omitted.shapes, "shape", " without a date"),
        ].filter { $0.0 > 0 }.map { $0.counted($1) + $2 }
        var lines = omissions.isEmpty ? [] : ["Not painted: \(omissions.listed())."]
        guard map.total.cells > 0 else { return lines }
        if resolution == nil, map.resolution != Exploration.usualResolution {
            lines.append("The history covers so much ground that the cells have resolution \(map.resolution).")
        }
        let area = reading.reporting.units.area(squareKilometres: map.total.squareKilometres)
        return lines + [
            "Wrote \(map.total.cells.counted("cell")) to \(destination ?? "standard output"): \(area) explored."
        ]
    }
}
