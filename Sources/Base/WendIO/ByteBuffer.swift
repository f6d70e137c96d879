import WendPlatform

/// Growable bytes. There is always `padding` room beyond the end, so that scanners may load whole vectors there.
@usableFromInline package final class ByteBuffer {
    @inlinable package static var padding: Int { 128 }

    // The exclusivity checks would cost more than the appends that they guard.
    @usableFromInline @exclusivity(unchecked) var storage: UnsafeMutablePointer<UInt8>
    @usableFromInline @exclusivity(unchecked) var capacity: Int
    @usableFromInline @exclusivity(unchecked) var used = 0

    package init(capacity: Int = 256) {
        self.capacity = capacity
        storage = Self.resize(nil, to: capacity)
    }

    deinit { free(storage) }

    @inlinable package var count: Int { used }
    @inlinable package var view: ByteView { ByteView(base: storage, count: used) }

    /// The bytes, followed in memory by zeros.
    package var paddedView: ByteView {
        (storage + used).update(repeating: 0, count: Self.padding)
        return view
    }

    /// Lets `fill` write up to `limit` bytes at the end. It returns how many it wrote.
    @inlinable @inline(__always)
    package func append(upTo limit: Int, _ fill: (UnsafeMutablePointer<UInt8>) throws -> Int) rethrows {
        if capacity &- used < limit { grow(by: limit) }
        let count = used
        used = try count &+ fill(storage + count)
    }

    @inlinable @inline(__always) package func append(_ byte: UInt8) {
        append(upTo: 1) {
            $0.pointee = byte
            return 1
        }
    }

    @inlinable @inline(__always) package func append(_ bytes: ByteView) {
        append(upTo: bytes.count) {
            memcpy($0, bytes.base, bytes.count)
            return bytes.count
        }
    }

    @inlinable @inline(__always) package func append(_ literal: StaticString) { append(ByteView(literal)) }

    /// Appends the text as it is, with no escaping.
    package func append(verbatim text: String) { text.withByteView { append($0) } }

    @inlinable package func keepFirst(_ count: Int) { used = Swift.min(used, Swift.max(0, count)) }
    @inlinable package func removeAll() { used = 0 }

    package func removeFirst(_ count: Int) {
        let rest = view.part(from: count)
        memmove(storage, rest.base, rest.count)
        used = rest.count
    }

    /// Trades contents with `other`, without copying.
    package func swap(with other: ByteBuffer) {
        Swift.swap(&storage, &other.storage)
        Swift.swap(&capacity, &other.capacity)
        Swift.swap(&used, &other.used)
    }

    @usableFromInline func grow(by extra: Int) {
        capacity = max(capacity * 2, used + extra)
        storage = Self.resize(storage, to: capacity)
    }

    /// `realloc` moves large blocks by remapping, so that growing never holds two copies.
    private static func resize(_ old: UnsafeMutableRawPointer?, to capacity: Int) -> UnsafeMutablePointer<UInt8> {
        guard let memory = realloc(old, capacity + padding) else { fatalError("out of memory") }
        return memory.assumingMemoryBound(to: UInt8.self)
    }
}
