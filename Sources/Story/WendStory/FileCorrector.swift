import WendCleaning
import WendGeometry
import WendModel
import WendTimeline

/// Brings the records of a file that is appended to in line with the corrections.
///
/// The file holds what earlier runs told, with the corrections of their time, so it cannot be corrected again like an
/// input. Instead, each of its records that a correction reaches gives way to what this run tells of that time.
package struct FileCorrector {
    /// The file has a record or a note that a correction would take out, and that no input could give back.
    package struct OnlyCopy: Error {}

    /// The moves beside a corrected stay change too, and may begin or end this far from it.
    private static let margin = TimeSpan.minutes(30)
    /// Metres by which a format may have rounded a position.
    private static let rounding = 15.0

    private let retelling: Retelling
    private let timeline: Timeline
    private let readPoints: PointSeries
    private let deleted: DeletedCopies
    private let reach: Coverage
    /// The times whose records are deleted or replaced, whatever their source.
    private let overruled: Coverage
    /// Without the values that are not written.
    private let told: Spans
    /// What the timeline infers beside `told`, for a file that an earlier run gave guesses.
    private let guessed: Spans
    /// All that an earlier run could have made a record from.
    private let known: Spans
    private var userNames: Set<String> = []
    private var userNotes: Set<String> = []

    /// Nil without corrections.
    package init?(of retelling: Retelling) throws {
        guard var (read, told) = retelling.aroundCorrections, let timeline = retelling.timeline else { return nil }
        let changes = retelling.settings.corrections.changes
        self.retelling = retelling
        self.timeline = timeline
        readPoints = read.points
        deleted = DeletedCopies(retelling.settings.corrections)
        reach = Coverage(changes.compactMap(\.span).map { $0.lowerBound - Self.margin..<$0.upperBound + Self.margin })
        var replaced: [Range<Instant>] = []
        for change in changes {
            switch change {
            case .replace(let outline):
                replaced.append(outline.span)
                read.add(outline)
            case .adjust(let outline, let adjustment):
                userNotes.formUnion([adjustment.note].compactMap(\.self))
                read.add(outline)
                if let position = adjustment.position {
                    read.add(EntryOutline(isStay: true, span: outline.span, from: position, to: position))
                }
            case .delete(let span, let deletion):
                replaced.append(span)
                let position: Position? = if case .stay(let position, _) = deletion { position } else { nil }
                if deletion != .span {
                    read.add(EntryOutline(isStay: deletion.isStay, span: span, from: position, to: position))
                }
            case .namePlace(_, let name), .nameStay(_, let name): userNames.insert(name)
            case .addPlace(let place): userNames.insert(place.name)
            default: break
            }
        }
        overruled = Coverage(replaced)
        known = Spans(History(visits: read.visits + told.visits, moves: read.moves + told.moves))
        let unwritten = retelling.options.omitted.union(
            RecordFields.all.subtracting(retelling.audience.capabilities.fields))
        guessed = Spans(try timeline.additions(to: told).removing(unwritten, spool: retelling.spool))
        told = try told.removing(unwritten, spool: retelling.spool)
        self.told = Spans(told)
        if unwritten.contains(.name) { userNames = [] }
    }

    /// Gives how many records it changed or took out. `belongs` says whether a visit or move has its place in this file.
    package func correct(_ file: inout History, belongs: (any Span) -> Bool) throws -> Int {
        var count = try removeDeniedPoints(from: &file)
        let before = file
        file.visits = file.visits.map(renamed)
        file.moves = file.moves.map(renamed)
        var successors = History()
        func retell<Record: Correctable>(_ kind: WritableKeyPath<History, [Record]>) throws -> [Record] {
            var outdated: [Record] = []
            file[keyPath: kind] = try zip(file[keyPath: kind], before[keyPath: kind]).filter { record, old in
                let isOutdated = try isOutdated(record)
                if isOutdated { outdated.append(record) }
                if isOutdated || record != old { count += 1 }
                return !isOutdated
            }.map(\.0)
            for old in outdated {
                successors.visits += self.successors(of: old).filter { (visit: Visit) in belongs(visit) }
                successors.moves += self.successors(of: old).filter { (move: Move) in belongs(move) }
            }
            return outdated
        }
        let outdated = (visits: try retell(\.visits), moves: try retell(\.moves))
        try replace(outdated.visits, with: successors.visits, in: &file.visits)
        try replace(outdated.moves, with: successors.moves, in: &file.moves)
        return count
    }

    private func removeDeniedPoints(from file: inout History) throws -> Int {
        let spool = retelling.spool
        func isGone(_ point: Point) -> Bool {
            deleted.contains(point) || retelling.placedStays?.contradicts(point) == true
        }
        let gone = try spool.filter(file.points, isGone)
        guard let time = History(points: gone).extent else { return 0 }
        let recorded = History(points: try spool.filter(gone) { !$0.isInferred })
        let read = History(points: try readPoints.during(time.lowerBound - .seconds(2)..<time.upperBound + .seconds(2)))
        guard
            try Deduplicator(rules: DuplicateRules(), spool: spool).compare(recorded, with: read).new.points.count == 0
        else { throw OnlyCopy() }
        file.points = try spool.filter(file.points) { !isGone($0) }
        return gone.count
    }

    private func renamed(_ old: Visit) -> Visit {
        var visit = old
        // It would pass for the source's name, which a remembered place does not replace.
        if visit.name.map(userNames.contains) == true { visit.name = nil }
        visit = timeline.named(visit, orTitle: false)
        return visit.name.map(userNames.contains) == true ? visit : old
    }

    private func renamed(_ old: Move) -> Move {
        var move = old
        for twin in told.moves.touching(old.instants) {
            if twin.start == old.start, twin.fromName.map(userNames.contains) == true { move.fromName = twin.fromName }
            if twin.end == old.end, twin.toName.map(userNames.contains) == true { move.toName = twin.toName }
        }
        return move
    }

    /// A record from elsewhere is left alone, unless a correction overrules it.
    private func isOutdated<Record: Correctable>(_ old: Record) throws -> Bool {
        guard reach.touches(old.instants) else { return false }
        let twins =
            told[keyPath: Record.index].touching(old.instants) + guessed[keyPath: Record.index].touching(old.instants)
        let isCurrent = twins.contains { twin in
            twin.tellsTheSame(as: old) && old.words.holds(twin.words)
                && !userNotes.contains { old.words.holds($0) && !twin.words.holds($0) }
        }
        guard !isCurrent else { return false }
        if old.isInferred
            || known[keyPath: Record.index].touching(old.instants).contains(where: {
                $0.isSource(of: old, within: Self.rounding)
            })
        {
            return true
        }
        if overruled.contains(old.instants.middle) { throw OnlyCopy() }
        return false
    }

    /// What this run tells of the record's time. It need not be selected if the record itself is not.
    private func successors<Record: Correctable>(of old: some Correctable) -> [Record] {
        let selection = retelling.options.selection.atAnyDate
        let candidates =
            told[keyPath: Record.index].touching(old.instants)
            + (old.isInferred ? guessed[keyPath: Record.index].touching(old.instants) : [])
        return candidates.filter {
            $0.sharesTime(with: old) && ($0.isSelected(by: selection) || !old.isSelected(by: selection))
        }
    }

    /// The successors keep what someone wrote into the file, or what it has from another source.
    private func replace<Record: Correctable>(
        _ outdated: [Record], with successors: [Record], in records: inout [Record]
    ) throws {
        // The rules for duplicates would take the two halves of a short move for one.
        let present = SpanIndex(records)
        let missing = successors.distinct.filter { new in
            !present.touching(new.instants).contains { $0.tellsTheSame(as: new) }
        }
        records = (records + missing).sortedByStart()
        for old in outdated {
            let heir = records.firstIndex { $0.sharesTime(with: old) }
            if let heir { records[heir].inheritNames(from: old) }
            let sources =
                known[keyPath: Record.index].touching(old.instants).map(\.words) + userNotes.map(Optional.init)
            for part in old.words?.split(separator: Record.separator).map(String.init) ?? []
            where !sources.contains(where: { $0.holds(part) }) {
                guard let heir else { throw OnlyCopy() }
                records[heir].words = records[heir].words.addingNote(part, separator: Record.separator)
            }
        }
    }
}

