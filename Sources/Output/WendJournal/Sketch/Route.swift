import WendGeometry
import WendModel
import WendPlaces
import WendTimeline

/// What a sketch shows: the lines that were travelled and the places between them.
struct Route {
    struct Leg {
        let mode: TravelMode?
        let positions: [Position]
        /// Whether little is known but its ends, or no street was found for it.
        let isGuessed: Bool
    }

    struct Stop {
        let position: Position
        let name: String?
        let town: String?
        var time: TimeSpan
    }

    /// What lies between two flights.
    private struct Part {
        var positions: [Position] = []
        /// Spent neither at home nor at an airport.
        var timeOut = TimeSpan.zero
        /// The flight that leads to it.
        var approach: [Position] = []
    }

    /// A part is worth framing if it has this much time out, or this share of all of it.
    private static let notablePart = (time: TimeSpan.hours(6), share: 0.2)
    /// Metres from which a way that is not known counts as a flight.
    private static let longestLeap = 500_000.0
    /// Metres within which all of a route counts as one spot.
    private static let spotRadius = 150.0
    /// An end of the route gets no mark if a stop lies within so many metres, or within this part of the route's
    /// extent.
    private static let endReach = (metres: 500.0, extentDivisor: 20.0)

    private(set) var legs: [Leg] = []
    private(set) var stops: [Stop] = []
    private var parts = [Part()]
    private var timeInTheAir = TimeSpan.zero

    /// `lines` are in order.
    init(_ lines: [DayLine], notes: NoteSet) throws {
        let fixes = FixReader(notes.timeline.track)
        var indices: [PlaceNote: Int] = [:]
        for (number, line) in lines.enumerated() {
            guard let placeNote = notes.place(of: line) else {
                try addLeg(for: line, in: notes.timeline, fixes: fixes)
                continue
            }
            let place = placeNote.place
            let index = indices[placeNote] ?? stops.count
            if index == stops.count {
                let name =
                    place.ownName ?? place.airport?.code
                    ?? (placeNote.link == nil ? place.locality.districtOrArea : placeNote.title)
                let town = place.airport?.code ?? place.locality.area
                stops.append(Stop(position: place.position, name: name, town: town, time: .zero))
            }
            indices[placeNote] = index
            stops[index].time += line.clockDuration ?? .zero
            parts[parts.count - 1].positions.append(place.position)
            // The first and the last stay reach beyond what is drawn, often by days.
            if !place.isHome, place.airport == nil, number > 0, number < lines.count - 1 {
                parts[parts.count - 1].timeOut += line.clockDuration ?? .zero
            }
        }
    }

    /// Whether a sketch would show one dot, or nothing.
    var isAtOneSpot: Bool { Self.isOneSpot(everything) }

    /// What a sketch must show. That is where the time was spent, and the flights there may leave the picture, unless
    /// they took longer.
    var subject: [Position] {
        let timeOut = parts.reduce(TimeSpan.zero) { $0 + $1.timeOut }
        guard parts.count > 1, timeOut > timeInTheAir else { return everything }
        let least = min(Self.notablePart.time.seconds, Self.notablePart.share * timeOut.seconds)
        let notable = parts.indices.filter { parts[$0].timeOut.seconds >= least }
        let positions = notable.flatMap { parts[$0].positions }
        guard let first = notable.first, let last = notable.last, !Self.isOneSpot(positions) else { return everything }
        // A flight between two of those parts lies in the picture anyway, and must not be cut off.
        return positions + parts[first...last].dropFirst().flatMap(\.approach)
    }

    private var everything: [Position] { stops.map(\.position) + legs.flatMap(\.positions) }

    private static func isOneSpot(_ positions: [Position]) -> Bool {
        positions.allSatisfy { $0.isWithin(spotRadius, of: positions[0]) }
    }

    /// Marks where the route begins and ends, if no stop is near.
    mutating func markEnds(geography: any Geography, hiddenTowns: Set<String>) {
        guard let first = legs.first?.positions.first, let last = legs.last?.positions.last else { return }
        let extent = max(first.distance(to: last), stops.map { $0.position.distance(to: first) }.max() ?? 0)
        let reach = max(Self.endReach.metres, extent / Self.endReach.extentDivisor)
        for end in [first, last] where !stops.contains(where: { $0.position.isWithin(reach, of: end) }) {
            let town = geography.locality(at: end).area.flatMap { hiddenTowns.contains($0) ? nil : $0 }
            stops.append(
                Stop(position: end, name: stops.contains { $0.time > .zero } ? nil : town, town: town, time: .zero))
        }
    }

    private mutating func addLeg(for dayLine: DayLine, in timeline: Timeline, fixes: FixReader) throws {
        guard !dayLine.isClockChange, !dayLine.isGap || dayLine.notableDistance != nil else { return }
        let line = try timeline.line(of: dayLine, fixes: fixes)
        guard !line.positions.isEmpty else { return }
        let leg = Leg(
            mode: dayLine.entry?.move?.mode, positions: line.positions.alongGreatCircles, isGuessed: line.isGuessed)
        legs += line.stretches.map {
            Leg(mode: leg.mode, positions: $0.positions.alongGreatCircles, isGuessed: $0.isGuessed)
        }
        if leg.mode == .flying || (leg.mode == nil && leg.isGuessed && line.positions.length > Self.longestLeap) {
            parts.append(Part(approach: leg.positions))
            if leg.mode == .flying { timeInTheAir += dayLine.clockDuration ?? .zero }
        } else {
            parts[parts.count - 1].positions += leg.positions
        }
    }
}
