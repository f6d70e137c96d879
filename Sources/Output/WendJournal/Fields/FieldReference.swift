/// The tables that `wend templates --fields` prints. They are the only reference of the fields.
package enum FieldReference {
    private static var scopes: [(title: String, scope: any Scope.Type)] {
        [
            ("Day", DayFields.self), ("Entry", EntryFields.self), ("Place", PlaceFields.self),
            ("Year of visits", VisitYearFields.self), ("Trip", TripFields.self), ("Stop", StopFields.self),
            ("Month or year", PeriodFields.self), ("Mode", ModeFields.self),
            ("Tally", TallyFields.self), ("Base", BaseFields.self),
        ]
    }

    package static var markdown: String {
        scopes.map { title, scope in
            let rows = scope.entries.map { entry in
                let item = scopes.first { $0.scope == entry.item }?.title.lowercased() ?? "?"
                return "| `\(entry.name)` | \(entry.help)\(entry.item == nil ? "" : " List of: \(item).") |\n"
            }
            return "### \(title)\n\n| Field | Meaning |\n|---|---|\n" + rows.joined()
        }.joined(separator: "\n")
    }
}
