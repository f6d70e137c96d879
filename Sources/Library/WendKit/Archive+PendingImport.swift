import Synchronization
import WendActions
import WendLite
import WendModel
import WendReading

extension Wend.Archive {
    /// An import that has been worked out and waits for the person's consent. To decline, let go of it.
    public final class PendingImport: Sendable {
        /// What would be added is its `kept` and `inferred`, and what the archive has already its `existing`.
        public var report: Report { preview.withLock { $0.report } }
        /// How many records of the archive would gain values.
        public var enrichedCount: Int { preview.withLock { $0.enrichedCount } }
        /// The archive's inferred records that would give way to better ones.
        public var replaced: RecordCounts { preview.withLock { $0.replaced } }
        /// The archive's visits and moves that a later export from Google Maps tells differently.
        public var changed: RecordCounts { preview.withLock { $0.changed } }
        /// How many corrections would come along from other archives.
        public var correctionCount: Int { preview.withLock { $0.correctionCount } }
        /// Whether committing it would change the archive.
        public var changesAnything: Bool { preview.withLock { $0.changesAnything } }

        private let archive: Wend.Archive
        /// Nil once it has been stored, or has failed.
        private let work: Mutex<Work?>
        /// It has a lock of its own, so that it can be read during a commit.
        private let preview: Mutex<PlanSummary>

        init(_ pending: WendActions.PendingImport, into archive: Wend.Archive) {
            self.archive = archive
            preview = Mutex(PlanSummary(pending.plan))
            work = Mutex(Work(pending: pending))
        }

        /// Stores exactly what was previewed, all of it or nothing.
        ///
        /// If the archive has changed so that the result would be another, it throws `changedMeanwhile`. The preview is
        /// then the new one, and can be committed in turn. After an error while storing, preview again.
        /// - Returns: The import, or nil if there was nothing to change.
        @discardableResult public func commit() throws -> Import? {
            try archive.converter.call(using: [archive.url]) {
                try work.withLock { work in
                    guard let pending = work.take()?.pending else {
                        throw Diagnostic.usage("this import is over", remedy: "preview it again")
                    }
                    if let entry = try pending.commit(at: LocalTime.now.instant) {
                        return entry.hasChanges ? Import(entry) : nil
                    }
                    preview.withLock { $0 = PlanSummary(pending.plan) }
                    work = Work(pending: pending)
                    throw Diagnostic.changedMeanwhile(try archive.url.filePath())
                }
            }
        }
    }
}

/// It holds a connection to the archive, which may pass between threads as long as a lock keeps it to one at a time.
private struct Work: @unchecked Sendable {
    let pending: PendingImport
}

private struct PlanSummary: Sendable {
    let report: Report
    let enrichedCount: Int
    let replaced: RecordCounts
    let changed: RecordCounts
    let correctionCount: Int
    let changesAnything: Bool

    init(_ plan: ImportPlan) {
        report = plan.preview.loaded.report.forLibrary
        enrichedCount = plan.enrichedCount
        replaced = plan.replaced
        changed = plan.changed
        correctionCount = plan.correctionCount
        changesAnything = plan.changesAnything
    }
}
