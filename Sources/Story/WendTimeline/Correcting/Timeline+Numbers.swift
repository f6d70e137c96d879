import WendModel
import WendPlaces

extension Timeline {
    /// The changes by which its places get back the placeholders' numbers that they had in `earlier`. There are none
    /// if all have them. An older export, a private place or a deleted stay would otherwise renumber a whole town, whose
    /// notes bear those numbers as their names.
    package func changes(keepingNumbersOf earlier: Timeline) -> [Change] {
        // Most changes leave every place as it was.
        guard
            !places.elementsEqual(
                earlier.places, by: { $0.key == $1.key && $0.placeholderNumber == $1.placeholderNumber })
        else { return [] }
        let staysThen = earlier.staysByPlace()
        let numbered = earlier.places.indices.compactMap { index -> (then: Place, now: Place?, change: Change)? in
            let outer = staysThen[index].filter { $0.stay?.visit.isNested == false }
            guard let number = earlier.places[index].placeholderNumber,
                let time = outer.max(by: { $0.duration < $1.duration })?.instants.middle
            else { return nil }
            return (
                earlier.places[index], entry(at: time)?.stay.map { places[$0.place] }, .keepNumber(at: time, number)
            )
        }.filter { $0.now?.placeholderNumber != nil }
        let renumbered = numbered.filter { !$0.then.isNamed && $0.now?.placeholderNumber != $0.then.placeholderNumber }
        let areas = Set(renumbered.map(\.then.locality.districtOrArea))
        return numbered.filter { areas.contains($0.then.locality.districtOrArea) }.map(\.change)
    }
}
