import WendActions
import WendIO
import WendModel
import WendReading

/// The report in plain words.
extension Report {
    /// What was read, and what became of it before any writing.
    var readingSummary: [String] {
        let source =
            inputs.count == 1 ? "\(inputs[0].path.fileName) (\(inputs[0].format))" : inputs.count.counted("file")
        var lines = ["Read \(read.wording) from \(source)."]
        if filtered.total > 0 { lines.append("Filtered out \(filtered.wording).") }
        if duplicates.total > 0 { lines.append("Left out duplicates: \(duplicates.wording).") }
        if inferred.total > 0 { lines.append("Added \(inferred.wording), marked as inferred.") }
        if fromCorrections.total > 0 { lines.append("Corrections added \(fromCorrections.wording).") }
        if unreadPhotoCount > 0 {
            lines.append("Passed over \(unreadPhotoCount.counted("photo")); --photos reads them too.")
        }
        return lines
    }

    /// What was written, as what was kept or added, without `unwritable`.
    var written: RecordCounts {
        var counts = RecordCounts()
        for kind in RecordKind.allCases {
            counts[kind] = max(0, kept[kind] + inferred[kind] + fromCorrections[kind] - unwritable[kind])
        }
        return counts
    }
}

extension TimelineTally {
    var summary: [String] {
        let parts = [
            repaired.total > 0 ? "repaired \(repaired.wording)" : nil,
            overruled.total > 0 ? "left out \(overruled.wording)" : nil,
        ].compactMap(\.self)
        return parts.isEmpty
            ? [] : ["To fit the evidence, \(parts.joined(separator: ", and ")); `wend timeline` says why."]
    }
}
