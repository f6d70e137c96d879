extension Instant: Packable {
    @usableFromInline package static var blank: Instant { Instant(milliseconds: 0) }

    @usableFromInline package mutating func pass(through packing: inout Packing) {
        packing.pass(&milliseconds)
        self = packing.require(isSupported ? self : nil, placeholder: .blank)
    }
}

extension TimeSpan: Packable {
    @usableFromInline package static var blank: TimeSpan { .zero }

    @usableFromInline package mutating func pass(through packing: inout Packing) {
        self = TimeSpan(milliseconds: packing.passed(milliseconds))
    }
}

extension UTCOffset: Packable {
    @usableFromInline package static var blank: UTCOffset { .utc }

    @usableFromInline package mutating func pass(through packing: inout Packing) {
        let offset = UTCOffset(minutes: packing.passed(minutes))
        self = packing.require(offset, placeholder: .utc)
    }
}

extension LocalTime: Packable {
    @usableFromInline package static var blank: LocalTime { LocalTime(.blank, offset: .utc) }

    @usableFromInline package mutating func pass(through packing: inout Packing) {
        self = LocalTime(packing.passed(instant), offset: packing.passed(offset))
    }
}

extension CalendarDate: Packable {
    @usableFromInline package static var blank: CalendarDate { CalendarDate(number: 0) }

    @usableFromInline package mutating func pass(through packing: inout Packing) { packing.pass(&number) }
}

extension LocalOffsets: Packable {
    @usableFromInline package static var blank: LocalOffsets { LocalOffsets() }

    @usableFromInline package mutating func pass(through packing: inout Packing) {
        self = LocalOffsets(start: packing.passed(start), end: packing.passed(end))
    }
}

extension Position: Packable {
    @usableFromInline package static var blank: Position { .placeholder }

    @usableFromInline package mutating func pass(through packing: inout Packing) {
        let position = Position(
            latitudeE7: packing.passed(Int64(latitudeE7)), longitudeE7: packing.passed(Int64(longitudeE7)))
        self = packing.require(position, placeholder: .placeholder)
    }
}

extension TravelMode: Packable {
    @usableFromInline package static var blank: TravelMode { .walking }

    @usableFromInline package mutating func pass(through packing: inout Packing) {
        let index = packing.passed(packing.isUnpacking ? nil : Self.known.firstIndex(of: self))
        let mode = if let index { Self.known.element(index) } else { TravelMode(packing.passed(name)) }
        self = packing.require(mode, placeholder: .blank)
    }
}

extension Country: Packable {
    @usableFromInline package static var blank: Country { Country(code: "", name: "") }

    @usableFromInline package mutating func pass(through packing: inout Packing) {
        self = Country(code: packing.passed(code), name: packing.passed(name), regionCount: packing.passed(regionCount))
    }
}

extension RecordCounts: Packable {
    @usableFromInline package static var blank: RecordCounts { RecordCounts() }

    @usableFromInline package mutating func pass(through packing: inout Packing) {
        for kind in RecordKind.allCases { packing.pass(&self[kind]) }
    }
}

/// Which file a record came from matters only while duplicates are looked for, and is not packed.
extension Visit: Packable {
    @usableFromInline package static var blank: Visit { Visit(start: .blank, end: nil, position: .blank) }

    @usableFromInline package mutating func pass(through packing: inout Packing) {
        packing.pass(&start)
        packing.pass(&end)
        packing.pass(&position)
        packing.pass(&offset)
        packing.pass(&endOffset)
        packing.pass(&name)
        packing.pass(&address)
        packing.pass(&notes)
        packing.pass(&placeID)
        packing.pass(&label)
        packing.pass(&isNested)
        packing.pass(&isConfirmed)
        packing.pass(&isInferred)
        packing.pass(&isDistinct)
        packing.pass(&localOffsets.value)
        packing.pass(&exportEnd.value)
    }
}

extension Move: Packable {
    @usableFromInline package static var blank: Move { Move(start: .blank, end: .blank) }

    @usableFromInline package mutating func pass(through packing: inout Packing) {
        packing.pass(&start)
        packing.pass(&end)
        packing.pass(&offset)
        packing.pass(&endOffset)
        packing.pass(&mode)
        packing.pass(&distance)
        packing.pass(&steps)
        packing.pass(&from)
        packing.pass(&to)
        packing.pass(&fromName)
        packing.pass(&toName)
        packing.pass(&name)
        packing.pass(&route)
        packing.pass(&isInferred)
        packing.pass(&localOffsets.value)
        packing.pass(&exportEnd.value)
    }
}

extension Shape: Packable {
    @usableFromInline package static var blank: Shape { Shape(positions: []) }

    @usableFromInline package mutating func pass(through packing: inout Packing) {
        packing.pass(&positions)
        packing.pass(&name)
        packing.pass(&notes)
    }
}
