/// Decides which inputs' photos are read although `--photos` was not given: those that hold no other history.
struct PhotoInclusion {
    private var withPhotos: Set<Int> = []
    private var withHistory: Set<Int> = []
    private var takeoutParts: Set<Int> = []

    var hasSeenTakeout: Bool { !takeoutParts.isEmpty }

    mutating func noteFile(_ path: String, in argument: Int) {
        if path.isInTakeout { takeoutParts.insert(argument) }
    }

    mutating func notePhoto(in argument: Int) { withPhotos.insert(argument) }
    mutating func noteHistory(in argument: Int) { withHistory.insert(argument) }

    /// The parts of a Takeout count as one input, so that a part that happens to hold only pictures does not join.
    var argumentsToRead: [Int] {
        let mixed = takeoutParts.isDisjoint(with: withHistory) ? withHistory : withHistory.union(takeoutParts)
        return withPhotos.subtracting(mixed).sorted()
    }
}
