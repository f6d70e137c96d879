import Synchronization
import WendModel

/// How far one step of a call has got. A call has several steps, and each counts from 0.
public struct WorkProgress: Hashable, Sendable {
    /// The step in a word or two, for people: such as `Reading`, `Sorting`, `Writing` or `Storing`.
    public let activity: String
    /// From 0 to 1. Nil where the amount of work is not known.
    public let fractionCompleted: Double?
}

/// Tells a program's handler of each new step and each further thousandth, and never of two at once.
final class ProgressRelay: ProgressMeter {
    private struct Step {
        var activity = ""
        var total: Int?
        var done = 0

        var progress: WorkProgress {
            let thousandths = total.map { $0 > 0 ? min(done, $0) * 1000 / $0 : 1000 }
            return WorkProgress(activity: activity, fractionCompleted: thousandths.map { Double($0) / 1000 })
        }
    }

    private let handler: @Sendable (WorkProgress) -> Void
    private let step = Mutex(Step())

    init(to handler: @escaping @Sendable (WorkProgress) -> Void) { self.handler = handler }

    func begin(_ activity: String, total: Int?) {
        step.withLock { step in
            step = Step(activity: activity, total: total)
            handler(step.progress)
        }
    }

    func advance(by amount: Int) {
        step.withLock { step in
            let before = step.progress
            step.done += amount
            if step.progress != before { handler(step.progress) }
        }
    }
}
