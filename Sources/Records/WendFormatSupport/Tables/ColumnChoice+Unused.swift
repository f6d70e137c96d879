import WendFormatCore
import WendIO
import WendSyntax

extension ColumnChoice {
    /// A warning for the columns that look like a time or a position and are not read, unless they repeat one that is.
    var unusedColumns: Diagnostic? {
        guard !isListOfSavedPlaces else { return nil }
        let used = Set(columns.filter { reads($0.key) }.values)
        let unused = headings.indices.filter { index in
            let heading = headings[index]
            guard !used.contains(index), !values(index).isEmpty, heading.field.map(namedByUser.contains) != true,
                heading.field != .derived, !Spellings.bookkeeping.contains(heading.name)
            else { return false }
            return holdsOtherTimes(index, than: used) || holdsOtherPositions(index, than: used)
        }
        guard let first = unused.first else { return nil }
        let names = unused.prefix(8).map { "'\(headings[$0].text.prefix(40))'" }.listed()
        let problem =
            unused.count == 1
            ? "the column \(names) looks like a time or a position, and was not read"
            : "the columns \(names) look like times or positions, and were not read"
        let remedy: Message =
            "\(.columns) 'FIELD=\(headings[first].text.prefix(40))' reads it as time, start, end, lat or lon"
        return Diagnostic("\(problem)", remedy: remedy)
    }

    /// Whether the rows are of a kind that has that field.
    private func reads(_ field: TableField) -> Bool {
        guard !has(.kind), kind == .point else { return true }
        return ![.start, .end, .startDate, .endDate, .fromLat, .fromLon, .toLat, .toLon, .fromPosition, .toPosition]
            .contains(field)
    }

    private func holdsOtherTimes(_ index: Int, than used: Set<Int>) -> Bool {
        let heading = headings[index]
        guard heading.field?.isTime ?? true else { return false }
        // A large number is an id or an odometer as often as a time, and a lone clock time is often a duration.
        let isNamed = heading.field != nil || ["time", "date"].contains(where: heading.key.contains)
        let times = values(index).count { text in
            guard let time = text.withByteView({ LooseTime($0) }), time.date != nil, time.clock != nil else {
                return false
            }
            return isNamed || text.contains(":")
        }
        guard times * 2 > values(index).count else { return false }
        let isLocalCopy = heading.field == .time || heading.field == .date || heading.key.contains("local")
        return !used.contains { repeatsTimes(index, of: $0, inAnyZone: isLocalCopy) }
    }

    private func repeatsTimes(_ index: Int, of other: Int, inAnyZone: Bool) -> Bool {
        // Zones lie whole quarters of an hour apart.
        let period = inAnyZone ? TimeSpan.minutes(15) : TimeSpan.days(1)
        let gaps = rows.filter { $0.count > max(index, other) }.compactMap { row -> Int? in
            let clocks = [row[index], row[other]].compactMap { $0.withByteView { LooseTime($0) }?.secondOfUTCDay }
            return clocks.count == 2 ? clocks[0] - clocks[1] : nil
        }
        return !gaps.isEmpty && gaps.allSatisfy { $0.isMultiple(of: Int(period.seconds)) }
    }

    private func holdsOtherPositions(_ index: Int, than used: Set<Int>) -> Bool {
        let heading = headings[index]
        // Sensors have an x and a y too.
        let isAxis = heading.field?.isCoordinate == true && !["x", "y", "xpos", "ypos"].contains(heading.name)
        let endsAsAxis = ["lat", "lon", "lng"].contains(where: heading.key.hasSuffix)
        let values = values(index)
        let holdsDegrees = values.allSatisfy { text in
            text.contains { $0 == "." || $0 == "," }
                && text.withByteView { LooseDegrees.parse($0, as: .longitude) } != nil
        }
        guard isAxis || heading.field == nil && endsAsAxis && holdsDegrees else {
            return heading.field == .fromPosition || heading.field == .toPosition
        }
        return !used.contains { self.values($0) == values }
    }
}

extension LooseTime {
    fileprivate var secondOfUTCDay: Int? { clock.map { $0 / 1000 - (offset?.minutes ?? 0) * 60 } }
}
