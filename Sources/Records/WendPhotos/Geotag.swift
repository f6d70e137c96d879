import WendFormatCore
import WendIO
import WendModel
import WendSyntax

/// A position from the history, as it stands in an XMP sidecar.
///
/// It is a description of its own, put between the sidecar's bytes, so that nothing of another program's is rewritten.
/// A property of wend's repeats the position, which shows later whether anyone has moved it.
package struct Geotag: Sendable {
    package let time: Instant
    package let position: Position

    static let property = "GPSFromHistory"
    /// In metres: how far a program that saves the sidecar again may round the position.
    static let rounding = 3.0

    private static let opening = """
        <?xml version="1.0" encoding="UTF-8"?>
        <x:xmpmeta xmlns:x="adobe:ns:meta/">
        <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">

        """
    private static let closing = "</rdf:RDF>\n</x:xmpmeta>\n"

    package init(time: Instant, position: Position) {
        self.time = time
        self.position = position
    }

    /// From the value of `property`: a time, a latitude and a longitude.
    init?(mark: String) {
        let words = mark.split(separator: " ").map(String.init)
        guard words.count == 3, let stamp = words[0].withByteView({ Timestamp(iso: $0) }),
            let latitude = Double(words[1]), let longitude = Double(words[2]),
            let position = Position(latitude: latitude, longitude: longitude)
        else { return nil }
        self.init(time: stamp.instant, position: position)
    }

    /// The sidecar with this position, in the place of one that wend wrote earlier. Every other byte stays. Throws if
    /// it cannot be added safely.
    package func added(to sidecar: [UInt8]?, settings: InputSettings) throws -> [UInt8] {
        guard let sidecar else { return Array((Self.opening + description + Self.closing).utf8) }
        let rest = Self.removed(from: sidecar)
        guard let old = try? XMP(sidecar: rest, settings: settings) else { throw Self.unreadable }
        guard !old.mentionsPosition else {
            // Another program may have saved the sidecar in its own way, and kept this very position.
            if old.facts.geotaggedTime == time { return sidecar }
            throw Diagnostic(
                "it holds a position that another program wrote", remedy: "remove the position in that program")
        }
        let merged = try inserted(into: rest)
        // The closing tag that was found may have been one in a comment.
        guard (try? XMP(sidecar: merged, settings: settings))?.facts.geotaggedTime == time else {
            throw Self.unreadable
        }
        return merged
    }

    /// The sidecar without the position that wend wrote. Throws if another program has saved that in its own way.
    package static func withdrawn(from sidecar: [UInt8]) throws -> [UInt8] {
        let rest = removed(from: sidecar)
        guard rest != sidecar else {
            throw Diagnostic(
                "the position from an earlier run is now private or unknown, and another program has saved it",
                remedy: "remove the position in that program")
        }
        return rest
    }

    private static var unreadable: Diagnostic {
        Diagnostic("it is not XMP that wend can add to", remedy: "save it again in your photo program, or move it away")
    }

    /// Puts the description before the tag that closes the list of descriptions, whatever its prefix.
    private func inserted(into sidecar: [UInt8]) throws -> [UInt8] {
        guard let name = sidecar.indices.last(where: { sidecar[$0...].starts(with: "RDF>".utf8) }),
            let start = sidecar[..<name].lastIndex(of: ascii("<")), sidecar[start + 1] == ascii("/")
        else { throw Self.unreadable }
        return Array(sidecar[..<start]) + Array(description.utf8) + sidecar[start...]
    }

    /// Without the description that wend wrote, if that is still as wend wrote it.
    private static func removed(from sidecar: [UInt8]) -> [UInt8] {
        guard let name = range(of: "wend:\(property)=\"", in: sidecar),
            let earlier = Geotag(
                mark: String(decoding: sidecar[name.upperBound...].prefix { $0 != 0x22 }, as: UTF8.self)),
            let range = range(of: earlier.description, in: sidecar)
        else { return sidecar }
        return Array(sidecar[..<range.lowerBound] + sidecar[range.upperBound...])
    }

    private static func range(of text: String, in sidecar: [UInt8]) -> Range<Int>? {
        text.withByteView { part in sidecar.withByteView { $0.find(part) }.map { $0..<$0 + part.count } }
    }

    private var description: String {
        """
        <rdf:Description rdf:about="" xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
         xmlns:exif="http://ns.adobe.com/exif/1.0/" xmlns:wend="urn:wend:xmp/1/"
         exif:GPSLatitude="\(Self.degreesAndMinutes(position.latitude))\(position.latitude < 0 ? "S" : "N")"
         exif:GPSLongitude="\(Self.degreesAndMinutes(position.longitude))\(position.longitude < 0 ? "W" : "E")"
         wend:\(Self.property)="\(time) \(position.latitude.fixed(7)) \(position.longitude.fixed(7))"/>

        """
    }

    /// Such as `48,12.5000000`. Whole numbers keep the minutes from being rounded up to 60.
    private static func degreesAndMinutes(_ degrees: Double) -> String {
        let unit = 10_000_000
        let size = Int((degrees.magnitude * Double(unit)).rounded())
        let minutes = size % unit * 60
        return "\(size / unit),\(minutes / unit).\((minutes % unit).padded(7))"
    }
}
