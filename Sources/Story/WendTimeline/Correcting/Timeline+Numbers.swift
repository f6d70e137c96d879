import WendGeometry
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
        let numbered = earlier.places.indices.compactMap { index -> (then: Place, now: Place, change: Change)? in
            guard let number = earlier.places[index].placeholderNumber else { return nil }
            // The longest stay is the likeliest to outlast later changes, but may be the very one that has gone.
            for stay in staysThen[index].sorted(by: { $0.duration > $1.duration })
            where stay.stay?.visit.isNested == false {
                guard let now = entry(at: stay.instants.middle)?.stay,
                    now.visit.position.isNear(stay.ends.to, within: StayLimits.spot),
                    places[now.place].placeholderNumber != nil
                else { continue }
                return (earlier.places[index], places[now.place], .keepNumber(at: stay.instants.middle, number))
            }
            return nil
        }
        let renumbered = numbered.filter { !$0.then.isNamed && $0.now.placeholderNumber != $0.then.placeholderNumber }
        let areas = Set(renumbered.map(\.then.locality.districtOrArea))
        return numbered.filter { areas.contains($0.then.locality.districtOrArea) }.map(\.change)
    }
}
