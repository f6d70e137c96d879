import WendModel

/// Looks at each unsent point as the server would, and counts what it would do to them.
struct UploadPreflight {
    private(set) var admitted = 0
    private(set) var dates: ClosedRange<CalendarDate>?

    private let title: String
    /// Those that withhold come first, so that a point that is not sent counts for no other.
    private let quirks: [Quirk]
    private var affected: [Int]
    private let unkeptMeasures: [RecordFields]
    private var lost: [Int]
    private var previous: Point?
    private var firstDevice: Device?
    private var mixesDevices = false

    init(of destination: Destination, at now: Instant) {
        let all = destination.server.quirks(at: now)
        title = destination.profile.title
        quirks = all.filter(\.withholds) + all.filter { !$0.withholds }
        affected = quirks.map { _ in 0 }
        unkeptMeasures = [.accuracy, .altitude, .verticalAccuracy, .speed, .course].filter {
            !destination.profile.measures.contains($0)
        }
        lost = unkeptMeasures.map { _ in 0 }
    }

    /// Whether to send the point. Points come in time order.
    mutating func admits(_ point: Point) -> Bool {
        for index in quirks.indices where quirks[index].applies(point, previous) {
            affected[index] += 1
            if quirks[index].withholds { return false }
        }
        let date = point.localTime.date
        let fields = point.fields
        for index in lost.indices where fields.contains(unkeptMeasures[index]) { lost[index] += 1 }
        dates = min(date, dates?.lowerBound ?? date)...max(date, dates?.upperBound ?? date)
        firstDevice = firstDevice ?? point.device
        if let device = point.device, device != firstDevice { mixesDevices = true }
        admitted += 1
        previous = point
        return true
    }

    var lostMeasures: [String: Int] {
        Dictionary(uniqueKeysWithValues: zip(unkeptMeasures.flatMap(\.names), lost).filter { $0.1 > 0 })
    }

    var warnings: [Diagnostic] {
        let mixing = Diagnostic(
            "the points are from several devices, which \(title) will join into one track",
            remedy: "--device NAME sends one of them; wend inspect lists them")
        return zip(quirks, affected).filter { $1 > 0 }.map { $0.warning($1.counted("point")) }
            + (mixesDevices ? [mixing] : [])
    }
}
