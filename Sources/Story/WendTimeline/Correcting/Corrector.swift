import WendGeometry
import WendModel
import WendPlaces

/// Lays the user's changes of stays and moves over pieces, oldest first, so that the later of two wins. The pieces
/// may be a source's records, which can overlap and leave holes. docs/correcting.md says what a correction promises.
struct Corrector {
    /// Metres that a stay can be moved and still be at the same place, with its name.
    private static let samePlace = 500.0
    /// A neighbour that begins or ends this near a boundary moves with it.
    static let adjoining = TimeSpan.minutes(5)
    /// Two sources may differ by this much on when a stay began or ended, however short it is.
    private static let usualDisagreement = TimeSpan.minutes(30)
    /// A phone at rest may take this long until its next fix. After a longer silence, that may be another visit's.
    private static let longestRest = TimeSpan.hours(3)

    /// In no order. A deleted time is a corrected gap.
    private(set) var pieces: [Piece]
    /// The visits that lie inside others.
    private(set) var nested: [Visit]
    private let fixes: FixReader
    private let corrections: [Correction]
    private let privacy: Privacy
    private let presentIDs: Set<Int>
    /// The id of the correction that is being applied.
    private var id = 0
    /// Whether that correction made its entry out of several, so that its note joins theirs.
    private var isMerging = false
    private var notes = UserNotes()

    init(_ pieces: [Piece], nested: [Visit], corrections: [Correction], privacy: Privacy, fixes: FixReader) {
        self.privacy = privacy
        self.pieces = pieces
        self.nested = nested
        self.fixes = fixes
        self.corrections = corrections
        presentIDs = Set(corrections.map(\.id))
    }

    /// `choose` gives the part of each change that is to be applied, or nil for none of it.
    mutating func applyAll(choosing choose: (Change) -> Change? = { $0 }) throws {
        for correction in corrections {
            id = correction.id
            isMerging = false
            for change in correction.changes.compactMap(choose) { try apply(change) }
        }
    }

    private mutating func apply(_ change: Change) throws {
        switch change {
        case .replace(let outline):
            nested.removeAll {
                outline.span.contains($0.instants.middle) && !$0.position.isNear(outline.isStay ? outline.to : nil)
            }
            add(takeEntry(filling: outline))
            isMerging = true
        case .delete(let span, let deletion):
            nested.removeAll { span.contains($0.instants.middle) }
            let stays = clear(span).filter { $0.kind == .stay }
            if case .stay(let position, let isOpen) = deletion {
                let rest = position.map { removeRest(of: span, at: $0, isOpen: isOpen) } ?? span
                try forgetEnds(beside: rest, arrival: position, departure: position)
            } else if deletion == .span, !stays.isEmpty {
                try forgetEnds(beside: span, arrival: stays.first?.to, departure: stays.last?.to)
            }
            if !span.isEmpty { add(Piece(gapFrom: span.lowerBound, at: nil, to: span.upperBound, at: nil)) }
        case .adjust(let outline, let adjustment):
            guard var piece = takeEntry(like: outline, for: adjustment) else { return }
            if let text = adjustment.note { write(text, on: &piece, seenAs: outline) }
            if adjustment.setsDistance { (piece.distance, piece.givenDistance) = (outline.distance, outline.distance) }
            try adjust(piece, by: adjustment)
        // The piece holds the name, so that its parts keep it if it is split.
        case .nameStay(let anchor, let name): rename(stayAt: anchor.time, name, placeID: nil)
        case .joinPlace(let anchor): rename(stayAt: anchor.time, anchor.name, placeID: anchor.placeID)
        case .dropPoint, .namePlace, .addPlace, .titleTrip, .suggest, .setPurpose, .keepNumber: break
        }
    }

    private mutating func rename(stayAt time: Instant, _ name: String?, placeID: String?) {
        guard let index = pieces.firstIndex(where: { $0.isCorrected && $0.touches(time..<time) }),
            var visit = pieces[index].visit
        else { return }
        visit.removeNames()
        (visit.name, visit.placeID) = (name, placeID)
        pieces[index].source = .visit(visit)
    }

    private mutating func add(_ piece: Piece) {
        var piece = piece
        piece.isCorrected = true
        piece.isInferred = false
        if piece.kind == .stay { piece.statedTimes = [piece.start...piece.end] }
        if !piece.shapedBy.contains(id) { piece.shapedBy.append(id) }
        pieces.append(piece)
    }

