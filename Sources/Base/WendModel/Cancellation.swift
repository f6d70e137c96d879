/// Lets long work end early when the task of a library call is cancelled.
///
/// It is checked wherever records pass: as they are read, as a block of points is loaded, and as they are written.
/// Only the calling thread knows its task. That is enough, since it takes its share of any work on several cores.
package enum Cancellation {
    /// True only within a library call, so that a walk through the points of a result never throws it.
    @TaskLocal package static var isHeeded = false

    package static func check() throws {
        if Task.isCancelled, isHeeded { throw CancellationError() }
    }
}
