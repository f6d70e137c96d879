import WendFormatCore
import WendIO
import WendSyntax

/// The time in a movie's header, and the signs of what it means. The standards ask for UTC, but a camera that knows no zone
/// writes what its clock shows. The makers' boxes are those of ExifTool's `QuickTime::UserData` table.
struct VideoClock {
    /// Seconds from 1904, when QuickTime's clock starts, to 1970.
    private static let secondsBefore1970 = 2_082_844_800
    /// Two readings of one clock lie this close, since a camera notes them as it opens and closes the file.
    private static let sameReading = TimeSpan.minutes(5)

    /// The boxes in which Canon, Nikon, Fujifilm, Panasonic, Leica, Ricoh and Casio keep the clock's reading, spelled as in EXIF.
    private static let boxesWithClock: Set = ["CNTH", "NCDT", "MVTG", "PANA", "LEIC", "RICO", "QVMI"]
    /// GoPro's firmware is named by its year from the HERO11 on, the first with a zone.
    private static let firstGoProWithZone = 22

    /// Seconds since 1904. 0 for unknown.
    private var created = 0
    private var duration = TimeSpan.zero
    private var makersReading: Instant?
    /// Whether a box shows a camera of a kind that knows no zone: an older GoPro, or an Olympus and its like.
    private var isOfZonelessKind = false
    /// Whether a box shows a device that knows its zone, as every phone does.
    var knowsZone = false

    mutating func read(header: BoxFields) throws {
        var header = header
        let width = try header.number(bytes: 4) >> 24 == 1 ? 8 : 4
        created = try header.number(bytes: width)
        // The time of the last change comes before the length, which is all ones if it is unknown.
        guard (try? header.take(width)) != nil, let ticksPerSecond = try? header.number(bytes: 4), ticksPerSecond > 0,
            let ticks = try? header.number(bytes: width)
        else { return }
        duration = .seconds(ticks / ticksPerSecond)
    }

    /// Takes note of a box of the movie or its user data. Its content is read only if it is needed.
    mutating func note(box name: String, content: () throws -> BoxFields) throws {
        switch name {
        case "TAGS", "GoPr", "CAME": isOfZonelessKind = true
        case "FIRM":
            let year = String(decoding: try content().rest.prefix(4), as: UTF8.self).wholeMatch(of: /H([0-9]{2})\./)
            if year.flatMap({ Int($0.1) }) ?? 0 >= Self.firstGoProWithZone { knowsZone = true }
        // Samsung's phones, and Sony's cameras.
        case "smta", "uuid": knowsZone = true
        case _ where Self.boxesWithClock.contains(name):
            makersReading = try makersReading ?? Self.firstExifTime(in: content().rest)
        default: break
        }
    }

    /// It is floating if it is the reading of a clock without a zone.
    func time(ofFileAt path: String, hasPosition: Bool, settings: InputSettings) -> Required<Timestamp> {
        guard created > 0 else { return .absent }
        // Some programs count from 1970 instead.
        let seconds = created - (created >= Self.secondsBefore1970 ? Self.secondsBefore1970 : 0)
        let instant = Instant(milliseconds: 0) + .seconds(seconds)
        guard instant.isSupported, instant.isPossibleForPhoto(now: settings.now) else { return .unreadable }
        let isFloating = isLocal(instant, name: path.fileName, hasPosition: hasPosition) ?? (settings.zone != nil)
        return .found(Timestamp(instant, isFloating: isFloating))
    }

    /// Nil if nothing tells.
    private func isLocal(_ instant: Instant, name: String, hasPosition: Bool) -> Bool? {
        func isSame(as reading: Instant?) -> Bool? {
            guard let reading, (instant - reading).magnitude <= .widestZone else { return nil }
            return [reading, reading + duration].contains { (instant - $0).magnitude <= Self.sameReading }
        }
        if let isSame = isSame(as: makersReading) { return isSame }
        if knowsZone { return false }
        if isOfZonelessKind { return true }
        // A position comes from a phone or a satellite, and so does the time. A Pixel names its files in UTC.
        return hasPosition || name.hasPrefix("PXL_") ? false : isSame(as: Self.time(inName: name))
    }

    /// As in `VID_20240301_080000.mp4` or `2024_0301_080000_001.MOV`.
    private static func time(inName name: String) -> Instant? {
        name.firstMatch(of: /(20[0-9]{2})_?([0-9]{2})([0-9]{2})[_-]?([0-9]{2})([0-9]{2})([0-9]{2})/).flatMap {
            "\($0.1)-\($0.2)-\($0.3)T\($0.4):\($0.5):\($0.6)".withByteView { Timestamp(iso: $0) }?.instant
        }
    }

    private static func firstExifTime(in bytes: ArraySlice<UInt8>) -> Instant? {
        let length = "2024:03:01 08:00:00".utf8.count
        return bytes.indices.dropLast(length - 1).lazy.filter {
            bytes[$0 + 4] == ascii(":") && bytes[$0 + 7] == ascii(":")
        }
        .compactMap { Timestamp(exif: String(decoding: bytes[$0..<$0 + length], as: UTF8.self))?.instant }.first
    }
}
