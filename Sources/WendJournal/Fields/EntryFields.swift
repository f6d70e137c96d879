import WendModel
import WendPipeline

/// An entry, as the note of one date tells it.
struct EntryFields: Scope {
    let entry: Entry
    let date: CalendarDate
    let diary: Diary

    static let fields: [Field<Self>] = [
        .flag("is_visit", "Whether it is a visit.") { $0.entry.site != nil },
        .flag("is_move", "Whether it is a move.") { $0.entry.move != nil },
        .flag("is_track", "Whether it is a stretch of points outside every visit and move.") { $0.entry.isTrack },
        .flag("is_clock_change", "Whether it is a change of zone or of summer time.") { $0.entry.isClockChange },
        .flag("nested", "Whether it is a visit inside another.") { $0.entry.isNested },
        .flag("inferred", "Whether wend worked it out from points.") {
            $0.entry.visit?.isInferred ?? $0.entry.move?.isInferred ?? false
        },
        .text("name", "The place, or what happened: `Cycled`, `Clocks go back 9 h`.") { $0.name },
        .markup("link", "The name, linked to the place's note if there is one.") {
            $0.entry.site?.mention(as: $0.name) ?? $0.name.asMarkdown
        },
        .text("time", "On this day: `09:10–10:25`, `until 08:13`, `from 19:20` or `all day`.") { $0.time },
        .text("start", "When it began, such as `09:10`.") { $0.entry.start.clock },
        .text("end", "When it ended; empty for an open visit.") { $0.entry.end?.clock },
        .text("since", "If it began on another day, when: `Friday 19:20`.") { $0.onAnotherDay($0.entry.start) },
        .text("until", "If it ends on another day, when.") { $0.entry.end.flatMap($0.onAnotherDay) },
        .text("duration", "Of the whole of it, such as `1 h 15 min`.") {
            $0.entry.duration.flatMap { $0 > .zero ? $0.wording : nil }
        },
        .text("date", "The date on which it began, such as `2024-03-01`.") { $0.entry.start.date.description },
        .markup("day_link", "A link to the note of that date, shown as `Fri 1 Mar`.") {
            $0.diary.link(toDay: $0.entry.start.date)
        },
        .text("distance", "Such as `4.2 km`.") { $0.entry.distance.map($0.diary.units.distance) },
        .text("mode", "A move's way of travelling, such as `cycling`.") { $0.entry.move?.mode?.noun },
        .text("steps", "A move's steps.") { $0.entry.move?.steps?.grouped },
        .text("line", "A move's title, or the line that was ridden.") { $0.entry.move?.name },
        .text("from", "The name that the source gives to a move's origin.") { $0.entry.move?.fromName },
        .text("to", "The same for its destination.") { $0.entry.move?.toName },
        .text("where", "For a long move or a track: `from Berlin to Prague` or `in Berlin`.") { $0.whereabouts },
        .text("bearing", "For a nameless place near home: `1.2 km north-east of home`.") { $0.bearing },
        .text("address", "A visit's address.") { $0.entry.visit?.address },
        .text("notes", "What the source holds as the visit's notes.") { $0.entry.visit?.notes },
        .markup("photos", "Thumbnails of the day's photos that were taken during it, or links to them.") { $0.photos },
        .text("town", "A visit's town.") { $0.entry.site?.locality.town },
        .text("country", "A visit's country.") { $0.entry.site?.locality.country?.name },
        .markup("position", "Where it ended, as `latitude,longitude`.") { $0.entry.ends.to?.pair },
        .text("zone", "The time zone at its end, such as `Europe/Berlin`.") {
            $0.diary.zoneName(at: $0.entry.last, $0.entry.ends.to)
        },
    ]

    private var name: String {
        switch entry.kind {
        case .visit(let visit, let site): visit.name.flatMap { $0.onOneLine.isEmpty ? nil : $0 } ?? site.title
        case .move(let move): move.mode?.verb ?? "Travelled"
        case .track: entry.distance == nil ? "Was" : "Moved"
        case .clockChange(let before, let position): clockChange(from: before, at: position)
        }
    }

    private func clockChange(from before: UTCOffset, at position: Position?) -> String {
        let (now, step) = (entry.start, entry.start.offset.span - before.span)
        let change = "Clocks go \(step > .zero ? "forward" : "back") \(step.magnitude.wording)"
        guard diary.zone(at: position)?.period(at: now.instant).instants.lowerBound == now.instant else {
            let offset = diary.zoneName(at: now, position).hasPrefix("UTC") ? "" : " (UTC\(now.offset.text))"
            return "\(change), to \(diary.zoneName(at: now, position).spacedZoneName) time\(offset)"
        }
        return "\(change) at \(LocalTime(now.instant, offset: before).clock)"
    }

    private var time: String? {
        guard !entry.isClockChange else { return nil }
        let start = entry.start
        guard let end = entry.end, end.date == date else {
            return start.date == date ? "from \(start.clock)" : "all day"
        }
        guard start.date == date else { return "until \(end.clock)" }
        return start.clock == end.clock ? start.clock : "\(start.clock)–\(end.clock)"
    }

    private var bearing: String? {
        guard let home = entry.home, let site = entry.site, site.ownName == nil, site.airport == nil else { return nil }
        let metres = home.distance(to: site.place.position)
        guard (100...30_000).contains(metres) else { return nil }
        return "\(diary.units.distance(metres)) \(home.compassPoint(to: site.place.position)) of home"
    }

    private var photos: String {
        let (all, limit) = (diary.album.photos(of: entry, on: date), 24)
        let more = all.count > limit ? " and \((all.count - limit).grouped) more" : ""
        return all.prefix(limit).map(diary.album.markup).joined(separator: " ") + more
    }

    private func onAnotherDay(_ time: LocalTime) -> String? {
        time.date == date ? nil : "\(time.date.seen(from: date)) \(time.clock)"
    }

    private var whereabouts: String? {
        guard entry.site == nil, let from = entry.ends.from, let to = entry.ends.to else { return nil }
        guard entry.isTrack || !from.isWithin(40_000, of: to) else { return nil }
        let names = [from, to].map { position in
            let locality = diary.geography.locality(at: position)
            return entry.move?.mode == .flying ? locality.airport?.code ?? locality.area : locality.area
        }
        guard names[0] != names[1] else { return names[0].map { "in \($0)" } ?? "at sea" }
        return zip(["from", "to"], names).compactMap { word, name in name.map { "\(word) \($0)" } }.joined(
            separator: " ")
    }
}

extension String {
    /// `Los Angeles` for `America/Los_Angeles`.
    fileprivate var spacedZoneName: String { String(split(separator: "/").last ?? "").spaced }
}
