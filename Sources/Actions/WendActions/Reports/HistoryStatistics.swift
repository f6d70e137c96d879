import WendModel

/// How a history is spread over days and devices.
package struct HistoryStatistics {
    package struct DeviceUse {
        /// Nil for the points that name no device.
        package let name: String?
        package fileprivate(set) var points = 0
        package let first: CalendarDate
        package fileprivate(set) var last: CalendarDate
    }

    /// Records by the local date of their start.
    package private(set) var recordsByDate: [CalendarDate: Int] = [:]
    /// In order of appearance.
    package private(set) var devices: [DeviceUse] = []
    /// The runs of dates without any data, between the first date and the last.
    package private(set) var gaps: [ClosedRange<CalendarDate>] = []
    package private(set) var dates: ClosedRange<CalendarDate>?

    package init(_ history: History) throws {
        var numbers: [Device?: Int] = [:]
        try history.points.forEachBatch { batch in
            var rest = batch
            while let first = rest.first {
                let date = first.localTime.date
                let run = rest.prefix { $0.device == first.device && $0.localTime.date == date }
                rest = rest.dropFirst(run.count)
                recordsByDate[date, default: 0] += run.count
                let number = numbers[first.device] ?? devices.count
                if number == devices.count {
                    numbers[first.device] = number
                    devices.append(DeviceUse(name: first.device?.name, first: date, last: date))
                }
                devices[number].points += run.count
                devices[number].last = date
            }
        }
        let spans =
            history.visits.map { ($0.localStart, $0.localEnd ?? $0.localStart) }
            + history.moves.map { ($0.localStart, $0.localEnd) }
        for (start, _) in spans { recordsByDate[start.date, default: 0] += 1 }
        findGaps(between: recordsByDate.keys.map { $0...$0 } + spans.map { $0.date...max($0.date, $1.date) })
    }

    private mutating func findGaps(between covered: [ClosedRange<CalendarDate>]) {
        for range in covered.sorted(by: { $0.lowerBound < $1.lowerBound }) {
            let known = dates ?? range
            if known.upperBound.distance(to: range.lowerBound) > 1 {
                gaps.append(known.upperBound.advanced(by: 1)...range.lowerBound.advanced(by: -1))
            }
            dates = known.lowerBound...max(known.upperBound, range.upperBound)
        }
    }
}
