/// The metadata of an invented picture, and the bytes of files that hold it.
package struct TestPhoto {
    package var latitude: Double? = 52.52
    package var longitude = 13.405
    package var taken: String? = "2023:07:01 14:30:00"
    package var offset: String?
    package var fraction: String?
    package var comment: String?
    package var altitude: Double?
    /// Without it, 1 for a negative altitude and else 0.
    package var altitudeReference: UInt8?
    package var status: String?
    package var xmp: String?
    package var camera: String?
    package var orientation: Int?
    /// Of the EXIF block.
    package var isLittleEndian = false
    package var satellite: (date: String, hour: Int, minute: Int, second: Int)?

    package init(_ change: (inout TestPhoto) -> Void = { _ in }) { change(&self) }

    package var jpeg: [UInt8] {
        let jfif = [0xFF, 0xE0] + number(16, 2) + Array("JFIF\0".utf8) + [1, 1, 0, 0, 1, 0, 1, 0, 0]
        let tiff = tiff
        let segmentRoom = 0xFFFF - 8
        let exif = stride(from: 0, to: tiff.count, by: segmentRoom).flatMap { start -> [UInt8] in
            let part = Array(tiff[start...].prefix(segmentRoom))
            return [0xFF, 0xE1] + number(part.count + 8, 2) + Array("Exif\0\0".utf8) + part
        }
        let packet = xmp.map { Array("http://ns.adobe.com/xap/1.0/\0\($0)".utf8) }
        let segments = jfif + exif + (packet.map { [0xFF, 0xE1] + number($0.count + 2, 2) + $0 } ?? [])
        return [0xFF, 0xD8] + segments + [0xFF, 0xDA, 0, 2, 0, 0, 0xFF, 0xD9]
    }

    /// `pixels` bytes stand for the picture, before the EXIF block.
    package func heic(pixels: Int = 100, isMetaLast: Bool = false) -> [UInt8] {
        let exif = number(6, 4) + Array("Exif\0\0".utf8) + tiff
        let packet = Array((xmp ?? "").utf8)
        let types = ["hvc1", "Exif"] + (xmp == nil ? [] : ["mime\0application/rdf+xml"])
        func meta(exifAt offset: Int) -> [UInt8] {
            let items = types.enumerated().flatMap { id, type in
                box("infe", [2, 0, 0, 0] + number(id + 1, 2) + [0, 0] + Array(type.utf8) + [0])
            }
            let extents = [(offset - pixels, pixels), (offset, exif.count), (offset + exif.count, packet.count)]
            let places = extents.prefix(types.count).enumerated().flatMap { id, place in
                [number(id + 1, 2), number(0, 4), number(1, 2), number(place.0, 4), number(place.1, 4)].joined()
            }
            let list =
                box("iinf", number(types.count, 6) + items)
                + box("iloc", [1, 0, 0, 0, 0x44, 0] + number(types.count, 2) + places)
            return box("meta", number(0, 4) + list)
        }
        let type = box("ftyp", Array("heic\0\0\0\0mif1heic".utf8))
        let data = box("mdat", (0..<pixels).map { UInt8(truncatingIfNeeded: $0 &* 31) } + exif + packet)
        let offset = type.count + 8 + pixels
        return isMetaLast
            ? type + data + meta(exifAt: offset) : type + meta(exifAt: offset + meta(exifAt: pixels).count) + data
    }

    /// Canon's raw file, in which the second directory and the GPS directory are TIFF blocks of their own.
    package func cr3(preview: [UInt8] = []) -> [UInt8] {
        func block(_ entries: [Entry]) -> [UInt8] { tiffHeader + directory(entries, at: 8) }
        let blocks = box("CMT1", block(firstEntries)) + box("CMT2", block(exifEntries)) + box("CMT4", block(gpsEntries))
        let metadata = box(
            "uuid", number(0x85C0_B687_820F, 6) + number(0x11E0_8111, 4) + number(0xF4CE_462B_6A48, 6) + blocks)
        let identifier = number(0xEAF4_2B5E_1C98, 6) + number(0x4B88_B9FB, 4) + number(0xB7DC_406E_4D16, 6)
        let picture = box("PRVW", number(0, 8) + number(preview.count, 8) + preview)
        return box("ftyp", Array("crx \0\0\0\0crx isom".utf8)) + box("moov", metadata)
            + box("uuid", identifier + number(1, 8) + picture)
    }

    /// Fujifilm's raw file, whose header points to a JPEG.
    package var raf: [UInt8] {
        let header = Array("FUJIFILMCCD-RAW ".utf8) + [UInt8](repeating: 0, count: 68)
        return header + number(100, 4) + number(jpeg.count, 4) + number(0, 8) + jpeg + Array("sensor".utf8)
    }

    /// A TIFF-based raw file, which ends in its preview.
    package func raw(preview: [UInt8] = []) -> [UInt8] {
        func place(_ start: Int) -> [Entry] {
            [(0x201, 4, 1, field(start, 4)), (0x202, 4, 1, field(preview.count, 4))]
        }
        return tiff(adding: place(tiff(adding: place(0)).count)) + preview
    }

    private typealias Entry = (tag: Int, type: Int, count: Int, value: [UInt8])

    private var tiff: [UInt8] { tiff(adding: []) }

    private var tiffHeader: [UInt8] { (isLittleEndian ? [0x49, 0x49] : [0x4D, 0x4D]) + field(42, 2) + field(8, 4) }

    private var firstEntries: [Entry] {
        let entries: [Entry?] = [text(0x110, camera), orientation.map { (0x112, 3, 1, field($0, 2)) }]
        return entries.compactMap(\.self)
    }

    private func box(_ name: String, _ content: [UInt8]) -> [UInt8] {
        number(content.count + 8, 4) + name.utf8 + content
    }

    private func tiff(adding more: [Entry]) -> [UInt8] {
        func first(exif: Int, gps: Int) -> [UInt8] {
            let pointers: [Entry] = [(0x8769, 4, 1, field(exif, 4)), (0x8825, 4, 1, field(gps, 4))]
            return directory(firstEntries + more + pointers, at: 8)
        }
        let exifStart = 8 + first(exif: 0, gps: 0).count
        let exif = directory(exifEntries, at: exifStart)
        let gpsStart = exifStart + exif.count
        return tiffHeader + first(exif: exifStart, gps: gpsStart) + exif + directory(gpsEntries, at: gpsStart)
    }

    private var exifEntries: [Entry] {
        let comment = comment.map { "ASCII\0\0\0" + $0 }
        return [text(0x9003, taken), text(0x9011, offset), text(0x9286, comment), text(0x9291, fraction)]
            .compactMap(\.self)
    }

    private var gpsEntries: [Entry] {
        guard let latitude else { return [] }
        func degrees(_ value: Double) -> [Double] {
            let whole = abs(value).rounded(.down)
            return [whole, 0, (abs(value) - whole) * 3600]
        }
        let entries: [Entry?] = [
            text(1, latitude < 0 ? "S" : "N"), fractions(2, degrees(latitude)),
            text(3, longitude < 0 ? "W" : "E"), fractions(4, degrees(longitude)),
            altitude.map { (5, 1, 1, [altitudeReference ?? ($0 < 0 ? 1 : 0)]) },
            altitude.map { fractions(6, [abs($0)]) },
            satellite.map { fractions(7, [$0.hour, $0.minute, $0.second].map(Double.init)) },
            text(9, status), text(0x1D, satellite?.date),
        ]
        return entries.compactMap(\.self)
    }

    private func text(_ tag: Int, _ text: String?) -> Entry? { text.map { (tag, 2, $0.utf8.count + 1, $0.utf8 + [0]) } }

    private func fractions(_ tag: Int, _ values: [Double]) -> Entry {
        (tag, 5, values.count, values.flatMap { field(Int(($0 * 1e5).rounded()), 4) + field(100_000, 4) })
    }

    private func directory(_ entries: [Entry], at start: Int) -> [UInt8] {
        var (table, values) = (field(entries.count, 2), [UInt8]())
        for entry in entries {
            table += field(entry.tag, 2) + field(entry.type, 2) + field(entry.count, 4)
            if entry.value.count <= 4 {
                table += (entry.value + [0, 0, 0]).prefix(4)
            } else {
                table += field(start + 6 + entries.count * 12 + values.count, 4)
                values += entry.value
            }
        }
        return table + field(0, 4) + values
    }

    private func field(_ value: Int, _ size: Int) -> [UInt8] {
        isLittleEndian ? number(value, size).reversed() : number(value, size)
    }

    private func number(_ value: Int, _ size: Int) -> [UInt8] {
        (0..<size).reversed().map { UInt8(truncatingIfNeeded: value >> ($0 * 8)) }
    }
}
