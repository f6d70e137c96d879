import WendModel

/// What a source has to say about some places.
package struct NameFindings {
    /// One for each place.
    package private(set) var choices: [NameChoice]
    /// What was skipped.
    package var warnings: [Diagnostic] = []
    /// For each place, its street if that is its only name.
    private var streets: [StreetName?] = []

    init(choices: [NameChoice]) { self.choices = choices }

    /// `candidates` has a list for each place.
    package init(for places: [NamelessPlace], among candidates: [[NameCandidate]], warnings: [Diagnostic] = []) {
        let choosers = zip(places, candidates).map(NameChooser.init)
        choices = choosers.map(\.choice)
        streets = choosers.map(\.street)
        self.warnings = warnings
    }

    /// Gives each place that is named after its street a name that no other place of its town has. An earlier place
    /// gets the plainer one. `all` are the timeline's places, of which `places` are some.
    package mutating func tellApart(_ places: [NamelessPlace], among all: [Place]) {
        let renamed = Set(zip(places, choices).filter { $1.name != nil }.map(\.0.place.key))
        var taken = Set(all.filter { !renamed.contains($0.key) }.map { [$0.locality.area, $0.name] })
        for (index, street) in streets.enumerated() {
            guard let street else { continue }
            let town = places[index].place.locality.area
            var rank = 0
            while !taken.insert([town, street.text(rank: rank)]).inserted { rank += 1 }
            choices[index].name = street.text(rank: rank)
        }
    }
}

/// A place's name where the map has nothing better than its street.
struct StreetName {
    /// Metres within which a place is in a street, and not only near it.
    private static let frontage = 40.0

    private let street: String
    private let isBeside: Bool
    /// The next street of another name.
    private let neighbour: String?

    init?(among streets: [(metres: Double, name: String)]) {
        let ordered = streets.sorted(by: <)
        guard let nearest = ordered.first else { return nil }
        street = nearest.name
        isBeside = nearest.metres <= Self.frontage
        neighbour = ordered.first { $0.name != nearest.name }?.name
    }

    var text: String { isBeside ? street : "Near \(street)" }

    /// Such as `High Street`, then `High Street near Mill Lane`, and then `High Street (2)`.
    func text(rank: Int) -> String {
        guard rank > 0 else { return text }
        guard let neighbour else { return "\(text) (\(rank + 1))" }
        return rank == 1 ? "\(text) \(isBeside ? "near" : "and") \(neighbour)" : "\(text) (\(rank))"
    }
}
