import WendModel

#if os(Linux)
    import CISAL
#endif

extension ByteView {
    /// The header and the trailer of a gzip member, in bytes.
    private static let gzipFrameSize = 18

    package var isGzip: Bool { GzipSource.recognises(self) }

    /// The content of one small gzip member. Nil if it is damaged, or states a size above `limit`.
    package func gunzipped(limit: Int) -> [UInt8]? {
        guard isGzip, count >= Self.gzipFrameSize else { return nil }
        let size = Int(littleEndianBytes: part(from: count - 4))
        return size <= limit ? inflated(toSize: size) : nil
    }

    #if os(Linux)
        /// ISA-L is several times as fast as zlib, and checks the trailer too.
        private func inflated(toSize size: Int) -> [UInt8]? {
            let state = UnsafeMutablePointer<inflate_state>.allocate(capacity: 1)
            defer { state.deallocate() }
            isal_inflate_init(state)
            state.pointee.crc_flag = UInt32(ISAL_GZIP)
            state.pointee.next_in = UnsafeMutablePointer(mutating: base)
            state.pointee.avail_in = UInt32(count)
            var isWhole = false
            let content = [UInt8](unsafeUninitializedCapacity: size + 1) { room, filled in
                state.pointee.next_out = room.baseAddress
                state.pointee.avail_out = UInt32(size + 1)
                isWhole = isal_inflate(state) == ISAL_DECOMP_OK && state.pointee.block_state == ISAL_BLOCK_FINISH
                filled = size + 1 - Int(state.pointee.avail_out)
            }
            return isWhole && content.count == size ? content : nil
        }
    #else
        private func inflated(toSize size: Int) -> [UInt8]? {
            let reader = ByteReader(GzipSource(ByteReader(copying: self)))
            let content = Array(reader.peek(size + 1))
            return reader.failure == nil && content.count == size ? content : nil
        }
    #endif
}
