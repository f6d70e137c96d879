import WendFormatCore
import WendIO

/// A picture's structure is cut short or contradicts itself.
struct DamagedPicture: Error {}

/// The blocks that say where and when a picture was taken.
struct PictureMetadata {
    /// From its TIFF header on.
    var exif: [UInt8]?
    var xmp: [[UInt8]] = []
}

/// Reads the few parts of a picture or video that hold its metadata. What lies between them is not read from a
/// plain file, and is passed over without being kept in an archive.
final class PictureBytes {
    private let stream: ByteReader
    private var streamOffset = 0
    /// The file, and the offset in the picture at which it begins.
    private var seekable: (file: File, start: Int)?

    init(_ input: Input) throws {
        stream = input.reader
        if input.isOnDisk { seekable = (try File(reading: input.path), 0) }
    }

    init(_ file: File) {
        stream = ByteReader(file)
        seekable = (file, 0)
    }

    /// Offsets must not decrease, unless `allowGoingBack` came first.
    func read(_ count: Int, at offset: Int) throws -> [UInt8] {
        let bytes: [UInt8]
        if let (file, start) = seekable {
            guard offset >= start else { throw DamagedPicture() }
            let buffer = ByteBuffer(capacity: count)
            try file.read(into: buffer, count: count, at: offset - start)
            bytes = Array(buffer.view)
        } else {
            try advance(to: offset)
            bytes = Array(stream.peek(count).part(upTo: count))
        }
        guard bytes.count == count else { throw DamagedPicture() }
        return bytes
    }

    /// Keeps all from the last offset on within reach. In an archive, that takes a private temporary file.
    func allowGoingBack() throws {
        guard seekable == nil else { return }
        let copy = try File.scratch()
        try stream.copy(to: copy)
        seekable = (copy, streamOffset)
    }

    private func advance(to offset: Int) throws {
        guard offset >= streamOffset else { throw DamagedPicture() }
        while streamOffset < offset {
            let wanted = min(offset - streamOffset, 1 << 16)
            let step = min(wanted, stream.peek(wanted).count)
            guard step > 0 else { throw DamagedPicture() }
            stream.consume(step)
            streamOffset += step
        }
    }
}
