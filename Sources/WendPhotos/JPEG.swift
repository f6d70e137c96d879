import WendIO

/// Finds the EXIF block among the segments at the start of a JPEG file.
enum JPEG {
    static func recognises(_ head: ByteView) -> Bool { head.starts(with: [0xFF, 0xD8, 0xFF]) }

    /// From its TIFF header on. Nil when the picture has none.
    static func exif(in picture: PictureBytes) throws -> [UInt8]? {
        let signature = Array("Exif\0".utf8)
        var offset = 2
        for _ in 0..<segmentLimit {
            let header = try picture.read(4, at: offset)
            let length = Int(header[2]) << 8 | Int(header[3])
            guard header[0] == 0xFF else { throw DamagedPicture() }
            switch header[1] {
            case Marker.padding:
                offset += 1
                continue
            case Marker.scan, Marker.end: return nil
            case Marker.application1 where length > 8:
                if try picture.read(signature.count, at: offset + 4) == signature {
                    return try picture.read(length - 8, at: offset + 10)
                }
            default: break
            }
            offset += 2 + length
        }
        throw DamagedPicture()
    }

    private static let segmentLimit = 10_000

    private enum Marker {
        static let end: UInt8 = 0xD9
        static let scan: UInt8 = 0xDA
        static let application1: UInt8 = 0xE1
        static let padding: UInt8 = 0xFF
    }
}
