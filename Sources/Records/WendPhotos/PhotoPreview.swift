import WendIO
import WendModel

/// What a browser can show of a photo. wend decodes no pixels, so it takes a JPEG that the camera put into the file.
package struct PhotoPreview {
    package let bytes: [UInt8]
    package let mediaType: String

    /// In bytes, more than any camera's JPEG has.
    private static let sizeLimit = 128 << 20
    private static let mostDirectories = 16

    /// Nil for a video, a damaged photo, and a raw file without a preview. A photo that holds no small picture gives its
    /// large one.
    package init?(of path: String, isSmall: Bool) {
        guard let size = FileStatus(path).flatMap({ $0.isRegular ? $0.size : nil }),
            let file = try? File(reading: path),
            let preview = try? Self.preview(of: PictureBytes(file), size: size, isSmall: isSmall)
        else { return nil }
        self = preview
    }

    private init(bytes: [UInt8], mediaType: String) {
        self.bytes = bytes
        self.mediaType = mediaType
    }

    private static func preview(of picture: PictureBytes, size: Int, isSmall: Bool) throws -> PhotoPreview? {
        let head = try picture.read(12, at: 0)
        if TIFF.recognises(head) { return try embedded(in: TIFF(picture), isSmall: isSmall) }
        let isJPEG = head.withByteView(JPEG.recognises)
        guard isJPEG || head.withByteView(HEIF.recognises) else { return nil }
        let block = try (isJPEG ? JPEG.metadata(in: picture) : HEIF.metadata(in: picture)).exif
        let exif = block.flatMap { try? TIFF(block: $0) }
        if isSmall, let exif, let thumbnail = try? embedded(in: exif, isSmall: true) { return thumbnail }
        guard size <= sizeLimit else { return nil }
        let whole = try picture.read(size, at: 0)
        // Some browsers decode HEIC, and all of them AVIF.
        return isJPEG
            ? jpeg(whole, orientation: exif.map(orientation) ?? 1) : PhotoPreview(bytes: whole, mediaType: "image/heif")
    }

    private static func orientation(in tiff: TIFF) -> Int {
        (try? tiff.numbers(Tag.orientation, in: tiff.directory(at: tiff.firstOffset)).first) ?? 1
    }

    /// The smallest or the largest JPEG that the directories point to.
    private static func embedded(in tiff: TIFF, isSmall: Bool) throws -> PhotoPreview? {
        var places: [Range<Int>] = []
        var offsets = [try tiff.firstOffset]
        for _ in 0..<mostDirectories {
            guard let offset = offsets.popLast(), offset > 0, let entries = try? tiff.directory(at: offset) else {
                continue
            }
            offsets += tiff.numbers(Tag.subdirectories, in: entries).prefix(mostDirectories)
            if let next = try? tiff.offset(after: entries, at: offset) { offsets.append(next) }
            for (start, length) in [(Tag.jpegStart, Tag.jpegLength), (Tag.stripStarts, Tag.stripLengths)] {
                let (starts, lengths) = (tiff.numbers(start, in: entries), tiff.numbers(length, in: entries))
                if starts.count == 1, lengths.count == 1 { places.append(starts[0]..<starts[0] + lengths[0]) }
            }
            for entry in entries where entry.tag == Tag.panasonicJPEG {
                places.append(tiff.offset(of: entry)..<tiff.offset(of: entry) + entry.count)
            }
        }
        places.sort { isSmall ? $0.count < $1.count : $0.count > $1.count }
        for place in places where place.count <= sizeLimit {
            guard (try? tiff.read(3, place.lowerBound))?.withByteView(JPEG.recognises) == true,
                let bytes = try? tiff.read(place.count, place.lowerBound),
                let preview = jpeg(bytes, orientation: orientation(in: tiff))
            else { continue }
            return preview
        }
        return nil
    }

    /// The picture with its orientation in the place of its EXIF and XMP. Nil for the lossless JPEG of a sensor's
    /// data, which no browser decodes.
    private static func jpeg(_ bytes: [UInt8], orientation: Int) -> PhotoPreview? {
        var kept: [UInt8] = [0xFF, 0xD8, 0xFF, 0xE1, 0, 34]
        kept += "Exif\0\0MM\0*".utf8
        kept += [0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, UInt8(clamping: orientation), 0, 0, 0, 0, 0, 0]
        var offset = 2
        while offset + 4 <= bytes.count, bytes[offset] == 0xFF {
            let end = min(offset + 2 + (Int(bytes[offset + 2]) << 8 | Int(bytes[offset + 3])), bytes.count)
            switch bytes[offset + 1] {
            case JPEG.Marker.padding:
                offset += 1
                continue
            case JPEG.Marker.losslessFrame: return nil
            case JPEG.Marker.scan: return PhotoPreview(bytes: kept + bytes[offset...], mediaType: "image/jpeg")
            case JPEG.Marker.application1: break
            default: kept += bytes[offset..<end]
            }
            offset = end
        }
        return nil
    }

    private enum Tag {
        static let panasonicJPEG = 0x2E
        static let stripStarts = 0x111
        static let orientation = 0x112
        static let stripLengths = 0x117
        static let subdirectories = 0x14A
        static let jpegStart = 0x201
        static let jpegLength = 0x202
    }
}
