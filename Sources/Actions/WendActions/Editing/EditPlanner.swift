import WendCleaning
import WendGeometry
import WendModel
import WendStory
import WendTimeline

/// Turns a request into changes that are anchored in time and position, by looking at the timeline that the user sees.
struct EditPlanner {
    /// How far from the given time a point may lie and still be meant.
    private static let pointReach = TimeSpan.hours(1)
    /// A longer span that is not of whole months has the wrong year at one end. So has one that ends this far ahead.
    private static let year = TimeSpan.days(366)
    /// A stay or move that begins in an earlier year has a typing error in it.
    private static let firstYear = 1900

    private let request: EditRequest
    private let timeline: Timeline
    private let knownPlace: KnownPlace?
    /// No earlier than the last entry, since those of a wrong clock must remain open to correction.
    private let now: Instant
    private(set) var changes: [Change] = []
    /// The time that the edit is about.
    private(set) var focus = Instant.earliest..<Instant.earliest
    /// The stays and moves of which nothing remains.
    private(set) var replaced: [Entry] = []
    private var subject = ""
    private var summaryParts: [String] = []

    init(_ request: EditRequest, in story: Story, now: Instant) throws {
        var request = request
        knownPlace = try request.knownPlace.map { try KnownPlace($0, in: story.timeline) }
        request.position = knownPlace?.position ?? request.position
        self.request = request
        timeline = story.timeline
        self.now = max(now, timeline.entries.last?.end.instant ?? now)
        if let time = request.time, request.dropsPoint {
            try planDroppingPoint(near: timeline.instant(of: time), in: story)
        } else if let time = request.time {
            let instant = try timeline.instant(aimedAt: time)
            focus = instant..<instant
            try planChanges(at: instant)
        } else {
            let span = request.span ?? Period()
            focus = try timeline.instants(of: span, at: request.position)
            if !request.deletes || !span.isOfInstants {
                try checkYears(of: focus, mayBeLong: span.isOfInstants || span.isOfWholeMonths)
            }
            try planReplacement()
        }
    }

    /// Such as `The stay at 2024-03-14 15:00: named its place “Dentist”`. It holds no position.
    var summary: String { "\(subject): \(summaryParts.listed())" }

    /// Such as `Replace 61 stays and 60 moves, from 2025-09-01 00:00 to 2025-10-01 00:00?`
    var question: String {
        let stayCount = replaced.count(where: \.isStay)
        let counts = [(stayCount, "stay"), (replaced.count - stayCount, "move")]
        let entries = counts.filter { $0.0 > 0 }.map { $0.counted($1) }
        return "\(request.deletes ? "Delete" : "Replace") \(entries.listed()), "
            + "from \(wording(focus.lowerBound)) to \(wording(focus.upperBound))?"
    }

    private func wording(_ instant: Instant) -> String { timeline.localTime(of: instant).dateAndClock }

    private func checkYears(of time: Range<Instant>, mayBeLong: Bool) throws {
        let (start, end) = (time.lowerBound, time.upperBound)
        let period = "\(wording(start)) to \(wording(end))"
        guard start <= now + .days(1), end <= now + Self.year else {
            throw Diagnostic("\(period) reaches into the future", remedy: "check the year")
        }
        guard request.deletes || timeline.localTime(of: start).date.year >= Self.firstYear else {
            throw Diagnostic("\(period) begins before \(Self.firstYear)", remedy: "check the year")
        }
        guard mayBeLong || end - start <= Self.year else {
            throw Diagnostic(
                "\(period) is over a year",
                remedy: "check both years; if they are right, give whole months, such as 2019-09..2021-06")
        }
    }

    private func entries(within time: Range<Instant>) -> [Entry] {
        timeline.entries(during: time).filter {
            !$0.isGap && time.contains($0.start.instant) && $0.end.instant <= time.upperBound
        }
    }

    // MARK: With a span

