import WendActions
import WendModel
import WendTimeline

/// A timeline for people: a heading for each day, and a row for each of its lines.
struct TimelineText {
    let result: TimelineReport
    let units: Units
    /// Columns within which reasons are wrapped.
    let width: Int

    private var timeline: Timeline { result.timeline }

    private var text: EntryText { EntryText(timeline: timeline, units: units) }

    var lines: [String] {
        if let moment = result.moment, let entry = result.entries.first { return answer(entry, at: moment) }
        guard !result.days.isEmpty else {
            guard let gap = result.entries.first else { return ["Nothing in this time."] + leftOut }
            return [
                "\(gap.isHidden ? "Hidden" : "No record") from \(gap.start.dateAndClock) until \(gap.end.dateAndClock)."
            ]
        }
        return (result.days.map(rows) + [legend + leftOut]).paragraphs
    }

    /// The count is that of the whole history, and would mislead under a part of it.
    private var leftOut: [String] {
        guard result.isWholeHistory, timeline.overruled.total > 0 else { return [] }
        return ["To fit the evidence, left out \(timeline.overruled.wording)."]
    }

    private func answer(_ entry: Entry, at moment: LocalTime) -> [String] {
        let line = DayLine.entry(entry)
        func seen(_ time: LocalTime) -> String {
            time.date == moment.date ? time.clock : "\(time.date.seen(from: moment.date)) \(time.clock)"
        }
        let span = line.end.map { "\(seen(line.start)) to \(seen($0)), \(line.start.clockTime(until: $0).wording)" }
        let position = entry.stay.map { $0.visit.position.text() }
        let inside = entry.stay?.nested.filter { $0.instants.contains(moment.instant) } ?? []
        let details =
            [span ?? "from \(seen(line.start)), with no departure yet", position]
            + inside.map { "at \(text.subject(of: .entry($0), in: nil))" }
            + [entry.stay?.visit.notes?.onOneLine, entry.basis == .corrected ? "Corrected by you." : nil]
            + [entry.basis == .inferred ? "Inferred, not stated by a source." : entry.why(in: units)]
        return ["\(moment.date.inFull), \(moment.clock): \(text.subject(of: line, in: nil))"]
            + details.compactMap { $0.map { "  " + $0 } }
    }

    private func rows(of day: Day) -> [String] {
        let distance = day.totals.distance > 0 ? units.distance(of: day.totals) : nil
        let heading = [day.date.inFull, day.whereabouts.isEmpty ? nil : day.whereabouts, distance]
        var table = Table(rightAligned: [2])
        for line in day.lines {
            let note = line.entry?.isStay == true ? line.entry?.userNote.map { " (\($0.onOneLine))" } : nil
            // A move shows its whole distance, and so its whole time.
            let isWhole = line.entry?.dates.count ?? 1 == 1 || line.entry?.move != nil
            let time = isWhole ? line.clockDuration : line.entry.map { timeline.time(of: $0, on: day.date) }
            table.add([
                line.isClockChange ? "" : line.timeWording(on: day.date), text.mark(of: line),
                time.flatMap { $0 > .zero && (isWhole || (.minutes(1) ..< .days(1)).contains($0)) ? $0.wording : nil }
                    ?? "",
                (line.entry?.isStay == true && !line.isNested ? "" : "  ") + text.subject(of: line, in: day)
                    + (note ?? ""),
            ])
        }
        return [heading.compactMap(\.self).joined(separator: " · ")] + table.lines(indent: "  ") + reasons(on: day)
    }

    /// Why entries were repaired, as notes under their day. Each is given on the first day that is shown of its entry.
    private func reasons(on day: Day) -> [String] {
        let before = result.days.element(result.days.partitionPoint { $0.date >= day.date } - 1)
        let followsShownDay = before?.date == day.date.advanced(by: -1)
        let repaired = day.lines.filter { $0.start.date == day.date || !followsShownDay }.compactMap { line in
            line.entry?.why(in: units).map { (why: $0, time: line.start.date == day.date ? line.start.clock : "00:00") }
        }
        let leftOut = timeline.mistimed.starts.filter(day.date.widestInstants.contains).map(timeline.localTime(of:))
            .filter { $0.date == day.date }.map {
                (
                    why: "A log is left out, because it does not fit where your phone was. Its clock must be off.",
                    time: $0.clock
                )
            }
        let notes = repaired + leftOut
        return notes.map(\.why).distinct.flatMap { why in
            let times = notes.filter { $0.why == why }.map(\.time).joined(separator: ", ")
            return "\(times): \(why)".wrapped(to: width - 6).enumerated().map {
                ($0.offset == 0 ? "    * " : "      ") + $0.element
            }
        }
    }

    private var legend: [String] {
        let marks = Set(result.days.flatMap { $0.lines.map(text.mark) })
        let meanings = [("~", "inferred by wend"), ("*", "repaired to fit the evidence"), ("!", "corrected by you")]
            .filter {
                marks.contains($0.0)
            }
        return meanings.isEmpty ? [] : [meanings.map { "\($0) \($1)" }.joined(separator: "   ")]
    }
}
