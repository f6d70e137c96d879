import WendFormatCore
import WendReading

extension Report {
    /// Counts the records and the values that `format` has no room for.
    mutating func countLosses(of history: History, captions: Captions, in format: any WritableFormat) throws {
        try countLosses(of: history, in: format)
        unread.remove(Captions.Track.field)
        guard !format.capabilities.holdsTrackCaptions else { return }
        for track in captions.tracks where try track.points(in: history.points).count > 0 {
            if track.name != nil { unwritableFields["track_name", default: 0] += 1 }
            if track.notes != nil { unwritableFields["track_notes", default: 0] += 1 }
        }
    }

    private mutating func countLosses(of history: History, in format: any WritableFormat) throws {
        let kinds = format.capabilities.kinds
        let fields = format.capabilities.fields
        for kind in RecordKind.allCases where !kinds.contains(kind) { unwritable[kind] = history.counts[kind] }
        if unwritable.total > 0 {
            let verb = unwritable.total == 1 ? "is" : "are"
            let problem = "\(format.name) cannot hold \(unwritable.wording), which \(verb) left out"
            let canStandIn = unwritable.visits > 0 && kinds.contains(.point)
            warnings.append(
                Diagnostic("\(problem)", remedy: canStandIn ? "\(.visitPoints) 10min writes stays as points" : nil))
        }
        guard fields != .all else { return }

        var counts = [Int](repeating: 0, count: RecordFields.names.count)
        func count(_ present: RecordFields) {
            var lost = present.rawValue & ~fields.rawValue
            while lost != 0 {
                counts[lost.trailingZeroBitCount] += 1
                lost &= lost - 1
            }
        }
        let held = history.keeping(kinds)
        try held.points.forEach { count($0.fields) }
        for present in held.visits.map(\.fields) + held.moves.map(\.fields) + held.shapes.map(\.fields) {
            count(present)
        }
        unwritableFields = Dictionary(uniqueKeysWithValues: zip(RecordFields.names, counts).filter { $0.1 > 0 })
    }

    package func lostValuesWording(in format: String) -> String? {
        unwritableFields.isEmpty ? nil : "Values that \(format) has no room for: \(unwritableFields.tally)."
    }

    /// Why the file that this is the report of would lose something by being written again.
    func obstacleToRewriting(_ path: String, as format: any WritableFormat) -> String? {
        guard inputs.map(\.path) == [path], inputs[0].format == format.name else {
            return
                "the file is \(inputs.count == 1 && inputs[0].path == path ? inputs[0].format : "an archive"), not \(format.name)"
        }
        if let first = skipExamples.first { return "it has a bad record (\(first)), which would be lost" }
        let kinds = RecordKind.allCases.filter { unwritable[$0] > 0 }.map(\.plural)
        let lost = (unread.union(ignored.keys).union(unwritableFields.keys) + kinds).sorted()
        if !lost.isEmpty { return "it holds what wend could not write back: \(lost.prefix(6).joined(separator: ", "))" }
        return warnings.first { $0.path != nil }?.problem
    }
}
