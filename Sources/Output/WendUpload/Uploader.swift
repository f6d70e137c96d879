import WendModel
import WendNetwork

// Sending points to a server of the user's own. An `UploadPlan` says what would go to a `Destination`, and the
// `Uploader` sends that and keeps the ledger. `Servers/` has what each kind of server needs.

/// Sends a plan's points. The ledger is kept true after each step, so the process may be killed at any time.
package final class Uploader {
    package static let usualRetries = 5

    package enum Event {
        case accepted(points: Int)
        case waiting(TimeSpan, because: Diagnostic)
    }

    package struct Outcome {
        package var accepted = 0
        /// Sent without a clear answer, to a server that does not deduplicate.
        package var uncertain = 0
        package var requests = 0
        /// Why the upload stopped early.
        package var failure: Diagnostic?

        package init() {}
    }

    private let plan: UploadPlan
    private let transport: any Transport
    private let waiter: any Waiter
    private let observe: (Event) -> Void
    private var batchSize: Int
    private var backOff: BackOff
    private var outcome = Outcome()

    /// The plan's account must be claimed. `retries` are further attempts at one request, and `batchSize` is for fewer
    /// points a request than the server's usual.
    package init(
        _ plan: UploadPlan, transport: any Transport, waiter: any Waiter = SleepingWaiter(),
        retries: Int = usualRetries, batchSize: Int?, observe: @escaping (Event) -> Void = { _ in }
    ) {
        self.plan = plan
        self.transport = transport
        self.waiter = waiter
        self.observe = observe
        backOff = BackOff(retries: retries)
        self.batchSize = max(1, min(batchSize ?? .max, plan.destination.profile.batchSize))
    }

    package func run() -> Outcome {
        do {
            try plan.account.begin()
            try plan.drain(batchSize: { batchSize }, sendNext)
        } catch {
            outcome.failure = Diagnostic(describing: error)
        }
        return outcome
    }

    /// Makes one attempt at the front of the queue.
    private func sendNext(from queue: inout ArraySlice<Point>) throws {
        let batch = queue.prefix(batchSize)
        let url = plan.destination.address.url
        switch try attempt(batch) {
        case .accepted:
            queue = queue.dropFirst(batch.count)
            backOff.noteSuccess()
            observe(.accepted(points: batch.count))
        case .tooLarge where batch.count > 1:
            batchSize = batch.count / 2
        case .tryAgain(let problem, let asked):
            let span = try backOff.wait(after: problem.at(url), asked: asked)
            observe(.waiting(span, because: problem.at(url)))
            waiter.wait(span)
        case .uncertain(var problem):
            problem.problemMessage =
                "\(problem.problemMessage), so it is uncertain whether the point at \(batch[batch.startIndex].time) arrived"
            let nextRun = "run this again for the rest; --uncertain resend or skip settles that point"
            problem.remedyMessage = problem.remedy.map { "\($0); then \(nextRun)" } ?? "\(nextRun)"
            throw problem.at(url)
        case .tooLarge(let problem), .refused(let problem):
            throw problem.at(url)
        }
    }

    /// Where a repeat would be stored twice, the ledger learns of the points before they leave.
    private func attempt(_ batch: ArraySlice<Point>) throws -> Verdict {
        let destination = plan.destination
        let account = plan.account
        let request = destination.server.request(for: batch)
        let inFlight = destination.profile.deduplicates ? nil : try account.record(batch, as: .uncertain)
        let delivery = try transport.send(request)
        if case .unsent = delivery {} else { backOff.hasReachedServer = true }
        outcome.requests += 1

        let verdict = destination.judge(delivery)
        switch verdict {
        case .accepted:
            outcome.accepted += batch.count
            if let inFlight { try account.confirm(inFlight) } else { try account.record(batch, as: .accepted) }
        case .uncertain: outcome.uncertain += batch.count
        case .tryAgain, .tooLarge, .refused: if let inFlight { try account.withdraw(inFlight) }
        }
        return verdict
    }
}
