import WendActions
import WendAtlas
import WendIO
import WendModel
import WendStory
import WendSyntax

struct GeotagCommand: Command {
    private static let mostRows = 30

    static let page = CommandPage(
        name: "geotag", usage: "PHOTOS... --history INPUT", summary: "Give photos their positions, in XMP sidecars",
        details: """
            It shows what it would write, and asks. A photo a.jpg gets a.jpg.xmp, and is itself never changed. A \
            sidecar that exists keeps all that it holds. A photo that has a position, or whose time lies in a gap \
            or a private place, gets none.
            Where some photos of a camera have positions, its clock is checked against the history.
            """,
        examples: [
            "Look first": "wend geotag Pictures/Japan --history history.wend --dry-run",
            "A camera that stayed on the time of home":
                "wend geotag Pictures/Japan --history history.wend --camera-tz Europe/Berlin",
            "A clock that is five minutes fast": "wend geotag Pictures --history history.wend --shift -5min",
        ])

    private var reading = ReadingOptions.inferring
    private var settings = Geotagging.Settings()
    private var history: [String] = []
    private var isDryRun = false
    private var isConfirmed = false

    static var options: [OptionGroup<Self>] {
        let geotagging = OptionGroup<Self>(
            "Geotagging",
            [
                Option("history", .path("INPUT"), help: "An archive or any other input. Repeat it for several.") {
                    $0.history.append($1)
                },
                Option(
                    "camera-tz", .text("ZONE"),
                    help: "The zone of the camera's clock, where a photo states none. Default: local, where you were."
                ) {
                    $0.settings.cameraZone = try ZoneChoice($1, geography: Atlas.builtIn)
                },
                Option("shift", .text("DURATION"), help: "Add this to the camera's clock, such as 1h or -90s.") {
                    let size = try String($1.dropFirst($1.hasPrefix("-") || $1.hasPrefix("+") ? 1 : 0)).asDuration()
                    guard size <= .days(36_500) else { throw Diagnostic.usage("it must be less than 100 years") }
                    $0.settings.shift = $1.hasPrefix("-") ? .zero - size : size
                },
                .flag("short-names", help: "Give a.nef the sidecar a.xmp, which is the name that Lightroom reads.") {
                    $0.settings.usesShortNames = true
                },
                .flag("dry-run", help: "Only show what would be written.") { $0.isDryRun = true },
                .yes { $0.isConfirmed = true },
            ])
        // These would choose among the entries, or replace the zone that a clock is read in.
        let unfit: Set = ["since", "until", "tz", "between", "only", "bbox", "mode", "min-visit", "completed"]
        return [geotagging] + ReadingOptions.groups(in: \Self.reading).map { $0.without(unfit) }
    }

    func run(_ photos: [String], in console: Console) throws {
        guard !photos.isEmpty else { throw Self.usageError("no photo or folder is named") }
        guard !history.isEmpty else { throw Self.usageError("no history is named") }
        if !isDryRun, !isConfirmed {
            try console.requireTerminal(beside: history, remedy: "--dry-run to look, then --yes to write")
        }
        let reporting = reading.reporting
        var run = try Geotagging(
            of: photos, history: history, settings: settings,
            options: reading.resolved(for: history, of: Self.self, in: console), pipeline: console.pipeline(reporting))
        console.warn(of: run.report)
        for problem in run.clocks.compactMap(warning) + run.leftAlone { console.warn(of: problem) }
        var count: Int { run.sidecars.count + run.withdrawals.count }
        let asks = !isDryRun && !isConfirmed && count > 0
        if asks || !(reporting.isQuiet || reporting.isJSON) { console.tell(plan(of: run)) }
        if asks { try console.confirm("Write \(count.counted("sidecar"))?", else: "nothing was written") }
        let toldCount = run.leftAlone.count
        if !isDryRun { try run.write() }
        for problem in run.leftAlone.dropFirst(toldCount) { console.warn(of: problem) }
        let summary = "\(isDryRun ? "Would write" : "Wrote") \(count.counted("sidecar"))."
        try reporting.conclude(json: run.json, summary: [summary], in: console)
        guard run.leftAlone.count == toldCount else {
            throw Diagnostic("\((run.leftAlone.count - toldCount).counted("sidecar")) could not be written")
        }
    }

    private func warning(camera: String, verdict: ClockVerdict) -> Diagnostic? {
        switch verdict {
        case .right: return nil
        case .off(let shift):
            let seconds = Int(shift.seconds)
            let text =
                seconds.isMultiple(of: 3600)
                ? "\(seconds / 3600)h" : seconds.isMultiple(of: 60) ? "\(seconds / 60)min" : "\(seconds)s"
            let state =
                seconds == 0 ? "right as it is" : "\(shift.magnitude.wording) \(seconds > 0 ? "behind" : "ahead")"
            return Diagnostic(
                "the clock of \(camera.onOneLine) is \(state), judging by its photos that have a position",
                remedy: "give that camera's photos a run with --shift \(text)")
        case .unclear:
            return Diagnostic(
                "the photos of \(camera.onOneLine) that have a position do not fit the history, and no one shift explains it",
                remedy: "check its clock, and give --camera-tz or --shift; --shift 0s says that it is right")
        }
    }

    /// A row for each run of photos at one place, since a wrong clock shows there at a glance.
    private func plan(of run: Geotagging) -> [String] {
        func whereabouts(_ sidecar: Geotagging.Sidecar) -> String {
            sidecar.place ?? (sidecar.spot.isGuessed ? "On the way, roughly" : "On the way")
        }
        let runs = run.sidecars.sorted { $0.time.instant < $1.time.instant }.runs {
            "\($0.time.date) \(whereabouts($0))"
        }
        var table = Table()
        for photos in runs.prefix(Self.mostRows) {
            let more = photos.count > 1 ? " and \((photos.count - 1).grouped) more" : ""
            table.add([photos[0].time.dateAndClock, whereabouts(photos[0]), photos[0].photo.fileName + more])
        }
        var lines = table.lines(indent: "  ")
        let restCount = runs.dropFirst(Self.mostRows).joined().count
        if restCount > 0 { lines.append("  and \(restCount.counted("later photo")); --json lists all") }
        for clock in run.clocks where clock.verdict == .right {
            lines.append("The clock of \(clock.camera.onOneLine) fits the history.")
        }
        if !run.withdrawals.isEmpty {
            lines.append("An earlier position is taken out of \(run.withdrawals.count.counted("sidecar")).")
        }
        if run.unchangedCount > 0 { lines.append("Already up to date: \(run.unchangedCount.counted("sidecar")).") }
        if !run.skipped.isEmpty { lines.append("Passed over: \(run.skipped.tally).") }
        return lines
    }
}
