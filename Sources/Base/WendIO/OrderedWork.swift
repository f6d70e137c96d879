import Synchronization
import WendPlatform

/// Runs jobs on every core, while taking them in and handing them on in one order.
package enum OrderedWork {
    /// More would gain little, since reading and writing a file are serial, and each holds buffers.
    package static let workerCount = min(8, ProcessInfo.processInfo.activeProcessorCount)
    /// In bytes, with room for the deepest nesting that a reader follows.
    private static let stackSize = 4 << 20
    private static let reservedCoreCount = Atomic(0)

    /// Jobs that start meanwhile leave a core to `body`. It is for a long task that cannot be shared out: it would
    /// otherwise wait its turn among the workers, and then go on alone while their cores are idle.
    package static func reservingCore<Value>(for body: () throws -> Value) rethrows -> Value {
        reservedCoreCount.add(1, ordering: .relaxed)
        defer { reservedCoreCount.subtract(1, ordering: .relaxed) }
        return try body()
    }

    /// `next` and `commit` each run on one thread at a time, in the same order; `work` runs on many.
    /// A slot holds one job's buffers and is used again after its commit. `next` returns false when there are no
    /// more jobs. After an error nothing more is committed.
    package static func run<Slot: AnyObject>(
        slotsPerWorker: Int = 2, makeSlot: () -> Slot, next: (Slot) throws -> Bool, work: (Slot) throws -> Void,
        commit: (Slot) throws -> Void
    ) throws {
        // Most inputs are one job, and should not pay for waking threads.
        let first = makeSlot()
        guard try next(first) else { return }
        try work(first)
        try commit(first)
        guard try next(first) else { return }

        let queue = JobQueue(first: first, spare: (1..<workerCount * slotsPerWorker).map { _ in makeSlot() })
        withoutActuallyEscaping({ queue.serve(next: next, work: work, commit: commit) }) { serve in
            // This thread serves too, so the work gets done however few others can start.
            let helperCount = max(0, workerCount - 1 - reservedCoreCount.load(ordering: .relaxed))
            let helpers = (0..<helperCount).compactMap { _ in SystemThread(stackSize: stackSize, serve) }
            serve()
            for helper in helpers { helper.join() }
        }
        if let failure = queue.failure { throw failure }
    }

    /// `transform` of every element, on every core.
    package static func map<Element, Result>(_ elements: [Element], _ transform: (Element) throws -> Result) throws
        -> [Result]
    {
        var results: [Result] = []
        results.reserveCapacity(elements.count)
        var rest = elements[...]
        let share = max(1, min(32, elements.count / (workerCount * 8)))
        // A slot holds no buffer here. With many of them, the other cores go on while one job takes long.
        try run(
            slotsPerWorker: 16, makeSlot: { MapSlot<Element, Result>() },
            next: { slot in
                slot.elements = rest.prefix(share)
                rest = rest.dropFirst(share)
                return !slot.elements.isEmpty
            },
            work: { $0.results = try $0.elements.map(transform) },
            commit: { results += $0.results })
        return results
    }

    /// The same for work that cannot fail. Nothing else can, so the second way is never taken.
    package static func mapSurely<Element, Result>(_ elements: [Element], _ transform: (Element) -> Result) -> [Result]
    {
        (try? map(elements, transform)) ?? elements.map(transform)
    }
}

private final class MapSlot<Element, Result> {
    var elements: ArraySlice<Element> = []
    var results: [Result] = []
}

private final class JobQueue<Slot: AnyObject> {
    private typealias Job = (number: Int, slot: Slot, failure: (any Error)?)

    /// Held during `next`, and taken before `state`.
    private let intake = Lock()
    private var waiting: Slot?
    private var taken = 0
    private var isExhausted = false

    private let state = Condition()
    private var spare: [Slot]
    private var finished: [Job] = []
    private var committed = 0
    private(set) var failure: (any Error)?

    init(first: Slot, spare: [Slot]) {
        waiting = first
        self.spare = spare
    }

    func serve(next: (Slot) throws -> Bool, work: (Slot) throws -> Void, commit: (Slot) throws -> Void) {
        while var job = take(next) {
            do { if job.failure == nil { try work(job.slot) } } catch { job.failure = error }
            hand(on: job, commit)
        }
    }

    private func take(_ next: (Slot) throws -> Bool) -> Job? {
        intake.lock()
        defer { intake.unlock() }
        defer { taken += 1 }
        if let slot = waiting.take() { return (taken, slot, nil) }
        guard !isExhausted, let slot = spareSlot() else { return nil }
        do {
            isExhausted = try !next(slot)
            return isExhausted ? nil : (taken, slot, nil)
        } catch {
            isExhausted = true
            return (taken, slot, error)
        }
    }

    private func spareSlot() -> Slot? {
        state.withLock {
            while spare.isEmpty, failure == nil { state.wait() }
            return failure == nil ? spare.removeLast() : nil
        }
    }

    /// Any thread that finds the next job finished commits it, so that no thread waits for another.
    private func hand(on job: Job, _ commit: (Slot) throws -> Void) {
        state.lock()
        defer { state.unlock() }
        finished.append(job)
        while failure == nil, let index = finished.firstIndex(where: { $0.number == committed }) {
            var job = finished.remove(at: index)
            state.unlock()
            do { if job.failure == nil { try commit(job.slot) } } catch { job.failure = error }
            state.lock()
            failure = job.failure
            committed += 1
            spare.append(job.slot)
            state.broadcast()
        }
    }
}
