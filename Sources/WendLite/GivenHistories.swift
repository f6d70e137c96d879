/// Reads the histories among the sources, so that their records are checked, sorted, filtered and counted like any
/// others. An empty file of its name stands for each.
struct GivenHistories: ReadableFormat {
    let name = "history"
    let summary = "Records that a program gave"
    let capabilities = Capabilities.everything
    var byName: [String: History] = [:]

    func recognise(_ probe: Probe) -> Confidence? { byName[probe.path] == nil ? nil : .certain }

    func read(_ input: Input) throws {
        guard let history = byName[input.path] else { return }
        if history.isUnread {
            try history.points.forEach(input.add)
            return try input.add(spansAndShapesOf: history)
        }
        try history.points.forEachBatch { try input.add(stored: Array($0)) }
        try input.add(stored: history)
    }
}
