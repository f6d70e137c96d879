import WendIO
import WendModel
import WendSyntax

/// What a reader made of one part of a file. Parts are read on several cores, each into a batch of its own.
@usableFromInline package struct RecordBatch {
    package enum Note {
        case skipped(SkipReason)
        /// An entry that never is a record, such as a Wi-Fi scan.
        case ignored(String)
        /// So many such entries, where a note for each would cost more than reading the records.
        case ignoredMany(String, Int)
        case warning(Message, remedy: Message?)
        /// A warning whose numbers add up over all files: `problem` is followed by the total.
        case counted(String, Int)
        /// A value for which the record model has no room.
        case unread(String)
        case track(Captions.Track)
        /// The file credits OpenStreetMap for its names, as wend writes it.
        case credit
        /// Advice to show if the inputs turn out to hold no history.
        case hint(problem: Message, remedy: Message)
        case deviceName(Device, String)
        case placeLabel(placeID: String, label: String)
        /// For the visits that give only the identifier, since their export keeps its places in another file.
        case placeName(placeID: String, name: String)
        case photo(PhotoFacts)
        /// A time has no zone, and nothing says which is meant. Its record is wrong, so the file must be refused.
        case lacksZone
        /// The records that follow are those of a device of that person, in an input that may hold several people.
        case owner(String, Device)
        /// Those of an archive.
        case corrections([Correction])
    }

    @usableFromInline package var points: [Point] = []
    package private(set) var visits: [Visit] = []
    package private(set) var moves: [Move] = []
    package private(set) var shapes: [Shape] = []
    package var notes: [(sourceLocation: Int, note: Note)] = []
    /// Where the entry being read is: a byte offset within a chunk, else a line. `Input` turns the first into lines.
    @usableFromInline package var sourceLocation = 0

    /// The records with a time that comes twice. They have the first of the two until `RepeatedHours` has seen them.
    var unsure: [UnsureRecord] = []
    /// Whether wend itself stored the records. Their zeros are then kept, and not taken for unknown.
    package var isStored = false

    @usableFromInline var origin: Origin

    package internal(set) var settings: InputSettings
    /// Whether a time was read in the zone that the user gave.
    package private(set) var usesGivenZone = false

    private var hasNotedLackOfZone = false
    /// A hash of each name that this batch has noted as unread.
    private var unreadHashes: [UInt64] = []
    private var lastDevice: (name: [UInt8], device: Device)?
    private var lastZone: (zone: Zone?, validIn: Box) = (nil, .nowhere)
    private var lastCountry: (country: Country?, validIn: Box) = (nil, .nowhere)

    package init(settings: InputSettings) {
        self.settings = settings
        origin = settings.origin
    }

    /// A file that is about to be rewritten must lose no record either.
    private var keepsZeroPositions: Bool { isStored || settings.isForRewriting }

    @inlinable @inline(__always) package mutating func add(_ point: Point) {
        guard point.time.isSupported else { return skipBadTime() }
        var point = point
        point.origin.value = origin
        let hasZero =
            point.position.isZero || point.storedAccuracy.thousandths == 0
            || point.storedVerticalAccuracy.thousandths == 0
        points.append(hasZero ? readingZeros(of: point) : point)
    }

    /// Programs write 0 for an accuracy that they do not know, and 0,0 while they have no fix.
    @usableFromInline func readingZeros(of point: Point) -> Point {
        var point = point
        // A file that is about to be rewritten may have no room for the flag.
        if point.position.isZero, !settings.isForRewriting { point.isOutlier = true }
        if point.accuracy == 0, !isStored { point.accuracy = nil }
        if point.verticalAccuracy == 0, !isStored { point.verticalAccuracy = nil }
        return point
    }

    package mutating func add(_ visit: Visit) {
        guard !visit.position.isZero || keepsZeroPositions else { return skip(.noPosition.of(.visit)) }
        var visit = visit
        visit.origin.value = origin
        if accepts(.visit, start: visit.start, end: visit.end ?? visit.start) { visits.append(visit) }
    }

    package mutating func add(_ move: Move) {
        guard accepts(.move, start: move.start, end: move.end) else { return }
        var move = move
        move.origin.value = origin
        if !keepsZeroPositions {
            if move.from?.isZero == true { move.from = nil }
            if move.to?.isZero == true { move.to = nil }
            if move.route.contains(where: \.isZero) { move.route.removeAll(where: \.isZero) }
        }
        // Millimetres, like every other measure, so that all formats agree.
        move.distance = move.distance.flatMap {
            Move.possibleDistances.contains($0) ? ($0 * 1000).rounded() / 1000 : nil
        }
        move.steps = move.steps.flatMap { $0 >= 0 ? $0 : nil }
        moves.append(move)
    }

    package mutating func add(_ shape: Shape) {
        if shape.positions.isEmpty { skip(.noPosition.of(.shape)) } else { shapes.append(shape) }
    }

    package mutating func note(_ note: Note) { notes.append((sourceLocation, note)) }
    package mutating func skip(_ reason: SkipReason) { note(.skipped(reason)) }
    package mutating func ignore(_ what: String) { note(.ignored(what)) }
    package mutating func ignore(_ what: String, count: Int) { if count > 0 { note(.ignoredMany(what, count)) } }
    /// So many more cases of a warning whose number adds up over all files.
    package mutating func tally(_ problem: String, count: Int = 1) { if count > 0 { note(.counted(problem, count)) } }
    package mutating func warn(_ problem: Message, remedy: Message? = nil) { note(.warning(problem, remedy: remedy)) }

    package mutating func caption(_ track: Captions.Track?) { if let track { note(.track(track)) } }

    /// Call it for each value that is passed over. A name that comes with every point is noted once in a batch, and no
    /// string is made of it again.
    package mutating func leaveUnread(_ name: ByteView) {
        let hash = name.quickHash
        guard !unreadHashes.contains(hash), unreadHashes.count < Self.mostUnreadNames else { return }
        unreadHashes.append(hash)
        note(.unread(name.part(upTo: Self.longestUnreadName).string))
    }

    package mutating func leaveUnread(_ name: String) { name.withByteView { leaveUnread($0) } }

    /// Some files use their data as keys, which must not fill the memory or the report.
    package static let mostUnreadNames = 100
    private static let longestUnreadName = 80

    @usableFromInline mutating func skipBadTime() { skip(.badTime.of(.point)) }

    private mutating func accepts(_ kind: RecordKind, start: Instant, end: Instant) -> Bool {
        let reason: SkipReason? =
            !start.isSupported || !end.isSupported ? .badTime : end < start ? .endsBeforeStart : nil
        if let reason { skip(reason.of(kind)) }
        return reason == nil
    }

    /// The device of that name, without making a string while the name stays the same. Nil for no name.
    package mutating func device(named name: ByteView?) -> Device? {
        guard let name, !name.isEmpty else { return nil }
        if let lastDevice, lastDevice.name.withByteView(name.equals) { return lastDevice.device }
        let device = settings.onlyDevice ?? Device(name.part(upTo: Limits.textSize).string)
        lastDevice = (Array(name), device)
        return device
    }

    /// The device called `owner/name`.
    package mutating func device(named name: ByteView, of owner: ByteView) -> Device? {
        if let lastDevice, lastDevice.name.count == owner.count + 1 + name.count,
            lastDevice.name.starts(with: owner), lastDevice.name.suffix(name.count).elementsEqual(name)
        {
            return lastDevice.device
        }
        return (Array(owner) + [ascii("/")] + name).withByteView { device(named: $0) }
    }

    /// A timestamp without a zone is read in the zone that the user gave, else as its hint or the format's says.
    /// People write down their visits by the clocks there, so those need no hint.
    @inlinable package mutating func placed(_ stamp: Timestamp, at position: Position?, isVisit: Bool = false)
        -> Timestamp
    {
        stamp.isFloating ? timestamp(showing: stamp, at: position, isVisit: isVisit) : stamp
    }

    @usableFromInline mutating func timestamp(showing reading: Timestamp, at position: Position?, isVisit: Bool)
        -> Timestamp
    {
        let hint = reading.hint ?? settings.zoneHint ?? (isVisit ? .local : .unstated)
        if settings.zone != nil { usesGivenZone = true }
        switch (settings.zone, hint) {
        case (.fixed(let zone), _): return Timestamp(showing: reading.instant, in: zone)
        case (.local, _), (nil, .local):
            if let zone = zone(at: position) { return Timestamp(showing: reading.instant, in: zone) }
        case (nil, .utc): return Timestamp(reading.instant)
        case (nil, .unstated): break
        case (nil, _):
            if let offset = country(at: position).flatMap({ hint.offset(inCountry: $0.code) }) {
                return Timestamp(reading.instant - offset.span)
            }
        }
        // A row that waits for a fix is an outlier, and must not stop a log whose fixes all have a zone.
        if !hasNotedLackOfZone, position?.isZero != true || hint == .unstated && settings.zone == nil {
            hasNotedLackOfZone = true
            note(.lacksZone)
        }
        return Timestamp(reading.instant)
    }

    /// On the open sea and without a position, the zone is that of the record before.
    private mutating func zone(at position: Position?) -> Zone? {
        if let position, !position.isZero, !lastZone.validIn.contains(position) {
            let found = settings.geography.zone(at: position)
            lastZone = (found.zone ?? lastZone.zone, found.validIn)
        }
        return lastZone.zone
    }

    private mutating func country(at position: Position?) -> Country? {
        if let position, !position.isZero, !lastCountry.validIn.contains(position) {
            let found = settings.geography.countryAndBox(at: position)
            lastCountry = (found.country ?? lastCountry.country, found.validIn)
        }
        return lastCountry.country
    }
}

