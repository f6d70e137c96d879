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
    private let calls: [Call]
    private let places: [UserPlace]
    private let geography: any Geography
    private let nights: [Night]

    init(calls: [Call], places: [UserPlace], geography: any Geography) {
        (self.calls, self.places, self.geography) = (calls, places, geography)
        var nights: [Night] = []
        for call in calls where call.mayBeHome {
            let unclaimed = (nights.last?.date.number ?? .min) + 1
            // A visit of more nights has a wrong end, and could fill the memory with them.
            for number in call.nights.clamped(to: unclaimed..<Int.max).prefix(10_000) {
                nights.append(Night(CalendarDate(number: number), at: call))
            }
        }
        self.nights = nights
    }

    var nightCount: Int { nights.count }

    func residences(within recorded: ClosedRange<CalendarDate>) -> [Residence] {
        let rows = places.filter { $0.roles.contains(.home) }
        var spells = learn(from: nights, besides: rows)
        // Photos and logs of outings show no nights, but their days end at home more often than elsewhere.
        if spells.isEmpty, rows.isEmpty { spells = Spell.homes(in: dayEnds()) }
        var all = rows.map { stated($0, within: recorded) } + spells.map { learned($0, within: recorded) }
        all.sort { $0.home.dates.lowerBound < $1.home.dates.lowerBound }
        for index in all.indices {
            all[index].home.isTemporary = all.contains { $0.home.dates.surrounds(all[index].home.dates) }
        }
        return all
    }

    /// A row stands for the learned home that it agrees with, and otherwise replaces whatever was learned for its dates.
    private func learn(from nights: [Night], besides rows: [UserPlace]) -> [Spell] {
        let spells = Spell.homes(in: nights)
        func isAt(_ row: UserPlace, _ night: Night) -> Bool {
            night.position.isWithin(row.radius + Spell.radius, of: row.position)
        }
        let contrary = rows.filter { row in
            !spells.contains { $0.nights.contains { isAt(row, $0) && row.holds(on: $0.date) } }
        }
        return spells.compactMap { spell in
            var spell = spell
            spell.nights.removeAll { night in
                contrary.contains { $0.holds(on: night.date) } || rows.contains { isAt($0, night) }
            }
            return spell.nights.count >= Spell.fewestNights ? spell : nil
        }
    }

    private func dayEnds() -> [Night] {
        calls.filter(\.mayBeHome).reduce(into: []) { nights, call in
            let date = call.end.date.advanced(by: 1)
            if nights.last?.date == date { nights.removeLast() }
            if nights.last?.date ?? call.end.date < date { nights.append(Night(date, at: call)) }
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
        let veils = places.filter { $0.isPrivate && $0.contains(position, on: nil) }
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
