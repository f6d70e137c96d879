/// Bytes that are read once, from the start.
package protocol ByteSource: AnyObject {
    /// Appends at most `limit` bytes and returns their number, which is 0 only at the end.
    func read(into buffer: ByteBuffer, upTo limit: Int) throws -> Int
}

/// Somewhere that bytes go.
package protocol ByteSink: AnyObject {
    func write(_ bytes: ByteView) throws
}

/// A source that is at its end from the start.
private final class NoBytes: ByteSource {
    func read(into _: ByteBuffer, upTo _: Int) -> Int { 0 }
}

/// A sink for bytes that are read only to be checked.
package final class Discard: ByteSink {
    package init() {}
    package func write(_: ByteView) {}
}

extension ByteBuffer: ByteSink {
    package func write(_ bytes: ByteView) { append(bytes) }

    /// Passes the bytes on once there are enough to be worth a write.
    package func drainIfFull(into sink: any ByteSink) throws {
        guard count >= 1 << 16 else { return }
        try sink.write(view)
        removeAll()
    }
}

/// A source that can be looked into before it is read, and that takes bytes back.
package final class ByteReader: ByteSource {
    let source: any ByteSource
    private let buffer = ByteBuffer()
    private var start = 0
    private var isDrained = false
    /// A failure waits until the bytes before it have been read, so that they can be salvaged.
    package private(set) var failure: (any Error)?

    package init(_ source: any ByteSource) { self.source = source }

    /// Reads a copy of these bytes.
    package convenience init(copying bytes: ByteView) {
        self.init(NoBytes())
        unread(bytes)
    }

    /// At least `count` of the next bytes, followed in memory by zeros; fewer only at the end or before a `failure`.
    package func peek(_ count: Int) -> ByteView {
        if buffer.count - start < count, !isDrained {
            buffer.removeFirst(start)
            start = 0
            while buffer.count < count, take(into: buffer, upTo: max(count - buffer.count, 512)) > 0 {}
        }
        return buffer.paddedView.part(from: start)
    }

    /// Passes over bytes that `peek` has shown.
    package func consume(_ count: Int) { start += count }

    /// Makes `bytes` the next to be read.
    package func unread(_ bytes: ByteView) {
        let joined = ByteBuffer(capacity: bytes.count + buffer.count - start)
        joined.append(bytes)
        joined.append(buffer.view.part(from: start))
        buffer.swap(with: joined)
        start = 0
    }

    package func read(into target: ByteBuffer, upTo limit: Int) throws -> Int {
        if start < buffer.count {
            let bytes = buffer.view.part(from: start).part(upTo: limit)
            target.append(bytes)
            start += bytes.count
            return bytes.count
        }
        let count = take(into: target, upTo: limit)
        if count == 0, let failure { throw failure }
        return count
    }

    private func take(into target: ByteBuffer, upTo limit: Int) -> Int {
        guard !isDrained else { return 0 }
        do {
            let count = try source.read(into: target, upTo: limit)
            isDrained = count == 0
            return count
        } catch {
            failure = error
            isDrained = true
            return 0
        }
    }
}

extension ByteSource {
    /// Passes everything that is left to `sink`.
    package func copy(to sink: some ByteSink) throws {
        let buffer = ByteBuffer(capacity: 1 << 16)
        while try read(into: buffer, upTo: 1 << 16) > 0 {
            try sink.write(buffer.view)
            buffer.removeAll()
        }
    }
}