    private mutating func planReplacement() throws {
        subject = "\(wording(focus.lowerBound)) to \(wording(focus.upperBound))"
        let held = timeline.entries.filter { $0.instants.overlaps(focus) || focus.contains($0.start.instant) }
        replaced = entries(within: focus)
        if request.deletes {
            let hasPoints = try FixReader(timeline.track).hasAny(within: focus)
            guard hasPoints || held.contains(where: { !$0.isGap }) else { throw nothing(at: focus.lowerBound) }
            changes = [.delete(focus, .span)]
            return summaryParts = ["deleted"]
        }
        var outline = EntryOutline(isStay: true, span: focus, from: request.position, to: request.position)
        if let mode = request.mode { outline = try move(by: mode, during: focus, replacing: held) }
        changes = [.replace(outline)]
        summaryParts = [request.mode.map { "made one move, by \($0.noun)" } ?? "made one stay"]
        if let knownPlace {
            changes.append(knownPlace.joining(focus.middle))
            summaryParts = ["made one stay at “\(knownPlace.title)”"]
        }
        if let name = request.name, let position = request.position {
            changes.append(.nameStay(StayAnchor(time: focus.middle, position: position), name: name))
            summaryParts.append("named it “\(name.onOneLine)”")
        }
        let annotation = annotation()
        if annotation != Adjustment() { changes.append(.adjust(outline, annotation)) }
    }

    /// It goes from where the person was before the span to where they were after it, as far as everything in it went.
    private func move(by mode: TravelMode, during span: Range<Instant>, replacing held: [Entry]) throws -> EntryOutline
    {
        let fixes = FixReader(timeline.track)
        func position(at instant: Instant, in entry: Entry?) throws -> Position? {
            guard let entry, entry.start.instant <= instant, instant <= entry.end.instant else { return nil }
            if entry.isStay || instant == entry.start.instant { return entry.trueEnds.from }
            return instant == entry.end.instant
                ? entry.trueEnds.to : try fixes.position(at: instant, since: entry.start.instant)
        }
        var outline = EntryOutline(
            isStay: false, span: span, from: try position(at: span.lowerBound, in: held.first),
            to: try position(at: span.upperBound, in: held.last))
        outline.mode = mode
        let metres = held.reduce(0.0) { sum, entry in
            let inside = entry.instants.clamped(to: span)
            let isWhole = inside == entry.instants
            return sum + (entry.distance ?? 0)
                * (isWhole ? 1 : (inside.upperBound - inside.lowerBound).seconds / entry.duration.seconds)
        }
        outline.distance = metres > 0 ? metres.rounded() : nil
        return outline
    }

    // MARK: With a time

    private mutating func planDroppingPoint(near instant: Instant, in story: Story) throws {
        var near: [Point] = []
        try story.points(during: instant - Self.pointReach..<instant + Self.pointReach).forEach { near.append($0) }
        let least = near.map { ($0.time - instant).magnitude }.min()
        let nearest = near.indices.filter { (near[$0].time - instant).magnitude == least }
        // Of several that are equally near, the bad one is that which lies farthest from the points around them.
        let around = [nearest.first.map { $0 - 1 }, nearest.last.map { $0 + 1 }].compactMap { $0.flatMap(near.element) }
        func rank(_ point: Point) -> Double {
            request.pointPosition.map { -point.position.distance(to: $0) }
                ?? around.reduce(0) { $0 + $1.position.distance(to: point.position) }
        }
        guard let point = nearest.map({ near[$0] }).max(by: { rank($0) < rank($1) }) else {
            throw Diagnostic(
                "there is no point within an hour of \(wording(instant))", remedy: "give the point's own time")
        }
        changes = [.dropPoint(at: point.time, point.position)]
        focus = point.time..<point.time
        subject = "The point at \(point.localTime.dateAndClock):\(point.localTime.second.padded(2))"
        summaryParts = ["dropped"]
    }

    private mutating func planChanges(at instant: Instant) throws {
        subject = "The trip at \(wording(instant))"
        if let title = request.tripTitle {
            try planTitle(title, at: instant)
            if request.options.count == 1 { return }
        }
        guard let entry = timeline.entry(at: instant), var outline = entry.outline else { throw nothing(at: instant) }
        subject = "The \(entry.isStay ? "stay" : "move") at \(wording(instant))"
        focus = entry.instants
        let misfits = entry.isStay ? [EditRequest.Key.mode, .distance] : [.name, .stay, .role, .radius]
        if let option = request.options.first(where: misfits.contains) {
            throw Diagnostic(
                "\(key: option) needs a \(entry.isStay ? "move" : "stay"), but \(wording(instant)) is in \(wording(entry))",
                remedy:
                    "give another time, or replace this one with \(Message(command: "--span START..END", library: "`addStay` or `addMove`"))"
            )
        }
        if request.deletes {
            changes = [timeline.change(deleting: entry)]
            return summaryParts = ["deleted"]
        }
        if let drive = try wholeDrive(measuredWith: entry) {
            (outline, focus) = (drive, drive.span)
            changes.append(.replace(drive))
            summaryParts.append("joined with the other moves of its drive")
        }
        let adjustment = try adjustment(of: entry, at: instant)
        outline.distance = request.distance ?? outline.distance
        if adjustment != Adjustment() { changes.append(.adjust(outline, adjustment)) }
        if let purpose = request.purpose { planPurpose(purpose, of: outline) }
        guard let stay = entry.stay else { return }
        // The stay may no longer hold the time that was given.
        let anchor = StayAnchor(
            time: focusAfter(adjustment, of: entry).middle, position: request.position ?? stay.visit.position)
        if let knownPlace { changes.append(knownPlace.joining(anchor.time)) }
        if let name = request.name {
            changes +=
                request.position == nil
                ? timeline.changes(naming: entry, name, at: anchor.time) : [.namePlace(anchor, name: name)]
            summaryParts.append("named its place “\(name.onOneLine)”")
        }
        if request.roles != nil || request.radius != nil {
            // The visits inside them are hidden with them, and their fixes must be too.
            let stays = timeline.staysByPlace()[stay.place].flatMap { outer in
                outer.withNested.compactMap(\.ends.to).filter { $0.isNear(outer.ends.to) }
            }
            try planRole(
                at: request.position ?? timeline.places[stay.place].position,
                stays: request.position.map { [$0] } ?? stays)
        }
    }

