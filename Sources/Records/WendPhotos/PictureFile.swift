import WendFormatCore
import WendIO

// Positions and times from photos, videos and their sidecars. These formats stand apart from the others because
// Apple's SDKs lack libexif.

/// The formats of this module.
package let photoFormats: [any Format] = [PictureFile(), VideoFile(), XMPSidecar(), GooglePhotosSidecar()]

/// JPEG and HEIC pictures, for the position and time in their EXIF block or XMP packet.
struct PictureFile: PhotoFormat, BinaryFormat {
    let name = "photo"
    let summary = "JPEG and HEIC photos"
    let capabilities = Capabilities.ofShots

    func recognise(_ probe: Probe) -> Confidence? {
        let head = probe.head(512)
        if JPEG.recognises(head) || HEIF.recognises(head) { return .certain }
        // A picture whose start is lost should be counted as damaged. One that is only misnamed is not.
        let name = probe.path.fileName.lowercased()
        let isOtherPicture = head.part(upTo: 4).dropFirst().elementsEqual("PNG".utf8) || head.hasPrefix("RIFF")
        let hasExtension = [".jpg", ".jpeg", ".heic", ".heif"].contains(where: name.hasSuffix)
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
        guard let find = JPEG.recognises(head) ? JPEG.metadata : HEIF.recognises(head) ? HEIF.metadata : nil else {
            throw DamagedPicture()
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
        let tiff = block.count > LargeExif.largestBlockForLibexif ? try LargeExif(tiff: block).repacked() : block
        guard let tags = ExifTags(tiff: tiff) else { throw DamagedPicture() }
        return tags
    }
}
