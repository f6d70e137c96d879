import WendIO

/// Finds the EXIF block and the XMP packets of a HEIC or AVIF file. Its `meta` box lists items (`iinf`) and where they
/// lie (`iloc`).
enum HEIF {
    static func recognises(_ head: ByteView) -> Bool {
        guard head.count >= 12, head.part(4..<8) == "ftyp" else { return false }
        switch head.part(8..<12) {
        case "heic", "heix", "heim", "heis", "hevc", "hevx", "mif1", "mif2", "msf1", "avif", "avis": return true
        default: return false
        }
    }

    static func metadata(in picture: PictureBytes) throws -> PictureMetadata {
        var meta = BoxFields(try metaBox(in: picture))
        _ = try meta.take(4)
        let boxes = try meta.boxes()
        func box(_ name: String) -> BoxFields? { boxes.first { $0.name == name }?.content }
        let items = try box("iinf").map(metadataItems) ?? []
        let placed = try items.compactMap { item -> (isExif: Bool, place: ItemLocation)? in
            let place = try box("iloc").flatMap { try Self.place(of: item.id, in: $0) }
            if place == nil, item.isExif { throw DamagedPicture() }
            return place.map { (item.isExif, $0) }
        }

        var found = PictureMetadata()
        // In the order of the file, since an archive cannot be read backwards.
        for item in placed.sorted(by: { $0.place.start < $1.place.start }) {
            let content = Result { try bytes(at: item.place, in: picture, inlineData: box("idat")) }
            if item.isExif {
                found.exif = try tiffBlock(ofItem: content.get())
            } else if let packet = try? content.get() {
                found.xmp.append(packet)
            }
        }
        return found
    }

    private struct ItemLocation {
        let isInMeta: Bool
        let extents: [Range<Int>]

        var start: Int { extents.first?.lowerBound ?? 0 }
    }

    private static func bytes(at place: ItemLocation, in picture: PictureBytes, inlineData: BoxFields?) throws
        -> [UInt8]
    {
        var bytes: [UInt8] = []
        for extent in place.extents {
            let count = min(extent.count, ExifTags.sizeLimit - bytes.count)
            if place.isInMeta {
                var data = inlineData ?? BoxFields([])
                _ = try data.take(extent.lowerBound)
                bytes += try data.take(count).rest
            } else {
                bytes += try picture.read(count, at: extent.lowerBound)
            }
        }
        return bytes
    }

    private static func tiffBlock(ofItem bytes: [UInt8]) throws -> [UInt8] {
        var block = BoxFields(bytes)
        let headerOffset = try block.number(bytes: 4)
        _ = try block.take(headerOffset)
        return Array(block.rest.starts(with: "Exif".utf8) ? block.rest.dropFirst(6) : block.rest)
    }

    // These are far above any real picture, and keep a damaged one from taking much time or memory.
    private static let mostBoxes = 1000
    private static let mostMetaBytes = 4 << 20
    private static let mostXMPPackets = 8

    private static func metaBox(in picture: PictureBytes) throws -> [UInt8] {
        var offset = 0
        for _ in 0..<mostBoxes {
            var header = BoxFields(try picture.read(16, at: offset))
            let box = try header.boxHeader()
            guard box.size >= box.headerSize else { break }
            if box.name == "meta", box.size <= mostMetaBytes {
                return try picture.read(box.size - box.headerSize, at: offset + box.headerSize)
            }
            // Some Android phones put the data first, and only then say where in it the EXIF block is.
            if box.name == "mdat" { try picture.allowGoingBack() }
            offset += box.size
        }
        throw DamagedPicture()
    }

    /// The first EXIF item, and the XMP items, of which a depth map or a mask may each have one.
    private static func metadataItems(in list: BoxFields) throws -> [(id: Int, isExif: Bool)] {
        var list = list
        let version = try list.number(bytes: 4) >> 24
        _ = try list.take(version == 0 ? 2 : 4)
        var exif: [Int] = []
        var xmp: [Int] = []
        for var entry in try list.boxes().filter({ $0.name == "infe" }).map(\.content) {
            let version = try entry.number(bytes: 4) >> 24
            guard version >= 2 else { continue }
            let item = try entry.number(bytes: version == 2 ? 2 : 4)
            _ = try entry.take(2)
            let type = try entry.name()
            if type == "Exif" { exif.append(item) }
            // The item's name and its content type follow, each ended by a zero.
            let contentType = entry.rest.drop { $0 != 0 }.dropFirst()
            if type == "mime", contentType.starts(with: "application/rdf+xml".utf8) { xmp.append(item) }
        }
        return exif.prefix(1).map { ($0, true) } + xmp.prefix(mostXMPPackets).map { ($0, false) }
    }

    private static func place(of item: Int, in list: BoxFields) throws -> ItemLocation? {
        var list = list
        let version = try list.number(bytes: 4) >> 24
        let sizes = try list.number(bytes: 2)
        let offsetSize = sizes >> 12
        let lengthSize = sizes >> 8 & 15
        let baseSize = sizes >> 4 & 15
        let indexSize = version == 0 ? 0 : sizes & 15
        let idSize = version < 2 ? 2 : 4
        for _ in 0..<(try list.number(bytes: idSize)) {
            let id = try list.number(bytes: idSize)
            let method = version == 0 ? 0 : try list.number(bytes: 2) & 15
            _ = try list.take(2)
            let base = try list.number(bytes: baseSize)
            let count = try list.number(bytes: 2)
            var table = try list.take(count * (indexSize + offsetSize + lengthSize))
            guard id == item, method <= 1 else { continue }
            let extents = try (0..<count).map { _ in
                _ = try table.take(indexSize)
                let start = base + (try table.number(bytes: offsetSize))
                return start..<start + (try table.number(bytes: lengthSize))
            }
            return ItemLocation(isInMeta: method == 1, extents: extents)
        }
        return nil
    }
}