    /// Nil unless the move is one of several of a drive, and the given distance is nearer to that of them all or two
    /// thirds of it. An odometer can differ from the moves' sum by more than the short ones make up.
    private func wholeDrive(measuredWith entry: Entry) throws -> EntryOutline? {
        guard let metres = request.distance, let mode = entry.move?.mode, request.start == nil, request.end == nil,
            !request.splits
        else { return nil }
        let legs = timeline.legs(ofDriveWith: entry)
        let whole = legs.reduce(0) { $0 + ($1.distance ?? 0) }
        let isNearerToMove = abs(metres - whole) >= abs(metres - (entry.distance ?? 0))
        guard legs.count > 1, !isNearerToMove || metres >= whole * 2 / 3 else { return nil }
        return try move(by: mode, during: legs[0].start.instant..<legs[legs.count - 1].end.instant, replacing: legs)
    }

    private mutating func planPurpose(_ purpose: String, of outline: EntryOutline) {
        var outline = outline
        if let position = request.position { (outline.from, outline.to) = (position, position) }
        changes.append(.setPurpose(outline, purpose))
        let whose = outline.isStay ? "the purpose of the drives to and from its place" : "its purpose"
        summaryParts.append(purpose.isEmpty ? "removed \(whose)" : "set \(whose) to “\(purpose)”")
    }

    private func focusAfter(_ adjustment: Adjustment, of entry: Entry) -> Range<Instant> {
        (adjustment.start ?? entry.start.instant)..<(adjustment.end ?? entry.end.instant)
    }

    private mutating func annotation() -> Adjustment {
        var annotation = Adjustment()
        annotation.note = request.note
        annotation.confirms = request.confirms
        if let note = request.note { summaryParts.append(note.isEmpty ? "removed the note" : "added a note") }
        if request.confirms { summaryParts.append("confirmed") }
        return annotation
    }

    private mutating func adjustment(of entry: Entry, at instant: Instant) throws -> Adjustment {
        var adjustment = annotation()
        adjustment.position = request.position
        adjustment.mode = request.mode
        adjustment.setsDistance = request.distance != nil
        if let metres = request.distance, let line = Position.distance(entry.ends.from, entry.ends.to),
            metres < line / 2
        {
            throw Diagnostic("the move's ends lie \(Units.metric.distance(line)) apart", remedy: "check the unit")
        }
        adjustment.start = try request.start.map(timeline.instant(aimedAt:))
        adjustment.end = try request.end.map(timeline.instant(aimedAt:))
        let start = adjustment.start ?? entry.start.instant
        let end = adjustment.end ?? entry.end.instant
        guard start < end || (adjustment.start == nil && adjustment.end == nil) else {
            throw Diagnostic(
                "it would end at \(wording(end)), which is not after its start at \(wording(start))",
                remedy: "give both \(key: .start) and \(key: .end), or \(key: .delete) it")
        }
        if adjustment.start != nil || adjustment.end != nil {
            try checkYears(of: start..<end, mayBeLong: entry.duration > Self.year)
            replaced = entries(within: start..<end).filter { $0.instants != entry.instants }
        }
        if request.splits {
            guard start < instant, instant < end else {
                throw Diagnostic(
                    "\(wording(instant)) is at the edge of \(wording(entry))", remedy: "split it at a time within it")
            }
            adjustment.splitTime = instant
            summaryParts.append("split there")
        }
        focus = min(start, focus.lowerBound)..<max(end, focus.upperBound)
        summaryParts += [
            knownPlace.map { "put it at “\($0.title)”" } ?? request.position.map { _ in "moved" },
            request.distance.map { _ in
                entry.isPartial ? "set the distance, which is hidden with its private end" : "set the distance"
            }, request.mode.map { "set the mode to \($0.noun)" },
            adjustment.start.map { "set the start to \(wording($0))" },
            adjustment.end.map { "set the end to \(wording($0))" },
        ].compactMap(\.self)
        return adjustment
    }

