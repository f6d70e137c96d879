import WendModel
import WendStore

/// Which points an upload will send, and what the user should know before it does.
package struct UploadPlan {
    /// How many times of uncertain points a warning lists.
    private static let mostListedTimes = 3

    /// How many points will be sent.
    package private(set) var count = 0
    /// Their local dates.
    package private(set) var dates: ClosedRange<CalendarDate>?
    /// Points that the server accepted in an earlier run.
    package private(set) var alreadySent = 0
    /// Points that an earlier run sent without getting a clear answer, and that are kept back.
    package private(set) var uncertain = 0
    /// Records that the server cannot take, or would drop or falsify.
    package private(set) var unwritable: RecordCounts
    /// How many values of each measure the server does not keep.
    package private(set) var lostMeasures: [String: Int] = [:]
    package private(set) var warnings: [Diagnostic] = []

    package var revision: Ledger.Revision { account.revision }

    let destination: Destination
    let account: Ledger.Account
    private let assumedAccuracy: Double?
    private let points: PointSeries
    /// For each of `points`.
    private var isChosen: [Bool] = []

    /// Changes nothing, in the ledger or elsewhere. `assumedAccuracy` is in metres, for points that have none.
    package init(
        _ history: History, to destination: Destination, account: Ledger.Account, assumedAccuracy: Double?, now: Instant
    ) throws {
        self.destination = destination
        self.account = account
        self.assumedAccuracy = assumedAccuracy
        points = history.points
        unwritable = history.counts
        unwritable.points = 0
        warnOfOtherKinds()

        var preflight = UploadPreflight(of: destination, at: now)
        var lookup = try account.lookup()
        var uncertainTimes: [Instant] = []
        isChosen.reserveCapacity(points.count)
        try history.points.forEach { point in
            let point = completing(point)
            let state = try lookup.take(point)
            isChosen.append(state == nil && preflight.admits(point))
            switch state {
            case .accepted: alreadySent += 1
            case .uncertain:
                uncertain += 1
                if uncertainTimes.count < Self.mostListedTimes { uncertainTimes.append(point.time) }
            case nil: break
            }
        }
        count = preflight.admitted
        dates = preflight.dates
        lostMeasures = preflight.lostMeasures
        unwritable.points = points.count - count - alreadySent - uncertain
        warnings += preflight.warnings
        warnOfUncertainPoints(at: uncertainTimes)
        warnOfPredecessor()
    }

    /// Calls `body` with the chosen points, oldest first. It removes from the front of the queue what it has sent.
    func drain(batchSize: () -> Int, _ body: (inout ArraySlice<Point>) throws -> Void) throws {
        var queue: ArraySlice<Point> = []
        var index = 0
        try points.forEachBatch { batch in
            queue = Array(queue)[...]
            for point in batch {
                if isChosen[index] { queue.append(completing(point)) }
                index += 1
            }
            while queue.count >= batchSize() { try body(&queue) }
        }
        while !queue.isEmpty { try body(&queue) }
    }

    private mutating func warnOfOtherKinds() {
        guard unwritable.total > 0 else { return }
        let standIns = unwritable.visits > 0 ? "--visit-points 10min sends stays as points; " : ""
        warnings.append(
            Diagnostic(
                "\(destination.profile.title) takes only points, so \(unwritable.wording) will not be sent",
                remedy: standIns + "--only points ends this warning"))
    }

    private mutating func warnOfUncertainPoints(at times: [Instant]) {
        guard uncertain > 0 else { return }
        let listed = (times.map(\.description) + (uncertain > times.count ? ["more"] : [])).listed()
        warnings.append(
            Diagnostic(
                "\(uncertain.counted("point")) sent earlier without a clear answer "
                    + "\(uncertain == 1 ? "is" : "are") uncertain, and kept back: \(listed)",
                remedy: "look on the server, then add --uncertain resend if it is missing or --uncertain skip if not"))
    }

    private mutating func warnOfPredecessor() {
        guard count > 0, let earlier = account.predecessorAddress else { return }
        let difference = earlier == destination.address.place ? "with another token" : "at \(earlier)"
        let effect = destination.profile.deduplicates ? "is harmless" : "stores it twice"
        warnings.append(
            Diagnostic(
                "this account is new to the ledger, which knows one \(difference); sending a point again \(effect)",
                remedy: "if they are one account, --same-account sends only what is new"))
    }

    private func completing(_ point: Point) -> Point {
        guard let assumedAccuracy, point.accuracy == nil else { return point }
        var point = point
        point.accuracy = assumedAccuracy
        return point
    }
}
