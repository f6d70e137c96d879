import WendFormatCore
import WendIO
import WendSyntax

/// QuickTime and MP4 videos, for the one position at which they were shot.
struct VideoFile: PhotoFormat, BinaryFormat {
    let name = "video"
    let summary = "MOV and MP4 videos"
    let capabilities = Capabilities.ofShots

    func recognise(_ probe: Probe) -> Confidence? {
        let head = probe.head(12)
        guard head.count == 12, !HEIF.recognises(head) else { return nil }
        switch head.part(4..<8) {
        case "ftyp":
            // Sound files and Canon's raw pictures are made of the same boxes.
            let brand = head.part(8..<12)
            return brand == "M4A " || brand == "M4B " || brand == "M4P " || brand == "crx " ? nil : .certain
        // Old QuickTime files state no type.
        case "moov", "mdat", "wide", "free", "skip": return probe.path.lowercased().hasSuffix(".mov") ? .plausible : nil
        default: return nil
        }
    }

    func read(_ input: Input) throws {
        var facts = PhotoFacts.orDamaged {
            try Self.facts(from: VideoBoxes(PictureBytes(input)), path: input.path, settings: input.settings)
        }
        facts.exclusion = PhotoOrigin.exclusion(path: input.path) ?? facts.exclusion
        input.batch.note(.photo(facts))
    }

    private static func facts(from boxes: VideoBoxes, path: String, settings: InputSettings) throws -> PhotoFacts {
        var facts = PhotoFacts()
        if let place = boxes.place, !place.position.unlessZero.isAbsent {
            facts.draft.position = place.position
            // 0 stands for unknown.
            facts.draft.point.altitude = place.altitude == 0 ? nil : place.altitude
            facts.draft.point.accuracy = boxes.accuracy
        } else {
            facts = try XMP(packets: boxes.xmp, settings: settings).facts
        }
        // The header's time is that of the file, which a copy or an edit may renew, so any other comes first.
        let stated = Required<Timestamp>.firstOfPhoto(boxes.dates, now: settings.now)
        if facts.draft.time.value == nil { facts.draft.time = stated }
        let header = boxes.clock.time(ofFileAt: path, hasPosition: boxes.place != nil, settings: settings)
        if facts.draft.time.value == nil, !header.isAbsent { facts.draft.time = header }
        facts.placeClock(in: settings.geography)
        return facts
    }
}
