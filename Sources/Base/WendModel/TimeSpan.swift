/// A length of time, to the millisecond.
@usableFromInline package struct TimeSpan: Hashable, Comparable, AdditiveArithmetic, Sendable {
    @usableFromInline package var milliseconds: Int64

    @inlinable package init(milliseconds: Int64) { self.milliseconds = milliseconds }

    @inlinable package static var zero: Self { Self(milliseconds: 0) }
    @inlinable package static func seconds(_ count: Int) -> Self { Self(milliseconds: Int64(count) * 1000) }
    @inlinable package static func minutes(_ count: Int) -> Self { seconds(count * 60) }
    @inlinable package static func hours(_ count: Int) -> Self { seconds(count * 3600) }
    @inlinable package static func days(_ count: Int) -> Self { seconds(count * 86400) }

    @inlinable package var seconds: Double { Double(milliseconds) / 1000 }
    @inlinable package var magnitude: Self { Self(milliseconds: abs(milliseconds)) }

    @inlinable package static func * (count: Int, span: Self) -> Self {
        Self(milliseconds: Int64(count) * span.milliseconds)
    }
    @inlinable package static func < (a: Self, b: Self) -> Bool { a.milliseconds < b.milliseconds }
    @inlinable package static func + (a: Self, b: Self) -> Self { Self(milliseconds: a.milliseconds + b.milliseconds) }
    @inlinable package static func - (a: Self, b: Self) -> Self { Self(milliseconds: a.milliseconds - b.milliseconds) }
}
