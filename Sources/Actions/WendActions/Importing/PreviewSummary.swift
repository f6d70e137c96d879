import WendCleaning
import WendModel
import WendStore
import WendSyntax

/// A preview, with its new records counted by month.
package struct PreviewSummary {
    package let preview: Preview
    /// By the first day of the local month.
    package let newByMonth: [CalendarDate: Int]
    package let newDates: ClosedRange<CalendarDate>?

    package init(_ preview: Preview) throws {
        let statistics = try HistoryStatistics(preview.loaded.history)
        self.preview = preview
        newByMonth = Dictionary(statistics.recordsByDate.map { ($0.key.firstOfMonth, $0.value) }, uniquingKeysWith: +)
        newDates = statistics.dates
    }

    /// Those with new or known records, in order.
    package var months: [CalendarDate] { Set(newByMonth.keys).union(preview.knownByMonth.keys).sorted() }

    /// The JSON of the import that stored it.
    package func json(storedAs entry: Archive.Import) -> JSONValue {
        json.adding([
            "import": entry.hasChanges ? entry.id : nil, "enriched": entry.enriched, "replaced": entry.replaced,
        ])
    }
}

extension PreviewSummary: JSONConvertible {
    package var json: JSONValue {
        preview.loaded.report.json.adding([
            "months": months.map {
                JSONValue([
                    "month": $0.yearAndMonth, "new": newByMonth[$0] ?? 0, "existing": preview.knownByMonth[$0] ?? 0,
                ])
            },
            "examples": preview.examples, "changed": preview.changed.after.counts,
            "corrections": preview.corrections.new.count,
        ])
    }
}

extension DuplicatePair: JSONConvertible {
    package var json: JSONValue {
        JSONValue([
            "kind": kind.rawValue, "rule": rule.rawValue, "existing": isExisting, "kept": kept.time?.instant,
            "dropped": dropped.time?.instant, "seconds": timeApart?.seconds,
            "metres": metresApart.map { ($0 * 100).rounded() / 100 },
        ])
    }
}
