import WendFormatCore
import WendIO

/// The file in which a photo manager keeps what it knows of a picture: `IMG_1.xmp` or `IMG_1.jpg.xmp`.
struct XMPSidecar: PhotoFormat {
    let name = "xmp"
    let summary = "The XMP files beside photos, raw files and videos"
    let capabilities = Capabilities.ofShots

    func recognise(_ probe: Probe) -> Confidence? {
        let hasExtension = probe.path.lowercased().hasSuffix(".xmp")
        return probe.xmlRoot == "xmpmeta" || probe.xmlRoot == "xapmeta" || (hasExtension && probe.xmlRoot == "RDF")
            ? .certain : nil
    }

    func read(_ input: Input) throws {
        var facts = PhotoFacts.orDamaged { try XMP(reading: input).facts }
        let name = input.path.fileName
        // A damaged sidecar is counted on its own, so that it does not take its picture with it.
        if facts.exclusion == nil {
            facts.describedName = String(name[..<(name.lastIndex(of: ".") ?? name.endIndex)])
            facts.isBesidePicture = true
        }
        facts.exclusion = PhotoOrigin.exclusion(path: input.path) ?? facts.exclusion
        input.batch.sourceLocation = 0
        input.batch.note(.photo(facts))
    }
}
