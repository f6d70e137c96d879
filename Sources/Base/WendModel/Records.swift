// The record model that every other target shares. A `History` holds `Point`s, `Visit`s, `Move`s and `Shape`s, and a
// `Correction` is the user's word on them. Time is an `Instant`, and every error is a `Diagnostic`.

/// Time spent at one place.
public struct Visit: Hashable, Sendable, Codable {
    /// The arrival.
    public var start: Instant
    /// The departure. Nil while the visit is open.
    public var end: Instant?
    /// Where it was.
    public var position: Position
    /// The offset there on arrival, only when the source states it.
    public var offset: UTCOffset?
    /// The offset there on departure, only when the source states one that differs from `offset`.
    public var endOffset: UTCOffset?
    /// The place's name.
    public var name: String?
    /// The place's address.
    public var address: String?
    /// What the person wrote about the visit.
    public var notes: String?
    /// The source's identifier of the place.
    public var placeID: String?
    /// What the place is to the person, such as `home` or `work`, in the source's letter case.
    public var label: String?
    /// Whether it lies inside another visit, and so adds nothing to totals.
    public var isNested = false
    /// Whether the person confirmed or entered it.
    public var isConfirmed = false
    /// Whether wend worked it out from points.
    public var isInferred = false
    package var localOffsets = Derived(LocalOffsets())
    /// Of a waypoint: a number that all waypoints of its file share, for this run only.
    package var waypointFile = Derived<Int?>(nil)
    private var distinctness = Derived(false)
    package var origin = Derived(Origin.unknown)
    package var exportEnd = Derived<Instant?>(nil)

    private enum CodingKeys: CodingKey {
        case start, end, position, offset, endOffset, name, address, notes, placeID, label
        case isNested, isConfirmed, isInferred, localOffsets
    }

    /// A visit about which nothing else is known.
    public init(start: Instant, end: Instant?, position: Position) {
        self.start = start
        self.end = end
        self.position = position
    }

    /// Whether it is a waypoint so near another that it would pass for a duplicate. It then matches only a visit at
    /// its very position.
    package var isDistinct: Bool {
        get { distinctness.value }
        set { distinctness.value = newValue }
    }

    package var duration: TimeSpan? { end.map { $0 - start } }
    /// The arrival on the clocks there. Reading works the offset out: it is UTC in a visit that has not been read.
    public var localStart: LocalTime { LocalTime(start, offset: localOffsets.value.start) }
    /// The departure on the clocks there.
    public var localEnd: LocalTime? { end.map { LocalTime($0, offset: localOffsets.value.end) } }
}

/// Travel between two places.
public struct Move: Hashable, Sendable, Codable {
    /// The departure.
    public var start: Instant
    /// The arrival.
    public var end: Instant
    /// The offset where it began, only when the source states it.
    public var offset: UTCOffset?
    /// The offset where it ended, only when the source states one that differs from `offset`.
    public var endOffset: UTCOffset?
    /// The way of travelling.
    public var mode: TravelMode?
    /// Metres travelled.
    public var distance: Double?
    /// Steps taken.
    public var steps: Int?
    /// Where it began.
    public var from: Position?
    /// Where it ended.
    public var to: Position?
    /// The name of the place where it began.
    public var fromName: String?
    /// The name of the place where it ended.
    public var toName: String?
    /// A title, or the line that was ridden.
    public var name: String?
    /// The way that it took, without times.
    public var route: [Position] = []
    /// Whether wend worked it out from points.
    public var isInferred = false
    package var localOffsets = Derived(LocalOffsets())
    package var origin = Derived(Origin.unknown)
    package var exportEnd = Derived<Instant?>(nil)

    private enum CodingKeys: CodingKey {
        case start, end, offset, endOffset, mode, distance, steps, from, to, fromName, toName, name, route
        case isInferred, localOffsets
    }

    /// In metres. Whatever a source states within it is kept, since its millimetres still count exactly.
    package static let possibleDistances = 0..<1e12

    /// A move about which nothing else is known.
    public init(start: Instant, end: Instant) {
        self.start = start
        self.end = end
    }

    package var duration: TimeSpan { end - start }
    /// The departure on the clocks there. Reading works the offset out: it is UTC in a move that has not been read.
    public var localStart: LocalTime { LocalTime(start, offset: localOffsets.value.start) }
    /// The arrival on the clocks where it ended.
    public var localEnd: LocalTime { LocalTime(end, offset: localOffsets.value.end) }

    /// The route with the end positions that it lacks.
    package var line: [Position] {
        var line = route
        if let from, from != line.first { line.insert(from, at: 0) }
        if let to, to != line.last { line.append(to) }
        return line
    }
}

/// Geometry without time: a marker (one position) or a line (several).
public struct Shape: Hashable, Sendable, Codable {
    /// The marker's position, or the line's vertices.
    public var positions: [Position]
    /// What the source calls it.
    public var name: String?
    /// What the person wrote about it.
    public var notes: String?

    /// A marker or a line.
    public init(positions: [Position], name: String? = nil, notes: String? = nil) {
        self.positions = positions
        self.name = name
        self.notes = notes
    }
}

/// The offsets for days and clock times at both ends of a visit or move, which the pipeline works out.
package struct LocalOffsets: Sendable, BitwiseCopyable, Codable {
    package let start: UTCOffset
    package let end: UTCOffset

    package init(start: UTCOffset = .utc, end: UTCOffset = .utc) {
        self.start = start
        self.end = end
    }
}

/// Something that takes time.
package protocol Lasting {
    var start: Instant { get }
    var instants: Range<Instant> { get }
}

/// What visits and moves have in common.
package protocol Span: Lasting, Hashable, Sendable {
    static var kind: RecordKind { get }
    var localStart: LocalTime { get }
    var isInferred: Bool { get }
    var origin: Derived<Origin> { get set }
    /// Of a segment of Google's exports: when the latest export that told it ends.
    var exportEnd: Derived<Instant?> { get set }
}

extension Instant {
    /// The `exportEnd` of every Takeout. A history leaves the Takeout when it moves to the phone, so all phone exports
    /// are later.
    package static var endOfTakeouts: Instant { Instant(milliseconds: 0) }
}

extension Visit: Span { package static var kind: RecordKind { .visit } }
extension Move: Span { package static var kind: RecordKind { .move } }

extension Visit {
    /// Empty for an open visit.
    package var instants: Range<Instant> { start..<max(start, end ?? start) }
    package var dates: ClosedRange<CalendarDate> { localStart.dates(until: localEnd ?? localStart) }
}

extension Move {
    package var instants: Range<Instant> { start..<max(start, end) }
    package var dates: ClosedRange<CalendarDate> { localStart.dates(until: localEnd) }
}
