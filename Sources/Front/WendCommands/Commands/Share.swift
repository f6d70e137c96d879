import WendActions
import WendApp
import WendModel
import WendStory
import WendStreetSource
import WendStreets
import WendSyntax

struct Share: Command {
    static let page = CommandPage(
        name: "share", usage: "INPUT... --trip DATE -o FILE", summary: "Write a trip as one page for a friend",
        details: """
            The page has the map, the days and stops, and a slider that plays the route. It loads nothing. Homes \
            and private places are left out, each with a block of a fixed grid around it, and so are your notes.
            """,
        examples: [
            "The trip on a date": "wend share history.wend --trip 2024-06-22 -o trip.html",
            "With photos": "wend share history.wend Pictures/Prague --trip 2024-06-22 --photos -o trip.html",
            "Any dates": "wend share history.wend --since 2024-06-01 --until 2024-06-02 -o weekend.html",
        ])

    private var reading = ReadingOptions.inferring
    private var output = OutputFile()
    private var date: CalendarDate?

    static var options: [OptionGroup<Self>] {
        let trip = Option<Self>("trip", .text("DATE"), help: "Any date of the trip. Or give --since and --until.") {
            $0.date = try $1.asDate(like: "2024-06-22")
        }
        let photos = Option<Self>.flag("photos", help: "Put the inputs' photos on the page, without their metadata.") {
            $0.reading.load.reading.input.readsPhotos = true
        }
        let ofInputs = ReadingOptions.groups(in: \Self.reading).map { $0.without([photos.entry.name]) }
        return [OptionGroup("What", [trip, photos]), OutputFile.group(help: "The .html page.").kept(in: \Self.output)]
            + ofInputs
    }

    func run(_ inputs: [String], in console: Console) throws {
        var options = try reading.resolved(for: inputs, of: Self.self, in: console)
        let period = options.takePeriod()
        guard date == nil ? period.since != nil && period.until != nil : period.isEverything else {
            throw Self.usageError("give either --trip DATE, or both --since and --until")
        }
        guard let path = output.path else { throw Self.usageError("no output is given: add -o trip.html") }
        try output.check(extensions: ["html", "htm"], inputs: inputs + reading.placesFiles)
        let story = try Story(reading: inputs, options: options, pipeline: console.pipeline(reading.reporting))
        let trip = try SharedTrip(date.map { .trip(on: $0) } ?? .period(period), of: story)
        let photos = options.reading.input.readsPhotos ? try SharedPhotos(of: trip, in: story) : nil
        let page = try SharedPage(
            of: trip, photos: photos, streets: StreetsFile.find(beside: inputs), units: reading.reporting.units)
        try output.write(page.write)
        var report = try story.evidence().report
        report.files = [path]
        report.warnings += photos?.warnings ?? []
        if !story.timeline.knowsAHome {
            report.warnings.append(
                Diagnostic(
                    "the history shows no home, so every place that may be one was left out, which can be a hotel",
                    remedy: "give your whole history, or give your home the role home with --places or `wend edit`"))
        }
        let (first, last) = (trip.dates.lowerBound, trip.dates.upperBound)
        let json = report.json.adding([
            "title": trip.title, "first": first, "last": last, "hidden": trip.hiddenCount, "bytes": page.size,
            "photos": photos?.counts,
        ])
        let stops = trip.entries.count(where: \.isStay).counted("stop")
        let content = stops + (photos.map { " and \($0.count.counted("photo"))" } ?? "")
        let hidden = trip.hiddenCount.counted("likely home or private place", plural: "likely homes and private places")
        let summary =
            "Wrote \(content) from \(first) to \(last) to \(path) (\(page.size.asDataSize)), without \(hidden)."
        try reading.reporting.conclude(report, json: json, summary: [summary], in: console)
    }
}
