import WendModel

extension [Visit] {
    /// Marks the waypoints that would match one which their own file sets at another position.
    ///
    /// The mark is on the record, and not a rule about the pair, so that it also holds against what was imported from
    /// that file before, and can be written to formats that do not tell waypoints from other visits.
    mutating func markDistinctWaypoints(under rules: DuplicateRules) {
        let waypoints = indices.filter { self[$0].waypointFile.value != nil }
        guard waypoints.count > 1 else { return }
        let reach = Reach(time: rules.visitArrival, metres: rules.visitDistance, ending: rules.visitArrival)
        var earlier = ProximityIndex(reach: reach, capacity: waypoints.count * 2)
        for index in waypoints {
            let position = self[index].position
            let start = self[index].start
            earlier.forEachCandidate(near: position, ending: start, from: 0) { number in
                let other = waypoints[number]
                guard !self[index].isDistinct || !self[other].isDistinct,
                    self[other].waypointFile.value == self[index].waypointFile.value, self[other].position != position,
                    (self[other].start - start).magnitude <= rules.visitArrival,
                    position.isWithin(rules.visitDistance, of: self[other].position)
                else { return }
                self[index].isDistinct = true
                self[other].isDistinct = true
            }
            earlier.append(position, ending: start)
        }
    }
}
