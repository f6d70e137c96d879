import WendModel

/// A home with what must not be shown of it.
struct Residence {
    let position: Position
    /// Whether it is a row of the places file, whose circle and dates are exact.
    let isStated: Bool
    var home: Home
}

/// Learns homes from where the nights were spent.
struct HomeLearner {
    static let fewestNights = 14
    /// With fewer, a stay may be a holiday.
    private static let settledNights = 60
    private static let radius = 1000.0
    /// Days away after which a return is moving back.
    private static let longestLeave = 400

    private struct Night {
        let date: CalendarDate
        let position: Position
        let isLabelledHome: Bool
    }

    /// Nights in one circle, during a time in which they are a good part of all.
    private struct Spell {
        let circle: Int
        var nights: [Night]

        var dates: ClosedRange<CalendarDate> { nights[0].date.advanced(by: -1)...nights[nights.count - 1].date }

        /// That of the spot with the most nights.
        var position: Position {
            var circles = Circles(radius: 100)
            var centres: [Centre] = []
            for night in nights {
                let number = circles.place(night.position)
                if number == centres.count { centres.append(Centre(near: night.position)) }
                centres[number].add(night.position, weight: 1)
            }
            return centres.max { $0.weight < $1.weight }?.position ?? nights[0].position
        }
    }

    private let calls: [Call]
    private let places: [UserPlace]
    private let geography: any Geography
    private let nights: [Night]

    init(calls: [Call], places: [UserPlace], geography: any Geography) {
        (self.calls, self.places, self.geography) = (calls, places, geography)
        var nights: [Night] = []
        for call in calls where call.mayBeHome {
            let unclaimed = (nights.last?.date.number ?? .min) + 1
            for number in call.nights.clamped(to: unclaimed..<Int.max) {
                nights.append(Self.night(CalendarDate(number: number), at: call))
            }
        }
        self.nights = nights
    }

    var nightCount: Int { nights.count }

    func residences() -> [Residence] {
        guard let first = calls.first?.start.date, let last = calls.lazy.map(\.end.date).max() else { return [] }
        let recorded = min(first, last)...last
        let rows = places.filter { $0.roles.contains(.home) }
        var spells = learn(from: nights, besides: rows)
        // Photos and logs of outings show no nights, but their days end at home more often than elsewhere.
        if spells.isEmpty, rows.isEmpty { spells = Self.homes(in: dayEnds()) }
        var all = rows.map { stated($0, within: recorded) } + spells.map { learned($0, within: recorded) }
        all.sort { $0.home.dates.lowerBound < $1.home.dates.lowerBound }
        for index in all.indices {
            all[index].home.isTemporary = all.contains { $0.home.dates.surrounds(all[index].home.dates) }
        }
        return all
    }

    /// A row stands for the learned home that it agrees with, and otherwise replaces whatever was learned for its dates.
    private func learn(from nights: [Night], besides rows: [UserPlace]) -> [Spell] {
        let spells = Self.homes(in: nights)
        func isAt(_ row: UserPlace, _ night: Night) -> Bool {
            night.position.isWithin(row.radius + Self.radius, of: row.position)
        }
        let contrary = rows.filter { row in
            !spells.contains { $0.nights.contains { isAt(row, $0) && row.holds(on: $0.date) } }
        }
        return spells.compactMap { spell in
            var spell = spell
            spell.nights.removeAll { night in
                contrary.contains { $0.holds(on: night.date) } || rows.contains { isAt($0, night) }
            }
            return spell.nights.count >= Self.fewestNights ? spell : nil
        }
    }

    private func dayEnds() -> [Night] {
        calls.filter(\.mayBeHome).reduce(into: []) { nights, call in
            let date = call.end.date.advanced(by: 1)
            if nights.last?.date == date { nights.removeLast() }
            if nights.last?.date ?? call.end.date < date { nights.append(Self.night(date, at: call)) }
        }
    }

    private static func night(_ date: CalendarDate, at call: Call) -> Night {
        Night(date: date, position: call.position, isLabelledHome: call.isLabelledHome)
    }

