import WendModel

/// The records of one output file.
package struct Part {
    package var history: History
    var type: String?
    var title: String?
    /// It takes the template's place, for records that belong to no one time.
    var fixedName: String?
    /// Among the parts that `--max-records` made of one.
    var number: String?
    /// Whether no part of a higher number follows.
    var isLast = true
    /// Set for a day that has only visits which began earlier, and so are in another file too.
    var midnight: LocalTime?

    /// How many digits a part's number can have.
    static let numberDigits = 3...8

    /// The first record's local time and position. Nil when no record has a time.
    func opening() throws -> (time: LocalTime, position: Position?)? {
        let point = try history.points.selecting([0..<min(1, history.points.count)]).blocks.first?.load().first
        let openings = [
            history.visits.first.map { ($0.localStart, Optional($0.position)) },
            history.moves.first.map { ($0.localStart, $0.line.first) },
            point.map { ($0.localTime, $0.position) },
        ].compactMap(\.self).sorted { $0.0.instant < $1.0.instant }
        return openings.first.map { (midnight ?? $0.0, openings.lazy.compactMap(\.1).first) }
    }

    /// Numbered parts in time order, with at most `limit` records each.
    func cut(every limit: Int) throws -> [Part] {
        var histories = [History()]
        var pointRanges = [0..<0]
        var room = limit
        try history.forEachInOrder { item in
            var remaining = item.count
            while remaining > 0 {
                let end = pointRanges[pointRanges.count - 1].upperBound
                if room == 0 {
                    histories.append(History())
                    pointRanges.append(end..<end)
                    room = limit
                }
                let taken = min(room, remaining)
                let last = histories.count - 1
                switch item {
                case .points: pointRanges[last] = pointRanges[last].lowerBound..<end + taken
                case .visit(let visit): histories[last].visits.append(visit)
                case .move(let move): histories[last].moves.append(move)
                case .shape(let shape): histories[last].shapes.append(shape)
                }
                room = room - taken
                remaining = remaining - taken
            }
        }
        let width = max(Self.numberDigits.lowerBound, String(histories.count).count)
        return try histories.indices.map { index in
            var part = self
            part.history = histories[index]
            part.number = (index + 1).padded(width)
            part.isLast = index == histories.count - 1
            part.history.points = try history.points.selecting([pointRanges[index]])
            return part
        }
    }
}
