import WendModel

extension [PlaceDraft] {
    /// Numbers go to places in the order in which they became regular, if no source had named them by then. One that
    /// gets a name later, or turns out to be home, has used its number up, so that no other number changes. Numbers
    /// that a correction keeps come first, and the other places of their area follow the highest.
    mutating func assignPlaceholderNumbers(visits: [Visit], corrections: [Correction]) {
        let regular = indices.filter { index in
            let first = self[index].members.prefix(Place.regularStays)
            return first.count == Place.regularStays && self[index].place.airport == nil
                && first.allSatisfy { visits[$0].name ?? visits[$0].label ?? visits[$0].address == nil }
        }.sorted { self[$0].members[Place.regularStays - 1] < self[$1].members[Place.regularStays - 1] }

        var taken: [String?: Set<Int>] = [:]
        for (index, number) in keptNumbers(among: regular, visits: visits, corrections: corrections)
        where self[index].place.placeholderNumber == nil {
            let isFree = taken[self[index].place.locality.districtOrArea, default: []].insert(number).inserted
            if isFree { self[index].place.placeholderNumber = number }
        }
        var highest = taken.compactMapValues { $0.max() }
        for index in regular where self[index].place.placeholderNumber == nil {
            let area = self[index].place.locality.districtOrArea
            highest[area, default: 0] += 1
            self[index].place.placeholderNumber = highest[area]
        }
    }

    /// The latest correction first, since it tells the numbers that the user saw last.
    private func keptNumbers(among regular: [Int], visits: [Visit], corrections: [Correction])
        -> [(index: Int, number: Int)]
    {
        var kept: [(time: Instant, number: Int)] = []
        for case .keepNumber(let time, let number) in corrections.changes.reversed() { kept.append((time, number)) }
        guard !kept.isEmpty else { return [] }
        let stays = regular.flatMap { index in
            self[index].members.filter { !visits[$0].isNested }.map { (time: visits[$0].instants, index: index) }
        }.sorted { $0.time.lowerBound < $1.time.lowerBound }
        return kept.compactMap { time, number in
            stays.element(stays.partitionPoint { $0.time.upperBound > time }).flatMap {
                $0.time.contains(time) ? ($0.index, number) : nil
            }
        }
    }
}