    private static func homes(in nights: [Night]) -> [Spell] {
        var circles = Circles(radius: radius)
        let byCircle = Dictionary(grouping: nights.indices) { circles.place(nights[$0].position) }
        let spells = byCircle.sorted { $0.key < $1.key }.flatMap { circle, indices in
            rejoined(runs(of: indices).map { Spell(circle: circle, nights: $0.map { nights[$0] }) })
        }
        let most = spells.map(\.nights.count).max() ?? 0
        return spells.filter { spell in
            let count = spell.nights.count
            guard count < settledNights, count < most else { return true }
            guard !spells.contains(where: { $0.dates.surrounds(spell.dates) }) else { return false }
            // Before the first home or after the last, nothing shows whether a stay was for good.
            return spell.nights.contains(where: \.isLabelledHome) || count >= settledNights / 2 && count > most / 2
        }
    }

    /// The runs in which a circle keeps three nights in ten. A night there earns 7 and one elsewhere costs 3; savings
    /// last for `settledNights` at most, and a run ends where they were highest.
    private static func runs(of nights: [Int]) -> [ArraySlice<Int>] {
        var runs: [ArraySlice<Int>] = []
        var (start, end, savings, highest) = (0, 0, 0, 0)
        for index in nights.indices {
            if index > 0 { savings -= 3 * (nights[index] - nights[index - 1] - 1) }
            if savings < 0 {
                runs.append(nights[start..<end])
                (start, savings, highest) = (index, 0, 0)
            }
            savings = min(savings + 7, 3 * settledNights)
            if savings >= highest { (end, highest) = (index + 1, savings) }
        }
        // The history may end before the savings have recovered from the last trip.
        let isStillThere =
            nights.count - end >= 7 && 10 * (nights.count - end) >= 3 * (nights[nights.count - 1] - nights[end])
        return runs + [nights[start..<(isStillThere ? nights.count : end)]]
    }

    /// One circle's spells that are long enough, as one where only a leave of absence lies between them.
    private static func rejoined(_ spells: [Spell]) -> [Spell] {
        let long = spells.filter { $0.nights.count >= fewestNights }
        return long.reduce(into: []) { joined, spell in
            guard let last = joined.last, last.dates.upperBound.distance(to: spell.dates.lowerBound) <= longestLeave,
                max(last.nights.count, spell.nights.count) >= settledNights / 2
            else { return joined.append(spell) }
            joined[joined.count - 1].nights += spell.nights
        }
    }

    private func learned(_ spell: Spell, within recorded: ClosedRange<CalendarDate>) -> Residence {
        let position = spell.position
        let home = home(at: position, dates: spell.dates.clamped(to: recorded), nights: spell.nights.count)
        return Residence(position: position, isStated: false, home: home)
    }

    private func stated(_ row: UserPlace, within recorded: ClosedRange<CalendarDate>) -> Residence {
        let first = row.from ?? min(recorded.lowerBound, row.until ?? recorded.lowerBound)
        let dates = first...max(first, row.until ?? recorded.upperBound)
        var home = home(at: row.position, dates: dates, nights: nights.count { row.contains($0.position, on: $0.date) })
        if home.position != nil, !row.name.isEmpty { home.name = row.name }
        return Residence(position: row.position, isStated: true, home: home)
    }

    private func home(at position: Position, dates: ClosedRange<CalendarDate>, nights: Int) -> Home {
        let veils = places.filter { $0.roles.contains(.private) && $0.contains(position, on: nil) }
        // A private place as large as a town is meant to hide the town.
        let locality = veils.contains { $0.radius > 2000 } ? Locality() : geography.locality(at: position)
        return Home(
            position: veils.isEmpty ? position : nil, town: locality.town ?? locality.region, country: locality.country,
            dates: dates, nights: nights)
    }
}

extension Call {
    fileprivate var mayBeHome: Bool { role != .destination && role != .transit }
}

extension ClosedRange {
    fileprivate func surrounds(_ other: Self) -> Bool { lowerBound < other.lowerBound && upperBound > other.upperBound }
}
