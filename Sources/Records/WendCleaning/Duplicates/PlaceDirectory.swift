import WendModel

/// What is known about each place id. Phone exports have ids without names, and old Takeouts have both.
package struct PlaceDirectory {
    private var entries: [String: (name: String, address: String?)] = [:]
    private var labels: [String: String] = [:]

    package init() {}

    /// The first name learned for an id stays.
    package mutating func learn(from lists: [Visit]...) {
        for visit in lists.joined() {
            guard let id = visit.placeID, let name = visit.name else { continue }
            entries[id] = (entries[id]?.name ?? name, entries[id]?.address ?? visit.address)
        }
    }

    package mutating func learn(label: String, of placeID: String) { labels[placeID] = labels[placeID] ?? label }

    package func complete(_ visits: inout [Visit]) {
        guard !entries.isEmpty || !labels.isEmpty else { return }
        for index in visits.indices {
            guard let id = visits[index].placeID else { continue }
            visits[index].label = visits[index].label ?? labels[id]
            guard visits[index].name == nil, let entry = entries[id] else { continue }
            visits[index].name = entry.name
            visits[index].address = visits[index].address ?? entry.address
        }
    }
}
