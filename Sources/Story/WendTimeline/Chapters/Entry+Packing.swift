import WendModel

/// A stay's place is not packed, since the place book is made anew for each timeline.
extension Entry: Packable {
    package static var blank: Entry { Entry(kind: .gap(from: nil, to: nil), start: .blank, end: .blank) }

    package mutating func pass(through packing: inout Packing) {
        switch packing.passed(isStay ? 0 : isGap ? 2 : 1) {
        case 0:
            var stay = stay ?? Stay(visit: .blank)
            packing.pass(&stay.visit)
            packing.pass(&stay.nested)
            packing.pass(&stay.statedTimes)
            kind = .stay(stay)
        case 1: kind = .move(packing.passed(move ?? .blank))
        default: kind = .gap(from: packing.passed(ends.from), to: packing.passed(ends.to))
        }
        packing.pass(&start)
        packing.pass(&end)
        packing.pass(&basis)
        packing.pass(&distance)
        packing.pass(&userNote)
        packing.pass(&isConfirmed)
        packing.pass(&claimedDistances.given)
        packing.pass(&claimedDistances.stated)
        packing.pass(&shapedBy)
        packing.pass(&route)
        packing.pass(&hasOwnDistance)
        packing.pass(&isLastSighting)
        if end.instant < start.instant { packing.hasFailed = true }
    }
}

extension Entry.Basis: Packable {
    package static var blank: Self { .stated }

    package mutating func pass(through packing: inout Packing) {
        switch packing.passed(self == .stated ? 0 : self == .inferred ? 1 : self == .corrected ? 2 : 3) {
        case 0: self = .stated
        case 1: self = .inferred
        case 2: self = .corrected
        default: self = .repaired(packing.passed(repairs))
        }
    }
}

extension Repair: Packable {
    package static var blank: Repair { .merged }

    /// It is told by its values, and by its place among all the repairs that those values can make.
    package mutating func pass(through packing: inout Packing) {
        var (time, mode, stated, measured) = (TimeSpan.blank, TravelMode.blank, 0.0, 0.0)
        switch self {
        case .wentNowhere(let value), .hidesStays(let value), .tooLittleTime(let value), .crawl(let value),
            .idleSilence(let value):
            time = value
        case .tooFastForMode(let value), .unseenWay(let value): mode = value
        case .impossibleDistance(let value), .shorterThanStraightLine(let value): stated = value
        case .longerByPoints(let first, let second): (stated, measured) = (first, second)
        case .merged, .overlap, .pointsElsewhere, .stayedOn, .timeGivenToJourney, .unreachableEnd, .endsOfOneLeg,
            .noAirport,
            .lateStart, .leftEarlier, .gaveWayToCorrection, .flownAtOtherTimes:
            break
        }
        packing.pass(&time)
        packing.pass(&mode)
        packing.pass(&stated)
        packing.pass(&measured)
        let all: [Repair] = [
            .wentNowhere(time), .hidesStays(time), .tooLittleTime(time), .crawl(time), .idleSilence(time),
            .tooFastForMode(mode), .unseenWay(mode), .impossibleDistance(stated: stated),
            .shorterThanStraightLine(stated: stated), .longerByPoints(stated: stated, measured: measured), .merged,
            .overlap, .pointsElsewhere, .stayedOn, .timeGivenToJourney, .unreachableEnd, .endsOfOneLeg, .noAirport,
            .lateStart,
            .leftEarlier, .gaveWayToCorrection, .flownAtOtherTimes,
        ]
        let index = packing.passed(all.firstIndex(of: self) ?? -1)
        self = packing.require(all.element(index), placeholder: .blank)
    }
}

extension MatchedRoute: Packable {
    static var blank: MatchedRoute { .unmatched }

    mutating func pass(through packing: inout Packing) {
        let positions = packing.passed(line?.positions ?? [])
        let steps = packing.passed(line?.straightSteps ?? [])
        if !steps.allSatisfy(positions.indices.dropLast().contains) { packing.hasFailed = true }
        self =
            positions.isEmpty
            ? .unmatched : .matched(MoveLine(positions: positions, isGuessed: false, straightSteps: steps))
    }
}
