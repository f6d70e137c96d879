import WendModel
import WendSyntax

/// What became of everything that was read. For each kind, `read` = `filtered` + `duplicates` + `kept`.
public struct Report: Sendable {
    package struct Source: Sendable {
        package let path: String
        package let format: String
        package var counts = RecordCounts()
    }

    /// The records found in the inputs.
    public internal(set) var read = RecordCounts()
    /// Those that a filter left out.
    public package(set) var filtered = RecordCounts()
    /// Those that repeat another.
    public package(set) var duplicates = RecordCounts()
    /// The part of `duplicates` that was already in what the inputs were compared against.
    public package(set) var existing = RecordCounts()
    /// Those that remain.
    public package(set) var kept = RecordCounts()
    /// Records that wend worked out and added to those kept.
    public package(set) var inferred = RecordCounts()
    /// The visits and moves that an archive's corrections added, beside those kept.
    package var fromCorrections = RecordCounts()
    /// Records of a kind that the output format cannot hold. They still count as kept.
    public package(set) var unwritable = RecordCounts()
    /// Entries that should have been records and were not, by reason.
    public internal(set) var skipped: [String: Int] = [:]
    /// The files of the output, whether or not they had to change.
    public package(set) var files: [String] = []
    /// The files of an earlier run that were removed, since this run has no records for them.
    package var removedFiles: [String] = []
    /// The files that were left as they are, since they are not among the output's own.
    package var foreignFiles: [String] = []
    /// How many records that corrections have changed or taken out in the files that were appended to.
    package var correctedCount = 0
    /// The fields of the inputs that wend has no room for, by the names that the inputs give them.
    public package(set) var unread: Set<String> = []
    /// What the person should know.
    public package(set) var warnings: [Diagnostic] = []

    package var inputs: [Source] = []
    /// Entries and files that never are records, by what they are.
    package var ignored: [String: Int] = [:]
    /// The part of `skipped` whose kind is known.
    package var unusable = RecordCounts()
    /// The first few of `skipped`, with their places.
    package var skipExamples: [Diagnostic] = []
    /// How many values of each field the output format left out.
    package var unwritableFields: [String: Int] = [:]
    /// The filtered points that were left out because they are flagged, or are of a path beside raw fixes.
    package var markedPointCount = 0
    /// How many of the kept visits and moves are not written as they were stated.
    package var repaired = RecordCounts()
    /// How many more are written for that, or fewer if it is negative.
    package var gainedByRepair = RecordCounts()
    package var extent: ClosedRange<Instant>?
    /// How many records have no known zone.
    package var unplacedCount = 0
    package var unchangedFileCount = 0
    /// In a split by day: the files that only repeat a visit which began on an earlier date.
    package var repeatedDayCount = 0
    /// Whether the inputs were compared against something, so that `existing` has a meaning.
    package var isComparison = false

    package init() {}

    /// A picture and its sidecar are one photo.
    package var unreadPhotoCount: Int {
        let shots = ignored["photo", default: 0] + ignored["video", default: 0]
        return max(shots, ignored["google-photos", default: 0], ignored["xmp", default: 0])
    }
    package var skippedCount: Int { skipped.values.reduce(0, +) }
    package var skipWording: String { "skipped \(skippedCount.counted("bad record")): \(skipped.tally)" }
}

extension Report: JSONConvertible {
    package var json: JSONValue {
        JSONValue([
            "inputs": inputs.map { JSONValue(["path": $0.path, "format": $0.format]) },
            "read": read, "filtered": filtered, "duplicates": duplicates, "existing": isComparison ? existing : nil,
            "kept": kept, "inferred": inferred, "from_corrections": fromCorrections.total > 0 ? fromCorrections : nil,
            "unwritable": unwritable, "unwritable_fields": unwritableFields,
            "skipped": skipped,
            "skipped_examples": skipExamples.map {
                JSONValue(["path": $0.path, "line": $0.line, "reason": $0.problem])
            },
            "ignored": ignored, "unread": unread.sorted(), "repaired": repaired.total > 0 ? repaired : nil,
            "first": extent?.lowerBound.json ?? .literal("null"), "last": extent?.upperBound.json ?? .literal("null"),
            "files": files, "removed_files": removedFiles.isEmpty ? nil : removedFiles,
            "corrected": correctedCount > 0 ? correctedCount : nil, "warnings": warnings.map(\.description),
        ])
    }
}

extension [String: Int] {
    /// Such as `2 no position, 1 bad time`, the most frequent first.
    package var tally: String {
        sorted { ($1.value, $0.key) < ($0.value, $1.key) }
            .map { "\($0.value.grouped) \($0.key.spaced)" }.joined(separator: ", ")
    }
}

extension String {
    /// A key of the report as words.
    package var spaced: String { String(map { $0 == "-" || $0 == "_" ? " " : $0 }) }
}

extension Report: Encodable {
    private enum Key: CodingKey {
        case read, filtered, duplicates, existing, kept, inferred, unwritable, skipped, files, unread, warnings
    }

    /// As its public properties by their names.
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: Key.self)
        let counts: KeyValuePairs<Key, RecordCounts> = [
            .read: read, .filtered: filtered, .duplicates: duplicates, .existing: existing, .kept: kept,
            .inferred: inferred, .unwritable: unwritable,
        ]
        for (key, value) in counts { try container.encode(value, forKey: key) }
        try container.encode(skipped, forKey: .skipped)
        try container.encode(files, forKey: .files)
        try container.encode(unread.sorted(), forKey: .unread)
        try container.encode(warnings, forKey: .warnings)
    }
}
