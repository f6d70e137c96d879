import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The properties of an XMP packet that say where and when a picture was taken.
struct XMP {
    private var properties: [String: String] = [:]
    private let settings: InputSettings

    /// The properties with a time. The first that has a time of day counts.
    private static let clocks = ["DateTimeOriginal", "DateCreated", "CreateDate", "DateTimeDigitized", "GPSTimeStamp"]

    init(reading input: Input) throws {
        settings = input.settings
        try read(input)
    }

    /// The packets inside a picture or video.
    init(packets: [[UInt8]], settings: InputSettings) throws {
        self.settings = settings
        // Most packets hold only edits and keywords, and a fault in those is no concern of wend's.
        for packet in packets where Self.isAboutShot(packet) {
            do {
                try read(packet)
            } catch {
                if packet.withByteView({ $0.holds(ByteView("GPSLatitude")) }) { throw error }
            }
        }
    }

    /// A whole sidecar. Unlike a packet, it must have no fault.
    init(sidecar: [UInt8], settings: InputSettings) throws {
        self.settings = settings
        try read(sidecar)
    }

    /// Whether it has a property for a position, even one that is empty or makes no sense.
    var mentionsPosition: Bool { ["GPSLatitude", "GPSLongitude", Geotag.property].contains { properties[$0] != nil } }

    var facts: PhotoFacts {
        var facts = PhotoFacts()
        let latitude = degrees("GPSLatitude", positive: "N", negative: "S")
        let longitude = degrees("GPSLongitude", positive: "E", negative: "W")
        facts.draft.position = Required(latitude: latitude, longitude: longitude).unlessZero
        facts.draft.time = .firstOfPhoto(Self.clocks.map { properties[$0] }, now: settings.now)
        facts.draft.point.altitude = fraction("GPSAltitude").map { properties["GPSAltitudeRef"] == "1" ? -$0 : $0 }
        facts.draft.point.accuracy = fraction("GPSHPositioningError")
        facts.draft.point.isOutlier = properties["GPSStatus"] == "V"
        // A position that the user has moved since is their own word.
        if let geotag = properties[Geotag.property].flatMap(Geotag.init(mark:)),
            facts.draft.position.value?.isWithin(Geotag.rounding, of: geotag.position) == true
        {
            facts.draft.position = .absent
            facts.geotaggedTime = geotag.time
        }
        facts.placeClock(in: settings.geography)
        return facts
    }

    private static func isAboutShot(_ packet: [UInt8]) -> Bool {
        packet.withByteView { $0.holds(ByteView("GPS")) || $0.holds(ByteView("Date")) }
    }

    private mutating func read(_ packet: [UInt8]) throws {
        let reader = packet.withByteView { ByteReader(copying: $0) }
        try read(Input(path: "", reader: reader, settings: settings) { _ in })
    }

    private mutating func read(_ input: Input) throws {
        struct Done: Error {}
        do {
            try input.readXML(roots: "xmpmeta", "xapmeta", "RDF") { file, _ in
                try readDescriptions(file.cursor)
                // Only padding follows, of any kind.
                throw Done()
            }
        } catch is Done {}
    }

    /// A property is an attribute or a child of a `Description`. Those further in belong to something else, such as
    /// the place that the picture shows.
    private mutating func readDescriptions(_ xml: XMLCursor) throws {
        try xml.forEachChild { name in
            if name == "RDF" { return try readDescriptions(xml) }
            guard name == "Description" else { return }
            xml.forEachAttribute { name, value in
                if let key = Self.key(name) { properties[key] = value.trimmed.string }
            }
            try xml.forEachChild { name in
                if let key = Self.key(name) { properties[key] = try xml.string() ?? properties[key] ?? "" }
            }
        }
    }

    private static func key(_ name: ByteView) -> String? {
        let key = name.part(upTo: 40).string
        return key.hasPrefix("GPS") || clocks.contains(key) ? key : nil
    }

    /// `48,12.5N` or `48,12,30N`. Some programs write decimal degrees, with a sign or a property for the side.
    private func degrees(_ key: String, positive: Character, negative: Character) -> Required<Double> {
        guard let text = properties[key]?.uppercased(), let last = text.last else { return .absent }
        let side = last.isLetter ? last : properties[key + "Ref"]?.uppercased().first
        let parts = text.dropLast(last.isLetter ? 1 : 0).split(separator: ",").map(Self.number)
        let numbers = parts.compactMap(\.self)
        guard let whole = numbers.first, numbers.count == parts.count, parts.count <= 3,
            numbers.dropFirst().allSatisfy((0.0...60).contains),
            side == positive || side == negative || (side == nil && parts.count == 1)
        else { return .unreadable }
        let size = zip(numbers, [1, 60, 3600]).reduce(0) { $0 + $1.0.magnitude / $1.1 }
        return .found(side == negative || whole < 0 ? -size : size)
    }

    /// Such as `4153/10`.
    private func fraction(_ key: String) -> Double? {
        guard let parts = properties[key]?.split(separator: "/").map(Self.number), let first = parts.first else {
            return nil
        }
        guard let top = first, let bottom = parts.count > 1 ? parts[1] : 1, bottom != 0 else { return nil }
        return top / bottom
    }

    private static func number(_ text: Substring) -> Double? {
        String(text).withByteView { NumberText.parse($0.trimmed) }
    }
}
