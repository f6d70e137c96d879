/// One fix: where a device was at an instant. Measures are kept to three decimals, and nil means unknown.
public struct Point: Hashable, Sendable, BitwiseCopyable {
    // Millions of points are held and spilled, so the fields are packed into 48 bytes without heap references.

    /// When the fix was taken.
    public var time: Instant
    /// Where it was taken.
    public var position: Position
    @usableFromInline package var storedAccuracy = Measure.unknown
    @usableFromInline package var storedAltitude = Measure.unknown
    @usableFromInline package var storedVerticalAccuracy = Measure.unknown
    @usableFromInline package var storedSpeed = Measure.unknown
    @usableFromInline package var storedCourse = Measure.unknown
    /// 0 without a device. Numbers differ between runs, so they are never stored or used for ordering.
    @usableFromInline package var deviceNumber: UInt32 = 0
    @usableFromInline var storedOffset = Int16.min
    @usableFromInline var resolvedOffset = Derived(Int16(0))
    @usableFromInline var storedSource: UInt8 = 0
    @usableFromInline var flags: UInt8 = 0
    @usableFromInline package var origin = Derived(Origin.unknown)

    /// A fix about which nothing else is known.
    @inlinable public init(time: Instant, position: Position) {
        self.time = time
        self.position = position
    }

    /// Radius of uncertainty in metres. A negative value means unknown, as in Apple's data.
    @inlinable public var accuracy: Double? {
        get { storedAccuracy.value }
        set { storedAccuracy = Measure(newValue).unlessNegative }
    }

    /// Metres above the source's reference level.
    @inlinable public var altitude: Double? {
        get { storedAltitude.value }
        set { storedAltitude = Measure(newValue) }
    }

    /// Uncertainty of the altitude in metres. A negative value means unknown.
    @inlinable public var verticalAccuracy: Double? {
        get { storedVerticalAccuracy.value }
        set { storedVerticalAccuracy = Measure(newValue).unlessNegative }
    }

    /// Metres a second. A negative value means unknown.
    @inlinable public var speed: Double? {
        get { storedSpeed.value }
        set { storedSpeed = Measure(newValue).unlessNegative }
    }

    /// Degrees from true north, below 360. A negative value means unknown.
    @inlinable public var course: Double? {
        get { storedCourse.value }
        set {
            storedCourse = Measure(newValue).unlessNegative
            if storedCourse.isKnown { storedCourse.thousandths %= 360_000 }
        }
    }

    /// The device that took the fix.
    @inlinable public var device: Device? {
        get { deviceNumber == 0 ? nil : Device(number: deviceNumber) }
        set { deviceNumber = newValue?.number ?? 0 }
    }

    /// The offset at that place, only when the source states it. A `Z` never does.
    @inlinable public var offset: UTCOffset? {
        get { storedOffset == .min ? nil : UTCOffset(stored: storedOffset) }
        set { storedOffset = newValue?.storedMinutes ?? .min }
    }

    /// How the fix was obtained.
    @inlinable public var source: FixSource? {
        get { storedSource == 0 ? nil : FixSource(code: storedSource) }
        set { storedSource = newValue?.code ?? 0 }
    }

    /// Whether the point is from a phone export's thinned, minute-rounded track and not a raw fix.
    @inlinable public var isPath: Bool {
        get { flags & 1 != 0 }
        set { flags = newValue ? flags | 1 : flags & ~1 }
    }

    /// Whether the fix is known to be wrong: the source says so, it lies at 0,0, or its clock was years behind.
    @inlinable public var isOutlier: Bool {
        get { flags & 2 != 0 }
        set { flags = newValue ? flags | 2 : flags & ~2 }
    }

    /// Whether wend added the point and no device recorded it.
    @inlinable public var isInferred: Bool {
        get { flags & 4 != 0 }
        set { flags = newValue ? flags | 4 : flags & ~4 }
    }
}

extension Point {
    /// The offset for days and clock times, which the pipeline works out.
    @inlinable package var localOffset: UTCOffset {
        get { UTCOffset(stored: resolvedOffset.value) }
        set { resolvedOffset.value = newValue.storedMinutes }
    }

    /// The time on the clocks there. Reading works the offset out: it is UTC in a point that has not been read.
    @inlinable public var localTime: LocalTime { LocalTime(time, offset: localOffset) }

    /// Equal for points of one device and one layer, which may be joined into a line.
    @inlinable package var trackKey: UInt64 { UInt64(deviceNumber) << 1 | (isPath ? 1 : 0) }
}

/// An optional quantity in thousandths. Values beyond ±2,147,483 are held at that limit.
@usableFromInline package struct Measure: Hashable, Sendable, BitwiseCopyable {
    @usableFromInline package var thousandths: Int32

    @inlinable package init(thousandths: Int32) { self.thousandths = thousandths }

    @inlinable @inline(__always) package init(_ value: Double?) {
        guard let value, value.isFinite else {
            self = .unknown
            return
        }
        thousandths = Int32(truncatingIfNeeded: min(max(value * 1000, -2_147_483_000), 2_147_483_000).nearestInteger)
    }

    @inlinable @inline(__always) package init(whole value: Int64) {
        thousandths = Int32(truncatingIfNeeded: min(max(value, -2_147_483), 2_147_483) &* 1000)
    }

    @inlinable package static var unknown: Measure { Measure(thousandths: .min) }
    @inlinable package var isKnown: Bool { thousandths != .min }
    @inlinable package var value: Double? { isKnown ? Double(thousandths) / 1000 : nil }
    @inlinable package var unlessNegative: Measure { thousandths < 0 ? .unknown : self }
}

/// A value that the pipeline notes on a record. It is no part of the record, so comparisons pass over it.
@usableFromInline package struct Derived<Value: Sendable & BitwiseCopyable>: Hashable, Sendable, BitwiseCopyable {
    @usableFromInline package var value: Value

    @inlinable package init(_ value: Value) { self.value = value }
    @inlinable package static func == (_: Self, _: Self) -> Bool { true }
    @inlinable package func hash(into _: inout Hasher) {}
}
