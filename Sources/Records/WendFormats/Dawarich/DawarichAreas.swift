import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The circles that a person drew in Dawarich. A visit to one has no position of its own.
struct DawarichAreas {
    private(set) var all: [NamedAreas.Area]

    init(_ areas: [NamedAreas.Area]) { all = areas }

    mutating func readOne(from input: Input) throws {
        let area = try input.readValue { json, batch -> NamedAreas.Area? in
            var name: String?
            let position = try json.position(latitude: "latitude", longitude: "longitude") { json, key in
                if key == "name" { name = try json.string() }
            }
            batch.ignore("region")
            return position.value.map { (name ?? "", $0) }
        }
        if let area { all.append(area) }
    }

    /// The export leaves out the areas' ids, so the name must tell. Dawarich calls a visit `Allotment, 2025-03-04 12:00
    /// - 2025-03-04 13:00` until the person renames it.
    func place(_ stay: inout SpanDraft) {
        let title = stay.visit.name ?? ""
        let named = all.filter { area in
            title == area.name
                || title.hasPrefix(area.name + ", ") && String(title.dropFirst(area.name.count + 2)).startsWithDate
        }
        let candidates = named.isEmpty ? all : named
        guard let area = candidates.first, candidates.allSatisfy({ $0.position == area.position }) else { return }
        stay.position = .found(area.position)
        if !named.isEmpty { stay.visit.name = area.name }
    }
}
