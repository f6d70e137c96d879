import WendFormatCore
import WendIO

// Positions and times from photos, videos and their sidecars. These formats stand apart from the others because
// Apple's SDKs lack libexif.

/// The formats of this module.
package let photoFormats: [any Format] = [PictureFile(), VideoFile(), XMPSidecar(), GooglePhotosSidecar()]

/// The usual extensions of the pictures, videos and XMP sidecars among them.
package let photoExtensions = PictureFile.rawExtensions.union([
    "avif", "heic", "heif", "jpeg", "jpg", "mov", "mp4", "xmp",
])

/// JPEG, HEIC and raw pictures, for the position and time in their EXIF block or XMP packet.
struct PictureFile: PhotoFormat, BinaryFormat {
    let name = "photo"
    let summary = "JPEG, HEIC and raw photos"
    let capabilities = Capabilities.ofShots

    /// Maps and scans are TIFF files too, and Canon's raw videos begin like its pictures. So the content alone does not show a photo.
    static let rawExtensions: Set = [
        "3fr", "arw", "cr2", "cr3", "dng", "erf", "iiq", "nef", "nrw", "orf", "pef", "raf", "rw2", "rwl", "sr2", "srw",
    ]

    func recognise(_ probe: Probe) -> Confidence? {
        let head = probe.head(512)
        if JPEG.recognises(head) || HEIF.recognises(head) { return .certain }
        let isRaw = Self.rawExtensions.contains(probe.path.fileExtension)
        if TIFF.recognises(head) || CR3.recognises(head) || RAF.recognises(head), isRaw || probe.isNamed {
            return .certain
        }
        // A picture whose start is lost should be counted as damaged. One that is only misnamed is not.
        let name = probe.path.fileName.lowercased()
        let isOtherPicture = head.part(upTo: 4).dropFirst().elementsEqual("PNG".utf8) || head.hasPrefix("RIFF")
        let hasExtension = isRaw || [".jpg", ".jpeg", ".heic", ".heif"].contains(where: name.hasSuffix)
        return hasExtension && !isOtherPicture && !name.hasPrefix(".") ? .plausible : nil
    }

    func read(_ input: Input) throws {
        var facts = PhotoFacts.orDamaged { try Self.facts(of: input) }
        facts.exclusion = PhotoOrigin.exclusion(path: input.path) ?? facts.exclusion
        input.batch.note(.photo(facts))
    }

    /// The camera wrote the EXIF block, so that comes first. XMP fills in what it lacks.
    private static func facts(of input: Input) throws -> PhotoFacts {
        let head = input.reader.peek(12)
        let find: (PictureBytes) throws -> PictureMetadata
        switch head {
        case _ where JPEG.recognises(head): find = { try JPEG.metadata(in: $0) }
        case _ where HEIF.recognises(head): find = HEIF.metadata
        case _ where TIFF.recognises(head): find = TIFF.metadata
        case _ where CR3.recognises(head): find = CR3.metadata
        case _ where RAF.recognises(head): find = RAF.metadata
        default: throw DamagedPicture()
        }
        let metadata = try find(PictureBytes(input))
        let tags = try metadata.exif.map(tags)
        func exifFacts(at position: Position?) -> PhotoFacts? {
            tags.map { ExifFacts(tags: $0, settings: input.settings, otherPosition: position).facts }
        }
        let own = exifFacts(at: nil) ?? PhotoFacts()
        guard !own.isComplete, !metadata.xmp.isEmpty else { return own }

        let xmp = try XMP(packets: metadata.xmp, settings: input.settings).facts
        var facts = exifFacts(at: xmp.draft.position.value) ?? xmp
        if own.draft.position.value == nil, !xmp.draft.position.isAbsent {
            facts.draft.position = xmp.draft.position
            facts.draft.point = xmp.draft.point
        }
        if facts.draft.time.value == nil, !xmp.draft.time.isAbsent { facts.draft.time = xmp.draft.time }
        return facts
    }

    private static func tags(in block: [UInt8]) throws -> ExifTags {
        let tiff = block.count > LargeExif.largestBlockForLibexif ? try LargeExif(TIFF(block: block)).repacked() : block
        guard let tags = ExifTags(tiff: tiff) else { throw DamagedPicture() }
        return tags
    }
}