    /// A deleted stay would come back as a sliver wherever the records give it more time than the user saw. Gives
    /// the stay's whole time.
    private mutating func removeRest(of span: Range<Instant>, at position: Position, isOpen: Bool) -> Range<Instant> {
        let longest = max(span.upperBound - span.lowerBound, Self.usualDisagreement)
        let nextStart = pieces.lazy.map(\.start).filter { $0 >= span.upperBound }.min()
        let rest = pieces.indices.filter { index in
            let piece = pieces[index]
            guard piece.kind == .stay, !piece.isCorrected, position.isNear(piece.to, within: StayLimits.spot) else {
                return false
            }
            if adjoins(piece.start, span.upperBound) { return isOpen || piece.duration <= longest }
            if isOpen, piece.isInferred, piece.start == nextStart {
                return piece.start - span.upperBound <= Self.longestRest
            }
            return adjoins(piece.end, span.lowerBound) && piece.duration <= longest
        }
        var whole = span
        for index in rest.reversed() {
            let piece = pieces.remove(at: index)
            nested.removeAll { (piece.start..<piece.end).contains($0.instants.middle) }
            whole = min(whole.lowerBound, piece.start)..<max(whole.upperBound, piece.end)
        }
        return whole
    }

    /// A deleted stay would live on in the move that leads to it and in the one that leaves it. `arrival` and
    /// `departure` are where the deleted time began and ended, if that is known.
    private mutating func forgetEnds(beside span: Range<Instant>, arrival: Position?, departure: Position?) throws {
        let known = pieces.filter { $0.kind != .gap }
        let lastStart = known.lazy.filter { $0.end <= span.lowerBound }.map(\.start).max() ?? .earliest
        let nextEnd = known.lazy.filter { $0.start >= span.upperBound }.map(\.end).min() ?? .latest
        func leads(to spot: Position?, _ end: Position?, after pause: TimeSpan) -> Bool {
            pause >= .zero && pause <= Self.usualDisagreement && (end == nil || spot?.isNear(end) != false)
        }
        for (index, move) in pieces.enumerated() where move.kind == .move {
            // Several sources may state the same move, so it is any that nothing else begins after.
            if move.end > lastStart, leads(to: arrival, move.to, after: span.lowerBound - move.end) {
                try pieces[index].forgetEnd(isStart: false, at: arrival, fixes: fixes)
            }
            if move.start < nextEnd, leads(to: departure, move.from, after: move.start - span.upperBound) {
                try pieces[index].forgetEnd(isStart: true, at: departure, fixes: fixes)
            }
        }
    }

    // MARK: Finding the entry

    /// Takes out the piece that the user meant, with all the time that they saw it have. If the records no longer
    /// hold it, it is made from the outline. Nil if it came from a correction that was taken back.
    private mutating func takeEntry(like outline: EntryOutline, for adjustment: Adjustment) -> Piece? {
        let isIntact = presentIDs.isSuperset(of: outline.shapedBy)
        let matches = pieces.indices.filter { index in
            let piece = pieces[index]
            guard piece.kind == (outline.isStay ? .stay : .move), piece.touches(outline.span) else { return false }
            let isMostly = piece.time(within: outline.span).seconds >= piece.duration.seconds / 2
            guard outline.isStay else { return isMostly || !isIntact }
            let isThere = [outline.to, adjustment.position].contains {
                $0?.isNear(piece.to, within: StayLimits.spot) == true
            }
            return isThere || (!isIntact && isMostly)
        }
        let best = matches.max { pieces[$0].time(within: outline.span) < pieces[$1].time(within: outline.span) }
        guard let best else { return isIntact ? takeEntry(filling: outline) : nil }
        // A distance is that of all the moves, also if the correction that joined them was taken back.
        if !isIntact, adjustment.setsDistance, matches.count > 1 { return takeEntry(filling: outline) }
        var piece = pieces.remove(at: best)
        var annotation = Adjustment()
        annotation.note = adjustment.note
        guard isIntact, adjustment != annotation else { return piece }
        // Only the time that the user saw is cleared. Other records stay as they are outside that time.
        for part in clear(outline.span) { absorb(part, into: &piece) }
        piece.start = min(piece.start, outline.span.lowerBound)
        piece.end = max(piece.end, outline.span.upperBound)
        if adjustment.confirms, !outline.span.isEmpty { hold(&piece, to: outline) }
        return piece
    }

