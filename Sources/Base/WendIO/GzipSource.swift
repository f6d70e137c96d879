import CArchive
import WendModel

/// Inflates gzip through zlib, because libarchive's filter does not verify the checksum.
final class GzipSource: ByteSource {
    private let source: ByteReader
    /// zlib keeps a pointer to it, so it must not move.
    private let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    private var isBetweenMembers = false

    static func recognises(_ head: ByteView) -> Bool { head.starts(with: [0x1F, 0x8B, 0x08]) }

    init(_ source: ByteReader) {
        self.source = source
        stream.initialize(to: z_stream())
        inflateInit2_(stream, MAX_WBITS + 16, zlibVersion(), Int32(MemoryLayout<z_stream>.size))
    }

    deinit {
        inflateEnd(stream)
        stream.deallocate()
    }

    func read(into buffer: ByteBuffer, upTo limit: Int) throws -> Int {
        let before = buffer.count
        while buffer.count == before {
            if isBetweenMembers {
                // Tape archives are padded with zeros.
                while source.peek(1).first == 0 { source.consume(1) }
                if source.peek(1).isEmpty, source.failure == nil { return 0 }
                inflateReset(stream)
                isBetweenMembers = false
            }
            try inflate(into: buffer, upTo: limit)
        }
        return buffer.count - before
    }

    private func inflate(into buffer: ByteBuffer, upTo limit: Int) throws {
        let input = source.peek(1 << 16)
        var status = Z_OK
        buffer.append(upTo: limit) { target in
            stream.pointee.next_in = UnsafeMutablePointer(mutating: input.base)
            stream.pointee.avail_in = UInt32(input.count)
            stream.pointee.next_out = target
            stream.pointee.avail_out = UInt32(limit)
            status = CArchive.inflate(stream, Z_NO_FLUSH)
            return limit - Int(stream.pointee.avail_out)
        }
        source.consume(input.count - Int(stream.pointee.avail_in))
        switch status {
        case Z_OK: break
        case Z_STREAM_END: isBetweenMembers = true
        case Z_BUF_ERROR: throw source.failure ?? Diagnostic.broken("the compressed data is cut short")
        default:
            let cause = stream.pointee.msg.map { " (\(String(cString: $0)))" } ?? ""
            throw Diagnostic.broken("the compressed data is damaged" + cause)
        }
    }
}
