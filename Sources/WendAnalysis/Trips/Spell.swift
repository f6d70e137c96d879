import WendModel

/// Where someone was at three in the morning of a date.
struct Night {
    let date: CalendarDate
    let position: Position
    let isLabelledHome: Bool

    init(_ date: CalendarDate, at call: Call) {
        (self.date, position, isLabelledHome) = (date, call.position, call.isLabelledHome)
    }
}

/// Nights in one circle, during a time in which they are a good part of all. There is at least one.
struct Spell {
    static let fewestNights = 14
    static let radius = 1000.0
    /// With fewer nights, a stay may be a holiday.
    private static let settledNights = 60
    /// Days away after which a return is moving back.
    private static let longestLeave = 400

    var nights: [Night]
    /// Whether the history begins there, and whether it ends there.
    private var opens: Bool
    private var closes: Bool

    /// From the evening of the first night to the morning of the last.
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

    /// The spells that are homes and not holidays.
    static func homes(in nights: [Night]) -> [Spell] {
        var circles = Circles(radius: radius)
        let byCircle = Dictionary(grouping: nights.indices) { circles.place(nights[$0].position) }
        let spells = byCircle.sorted { $0.key < $1.key }.flatMap { _, indices in
            rejoined(
                runs(of: indices, among: nights.count).map { run in
                    Spell(nights: run.map { nights[$0] }, opens: run.first == 0, closes: run.last == nights.count - 1)
                })
        }
        let most = spells.map(\.nights.count).max() ?? 0
        return spells.filter { spell in
            let count = spell.nights.count
            guard count < settledNights, count < most, !(spell.opens && spell.closes) else { return true }
            guard !spells.contains(where: { $0.dates.surrounds(spell.dates) }) else { return false }
            // Before the first home or after the last, nothing shows whether a stay was for good.
            return spell.nights.contains(where: \.isLabelledHome) || count >= settledNights / 2 && count > most / 2
        }
    }

    /// The runs in which a circle keeps three nights in ten. A night there earns 7 and one elsewhere costs 3, and
    /// savings last for `settledNights` at most. A run ends when they were last within 15 nights of their highest.
    private static func runs(of nights: [Int], among total: Int) -> [ArraySlice<Int>] {
        var runs: [ArraySlice<Int>] = []
        var (start, end, savings, highest) = (0, 0, 0, 0)
        for index in nights.indices {
            if index > 0 { savings -= 3 * (nights[index] - nights[index - 1] - 1) }
            if savings < 0 {
                runs.append(nights[start..<end])
                (start, savings, highest) = (index, 0, 0)
            }
            savings = min(savings + 7, 3 * settledNights)
            highest = max(highest, savings)
            if savings >= highest - 3 * 15 || nights[index] == total - 1 { end = index + 1 }
        }
        return runs + [nights[start..<end]]
    }

    /// One circle's spells that are long enough, as one where only a leave of absence lies between them.
    private static func rejoined(_ spells: [Spell]) -> [Spell] {
        var joined: [Spell] = []
        // The start or the end of the history may have cut one short.
        for spell in spells where spell.nights.count >= (spell.opens || spell.closes ? 5 : fewestNights) {
            guard let last = joined.last, last.dates.upperBound.distance(to: spell.dates.lowerBound) <= longestLeave,
                max(last.nights.count, spell.nights.count) >= settledNights || last.opens && spell.closes
            else {
                joined.append(spell)
                continue
            }
            joined[joined.count - 1] = Spell(
                nights: last.nights + spell.nights, opens: last.opens, closes: spell.closes)
        }
        return joined.filter { $0.nights.count >= fewestNights }
    }
}

extension ClosedRange {
    func surrounds(_ other: Self) -> Bool { lowerBound < other.lowerBound && upperBound > other.upperBound }
}