private struct Spans {
    let visits: SpanIndex<Visit>
    let moves: SpanIndex<Move>

    init(_ history: History) { (visits, moves) = (SpanIndex(history.visits), SpanIndex(history.moves)) }
}

private protocol Correctable: Retold {
    static var index: KeyPath<Spans, SpanIndex<Self>> { get }
    /// What stands between two notes in `words`.
    static var separator: String { get }
    /// Where the user's notes are.
    var words: String? { get set }

    /// Whether all that a correction can change is equal, apart from the words.
    func tellsTheSame(as other: Self) -> Bool
    /// Whether `other`, which it touches in time, may be a repaired or corrected telling of it.
    func isSource(of other: Self, within metres: Double) -> Bool
    func isSelected(by selection: Selection) -> Bool
    mutating func inheritNames(from old: Self)
}

extension Correctable {
    fileprivate func sharesTime(with other: some Span) -> Bool {
        instants.overlaps(other.instants) || start == other.start
    }
}

extension Visit: Correctable {
    fileprivate static var index: KeyPath<Spans, SpanIndex<Visit>> { \.visits }
    fileprivate static var separator: String { "\n" }

    fileprivate var words: String? {
        get { notes }
        set { notes = newValue }
    }

    fileprivate func tellsTheSame(as other: Visit) -> Bool {
        (start, end, position, isNested) == (other.start, other.end, other.position, other.isNested)
    }

    fileprivate func isSource(of other: Visit, within metres: Double) -> Bool {
        position.isWithin(metres, of: other.position)
    }
    fileprivate func isSelected(by selection: Selection) -> Bool { selection.accepts(self) }

    fileprivate mutating func inheritNames(from old: Visit) {
        guard position == old.position, isNested == old.isNested else { return }
        (name, address, label) = (name ?? old.name, address ?? old.address, label ?? old.label)
    }
}

extension Move: Correctable {
    fileprivate static var index: KeyPath<Spans, SpanIndex<Move>> { \.moves }
    fileprivate static var separator: String { " · " }

    fileprivate var words: String? {
        get { name }
        set { name = newValue }
    }

    fileprivate func tellsTheSame(as other: Move) -> Bool {
        (instants, from, to, mode, distance) == (other.instants, other.from, other.to, other.mode, other.distance)
    }

    fileprivate func isSource(of other: Move, within _: Double) -> Bool {
        start == other.start || end == other.end || (mode == other.mode && sharesTime(with: other))
    }

    fileprivate func isSelected(by selection: Selection) -> Bool { selection.accepts(self) }

    /// The names of its ends are not passed on, since one may be that of a deleted stay.
    fileprivate mutating func inheritNames(from _: Move) {}
}

extension History {
    /// Adds the entry that the user saw or made.
    fileprivate mutating func add(_ outline: EntryOutline) {
        let span = outline.span
        guard outline.isStay else { return moves.append(Move(start: span.lowerBound, end: span.upperBound)) }
        if let position = outline.to {
            visits.append(Visit(start: span.lowerBound, end: span.upperBound, position: position))
        }
    }
}
