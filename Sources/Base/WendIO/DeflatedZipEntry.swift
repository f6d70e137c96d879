import WendModel

#if os(Linux)
    import CISAL
    import WendModel
    import WendPlatform

    /// One entry of a zip on disk, inflated by ISA-L, which is several times as fast as the zlib inside libarchive.
    /// libarchive still finds the entry. Offsets and flags are those of PKWARE's APPNOTE, sections 4.3.7 and 4.3.9.
    final class DeflatedZipEntry: ByteSource {
        private let file: File
        private let source: any ByteSource
        /// The size by the zip's index, and the bytes given so far.
        private let size: Int
        private var givenCount = 0
        /// Nil if it follows the data, as in a zip that was written as a stream.
        private let checksum: UInt32?

        private let state: UnsafeMutablePointer<inflate_state>
        private let block = ByteBuffer()
        private var blockSize = DeflatedZipEntry.headerReach
        /// Where in the file `block` ends.
        private var offset: Int
        private var isDamaged = false

        /// A header is looked for this far before the data. One with a longer name is left to libarchive.
        private static let headerReach = 4096
        private static let largestBlock = 1 << 17
        private static let fixedHeaderSize = 30
        private static let headerSignature: UInt32 = 0x0403_4B50
        private static let descriptorSignature: UInt32 = 0x0807_4B50
        private static let deflateMethod: UInt32 = 8
        private static let checksumFollowsFlag: UInt32 = 1 << 3

        /// Nil unless the header of a deflated entry ends at `dataOffset`. `source` reads from `file`, and counts.
        init?(in file: File, through source: any ByteSource, dataOffset: Int, size: Int) throws {
            let reach = min(dataOffset, Self.headerReach)
            try file.read(into: block, count: reach, at: dataOffset - reach)
            guard let header = Self.header(endingWith: block.view), header.littleEndian(8..<10) == Self.deflateMethod
            else { return nil }
            self.file = file
            self.source = source
            self.size = size
            offset = dataOffset
            checksum = header.littleEndian(6..<8) & Self.checksumFollowsFlag == 0 ? header.littleEndian(14..<18) : nil
            state = .allocate(capacity: 1)
            isal_inflate_init(state)
            state.pointee.crc_flag = UInt32(ISAL_GZIP_NO_HDR)
        }

        deinit { state.deallocate() }

        /// What was inflated before a fault is given first, so that it can be salvaged.
        func read(into buffer: ByteBuffer, upTo limit: Int) throws -> Int {
            let before = buffer.count
            while buffer.count == before {
                guard !isDamaged, givenCount <= size else { throw Diagnostic.damagedArchive("it cannot be inflated") }
                guard state.pointee.block_state != ISAL_BLOCK_FINISH else {
                    guard givenCount == size, try hasRightChecksum() else {
                        throw Diagnostic.damagedArchive("it does not match its checksum")
                    }
                    break
                }
                let hasInput = try state.pointee.avail_in > 0 || readBlock()
                inflate(into: buffer, upTo: limit)
                if !hasInput, buffer.count == before { isDamaged = true }
            }
            return buffer.count - before
        }

        private func inflate(into buffer: ByteBuffer, upTo limit: Int) {
            let room = min(limit, Int(Int32.max))
            buffer.append(upTo: room) { target in
                state.pointee.next_out = target
                state.pointee.avail_out = UInt32(room)
                isDamaged = isal_inflate(state) != ISAL_DECOMP_OK
                let count = room - Int(state.pointee.avail_out)
                givenCount += count
                return count
            }
        }

        /// False at the end of the file. Blocks start small, which keeps a look at a photo cheap.
        private func readBlock() throws -> Bool {
            // libarchive goes on from where it left the file.
            let resumeOffset = try file.seek(to: 0, from: SEEK_CUR)
            try file.seek(to: offset)
            block.removeAll()
            offset += try source.read(into: block, upTo: blockSize)
            try file.seek(to: resumeOffset)
            blockSize = min(blockSize * 2, Self.largestBlock)
            state.pointee.next_in = UnsafeMutablePointer(mutating: block.view.base)
            state.pointee.avail_in = UInt32(block.count)
            return block.count > 0
        }

        private func hasRightChecksum() throws -> Bool {
            if let checksum { return checksum == state.pointee.crc }
            // ISA-L has taken whole bytes beyond the end of the data into its buffer of bits.
            let end = offset - Int(state.pointee.avail_in) - Int(state.pointee.read_in_length) / 8
            let descriptor = ByteBuffer()
            try file.read(into: descriptor, count: 8, at: end)
            guard descriptor.count == 8 else { return false }
            let (first, second) = (descriptor.view.littleEndian(0..<4), descriptor.view.littleEndian(4..<8))
            // The signature is optional.
            return first == state.pointee.crc || (first == Self.descriptorSignature && second == state.pointee.crc)
        }

        /// The local header whose name and extra field reach exactly to the end of `bytes`.
        private static func header(endingWith bytes: ByteView) -> ByteView? {
            stride(from: bytes.count - fixedHeaderSize, through: 0, by: -1).lazy.map(bytes.part(from:)).first {
                $0.littleEndian(0..<4) == headerSignature
                    && $0.count == fixedHeaderSize + Int($0.littleEndian(26..<28) + $0.littleEndian(28..<30))
            }
        }
    }

    extension ByteView {
        fileprivate func littleEndian(_ range: Range<Int>) -> UInt32 { UInt32(littleEndianBytes: part(range)) }
    }
#endif