    private mutating func planTitle(_ title: String, at instant: Instant) throws {
        try timeline.travels.requireHome(
            remedy:
                "give it that role: \(Message(command: "--at TIME --role home", library: "`roles([.home], at:)`")), with a time at home"
        )
        guard timeline.travels.trips.contains(where: { $0.contains(instant) }) else {
            throw Diagnostic("\(wording(instant)) is in no trip", remedy: "\(.wendTrips) lists their dates")
        }
        changes.append(.titleTrip(at: instant, title: title.onOneLine))
        summaryParts.append("titled \(request.options.count == 1 ? "it" : "its trip") “\(title.onOneLine)”")
    }

    /// A row that is there already keeps its centre, and whatever is not given anew. The role `private` has a row of its
    /// own, since its circle must not be centred on the place.
    private mutating func planRole(at position: Position, stays: [Position]) throws {
        let rows = timeline.settings.rows.filter { $0.from == nil && $0.until == nil }
        let known = rows.first { !$0.isPrivate && $0.position.isWithin(UserPlace.usualRadius / 2, of: position) }
        let hiding = rows.first { $0.isPrivate && $0.contains(position, on: nil) }
        guard let roles = request.roles ?? (hiding == nil ? known?.roles : [.private]) else {
            throw Diagnostic("the place has no role for \(key: .radius) to widen", remedy: "add \(key: .role)")
        }
        var reach = request.radius ?? known?.radius ?? UserPlace.usualRadius
        var row = UserPlace(
            name: known?.name ?? "", position: known?.position ?? position, radius: reach,
            roles: roles.subtracting([.private]))
        if roles.contains(.private) {
            var chance = SystemRandomNumberGenerator()
            let circle = UserPlace(
                hiding: stays, around: position, radius: request.radius, keeping: hiding, by: &chance)
            changes.append(.addPlace(circle))
            reach = circle.radius
            row.radius = known?.radius ?? UserPlace.usualRadius
        }
        if !roles.contains(.private) || (request.roles != nil && row.roles != known?.roles ?? []) {
            changes.append(.addPlace(row))
        }
        let names = roles.isEmpty ? "none" : roles.map(\.rawValue).sorted().joined(separator: "+")
        summaryParts.append("gave its place the role \(names) within \(Units.metric.distance(reach))")
    }

    // MARK: Errors

    private func wording(_ entry: Entry) -> String {
        let what = entry.stay.map { "the stay at \(timeline.title(of: $0).onOneLine)" } ?? "the move"
        return "\(what) from \(wording(entry.start.instant)) to \(wording(entry.end.instant))"
    }

    private func nothing(at instant: Instant) -> Diagnostic {
        let known = timeline.entries.filter { !$0.isGap }
        let next = known.partitionPoint { $0.start.instant > instant }
        let nearest = [known.element(next - 1), known.element(next)].compactMap { $0.map(wording) }
        let mayBeHidden =
            !timeline.settings.privacy.isEmpty && timeline.hidden.dates.contains(timeline.localTime(of: instant).date)
        let adding = Message(command: "--span START..END --stay LAT,LON", library: "`addStay`")
        let hint: Message = mayBeHidden ? ". Time in a private place is a gap, which only \(key: .span) can change" : ""
        return Diagnostic(
            "there is no stay or move at \(wording(instant))\(nearest.isEmpty ? "" : "; nearest: \(nearest.listed())")",
            remedy: "give a time within an entry, or add a stay with \(adding)\(hint)")
    }
}

extension Period {
    /// Whether a program gave it, which makes no typing errors.
    fileprivate var isOfInstants: Bool { if case (.instant, .instant) = (since, until) { true } else { false } }

    fileprivate var isOfWholeMonths: Bool {
        guard case (.date(let first), .date(let last)) = (since, until) else { return false }
        return first.day == 1 && last.advanced(by: 1).day == 1
    }
}
