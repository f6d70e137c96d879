import WendIO

/// Canon's raw files since 2018. They are made of a video's boxes, and hold each EXIF directory as a TIFF block of its
/// own. The layout is that of ExifTool's `Canon::uuid` table, and of Laurent Clévy's description of the format.
enum CR3 {
    /// The first bytes of the identifiers of Canon's `uuid` boxes.
    private static let (metadataID, previewID) = (0x85C0_B687_820F, 0xEAF4_2B5E_1C98)
    private static let identifierSize = 16
    /// The bytes before the JPEG in the content of the boxes for the thumbnail and the preview.
    private static let (thumbnailHeader, previewHeader) = (16, 48)

    // These are far above any real picture, and keep a damaged one from taking much time or memory.
    private static let mostBoxes = 100
    private static let mostContentBytes = 16 << 20

    static func recognises(_ head: ByteView) -> Bool { head.count >= 12 && head.part(4..<12) == "ftypcrx " }

    static func metadata(in picture: PictureBytes) throws -> PictureMetadata {
        let boxes = try metadataBoxes(in: picture)
        guard let first = boxes["CMT1"] else { throw DamagedPicture() }
        let parts = try [("CMT2", LargeExif.exifTag), ("CMT4", LargeExif.gpsTag)].compactMap { name, tag in
            try boxes[name].map { block -> LargeExif.Part in
                let tiff = try TIFF(block: block)
                return (tag, tiff, try tiff.firstOffset)
            }
        }
        return PictureMetadata(exif: try LargeExif(TIFF(block: first)).repacked(with: parts))
    }

    /// Neither JPEG states its orientation, so that comes with the first EXIF directory.
    static func preview(in picture: PictureBytes, isSmall: Bool) throws -> (jpeg: [UInt8], exif: TIFF?) {
        let boxes = try metadataBoxes(in: picture)
        let exif = boxes["CMT1"].flatMap { try? TIFF(block: $0) }
        if isSmall, let thumbnail = boxes["THMB"] { return (Array(thumbnail.dropFirst(thumbnailHeader)), exif) }
        let content = try find("uuid", identifiedBy: previewID, within: PictureBytes.whole, of: picture)
        return (try bytes(in: content.dropFirst(previewHeader), of: picture), exif)
    }

    private static func metadataBoxes(in picture: PictureBytes) throws -> [String: [UInt8]] {
        let movie = try find("moov", within: PictureBytes.whole, of: picture)
        let content = try find("uuid", identifiedBy: metadataID, within: movie, of: picture)
        let boxes = try BoxFields(bytes(in: content.dropFirst(identifierSize), of: picture)).boxes()
        return Dictionary(boxes.map { ($0.name, Array($0.content.rest)) }) { first, _ in first }
    }

    /// Where the content of the first such box lies.
    private static func find(
        _ name: String, identifiedBy identifier: Int? = nil, within range: Range<Int>, of picture: PictureBytes
    ) throws -> Range<Int> {
        var offset = range.lowerBound
        for _ in 0..<mostBoxes {
            let box = try picture.box(at: offset, before: range.upperBound)
            offset = box.content.upperBound
            guard box.name == name else { continue }
            guard let identifier else { return box.content }
            var start = BoxFields(try picture.read(6, at: box.content.lowerBound))
            if try start.number(bytes: 6) == identifier { return box.content }
        }
        throw DamagedPicture()
    }

    private static func bytes(in range: Range<Int>, of picture: PictureBytes) throws -> [UInt8] {
        guard range.count <= mostContentBytes else { throw DamagedPicture() }
        return try picture.read(range.count, at: range.lowerBound)
    }
}
