import WendModel

// Phones cut a long drive into moves that touch. The mileage log and a distance from the odometer mean all of them.

extension ArraySlice<Entry> {
    /// The first move, and those of its mode and date that follow without a stop. Moves that the user split, or gave
    /// different purposes, stay apart.
    package func legsOfFirstDrive(purposes: Purposes) -> [Entry] {
        var legs = Array(prefix(1))
        for entry in dropFirst() {
            let last = legs[legs.count - 1]
            guard entry.move?.mode == last.move?.mode, entry.start.instant == last.end.instant,
                entry.start.date == last.start.date, !entry.shapedBy.contains(where: last.shapedBy.contains),
                Set((legs + [entry]).compactMap(purposes.own)).count <= 1
            else { break }
            legs.append(entry)
        }
        return legs
    }
}

extension Timeline {
    /// The moves of the drive of which that one is a part.
    package func legs(ofDriveWith move: Entry) -> [Entry] {
        let purposes = Purposes(in: self)
        var rest = entries(during: move.start.instant - .days(1)..<move.end.instant + .days(1))
        while !rest.isEmpty {
            let legs = rest.legsOfFirstDrive(purposes: purposes)
            if legs.contains(where: { $0.instants == move.instants }) { return legs }
            rest = rest.dropFirst(legs.count)
        }
        return [move]
    }
}