    /// Gives a confirmed piece the times and the mode that the user saw. The neighbours take a little time that the
    /// records add to it, and a longer time becomes a piece of its own.
    private mutating func hold(_ piece: inout Piece, to outline: EntryOutline) {
        let whole = piece
        let span = outline.span
        piece.mode = outline.mode
        guard whole.start..<whole.end != span else { return }
        for rest in [whole.start..<span.lowerBound, span.upperBound..<whole.end]
        where rest.upperBound - rest.lowerBound > Self.usualDisagreement {
            var other = part(of: whole, from: rest.lowerBound, to: rest.upperBound)
            notes.remove(from: &other) { !$0.span.overlaps(rest) }
            pieces.append(other)
            notes.remove(from: &piece) { $0.span.overlaps(rest) && !$0.isOn(outline) }
            if rest.lowerBound == span.upperBound {
                (piece.end, piece.isOpen) = (span.upperBound, false)
            } else {
                piece.start = span.lowerBound
            }
        }
        retime(&piece, to: span)
        if piece.kind == .move { piece.distance = outline.distance ?? piece.distance }
    }

    /// Empties the outline's time, and gives one piece for it. That keeps what the records say of the same place.
    private mutating func takeEntry(filling outline: EntryOutline) -> Piece {
        var piece = Piece(outline)
        let replaced = givingNotes(within: outline.span)
        for other in replaced { piece.addUserNote(other.userNote) }
        let parts = clear(outline.span)
        guard outline.isStay else {
            let ways = parts.filter { $0.kind == .move }
            if ways.count == 1, ways[0].start == piece.start, ways[0].end == piece.end { piece.source = ways[0].source }
            piece.takeMissingEnds(from: parts)
            return piece
        }
        func isSame(_ other: Piece) -> Bool {
            other.kind == .stay && outline.to?.isNear(other.to, within: StayLimits.core) == true
                && !wouldReveal(other, at: outline.to)
        }
        let same = parts.filter(isSame)
        if var visit = same.max(by: { $0.duration < $1.duration })?.visit, let position = outline.to {
            visit.position = position
            visit.notes = nil
            piece.source = .visit(visit)
        }
        for part in same { absorb(part, into: &piece) }
        for other in replaced where !isSame(other) { piece.addStatedNotes(of: other) }
        return piece
    }

    /// The pieces whose notes pass to the one that replaces them. That is decided anew each time, so that a note is
    /// hidden again when its place becomes private. So is one on a move that may end there.
    private func givingNotes(within span: Range<Instant>) -> [Piece] {
        pieces.filter { $0.start >= span.lowerBound && $0.end <= span.upperBound }
            .filter { privacy.isEmpty || [$0.from, $0.to].allSatisfy { $0.map(privacy.everHides) == false } }
            .inTimeOrder
    }

    /// Whether the words of a stay in a private place would get out if a stay at that position had them.
    private func wouldReveal(_ stay: Piece, at position: Position?) -> Bool {
        stay.to.map(privacy.everHides) == true && position.map(privacy.everHides) != true
    }

    /// Nothing that a source says of a part is lost: a stay with a name of its own becomes a nested one.
    private mutating func absorb(_ part: Piece, into piece: inout Piece) {
        if piece.kind == .move, part.kind == .move, piece.givenDistance == nil, let metres = part.distance {
            piece.distance = piece.metres + metres
        }
        guard part.kind == .stay, var visit = piece.visit, visit.position.isNear(part.to),
            !wouldReveal(part, at: visit.position)
        else { return }
        piece.addUserNote(part.userNote)
        guard var other = part.visit else { return }
        if other.name != nil, other.name != visit.name {
            other.start = part.start
            other.end = part.isOpen ? nil : part.end
            other.isNested = true
            return nested.append(other)
        }
        visit.addNotes(of: other)
        piece.source = .visit(visit)
    }

    /// Cuts that time out of every piece, and gives the parts that were in it.
    @discardableResult private mutating func clear(_ span: Range<Instant>) -> [Piece] {
        var inside: [Piece] = []
        for index in pieces.indices.reversed() where pieces[index].touches(span) {
            let piece = pieces[index]
            guard !span.isEmpty || piece.duration == .zero else { continue }
            pieces.swapAt(index, pieces.count - 1)
            pieces.removeLast()
            inside.append(part(of: piece, from: max(piece.start, span.lowerBound), to: min(piece.end, span.upperBound)))
            if piece.start < span.lowerBound { pieces.append(part(of: piece, from: piece.start, to: span.lowerBound)) }
            if piece.end > span.upperBound { pieces.append(part(of: piece, from: span.upperBound, to: piece.end)) }
        }
        return inside.sorted { $0.start < $1.start }
    }