extension RecordBatch {
    /// How full a batch was, so that a half-read entry can be taken back.
    package struct Mark {
        fileprivate let counts: (points: Int, visits: Int, moves: Int, shapes: Int, notes: Int)
    }

    package var mark: Mark { Mark(counts: (points.count, visits.count, moves.count, shapes.count, notes.count)) }

    package mutating func rewind(to mark: Mark) {
        points.removeSubrange(mark.counts.points...)
        visits.removeSubrange(mark.counts.visits...)
        moves.removeSubrange(mark.counts.moves...)
        shapes.removeSubrange(mark.counts.shapes...)
        notes.removeSubrange(mark.counts.notes...)
        unreadHashes.removeAll(keepingCapacity: true)
        while let last = unsure.last, last.index >= count(of: last.kind) { unsure.removeLast() }
        hasNotedLackOfZone = false
    }

    /// Keeps the room for points, and forgets what was learned from earlier records.
    package mutating func removeAll() {
        rewind(to: Mark(counts: (0, 0, 0, 0, 0)))
        lastZone = (nil, .nowhere)
        lastCountry = (nil, .nowhere)
        usesGivenZone = false
    }

    /// Takes out the records in `unsure`.
    mutating func removeUnsure() {
        func indices(_ kind: RecordKind) -> RangeSet<Int> {
            RangeSet(unsure.filter { $0.kind == kind }.map { $0.index..<$0.index + 1 })
        }
        points.removeSubranges(indices(.point))
        visits.removeSubranges(indices(.visit))
        moves.removeSubranges(indices(.move))
        unsure = []
    }

    func count(of kind: RecordKind) -> Int {
        switch kind {
        case .point: points.count
        case .visit: visits.count
        case .move: moves.count
        case .shape: shapes.count
        }
    }

    var count: Int { points.count + visits.count + moves.count + shapes.count + notes.count }
}

extension ByteView {
    /// Of the length, and of the first and last eight bytes. That tells the keys of a record apart.
    fileprivate var quickHash: UInt64 {
        guard count >= 8 else { return reduce(UInt64(count)) { $0 << 8 | UInt64($1) } }
        let bytes = UnsafeRawPointer(base)
        let head = bytes.loadUnaligned(as: UInt64.self)
        let tail = bytes.loadUnaligned(fromByteOffset: count - 8, as: UInt64.self)
        return (head &+ UInt64(count)) &* 0x100_0000_01B3 &+ tail
    }
}
