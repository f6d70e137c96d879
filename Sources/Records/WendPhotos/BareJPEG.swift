import WendIO

/// A JPEG with only what a browser needs to draw it. Segments are kept by a list of the allowed ones, since any other
/// may tell a place, a time or a name. So may what follows the picture's end, such as the video of a motion photo.
struct BareJPEG {
    private(set) var bytes: [UInt8] = [0xFF, 0xD8]
    /// False if the picture breaks off. Its last bytes may then be anything.
    private(set) var isWhole = false

    /// The baseline, extended and progressive frames, the Huffman and quantisation tables, and the restart interval.
    private static let drawingMarkers: Set<UInt8> = [0xC0, 0xC1, 0xC2, 0xC4, 0xDB, 0xDD]
    /// The segments of applications, and comments.
    private static let metadataMarkers = Set<UInt8>(0xE0...0xEF).union([0xFE])
    private static let restartMarkers: ClosedRange<UInt8> = 0xD0...0xD7
    private static let (profileMarker, adobeMarker): (UInt8, UInt8) = (0xE2, 0xEE)

    /// Nil for a damaged JPEG, and for one that no browser decodes, such as the lossless one of a sensor's data. A colour
    /// profile may name a device or a person, and so stays only if `keepsProfile`.
    init?(_ jpeg: [UInt8], orientation: Int, keepsProfile: Bool) {
        guard jpeg.withByteView(JPEG.recognises) else { return nil }
        if (2...8).contains(orientation) {
            let directory: [UInt8] = [0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, UInt8(orientation), 0, 0, 0, 0, 0, 0]
            add(JPEG.Marker.application1, Array("Exif\0\0MM\0*\0\0\0\u{8}".utf8) + directory)
        }
        var offset = 2
        var hasScan = false
        while offset + 2 <= jpeg.count, jpeg[offset] == 0xFF {
            let marker = jpeg[offset + 1]
            if marker == JPEG.Marker.padding {
                offset += 1
                continue
            }
            isWhole = marker == JPEG.Marker.end
            guard !isWhole, offset + 4 <= jpeg.count else { break }
            let end = offset + 2 + (Int(jpeg[offset + 2]) << 8 | Int(jpeg[offset + 3]))
            guard (offset + 4...jpeg.count).contains(end) else { break }
            let content = jpeg[offset + 4..<end]
            offset = end
            if marker == JPEG.Marker.scan {
                hasScan = true
                offset = jpeg.withByteView { Self.endOfScan(in: $0, from: end) }
                add(marker, content)
                bytes += jpeg[end..<offset]
            } else if Self.drawingMarkers.contains(marker) {
                add(marker, content)
            } else if marker == Self.adobeMarker, content.starts(with: "Adobe".utf8), content.count >= 12 {
                // Its twelfth byte tells RGB from YCbCr, and CMYK from YCCK.
                add(marker, Array("Adobe".utf8) + [0, 100, 0, 0, 0, 0, content[content.startIndex + 11]])
            } else if keepsProfile, marker == Self.profileMarker, content.starts(with: "ICC_PROFILE\0".utf8) {
                add(marker, content)
            } else if !Self.metadataMarkers.contains(marker) {
                break
            }
        }
        guard hasScan else { return nil }
        bytes += [0xFF, JPEG.Marker.end]
    }

    private mutating func add(_ marker: UInt8, _ content: some Collection<UInt8>) {
        let size = content.count + 2
        bytes += [0xFF, marker, UInt8(size >> 8), UInt8(size & 0xFF)]
        bytes += content
    }

    /// Within a scan, 0xFF is followed only by a zero or a restart marker, which may have padding before it.
    private static func endOfScan(in jpeg: ByteView, from start: Int) -> Int {
        var offset = start
        while let index = jpeg.find(0xFF, from: offset), index + 1 < jpeg.count {
            let next = jpeg.byte(at: index + 1)
            guard next == 0 || next == JPEG.Marker.padding || restartMarkers.contains(next) else { return index }
            offset = index + 1
        }
        return jpeg.count
    }
}
