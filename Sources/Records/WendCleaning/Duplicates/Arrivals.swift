import WendModel

/// The new records of a sweep, batch by batch, with a view of those just before and after the batch.
///
/// The view keeps a file's records apart even where another file has one of them already. If the archive has one museum,
/// and a file lists that and a second one next door, the first is the duplicate, and so the second is not.
struct Arrivals<Record: Matchable> {
    private(set) var batch: [Record] = []
    let rules: DuplicateRules
    let keepsApart: Bool

    private let reach: TimeSpan
    private var behind: [Record] = []
    private var ahead: [Record] = []
    private var waiting: [[Record]] = []
    private var hasEnded = false

    /// How many records are seen on each side, which is a second of two logs at 100 Hz.
    private static var view: Int { 200 }

    init(rules: DuplicateRules) {
        self.rules = rules
        keepsApart = rules.keepsApartWithinFile(Record.kind)
        reach = Record.reach(under: rules).time
    }

    /// Moves on to the next batch. False when there is none.
    mutating func advance(reading next: () throws -> [Record]?) rethrows -> Bool {
        while !hasEnded, waiting.dropFirst().reduce(0, { $0 + $1.count }) < Self.view {
            guard let more = try next() else {
                hasEnded = true
                break
            }
            if !more.isEmpty { waiting.append(more) }
        }
        guard !waiting.isEmpty else { return false }
        batch = waiting.removeFirst()
        ahead = Array(waiting.joined().prefix(Self.view))
        return true
    }

    /// Ends the batch, and gives its memory for another use.
    mutating func finishBatch() -> [Record] {
        behind = Array((behind + batch.suffix(Self.view)).suffix(Self.view))
        var room: [Record] = []
        swap(&room, &batch)
        room.removeAll(keepingCapacity: true)
        return room
    }

    /// Whether the record at `index` and `candidate` are the wrong pair: the file of one has a different record that is
    /// more like the other. `candidateFile` is unknown for an existing record.
    func hasRival(of index: Int, for candidate: Record, from candidateFile: Origin, likeness: Int) -> Bool {
        let record = batch[index]
        func isRival(_ other: Record, of own: Record, from file: Origin, for partner: Record) -> Bool {
            other.origin.value.isShared(with: file) && partner.likeness(to: other) > likeness
                && other.differs(from: own) && partner.matches(other, under: rules) != nil
        }
        func hasRival(step: Int) -> Bool {
            for distance in 1...Self.view {
                guard let other = self[index + distance * step],
                    (other.sweepTime - record.sweepTime).magnitude <= reach + reach
                else { break }
                if isRival(other, of: record, from: record.origin.value, for: candidate)
                    || isRival(other, of: candidate, from: candidateFile, for: record)
                {
                    return true
                }
            }
            return false
        }
        return hasRival(step: -1) || hasRival(step: 1)
    }

    private subscript(index: Int) -> Record? {
        if index < 0 { return behind.count + index >= 0 ? behind[behind.count + index] : nil }
        if index < batch.count { return batch[index] }
        return index - batch.count < ahead.count ? ahead[index - batch.count] : nil
    }
}
