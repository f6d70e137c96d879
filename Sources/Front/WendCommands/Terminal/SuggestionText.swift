import WendActions
import WendPlaces

/// What a run of `suggest` would store, for people.
struct SuggestionText {
    /// How many other names a row shows. The JSON has all.
    private static let shownOthers = 2

    let run: SuggestionRun

    var lines: [String] { run.source == .model ? tripLines : nameLines }

    private var nameLines: [String] {
        guard !run.places.isEmpty else { return ["There is no nameless place."] }
        let tally = "Names for \(run.namedCount.grouped) of \(run.places.count.counted("place"))."
        guard !run.isEmpty else { return [tally, adviceWithoutNames] }
        var table = Table(["Visits", "Time", "Place", "Name", "Or"], rightAligned: [0, 1])
        for (place, choice) in run.names {
            table.add([
                place.stayCount.grouped, place.time.wording, place.place.title, choice.name ?? "(unclear)",
                choice.others.prefix(Self.shownOthers).joined(separator: ", "),
            ])
        }
        return table.lines() + ["", tally] + [run.credit].compactMap(\.self)
    }

    private var adviceWithoutNames: String {
        run.source == .names
            ? "No marker gives a new name to a nameless place. Try --osm, or name them in `wend open`."
            : "This source has no new name for them. You can name them in `wend open`."
    }

    private var tripLines: [String] {
        guard !run.trips.isEmpty else { return ["There is no trip that has ended and has no title yet."] }
        let tally = "Changes to \(run.advice.count.grouped) of \(run.trips.count.counted("trip"))."
        guard !run.isEmpty else { return [tally] }
        var table = Table(["Start", "Trip", "Title", "Stops"])
        for advice in run.advice {
            let stops = advice.stops.map { "\($0.name) \($0.isDestination ? "a destination" : "transit")" }
            table.add([
                "\(advice.trip.start.date)", advice.trip.title, advice.title ?? "", stops.joined(separator: ", "),
            ])
        }
        return table.lines() + ["", tally]
    }
}
