import CWendSystem
import Dispatch
import WendModel
import WendPlatform

extension FileSystem {
    /// Has `fill` write an empty file under a hidden name, and gives it the name `path` only when it is complete. For
    /// libraries that write by name. Nothing may be at `path` but an empty file; false if something is there by then.
    package static func makeAside(_ path: String, fill: (_ hiddenPath: String) throws -> Void) throws -> Bool {
        let destination = followingLinks(path)
        let staging = Staging()
        defer { withExtendedLifetime(staging) {} }
        let hidden = try fillDraft(in: staging, for: destination, shownAs: path, fill: fill)

        try makeFolder(destination.parentPath)
        // Not every disk can rename without replacing, so two runs take turns to look and to rename.
        let folder = try File(reading: destination.parentPath)
        flock(folder.descriptor, LOCK_EX)
        guard FileStatus(destination).map({ $0.isRegular && $0.size == 0 }) ?? true else { return false }
        guard rename(hidden, destination) == 0 else { throw Diagnostic.system("write", path) }
        try? folder.synchronize()
        return true
    }

    /// Gives the draft's hidden name. The draft is closed on return, before the file gets its real name, since closing
    /// it later would end this process's locks on it.
    private static func fillDraft(
        in staging: Staging, for destination: String, shownAs path: String, fill: (String) throws -> Void
    ) throws -> String {
        let draft = try staging.makeDraft(for: destination, shownAs: path)
        let hidden = try staging.name(draft, near: destination)
        do {
            try draft.file.writingOut { try fill(hidden) }
        } catch var problem as Diagnostic where problem.path == hidden {
            problem.path = path
            throw problem
        }
        return hidden
    }

    /// Where the path leads, even if nothing is there yet. Renaming over a link would cut it.
    private static func followingLinks(_ path: String) -> String {
        let mostLinks = 40
        var path = path
        for _ in 0..<mostLinks {
            guard let target = try? FileManager.default.destinationOfSymbolicLink(atPath: path) else { break }
            path = target.hasPrefix("/") ? target : path.parentPath.appendingPath(target)
        }
        return path
    }
}

extension File {
    /// Often enough that little is left at the end, and seldom enough that few pages are written twice.
    private static let writeOutInterval = DispatchTimeInterval.milliseconds(50)
    /// In bytes. The thread makes one system call.
    private static let writeOutStackSize = 256 << 10

    /// Has the disk take the file's content while `fill` still adds to it, so that the wait at the end is short. It
    /// promises nothing: `fill` must still wait for the disk.
    fileprivate func writingOut(during fill: () throws -> Void) rethrows {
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
