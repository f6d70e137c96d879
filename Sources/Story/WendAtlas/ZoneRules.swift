import Synchronization
import WendModel

/// Every IANA zone, by number or name. Each is decoded when it is first asked for.
struct ZoneRules: Sendable {
    private final class Slot: Sendable {
        let zone = AtomicLazyReference<Zone>()
    }

    /// Sorted without regard to letter case.
    let names: TextColumn
    private let starts: Column<UInt32>
    private let histories: Blob
    private let slots: [Slot]

    init(file: Blob) {
        names = TextColumn(file[section: 0], texts: file[section: 3])
        starts = Column(file[section: 1])
        histories = file[section: 2]
        slots = starts.map { _ in Slot() }
    }

    subscript(number: Int) -> Zone {
        let slot = slots[number]
        return slot.zone.load() ?? slot.zone.storeIfNil(decode(number))
    }

    func zone(named name: String) -> Zone? {
        let wanted = name.lowercased()
        let number = names.partitionPoint { $0.lowercased() >= wanted }
        return number < names.count && names[number].lowercased() == wanted ? self[number] : nil
    }

    private func decode(_ number: Int) -> Zone {
        var numbers = Varints(blob: histories, offset: starts[number])
        func nextOffset() -> UTCOffset {
            guard let offset = UTCOffset(minutes: numbers.next()) else { preconditionFailure("the atlas is damaged") }
            return offset
        }
        let count = numbers.next()
        var changes = [Instant]()
        var offsets = [nextOffset()]
        for _ in 0..<count {
            changes.append((changes.last ?? Instant(milliseconds: 0)) + .seconds(numbers.next()))
            offsets.append(nextOffset())
        }
        return Zone(name: names[number], changes: changes, offsets: offsets)
    }
}