    private func part(of piece: Piece, from start: Instant, to end: Instant) -> Piece {
        var part = piece.part(from: start, to: end, because: .gaveWayToCorrection)
        if end < piece.end { part.isOpen = false }
        part.shapedBy.append(id)
        return part
    }

    // MARK: Changing it

    /// A note replaces those that the user saw on the entry, and not those of a stay that has joined it since.
    private mutating func write(_ text: String, on piece: inout Piece, seenAs outline: EntryOutline) {
        // An entry that no correction had shaped had no note. One from another archive may lie on it all the same.
        if text.isEmpty || !(isMerging || outline.shapedBy.isEmpty) { notes.remove(from: &piece) { $0.isOn(outline) } }
        if !text.isEmpty { notes.add(UserNotes.Note(text: text, span: outline.span, correctionID: id), to: &piece) }
    }

    /// The piece has been taken out, and is put back.
    private mutating func adjust(_ piece: Piece, by adjustment: Adjustment) throws {
        var piece = piece
        if let position = adjustment.position, piece.kind == .stay { move(&piece, to: position) }
        if let mode = adjustment.mode, piece.kind == .move {
            if piece.mode == .flying || piece.mode == nil { piece.takesTimeOfMode = true }
            piece.mode = mode
        }
        if adjustment.start != nil || adjustment.end != nil { piece.takesTimeOfMode = false }
        if adjustment.confirms { piece.isConfirmed = true }
        let start = adjustment.start ?? piece.start
        let end = adjustment.end ?? piece.end
        if start <= end { retime(&piece, to: start..<end) }
        if adjustment.end != nil { piece.isOpen = false }
        guard let time = adjustment.splitTime, piece.start < time, time < piece.end else { return add(piece) }
        for half in try piece.halves(at: time, fixes: fixes) { add(half) }
    }

    private mutating func move(_ stay: inout Piece, to position: Position) {
        var visit = stay.visit ?? Visit(start: stay.start, end: stay.end, position: position)
        if !position.isNear(stay.to, within: Self.samePlace) {
            visit.removeNames()
            visit.offset = nil
            visit.endOffset = nil
        }
        nested.removeAll { (stay.start..<stay.end).contains($0.instants.middle) && !$0.position.isNear(position) }
        for index in pieces.indices where pieces[index].kind == .move {
            if adjoins(pieces[index].end, stay.start), stay.to?.isNear(pieces[index].to) == true {
                pieces[index].to = position
            }
            if adjoins(pieces[index].start, stay.end), stay.to?.isNear(pieces[index].from) == true {
                pieces[index].from = position
            }
        }
        visit.position = position
        stay.source = .visit(visit)
        stay.from = position
        stay.to = position
    }

    /// Moves the piece's boundaries, and those of its neighbours too. A neighbour keeps its ends and its distance.
    private mutating func retime(_ piece: inout Piece, to span: Range<Instant>) {
        guard span != piece.start..<piece.end else { return }
        let lasting = pieces.indices.filter { pieces[$0].duration > .zero }
        let before = lasting.filter { pieces[$0].end <= piece.start }.max { pieces[$0].end < pieces[$1].end }
        let after = lasting.filter { pieces[$0].start >= piece.end }.min { pieces[$0].start < pieces[$1].start }
        if let before, span.lowerBound != piece.start, adjoins(pieces[before].end, piece.start) {
            retimeNeighbour(before, start: pieces[before].start, end: span.lowerBound)
        }
        if let after, span.upperBound != piece.end, adjoins(pieces[after].start, piece.end) {
            retimeNeighbour(after, start: span.upperBound, end: pieces[after].end)
        }
        for other in givingNotes(within: span) {
            piece.addUserNote(other.userNote)
            piece.addStatedNotes(of: other)
        }
        clear(span)
        piece.start = span.lowerBound
        piece.end = span.upperBound
    }

    /// A neighbour that would have no time left is cleared with the rest. A move that cannot have taken so long keeps
    /// its times, and the rest is a gap.
    private mutating func retimeNeighbour(_ index: Int, start: Instant, end: Instant) {
        guard pieces[index].kind != .gap, start < end else { return }
        var piece = pieces[index]
        (piece.start, piece.end) = (start, end)
        let isStretchedMove = piece.kind == .move && piece.duration > pieces[index].duration
        if isStretchedMove, piece.isTooLongForItsWay || piece.hasHoursToSpare { return }
        piece.note(.gaveWayToCorrection)
        piece.shapedBy.append(id)
        pieces[index] = piece
    }

    private func adjoins(_ a: Instant, _ b: Instant) -> Bool { (a - b).magnitude <= Self.adjoining }
}
