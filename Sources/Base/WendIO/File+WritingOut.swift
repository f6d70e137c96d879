import CWendSystem
import Dispatch
import WendPlatform

extension File {
    /// Often enough that little is left at the end, and seldom enough that few pages are written twice.
    private static let writeOutInterval = DispatchTimeInterval.milliseconds(50)
    /// In bytes. The thread makes one system call.
    private static let writeOutStackSize = 256 << 10

    /// Has the disk take the file's content while `fill` still adds to it, so that the wait at the end is short. It
    /// promises nothing: `fill` must still wait for the disk.
    func writingOut(during fill: () throws -> Void) rethrows {
        let isFilled = DispatchSemaphore(value: 0)
        let thread = SystemThread(stackSize: Self.writeOutStackSize) { [descriptor] in
            while isFilled.wait(timeout: .now() + Self.writeOutInterval) == .timedOut {
                wend_start_writing_out(descriptor)
            }
        }
        defer {
            isFilled.signal()
            withExtendedLifetime(self) { thread?.join() }
        }
        try fill()
    }
}
