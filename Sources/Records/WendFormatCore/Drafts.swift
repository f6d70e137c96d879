import WendIO
import WendModel
import WendSyntax

/// A value that a record cannot do without, as far as it has been read.
@usableFromInline package enum Required<Value> {
    case absent
    /// It was there, but could not be understood.
    case unreadable
    case found(Value)

    @inlinable package init(_ value: Value?) { self = value.map(Self.found) ?? .unreadable }

    @inlinable package var value: Value? {
        if case .found(let value) = self { value } else { nil }
    }

    @inlinable package var isAbsent: Bool {
        if case .absent = self { true } else { false }
    }

    /// For a value that may come under several keys, where an empty one must not erase what another gave.
    package func or(_ earlier: Self) -> Self { isAbsent ? earlier : self }
}

extension Required: BitwiseCopyable where Value: BitwiseCopyable {}

extension Required<Position> {
    /// From degrees that were read one by one.
    @inlinable @inline(__always) package init(latitude: Required<Double>, longitude: Required<Double>) {
        if let latitude = latitude.value, let longitude = longitude.value {
            self.init(Position(latitude: latitude, longitude: longitude))
        } else {
            self = latitude.isAbsent || longitude.isAbsent ? .absent : .unreadable
        }
    }
}

/// A point whose values arrive in any order.
@usableFromInline package struct PointDraft {
    @usableFromInline package var time = Required<Timestamp>.absent
    @usableFromInline package var position = Required<Position>.absent
    /// The optional values. Its time and position are placeholders.
    @usableFromInline package var point = Point(time: Instant(milliseconds: 0), position: .placeholder)

    @inlinable package init() {}
}

/// A visit or a move whose values arrive in any order.
package struct SpanDraft {
    package var start = Required<Timestamp>.absent
    package var end = Required<Timestamp>.absent
    /// It counts where there is no end. Unlike a clock reading, it is not changed by clocks that go back.
    package var duration: TimeSpan?
    /// They take precedence over the offsets in the timestamps.
    package var offset: UTCOffset?
    package var endOffset: UTCOffset?
    /// Of a visit.
    package var position = Required<Position>.absent
    /// The optional values of each kind. Their times and the visit's position are placeholders.
    package var visit = Visit(start: Instant(milliseconds: 0), end: nil, position: .placeholder)
    package var move = Move(start: Instant(milliseconds: 0), end: Instant(milliseconds: 0))

    package init() {}
}

extension RecordBatch {
    /// Adds the point, or skips it with the reason.
    @inlinable @inline(__always) package mutating func add(_ draft: PointDraft) {
        guard let position = draft.position.value, let stamp = draft.time.value else {
            return skip(.point, lacking: draft.position, or: draft.time)
        }
        let time = placed(stamp, at: position)
        var point = draft.point
        point.time = time.instant
        point.position = position
        if point.offset == nil { point.offset = time.offset }
        add(point)
        if time.comesTwice { noteUnsure(draft, at: time) }
    }

    /// Adds the visit, or skips it with the reason.
    package mutating func addVisit(_ draft: SpanDraft) {
        guard let position = draft.position.value, let stamp = draft.start.value else {
            return skip(.visit, lacking: draft.position, or: draft.start)
        }
        if case .unreadable = draft.end { return skip(.badTime.of(.visit)) }
        let start = placed(stamp, at: position, isVisit: true)
        let statedEnd = draft.end.value.map { placed($0, at: position, isVisit: true) }
        let end = draft.ending(at: statedEnd, after: start)
        var visit = draft.visit
        visit.position = position
        visit.start = start.instant
        visit.end = end?.instant
        visit.offset = draft.offset ?? start.offset
        visit.endOffset = draft.endOffset ?? end?.offset
        if visit.endOffset == visit.offset { visit.endOffset = nil }
        let index = visits.count
        add(visit)
        if visits.count > index { noteIfUnsure(.visit(draft), index: index, start: start, end: statedEnd) }
    }

    /// Adds the move, or skips it with the reason.
    package mutating func addMove(_ draft: SpanDraft) {
        var move = draft.move
        let lacksTime = draft.start.isAbsent || draft.end.isAbsent && draft.duration == nil
        let start = draft.start.value.map { placed($0, at: move.from ?? move.route.first) }
        let statedEnd = draft.end.value.map { placed($0, at: move.to ?? move.route.last) }
        guard let start, let end = draft.ending(at: statedEnd, after: start) else {
            return skip(lacksTime ? .noTime.of(.move) : .badTime.of(.move))
        }
        move.start = start.instant
        move.end = end.instant
        move.offset = draft.offset ?? start.offset
        move.endOffset = draft.endOffset ?? end.offset
        if move.endOffset == move.offset { move.endOffset = nil }
        let index = moves.count
        add(move)
        if moves.count > index { noteIfUnsure(.move(draft), index: index, start: start, end: statedEnd) }
    }

    @usableFromInline mutating func noteUnsure(_ draft: PointDraft, at time: Timestamp) {
        guard time.instant.isSupported else { return }
        noteIfUnsure(.point(draft), index: points.count - 1, start: time, end: nil)
    }

    private mutating func noteIfUnsure(
        _ draft: @autoclosure () -> UnsureRecord.Draft, index: Int, start: Timestamp, end: Timestamp?
    ) {
        guard start.comesTwice || end?.comesTwice == true else { return }
        unsure.append(UnsureRecord(draft: draft(), index: index, times: [start] + (end.map { [$0] } ?? [])))
    }

    @usableFromInline package mutating func skip(
        _ kind: RecordKind, lacking position: Required<Position>, or time: Required<Timestamp>
    ) {
        skip(.lacking(position, time).of(kind))
    }
}

extension SpanDraft {
    /// Its end, given its times with their zones. An end that would lie before the start is the later of two.
    fileprivate func ending(at stated: Timestamp?, after start: Timestamp) -> Timestamp? {
        if let stated { return stated.instant < start.instant ? stated.secondTime : stated }
        return duration.map { Timestamp(start.instant + $0, offset: start.offset) }
    }
}

extension SkipReason {
    /// For a record that lacks at least one of the two.
    package static func lacking(_ position: Required<Position>, _ time: Required<Timestamp>) -> SkipReason {
        switch position {
        case .absent: .noPosition
        case .unreadable: .badPosition
        case .found: time.isAbsent ? .noTime : .badTime
        }
    }
}

extension JSONCursor {
    /// What `read` makes of the value, unless it is `null`.
    @inlinable @inline(__always)
    package mutating func required<Value>(_ read: (inout JSONCursor) throws -> Value?) throws -> Required<Value> {
        guard peek() == ascii("n") else { return Required(try read(&self)) }
        try skip()
        return .absent
    }

    @inlinable @inline(__always) package mutating func requiredTime() throws -> Required<Timestamp> {
        try required { try $0.timestamp() }
    }

    @inlinable @inline(__always) package mutating func requiredNumber() throws -> Required<Double> {
        try required { try $0.number() }
    }

    /// Minutes east of UTC.
    package mutating func offsetMinutes() throws -> UTCOffset? { try integer().flatMap { UTCOffset(minutes: Int($0)) } }
}

extension Required<Timestamp> {
    /// For sources that spell every time in one zone, wherever the person was.
    @inlinable package mutating func forgetOffset() {
        guard var stamp = value, stamp.offset != nil else { return }
        stamp.offset = nil
        self = .found(stamp)
    }
}
