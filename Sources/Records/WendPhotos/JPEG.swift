import WendIO

/// Finds the EXIF block and the XMP packet among the segments at the start of a JPEG file.
enum JPEG {
    static func recognises(_ head: ByteView) -> Bool { head.starts(with: [0xFF, 0xD8, 0xFF]) }

    /// `start` is where the JPEG begins in the file.
    static func metadata(in picture: PictureBytes, from start: Int = 0) throws -> PictureMetadata {
        var found = PictureMetadata()
        do {
            try readSegments(of: picture, from: start, into: &found)
        } catch {
            // If the EXIF block was read whole, damage further on does not matter.
            if found.exif == nil { throw error }
        }
        return found
    }

    private static func readSegments(of picture: PictureBytes, from start: Int, into found: inout PictureMetadata)
        throws
    {
        var offset = start + 2
        for _ in 0..<segmentLimit {
            let header = try picture.read(4, at: offset)
            var end = offset + 2 + (Int(header[2]) << 8 | Int(header[3]))
            guard header[0] == 0xFF else { throw DamagedPicture() }
            switch header[1] {
            case Marker.padding: end = offset + 1
            case Marker.scan, Marker.end: return
            case Marker.application1:
                if found.exif == nil, let first = try exifPart(at: offset, in: picture) {
                    let block = joined(first, in: picture)
                    found.exif = block.bytes
                    end = block.end
                } else if let packet = try xmpPacket(in: offset + 4..<max(end, offset + 4), of: picture) {
                    found.xmp = [packet]
                }
            default: break
            }
            if found.exif != nil, !found.xmp.isEmpty { return }
            offset = end
        }
        throw DamagedPicture()
    }

    /// Nil unless the segment with that content holds XMP.
    private static func xmpPacket(in content: Range<Int>, of picture: PictureBytes) throws -> [UInt8]? {
        let size = xmpSignature.count
        guard content.count > size, try picture.read(size, at: content.lowerBound) == xmpSignature else { return nil }
        return try picture.read(content.count - size, at: content.lowerBound + size)
    }

    private typealias Part = (bytes: [UInt8], end: Int)

    /// Far more than any real picture has, so that a damaged one cannot take long.
    private static let segmentLimit = 10_000
    private static let signature = Array("Exif\0".utf8)
    private static let xmpSignature = Array("http://ns.adobe.com/xap/1.0/\0".utf8)
    /// The bytes of a segment's marker, length, signature and padding.
    private static let partHeaderSize = 10

    /// Nil unless the segment at `offset` holds EXIF.
    private static func exifPart(at offset: Int, in picture: PictureBytes) throws -> Part? {
        let header = try picture.read(partHeaderSize, at: offset)
        let size = 2 + (Int(header[2]) << 8 | Int(header[3]))
        guard header.starts(with: [0xFF, Marker.application1]), header.dropFirst(4).starts(with: signature),
            size > partHeaderSize
        else { return nil }
        return (try picture.read(size - partHeaderSize, at: offset + partHeaderSize), offset + size)
    }

    /// A block that outgrows its segment goes on in the next ones. One with a TIFF header is a second block.
    private static func joined(_ first: Part, in picture: PictureBytes) -> Part {
        var block = first
        while block.bytes.count < ExifTags.sizeLimit, let next = try? exifPart(at: block.end, in: picture),
            !ExifTags.hasHeader(next.bytes)
        {
            block.bytes += next.bytes
            block.end = next.end
        }
        return block
    }

    enum Marker {
        static let end: UInt8 = 0xD9
        static let scan: UInt8 = 0xDA
        static let application1: UInt8 = 0xE1
        static let padding: UInt8 = 0xFF
    }
}
