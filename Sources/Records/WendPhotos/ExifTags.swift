import CExif
import WendIO

/// The tags of an EXIF block, through libexif.
final class ExifTags {
    struct Tag {
        fileprivate let directory: ExifIfd
        fileprivate let number: UInt16

        static func image(_ number: UInt16) -> Tag { Tag(directory: EXIF_IFD_0, number: number) }
        static func exif(_ number: UInt16) -> Tag { Tag(directory: EXIF_IFD_EXIF, number: number) }
        static func gps(_ number: UInt16) -> Tag { Tag(directory: EXIF_IFD_GPS, number: number) }
    }

    private let data: UnsafeMutablePointer<ExifData>

    /// The most bytes of EXIF that are read. A damaged length must not fill the memory.
    static let sizeLimit = 4 << 20

    static func hasHeader(_ tiff: [UInt8]) -> Bool {
        tiff.starts(with: [0x49, 0x49, 42, 0]) || tiff.starts(with: [0x4D, 0x4D, 0, 42])
    }

    /// Nil unless `tiff` starts with a TIFF header.
    init?(tiff: [UInt8]) {
        guard Self.hasHeader(tiff), let data = exif_data_new() else { return nil }
        self.data = data
        // Otherwise libexif invents the tags that the standard demands, and drops those that are newer than it.
        exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION)
        exif_data_unset_option(data, EXIF_DATA_OPTION_IGNORE_UNKNOWN_TAGS)
        let block = Array("Exif\0\0".utf8) + tiff
        exif_data_load_data(data, block, UInt32(block.count))
    }

    deinit { exif_data_unref(data) }

    func bytes(_ tag: Tag) -> [UInt8]? {
        guard let entry = wend_exif_entry(data, tag.directory, tag.number)?.pointee else { return nil }
        return Array(UnsafeBufferPointer(start: entry.data, count: entry.data == nil ? 0 : Int(entry.size)))
    }

    /// Nil when it is empty or only padding.
    func text(_ tag: Tag) -> String? {
        bytes(tag)?.withByteView { bytes in
            let text = bytes.part(upTo: bytes.find(0) ?? bytes.count).trimmed
            return text.isEmpty ? nil : text.string
        }
    }

    /// The values of a tag of fractions. One that divides by zero is not finite.
    func numbers(_ tag: Tag) -> [Double] {
        guard let format = wend_exif_entry(data, tag.directory, tag.number)?.pointee.format,
            format == EXIF_FORMAT_RATIONAL || format == EXIF_FORMAT_SRATIONAL, let bytes = bytes(tag)
        else { return [] }
        let order = exif_data_get_byte_order(data)
        func word(at offset: Int) -> Double {
            let bits = exif_get_long(Array(bytes[offset..<offset + 4]), order)
            return format == EXIF_FORMAT_RATIONAL ? Double(bits) : Double(Int32(bitPattern: bits))
        }
        return (0..<min(3, bytes.count / 8)).map { word(at: $0 * 8) / word(at: $0 * 8 + 4) }
    }
}
