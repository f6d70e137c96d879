import WendJournal

extension JournalReport: Encodable {
    private enum Key: CodingKey { case created, changed, unchanged, removed, failures, warnings }

    /// As its public properties by their names.
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: Key.self)
        try container.encode(created, forKey: .created)
        try container.encode(changed, forKey: .changed)
        try container.encode(unchanged, forKey: .unchanged)
        try container.encode(removed, forKey: .removed)
        try container.encode(failures, forKey: .failures)
        try container.encode(warnings, forKey: .warnings)
    }
}
