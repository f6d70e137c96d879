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
        if markedPointCount > 0 {
            lines.append(
                "That includes \(markedPointCount.counted("point")) flagged as wrong or repeating raw fixes as a path; --as-imported keeps such points."
            )
        }
        if duplicates.total > 0 { lines.append("Left out duplicates: \(duplicates.wording).") }
        if inferred.total > 0 { lines.append("Added \(inferred.wording), marked as inferred.") }
        if fromCorrections.total > 0 { lines.append("Corrections added \(fromCorrections.wording).") }
        if repaired.total > 0 {
            let fewer = RecordCounts(visits: max(0, -gainedByRepair.visits), moves: max(0, -gainedByRepair.moves))
            let loss = fewer.total > 0 ? ", and so merged or left out \(fewer.wording)" : ""
            lines.append("Repaired \(repaired.wording) to fit the evidence\(loss); --as-imported keeps them as stated.")
        }
        if let unreadWording { lines.append("Not read: \(unreadWording).") }
        if unreadPhotoCount > 0 {
            lines.append("Passed over \(unreadPhotoCount.counted("photo")); --photos reads them too.")
        }
        return lines
    }

    /// The fields that were not read. Nil when there are none.
    var unreadWording: String? { unread.isEmpty ? nil : unread.sorted().map(\.onOneLine).joined(separator: ", ") }

    /// What was written, as what was kept or added, without `unwritable`.
    var written: RecordCounts {
        var counts = RecordCounts()
        for kind in RecordKind.allCases {
            counts[kind] = max(
                0, kept[kind] + inferred[kind] + fromCorrections[kind] + gainedByRepair[kind] - unwritable[kind])
        }
        return counts
    }
}

extension TimelineTally {
    var summary: [String] {
        let parts = [
            repaired.total > 0 ? "repaired \(repaired.wording) (`wend timeline` says why)" : nil,
            overruled.total > 0 ? "left out \(overruled.wording)" : nil,
        ].compactMap(\.self)
        return parts.isEmpty
            ? [] : ["To fit the evidence, \(parts.joined(separator: ", and "))."]
    }
}
