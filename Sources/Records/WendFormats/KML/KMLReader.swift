import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Finds the placemarks in one KML document. It follows no link.
struct KMLReader {
    let file: XMLInput
    let xml: XMLCursor
    let input: Input
    private let isOwn: Bool
    /// The nearest folder around the current element that has a time span.
    private var timedFolder: TimedFolder?

    init(_ file: XMLInput) {
        self.file = file
        xml = file.cursor
        input = file.input
        isOwn = xml.namespaces.contains(KML.namespace)
    }

    /// Reads the element that was just entered.
    func read(_ name: ByteView) throws {
        switch name {
        case "kml", "Document", "Folder": try readFolder()
        case "Placemark": try readPlacemark(readParts)
        // Some programs write a geometry without a placemark around it.
        case "Track": try readPlacemark { try KMLTrack.read(with: self, into: &$0) }
        case "MultiTrack", "MultiGeometry": try readPlacemark(readParts)
        case "Point", "LineString":
            let isPoint = name == "Point"
            try readPlacemark { try readCoordinates(into: &$0, isPoint: isPoint) }
        case "NetworkLink":
            input.batch.ignore("network-link")
            input.batch.note(
                .hint(
                    problem: "the KML only links to its data, and wend fetches nothing",
                    remedy: "export it again with the data itself; in My Maps, turn off the network link"))
        case "GroundOverlay", "ScreenOverlay", "PhotoOverlay", "Tour": input.batch.ignore("overlay-or-tour")
        default: try passOver(name)
        }
    }

    /// In minutes. Google wrote every time with one of California's offsets, so they say nothing about the place.
    private static let pacificOffsets = (winter: -480, summer: -420)

    func time(_ text: ByteView) -> Required<Timestamp> {
        var time = isOwn ? text.requiredTime : text.timeUnlessPlaceholder
        if let minutes = time.value?.offset?.minutes,
            minutes == Self.pacificOffsets.winter || minutes == Self.pacificOffsets.summer
        {
            time.forgetOffset()
        }
        return time
    }

    /// Other programs write 0 for an unknown altitude.
    func altitude(_ stated: Double?) -> Double? { stated == 0 && !isOwn ? nil : stated }

    private func readFolder() throws {
        var inner = self
        var name: String?
        var own: TimedFolder?
        // This also runs when the file breaks off, so that the part before can be salvaged.
        defer { own?.finish(into: &input.batch) }
        try xml.forEachChild { child in
            switch child {
            case "name" where !isOwn:
                name = try xml.text().trimmed.part(upTo: Limits.textSize).string
                input.batch.leaveUnread("a folder's name")
            case "TimeSpan" where own == nil:
                var span = Placemark(isOwn: isOwn)
                try readParts(of: &span)
                input.batch.leaveUnread("a folder's time span")
                guard let begin = span.begin.value, let end = span.end.value else { return }
                own = TimedFolder(name: name?.isEmpty == false ? name : nil, begin: begin, end: end)
                inner.timedFolder = own
            default: try inner.read(child)
            }
        }
    }

    /// wend can write its own styles and folders again, but nobody else's.
    private func passOver(_ name: ByteView) throws {
        switch name {
        case "open", "visibility", "Schema": break
        case "Style" where isOwn && xml.attribute("id").map { KML.styles.contains($0.string) } == true: break
        case "name" where isOwn:
            if try !KML.folders.contains(xml.string() ?? "") { input.batch.leaveUnread("a folder's name") }
        case "name": input.batch.leaveUnread("a folder's name")
        case "styleUrl" where isOwn: break
        case "description" where isOwn:
            if try xml.string() == Captions.credit {
                input.batch.note(.credit)
            } else {
                input.batch.leaveUnread("description")
            }
        default: input.batch.leaveUnread(name)
        }
    }

    private func readPlacemark(_ readContent: (inout Placemark) throws -> Void) throws {
        let line = xml.sourceLocation
        var placemark = Placemark(isOwn: isOwn)
        input.beginTrack()
        try readContent(&placemark)
        placemark.trackInstants = input.endTrack()
        input.batch.sourceLocation = line
        if timedFolder?.holdsBack(placemark, at: line) != true { placemark.add(to: &input.batch) }
        try input.flushIfFull()
    }

    private func readParts(of placemark: inout Placemark) throws {
        try xml.forEachChild { name in
            switch name {
            case "name": placemark.name = try string()
            case "address": placemark.address = try string()
            case "description": placemark.description = try description()
            case "styleUrl": placemark.style = try xml.string()?.lowercased() ?? ""
            case "when": placemark.moment = try featureTime()
            case "begin": placemark.begin = try featureTime()
            case "end": placemark.end = try featureTime()
            case "Data", "SimpleData": try readValue(of: &placemark, isWrapped: name == "Data")
            case "Point": try readCoordinates(into: &placemark, isPoint: true)
            case "LineString", "LinearRing":
                if name == "LinearRing" { placemark.hasArea = true }
                try readCoordinates(into: &placemark, isPoint: false)
            case "Track": try KMLTrack.read(with: self, into: &placemark)
            case "TimeStamp", "TimeSpan", "ExtendedData", "SchemaData", "MultiGeometry", "MultiTrack",
                "outerBoundaryIs",
                "innerBoundaryIs":
                try readParts(of: &placemark)
            case "Polygon":
                input.batch.leaveUnread("the area of a polygon")
                try readParts(of: &placemark)
            case "interpolate", "altitudeMode", "extrude", "tessellate": break
            default: try passOver(name)
            }
        }
    }

    private func string() throws -> String? { try xml.string(keepingSpaces: isOwn) }

    /// Nil for a description that is too long for a note, which comes from embedded pictures.
    private func description() throws -> String? {
        let text = try xml.text().trimmed
        if text.count > Limits.textSize { input.batch.leaveUnread("description") }
        return text.isEmpty || text.count > Limits.textSize ? nil : text.string
    }

    /// KML allows a bare year, month or date. Such a value counts as no time, since the time of day is unknown.
    private func featureTime() throws -> Required<Timestamp> {
        let text = try xml.text().trimmed
        guard [4, 7, 10].contains(text.count), text.twoDigits(at: 0) < 100, text.count == 4 || text[4] == ascii("-")
        else { return time(text) }
        input.batch.leaveUnread("a date without a time")
        input.batch.warn("placemarks with a date but no time of day were read as shapes")
        return .absent
    }

    private func readValue(of placemark: inout Placemark, isWrapped: Bool) throws {
        let key = xml.attribute("name")?.string ?? ""
        if key == "Category" { placemark.hasCategory = true }
        // The e-mail address of the Google account is private, and is not read.
        guard key.lowercased() != "email" else {
            placemark.isTimeline = true
            return input.batch.leaveUnread(key)
        }
        guard isWrapped else { return placemark.values[key] = try string() }
        try xml.forEachChild { if $0 == "value" { placemark.values[key] = try string() } }
    }

    private func readCoordinates(into placemark: inout Placemark, isPoint: Bool) throws {
        try xml.forEachChild { name in
            guard name == "coordinates" else { return }
            input.batch.sourceLocation = xml.sourceLocation
            var positions = [Position]()
            var height = Double?.none
            try xml.text().forEachCoordinate { position, stated in
                input.batch.extend(&positions, by: position)
                placemark.hasSkipped = placemark.hasSkipped || position.value == nil
                height = altitude(stated) ?? height
            }
            placemark.altitude = height ?? placemark.altitude
            if isPoint, positions.count == 1 { placemark.points += positions } else { placemark.add(line: positions) }
        }
    }
}
