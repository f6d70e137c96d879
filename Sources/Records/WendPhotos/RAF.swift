import WendIO

/// Fujifilm's raw files. Their header points to a whole JPEG, which holds the EXIF block. The layout is that of
/// ExifTool's `ProcessRAF`.
enum RAF {
    private static let placeOfPointer = 84

    static func recognises(_ head: ByteView) -> Bool { head.hasPrefix("FUJIFILM") }

    static func metadata(in picture: PictureBytes) throws -> PictureMetadata {
        try JPEG.metadata(in: picture, from: jpeg(in: picture).lowerBound)
    }

    static func jpeg(in picture: PictureBytes) throws -> Range<Int> {
        var pointer = BoxFields(try picture.read(8, at: placeOfPointer))
        let start = try pointer.number(bytes: 4)
        return try start..<start + pointer.number(bytes: 4)
    }
}
