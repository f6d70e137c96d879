import WendIO
import WendPlatform

/// Has library calls that name the same file take turns.
///
/// Closing any descriptor of a file drops the whole process's locks on it. So a call that only looks at an archive
/// would unlock it for other programs, in the middle of another call's change.
final class FileTurns: @unchecked Sendable {
    static let shared = FileTurns()

    /// Guards `inUse`.
    private let condition = Condition()
    private var inUse: Set<String> = []

    /// Takes all the files at once, so that two calls never wait for each other.
    func withTurn<Value>(at urls: [URL], _ body: () throws -> Value) rethrows -> Value {
        let paths = Set(urls.map(\.absoluteURL.path.asAbsolutePath))
        condition.withLock {
            while !inUse.isDisjoint(with: paths) { condition.wait() }
            inUse.formUnion(paths)
        }
        defer {
            condition.withLock {
                inUse.subtract(paths)
                condition.broadcast()
            }
        }
        return try body()
    }
}
