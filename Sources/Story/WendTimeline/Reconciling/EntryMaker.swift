import WendCleaning
import WendModel
import WendPlaces

/// Turns reconciled pieces into entries: records with their final times, in local time, and with their nested visits.
struct EntryMaker {
    let track: PointSeries
    let settings: Timeline.Settings

    /// The stays have no places yet.
    func entries(of pieces: [Piece], nested: [Visit]) throws -> [Entry] {
        var records = History(
            visits: pieces.indices.filter { pieces[$0].kind == .stay }.map { pieces[$0].asVisit },
            moves: pieces.indices.filter { pieces[$0].kind == .move }.map { pieces[$0].asMove })
        try records.localiseSpans(along: track, zone: settings.zone, geography: settings.geography)
        var visits = records.visits[...]
        var moves = records.moves[...]
        var nested = nested[...]
        // The nested visits that have begun. Each belongs to the stay in which its middle lies, so a long one waits
        // here while shorter ones that began later are given out.
        var begun: [Visit] = []

        var entries: [Entry] = []
        entries.reserveCapacity(pieces.count)
        for piece in pieces {
            switch piece.kind {
            case .stay:
                while let next = nested.first, next.start <= piece.end { begun.append(nested.removeFirst()) }
                let inside = begun.filter { $0.instants.middle <= piece.end }
                begun.removeAll { $0.instants.middle <= piece.end }
                entries.append(stay(visits.removeFirst(), piece: piece, holding: inside))
            case .move:
                let move = moves.removeFirst()
                entries.append(Entry(.move(move), from: move.localStart, to: move.localEnd, like: piece))
            case .gap:
                let start = entries.last?.end ?? LocalTime(piece.start, offset: .utc)
                let next =
                    [visits.first?.localStart, moves.first?.localStart].first { $0?.instant == piece.end } ?? nil
                let end = next ?? LocalTime(piece.end, offset: start.offset)
                entries.append(Entry(.gap(from: piece.from, to: piece.to), from: start, to: end, like: piece))
            }
        }
        return entries
    }

    private func stay(_ visit: Visit, piece: Piece, holding nested: [Visit]) -> Entry {
        let start = visit.localStart
        let end = visit.localEnd ?? start
        var stay = Stay(visit: visit)
        if piece.isOpen { stay.visit.end = nil }
        stay.statedTimes = piece.statedTimes.filter { $0.overlaps(piece.start...piece.end) }.map {
            $0.clamped(to: piece.start...piece.end)
        }
        stay.nested = nested.filter { $0.instants.upperBound >= piece.start }.map { visit in
            var visit = visit
            visit.isNested = true
            if visit.start < piece.start {
                visit.start = piece.start
                visit.localOffsets.value = LocalOffsets(start: start.offset, end: visit.localOffsets.value.end)
            }
            visit.end = visit.end.map { min($0, piece.end) }
            return Entry(
                kind: .stay(Stay(visit: visit)), start: visit.localStart, end: visit.localEnd ?? visit.localStart,
                basis: .stated)
        }
        return Entry(.stay(stay), from: start, to: end, like: piece)
    }
}

extension [Entry] {
    /// A nested visit that adds no name, notes or label would only tell the same stay again. It stays if its place id has
    /// had a stay of its own, since a phone states the same building now by itself, and now inside its campus.
    mutating func removeNestedTwins(rows: RowIndex) {
        var earlierIDs: Set<String> = []
        for index in indices {
            guard var stay = self[index].stay else { continue }
            let (outer, date) = (stay.visit, self[index].start.date)
            if let id = outer.placeID { earlierIDs.insert(id) }
            guard !stay.nested.isEmpty else { continue }
            func name(of visit: Visit) -> String? { visit.name ?? rows.namingRow(at: visit.position, on: date)?.name }
            stay.nested.removeAll { entry in
                guard let inner = entry.stay?.visit else { return false }
                let isKnownPlace = inner.placeID.map(earlierIDs.contains) == true && !inner.isAtSamePlace(as: outer)
                return (name(of: inner) == nil ? !isKnownPlace : name(of: inner) == name(of: outer))
                    && inner.notes == nil && (inner.label == nil || inner.label == outer.label)
            }
            self[index].kind = .stay(stay)
        }
    }
}

extension History {
    /// Metres from a stay, or from the end of a move, within which a fix gives it its local offset.
    private static let offsetReach = 1000.0

    /// Gives the visits and moves their local offsets. An offset that a point states beats the zone at its position,
    /// so the stays and moves that are made from such points take it too. At sea, there is no zone to go by.
    mutating func localiseSpans(along track: PointSeries, zone: ZoneChoice, geography: any Geography) throws {
        var clock = LocalClock(zone, geography: geography, visits: visits, moves: moves)
        clock.finish()
        visits = clock.visits
        moves = clock.moves
        guard case .local = zone else { return }

        let fixes = FixReader(track)
        /// The offset of the latest fix, if that fix is near the position and its offset is not the zone's.
        func offset(at time: Instant?, _ position: Position?) throws -> UTCOffset? {
            guard let time, let fix = try fixes.last(to: time), fix.position.isNear(position, within: Self.offsetReach)
            else {
                return nil
            }
            let usual = geography.zone(at: fix.position).zone?.offset(at: fix.time)
            return usual == fix.localOffset ? nil : fix.localOffset
        }
        for (index, visit) in visits.enumerated() where visit.isInferred {
            let known = visit.localOffsets.value
            visits[index].localOffsets.value = LocalOffsets(
                start: try offset(at: visit.start, visit.position) ?? known.start,
                end: try offset(at: visit.end, visit.position) ?? known.end)
        }
        for (index, move) in moves.enumerated() where move.offset == nil {
            let known = move.localOffsets.value
            moves[index].localOffsets.value = LocalOffsets(
                start: try offset(at: move.start, move.from) ?? known.start,
                end: try offset(at: move.end, move.to) ?? known.end)
        }
    }
}

extension Entry {
    fileprivate init(_ kind: Kind, from start: LocalTime, to end: LocalTime, like piece: Piece) {
        let own: Basis = piece.isInferred ? .inferred : piece.repairs.isEmpty ? .stated : .repaired(piece.repairs)
        let basis = piece.isCorrected ? .corrected : own
        self.init(kind: kind, start: start, end: end, basis: piece.kind == .gap ? nil : basis, distance: piece.distance)
        userNote = piece.userNote
        isConfirmed = piece.isConfirmed
        let isStated = piece.move?.isInferred == false && !piece.isFromOutline
        claimedDistances = (piece.givenDistance, isStated ? piece.move?.distance : nil)
        shapedBy = piece.shapedBy
        hasOwnDistance = piece.isMeasuredWorkout
    }
}
