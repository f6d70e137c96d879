import WendIO
import WendModel

/// How lines are put into words, alike in the journal and on the terminal.
extension Timeline {
    /// Metres from which a move is shown with the towns at its ends.
    private static let longMove = 40_000.0
    /// Metres from home within which a nameless place is described by its bearing.
    private static let bearingRange = 100.0...30_000.0

    /// The place, or what happened: `Cycled`, `No record`, `Clocks go back 9 h`.
    package func action(of line: DayLine) -> String {
        switch line {
        case .entry(let entry):
            switch entry.kind {
            case .stay(let stay): title(of: stay)
            case .move(let move): move.mode?.verb ?? "Travelled"
            case .gap: entry.isHidden ? "Hidden" : "No record"
            }
        case .points(let stretch): stretch.distance == nil ? "Was" : "Moved"
        case .clockChange(let change): wording(of: change)
        }
    }

    /// For a long move or gap, and for points: `from Berlin to Prague` or `in Berlin`.
    package func whereabouts(of line: DayLine) -> String? {
        guard line.entry?.isStay != true, let from = line.ends.from, let to = line.ends.to,
            line.stretch != nil || !from.isWithin(Self.longMove, of: to)
        else { return nil }
        let names = [from, to].map { position in
            let locality = geography.locality(at: position)
            return line.entry?.move?.mode == .flying ? locality.airport?.code ?? locality.area : locality.area
        }
        guard names[0] != names[1] else { return names[0].map { "in \($0)" } ?? "at sea" }
        return zip(["from", "to"], names).compactMap { word, name in name.map { "\(word) \($0)" } }.joined(
            separator: " ")
    }

    /// For a stay at a nameless place: such as `1.2 km north-east of home`, from the home that was visited last.
    package func bearingFromHome(of line: DayLine, in units: Units) -> String? {
        guard let place = line.entry?.stay.map({ places[$0.place] }), !place.isNamed else { return nil }
        let latest = max(0, homeArrivals.partitionPoint { $0.time > line.start.instant } - 1)
        guard let home = homeArrivals.element(latest).map({ places[$0.place].position }) else { return nil }
        let metres = home.distance(to: place.position)
        guard Self.bearingRange.contains(metres) else { return nil }
        return "\(units.distance(metres)) \(home.compassPoint(to: place.position)) of home"
    }

    /// The zone's name where that explains the offset, else such as `UTC+02:00`.
    package func zoneName(at time: LocalTime, _ position: Position?) -> String {
        if let zone = zone(at: position), zone.offset(at: time.instant) == time.offset { return zone.name }
        return Zone(fixed: time.offset).name
    }

    private func wording(of change: ClockChange) -> String {
        let now = change.time
        let step = now.offset.span - change.offsetBefore.span
        let text = "Clocks go \(step > .zero ? "forward" : "back") \(step.magnitude.wording)"
        if zone(at: change.position)?.period(at: now.instant).instants.lowerBound == now.instant {
            return "\(text) at \(LocalTime(now.instant, offset: change.offsetBefore).clock)"
        }
        let name = zoneName(at: now, change.position)
        guard !name.hasPrefix("UTC") else { return "\(text), to \(name) time" }
        let city = String((name.split(separator: "/").last ?? "").map { $0 == "_" ? " " : $0 })
        return "\(text), to \(city) time (UTC\(now.offset.text))"
    }
}

extension DayLine {
    /// Metres. Nil for a gap whose ends are at one spot.
    package var notableDistance: Double? { isGap ? entry?.gapAsMove?.distance : distance }
}

extension Units {
    package func distance(of line: DayLine) -> String? {
        line.notableDistance.map { distance($0, isPartial: line.entry?.isPartial == true) }
    }

    package func distance(of totals: TravelTotals) -> String { distance(totals.distance, isPartial: totals.isPartial) }
    package func distance(of share: TravelTotals.Share) -> String {
        distance(share.distance, isPartial: share.isPartial)
    }
}

extension Day {
    /// Such as `Berlin, Germany` or `Berlin and Prague`.
    package var whereabouts: String {
        let towns = towns
        guard towns.count == 1, let country = localities[0].country?.name, country != towns[0] else {
            return towns.listed()
        }
        return "\(towns[0]), \(country)"
    }
}
