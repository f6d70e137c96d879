import WendModel

extension Archive {
    /// What the sweep needs to know of where the stored records came from.
    struct Provenance {
        /// The latest import that was compared with all before it by the default rules.
        private let lastCompared: Int
        private let uncompared: [Int]
        private let exportEnds: [SegmentKey: Instant]
        /// Earlier releases noted no segments. For their imports of phone exports, the last time that was added
        /// stands in for the export's end.
        private var importEnds: [Int: Instant] = [:]

        private static let phoneFormats = ["google-android", "google-ios"]
        /// A Takeout's visits and moves come from the first of these, and the others have none.
        private static let takeoutFormats = ["google-semantic", "google-records", "google-settings"]

        init(of archive: Archive) throws {
            let imports = try archive.imports()
            lastCompared = imports.last { $0.isCompared == true }?.id ?? 0
            uncompared = imports.filter { $0.isCompared == false }.map(\.id)
            exportEnds = try archive.exportEnds()
            for entry in imports where entry.isCompared == nil {
                let formats = Set(entry.files.map(\.format))
                if formats.isSubset(of: Self.takeoutFormats) { importEnds[entry.id] = .endOfTakeouts }
                if formats.isSubset(of: Self.phoneFormats) { importEnds[entry.id] = entry.extent?.upperBound }
            }
        }

        /// Each import counts as a file, and so do the live records. Imports that have been compared count as one,
        /// since what an import found to be new must not become a duplicate when the archive is read.
        func origin(ofImport id: Int) -> Origin {
            Origin(id > 0 && id <= lastCompared && !uncompared.contains(id) ? lastCompared : id)
        }

        func mark<Record: Span>(_ span: inout Record, importID: Int) {
            span.origin.value = origin(ofImport: importID)
            guard !span.isInferred else { return }
            span.exportEnd.value = exportEnds[SegmentKey(span)] ?? importEnds[importID]
        }
    }

    /// Notes the segments that are new, or that a later export has told again. It only adds rows, so that an undo has
    /// nothing to restore.
    func storeExportEnds(of histories: [History], importID: Int) throws {
        let known = try exportEnds()
        let insert = try database.prepare("INSERT INTO phone_segments VALUES (?, ?, ?, ?, ?)")
        func store(_ span: some Span) throws {
            let key = SegmentKey(span)
            guard let end = span.exportEnd.value, end > known[key] ?? .earliest else { return }
            insert.bind(key.kind)
            for time in [key.start, key.end, end] { insert.bind(time) }
            insert.bind(importID)
            try insert.run()
        }
        for history in histories {
            for visit in history.visits { try store(visit) }
            for move in history.moves { try store(move) }
        }
    }

    private func exportEnds() throws -> [SegmentKey: Instant] {
        guard try database.version() >= Self.versionWithDetails else { return [:] }
        var ends: [SegmentKey: Instant] = [:]
        let rows = try database.prepare("SELECT kind, time, end_time, export_end FROM phone_segments")
        while try rows.step() {
            guard let kind: String = rows.read(), let start: Instant = rows.read(), let end: Instant = rows.read(),
                let exportEnd: Instant = rows.read()
            else { continue }
            let key = SegmentKey(kind: kind, start: start, end: end)
            ends[key] = max(exportEnd, ends[key] ?? exportEnd)
        }
        return ends
    }
}

private struct SegmentKey: Hashable {
    let kind: String
    let start: Instant
    let end: Instant
}

extension SegmentKey {
    init<Record: Span>(_ span: Record) {
        self.init(kind: Record.kind.rawValue, start: span.start, end: span.instants.upperBound)
    }
}
