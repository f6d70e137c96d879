import WendActions
import WendLite
import WendModel
import WendPlatform
import WendReading
import WendStore

extension Wend {
    /// The archive in that file. Nothing is opened until it is used, and the first import makes the file.
    public func archive(at url: URL) -> Archive { Archive(url: url, converter: converter) }

    /// A person's merged history in one SQLite file, with its imports and corrections. The command may use the same
    /// file at the same time.
    public struct Archive: Sendable {
        /// Its file.
        public let url: URL
        let converter: HistoryConverter

        /// To read it like any other history. Its corrections and private places then count.
        public var source: HistorySource { .file(url) }

        /// Works out what the sources would add, and stores nothing. Until it is committed, the archive is not locked.
        public func previewImport(of sources: [HistorySource], options: ReadOptions = ReadOptions()) throws
            -> PendingImport
        {
            try planImport(of: sources, options: options, asks: true) { PendingImport($0, into: self) }
        }

        /// Adds what is new in the sources, all of it or nothing. Records in private places are stored too, and
        /// another archive brings its corrections along.
        /// - Returns: The import, which is nil if there was nothing to change, and the report of its preview.
        @discardableResult public func importRecords(of sources: [HistorySource], options: ReadOptions = ReadOptions())
            throws -> (import: Import?, report: Report)
        {
            try planImport(of: sources, options: options, asks: false) { pending in
                let entry = try pending.commit(at: LocalTime.now.instant)
                return (
                    entry.flatMap { $0.hasChanges ? Import($0) : nil }, pending.plan.preview.loaded.report.forLibrary
                )
            }
        }

        /// Oldest first.
        public func imports() throws -> [Import] {
            try call { path in try WendStore.Archive(path: path).imports().map(Import.init) }
        }

        /// Takes back the last import, so that every record is as it was before. Corrections that it brought along
        /// go too, but for private places. All others stay.
        /// - Parameter expected: If it is given and is not the last import, it throws `changedMeanwhile`.
        /// - Returns: What was taken back.
        @discardableResult public func undoImport(_ expected: Import? = nil) throws -> Import {
            try call { path in Import(try ImportUndo.undoLast(in: path, id: expected?.id, time: expected?.time).undone)
            }
        }

        /// Brings back the import that was last taken back. That is possible until the next import.
        @discardableResult public func redoImport() throws -> Import {
            try call { path in Import(try ImportUndo.redoLast(in: path)) }
        }

        /// Writes a whole and consistent copy, also while another program adds to the archive. Only its owner can read
        /// it. If the file exists, it throws `alreadyExists`.
        public func backUp(to file: URL) throws {
            try converter.call(using: [url, file]) {
                try WendStore.Archive(path: url.existingPath()).backUp(to: file.filePath())
            }
        }

        /// Lays a correction over the records, which stay as they are. It holds through later imports.
        @discardableResult public func correct(_ edit: Edit) throws -> (correction: Correction, warnings: [Diagnostic])
        {
            try call { path in
                let made = try ArchiveEdit.apply(
                    edit.checkedRequest(), to: path, now: LocalTime.now.instant, isDryRun: false,
                    pipeline: converter.makePipeline())
                return (Correction(EditLog.Item(made.correction)), made.warnings.map(\.forLibrary))
            }
        }

        /// Keeps places in the archive, as one correction. They then count for whatever reads it, so a private one is
        /// hidden without being given again.
        @discardableResult public func remember(_ places: [NamedPlace]) throws -> Correction {
            try call { path in
                guard !places.isEmpty else { throw Diagnostic.usage("no place is given") }
                let made = try ArchiveEdit.remember(
                    places.map { try $0.checkedRow() }, from: "a program", in: WendStore.Archive(path: path),
                    now: LocalTime.now.instant,
                    isDryRun: false)
                return Correction(EditLog.Item(made.correction))
            }
        }

        /// Oldest first. They tell no time, name or note of a stay in a private place.
        public func corrections() throws -> [Correction] {
            try call { path in try EditLog(ofArchive: path).items.map(Correction.init) }
        }

        /// Takes back the correction with that `id`.
        public func revert(_ id: Int) throws {
            _ = try call { path in
                try EditRevert.revert(
                    id, in: WendStore.Archive(path: path), now: LocalTime.now.instant, isDryRun: false)
            }
        }

        /// `body` gets the archive's path.
        private func call<Value>(_ body: (String) throws -> Value) throws -> Value {
            try converter.call(using: [url]) { try body(url.existingPath()) }
        }

        private func planImport<Value>(
            of sources: [HistorySource], options: ReadOptions, asks: Bool,
            then body: (WendActions.PendingImport) throws -> Value
        ) throws -> Value {
            var options = options
            // An archive keeps what the sources said, and the timeline is made anew from that.
            options.reconciles = false
            return try converter.call(on: sources, using: [url], options: options) { call in
                try body(
                    WendActions.PendingImport(
                        of: call.inputs, into: url.filePath(), options: call.options, pipeline: call.pipeline,
                        asks: asks))
            }
        }
    }
}

extension Wend.Archive {
    /// What one import did.
    public struct Import: Identifiable, Hashable, Sendable, Codable {
        /// Its number. That of one that was taken back is used again.
        public let id: Int
        /// When it was stored.
        public let time: Instant
        /// The paths or names of its sources.
        public let sources: [String]
        /// The new records.
        public let added: RecordCounts
        /// How many records that were there already gained values.
        public let enrichedCount: Int

        init(_ entry: WendStore.Archive.Import) {
            id = entry.id
            time = entry.time
            sources = entry.inputs
            added = entry.added
            enrichedCount = entry.enriched
        }
    }

    /// An edit, remembered places or suggestions, as they were stored.
    public struct Correction: Identifiable, Hashable, Sendable, Codable {
        /// Never used twice in one archive.
        public let id: Int
        /// When it was stored.
        public let time: Instant
        /// `user`, or the source of a suggestion.
        public let author: String
        /// What it does, for people.
        public let summary: String
        /// The text that it wrote on a stay or move.
        public let note: String?

        init(_ correction: EditLog.Item) {
            id = correction.id
            time = correction.time
            author = correction.author
            summary = correction.summary
            note = correction.note
        }
    }
}
