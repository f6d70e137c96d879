import WendModel

/// How long to wait before another attempt at a request, and when to give up.
package struct BackOff {
    /// Dawarich Cloud's limit resets every hour. A server that asks for much more is better tried another day.
    private static let longestWait = TimeSpan.hours(2)

    /// The wait starts at a second, and doubles with each failure in a row, up to this many times. So a hiccup costs
    /// little, and a server that is starting again is asked about once a minute.
    private static let mostDoublings = 6

    private let retries: Int
    private var failuresInARow = 0
    /// An address that has never been reached is more likely wrong than busy, so that fails at once.
    package var hasReachedServer = false

    package init(retries: Int) { self.retries = retries }

    package mutating func noteSuccess() { failuresInARow = 0 }

    /// Throws the problem when there is to be no further attempt. `asked` is the server's own wish.
    package mutating func wait(after problem: Diagnostic, asked: TimeSpan?) throws -> TimeSpan {
        var problem = problem
        guard hasReachedServer, failuresInARow < retries else {
            if failuresInARow > 0 {
                problem.problemMessage = "\(problem.problemMessage), after \(failuresInARow + 1) attempts"
            }
            throw problem
        }
        let span = max(asked ?? .zero, .seconds(1 << min(failuresInARow, Self.mostDoublings)))
        guard span <= Self.longestWait else {
            problem.remedyMessage = "run this again in \(span.wording), as it asks"
            throw problem
        }
        failuresInARow += 1
        return span
    }
}
