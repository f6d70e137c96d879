import WendActions
import WendCleaning
import WendSyntax

/// The preview of dropped files, with the limits that held and the example pairs as a map needs them.
package struct DropPreview: JSONConvertible {
    let summary: PreviewSummary
    let rules: DuplicateRules
    let changesAnything: Bool

    package var json: JSONValue {
        let limits = JSONValue([
            "point_time": rules.pointTime?.seconds, "point_distance": rules.pointDistance,
            "visit_arrival": rules.visitArrival.seconds, "visit_departure": rules.visitDeparture.seconds,
            "visit_distance": rules.visitDistance,
        ])
        let examples = summary.preview.examples.map { pair in
            pair.json.adding([
                "date": pair.dropped.time?.date, "kept_position": pair.kept.position?.latitudeFirst,
                "dropped_position": pair.dropped.position?.latitudeFirst,
            ])
        }
        return summary.json.updating(["examples": examples, "limits": limits, "changes_anything": changesAnything])
    }
}
