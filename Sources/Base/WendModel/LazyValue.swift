import Synchronization

/// A value that is worked out when it is first needed, on any thread. What it was made from is let go then.
package final class LazyValue<Value: Sendable, Failure: Error>: Sendable {
    private enum State {
        case waiting(@Sendable () throws(Failure) -> Value)
        case made(Value)
    }

    private let state: Mutex<State>

    package init(_ make: @escaping @Sendable () throws(Failure) -> Value) { state = Mutex(.waiting(make)) }

    package func get() throws(Failure) -> Value {
        try state.withLock { state throws(Failure) in
            switch state {
            case .made(let value): return value
            case .waiting(let make):
                let value = try make()
                state = .made(value)
                return value
            }
        }
    }
}
