import WendIO
import WendPhotos
import WendPlatform
import WendReading

/// A large folder of photos takes longer to read than years of history. So the history is shown first, and the photos
/// are read once, outside the session's lock.
extension HistorySession {
    /// Fewer photos are read too quickly to notice.
    private static let largeFolderSize = 1000

    /// Like `refresh`, but also reads the folders that were put off, and shows the history with them. It waits if another
    /// thread is doing so. Call it before an answer that must be whole, without the lock.
    package func readWaitingPhotos() {
        photoLock.withLock {
            let (folders, settings, quiet) = exclusively {
                _ = try? current()
                return (waitingPhotoFolders, options.reading.input, pipeline.quiet)
            }
            guard !folders.isEmpty else { return }
            let statuses = folders.map { FileStatus($0) }
            // A folder that fails here is read like any other input, which then tells why.
            let read = folders.map { try? PhotoFolder([$0], settings: settings, pipeline: quiet) }
            exclusively {
                for (index, folder) in folders.enumerated() {
                    pipeline.photoFolders[folder] = read[index]
                    photoFolderStatuses[folder] = statuses[index]
                }
                readAgain()
            }
        }
    }

    /// The inputs without the large folders of photos that are unread or have changed. It needs the lock.
    func inputsToReadFirst() -> [String] {
        let hasFile = inputs.contains { FileStatus($0)?.isRegular == true }
        let unread = inputs.filter { photoFolderStatuses[$0] != FileStatus($0) }
        for input in unread { pipeline.photoFolders[input] = nil }
        waitingPhotoFolders = hasFile && options.reading.format == nil ? unread.filter(Self.isLargePhotoFolder) : []
        return inputs.filter { !waitingPhotoFolders.contains($0) }
    }

    /// Judged by the names of its first files, of which nine in ten must be those of photos.
    private static func isLargePhotoFolder(_ root: String) -> Bool {
        var (photoCount, otherCount) = (0, 0)
        var folders = [root]
        var seen: Set<FileStatus.Identity?> = []
        while let folder = folders.popLast(), otherCount < largeFolderSize {
            guard seen.insert(FileStatus(folder)?.identity).inserted else { continue }
            for name in (try? FileSystem.names(in: folder, atMost: 2 * largeFolderSize)) ?? [] {
                if photoExtensions.contains(name.fileExtension) {
                    photoCount += 1
                } else if FileStatus(folder.appendingPath(name))?.isFolder == true {
                    folders.append(folder.appendingPath(name))
                } else {
                    otherCount += 1
                }
                if photoCount >= largeFolderSize { return 9 * otherCount <= photoCount }
            }
        }
        return false
    }
}
