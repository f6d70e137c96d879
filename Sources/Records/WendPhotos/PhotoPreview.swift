import WendIO
import WendModel

/// What a browser can show of a photo. wend decodes no pixels, so it takes a JPEG that the camera put into the file.
package struct PhotoPreview {
    package enum Use {
        case thumbnail
        /// The largest picture.
        case viewing
        /// A whole JPEG without any metadata. It is never the thumbnail of a JPEG, which may show what was cropped away.
        case sharing
    }

    package let bytes: [UInt8]
    package let mediaType: String

    /// In bytes, more than any camera's JPEG has.
    private static let sizeLimit = 128 << 20
    /// In bytes, about the least that fills a screen.
    private static let screenSize = 100_000
    private static let mostDirectories = 16

    /// Nil for a video, a damaged photo, and a raw file without a preview. A photo that holds no small picture gives its
    /// large one.
    package init?(of path: String, for use: Use) {
        guard let size = FileStatus(path).flatMap({ $0.isRegular ? $0.size : nil }),
            let file = try? File(reading: path),
            let preview = try? Self.preview(of: PictureBytes(file), size: size, for: use)
        else { return nil }
        self = preview
    }

    private init(heif: [UInt8]) {
        bytes = heif
        mediaType = "image/heif"
    }

    private init?(jpeg: [UInt8], turnedAs exif: TIFF?, for use: Use) {
        let orientation = exif.map(Self.orientation) ?? 1
        guard let bare = BareJPEG(jpeg, orientation: orientation, keepsProfile: use != .sharing),
            bare.isWhole || use != .sharing
        else { return nil }
        bytes = bare.bytes
        mediaType = "image/jpeg"
    }

    private static func preview(of picture: PictureBytes, size: Int, for use: Use) throws -> PhotoPreview? {
        let head = try picture.read(12, at: 0)
        if TIFF.recognises(head) { return try embedded(in: TIFF(picture), for: use) }
        if head.withByteView(CR3.recognises) {
            let (jpeg, exif) = try CR3.preview(in: picture, isSmall: use == .thumbnail)
            return PhotoPreview(jpeg: jpeg, turnedAs: exif, for: use)
        }
        let place = head.withByteView(RAF.recognises) ? try RAF.jpeg(in: picture) : 0..<size
        let isJPEG = try picture.read(3, at: place.lowerBound).withByteView(JPEG.recognises)
        // A HEIC file cannot be rid of its metadata without being written anew.
        guard isJPEG || (head.withByteView(HEIF.recognises) && use != .sharing) else { return nil }
        let metadata = try isJPEG ? JPEG.metadata(in: picture, from: place.lowerBound) : HEIF.metadata(in: picture)
        let exif = metadata.exif.flatMap { try? TIFF(block: $0) }
        if use == .thumbnail, let exif, let thumbnail = try? embedded(in: exif, for: use) { return thumbnail }
        guard place.count <= sizeLimit else { return nil }
        let whole = try picture.read(place.count, at: place.lowerBound)
        // Some browsers decode HEIC, and all of them AVIF.
        return isJPEG ? PhotoPreview(jpeg: whole, turnedAs: exif, for: use) : PhotoPreview(heif: whole)
    }

    private static func orientation(in tiff: TIFF) -> Int {
        (try? tiff.numbers(Tag.orientation, in: tiff.directory(at: tiff.firstOffset)).first) ?? 1
    }

    /// Of the JPEGs that the directories point to, the smallest that is large enough, or else the largest.
    private static func embedded(in tiff: TIFF, for use: Use) throws -> PhotoPreview? {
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
        let enough = use == .thumbnail ? 0 : use == .sharing ? screenSize : .max
        places.sort { min($0.count, $1.count) >= enough ? $0.count < $1.count : $0.count > $1.count }
        for place in places where place.count <= sizeLimit {
            guard (try? tiff.read(3, place.lowerBound))?.withByteView(JPEG.recognises) == true,
                let bytes = try? tiff.read(place.count, place.lowerBound),
                let preview = PhotoPreview(jpeg: bytes, turnedAs: tiff, for: use)
            else { continue }
            return preview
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
