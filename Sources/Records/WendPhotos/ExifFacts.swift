import WendFormatCore
import WendIO
import WendSyntax

/// Works out from a picture's tags where and when it was taken.
struct ExifFacts {
    let tags: ExifTags
    let settings: InputSettings
    /// A position from the picture's XMP, for where the tags have none.
    let otherPosition: Position?

    var facts: PhotoFacts {
        var facts = PhotoFacts()
        let place = Required(
            latitude: degrees(.latitude, side: .latitudeSide, positive: "N", negative: "S"),
            longitude: degrees(.longitude, side: .longitudeSide, positive: "E", negative: "W"))
        facts.draft.position = (place.unlessZero.value ?? otherPosition).map { .found($0) } ?? place.unlessZero
        facts.draft.time = time(in: facts.draft.position.value.flatMap { settings.geography.zone(at: $0).zone })
        facts.draft.point.altitude = altitude
        facts.cameraClock = clocks.compactMap(\.value).first
        facts.camera = camera
        // Without a fix, a camera repeats its last position and calls the measurement void.
        facts.draft.point.isOutlier = tags.text(.status)?.uppercased() == "V"
        facts.draft.point.accuracy = tags.numbers(.positioningError).first.flatMap { $0 > 0 ? $0 : nil }
        // The comment's first eight bytes name its encoding.
        if tags.bytes(.comment)?.dropFirst(8).starts(with: "Screenshot".utf8) == true { facts.exclusion = .screenshot }
        return facts
    }

    /// Most models repeat the make's first word.
    private var camera: String? {
        guard let make = tags.text(.make), let model = tags.text(.model) else {
            return tags.text(.make) ?? tags.text(.model)
        }
        return model.hasPrefix(make.prefix { $0 != " " }) ? model : "\(make) \(model)"
    }

    /// The reference is 1 or, since EXIF 3, also 3 for below the ellipsoid or the sea.
    private var altitude: Double? {
        let isBelow = [[1], [3]].contains(tags.bytes(.altitudeSide))
        return tags.numbers(.altitude).first.map { isBelow ? -$0 : $0 }
    }

    private func degrees(_ tag: ExifTags.Tag, side: ExifTags.Tag, positive: Character, negative: Character) -> Required<
        Double
    > {
        let parts = tags.numbers(tag)
        // Phones without a fix, or told to hide it, write 0/0.
        guard let whole = parts.first, !whole.isNaN else { return .absent }
        let size = zip(parts, [1, 60, 3600]).reduce(0) { $0 + ($1.0.isNaN ? 0 : $1.0.magnitude / $1.1) }
        // Without its side, the position could be in any quarter of the Earth.
        guard let side = tags.text(side)?.uppercased().first, side == positive || side == negative else {
            return size == 0 ? .absent : .unreadable
        }
        return .found(side == negative || whole < 0 ? -size : size)
    }

    private var clocks: [Required<Timestamp>] {
        [
            clock(.original, fraction: .originalFraction, offset: .originalOffset),
            clock(.digitized, fraction: .digitizedFraction, offset: .digitizedOffset),
        ]
    }

    private func time(in zone: Zone?) -> Required<Timestamp> {
        let clocks = clocks
        let satellite = satelliteTime
        guard var stamp = clocks.compactMap(\.value).first else {
            if let satellite { return .found(Timestamp(satellite)) }
            return clocks.allSatisfy(\.isAbsent) ? .absent : .unreadable
        }
        guard stamp.isFloating else {
            // A camera that was left on the time of home states an offset that is not the place's.
            if let zone, zone.offset(at: stamp.instant) != stamp.offset { stamp.offset = nil }
            return .found(stamp)
        }
        let local = zone?.localTime(showing: stamp.instant).instant
        let instant = satellite.flatMap { Self.corrected(reading: stamp.instant, local: local, by: $0) } ?? local
        return .found(instant.map { Timestamp($0) } ?? stamp)
    }

    /// A GPS fix may be this much older than its picture. Within it, the clock is taken to show the local time.
    private static let longestAgeOfFix = TimeSpan.minutes(25)
    /// The steps by which zones differ from UTC, and how far a clock may have drifted if its zone is to be told from the GPS
    /// time. Zones of whole hours are far more common, and far enough apart for more drift.
    private static let quarterHours = (minutes: 15, drift: TimeSpan.minutes(2))
    private static let wholeHours = (minutes: 60, drift: TimeSpan.minutes(10))

    /// The instant of a picture whose camera was left on the time of another zone. Nil if it was not.
    ///
    /// The GPS time is that of the fix, which may be stale. So it only tells which zone the clock was set to: when the
    /// two differ by whole quarters of an hour, and the zone of the position does not explain that.
    private static func corrected(reading: Instant, local: Instant?, by satellite: Instant) -> Instant? {
        if let local, (local - satellite).magnitude < longestAgeOfFix { return nil }
        // A GPS time before the picture may just be that of a stale fix, so only a close fit counts there.
        let mayBeStale = local.map { satellite < $0 } ?? true
        return (mayBeStale ? [quarterHours] : [quarterHours, wholeHours]).lazy.compactMap { step, drift in
            let offset = TimeSpan.minutes(step * Int(((reading - satellite).seconds / Double(60 * step)).rounded()))
            let isExplained = offset.magnitude <= .widestZone && (reading - offset - satellite).magnitude <= drift
            return isExplained ? reading - offset : nil
        }.first
    }

    /// From such as `2024:03:01 08:00:00`, `250` and `+01:00`.
    private func clock(_ tag: ExifTags.Tag, fraction: ExifTags.Tag, offset: ExifTags.Tag) -> Required<Timestamp> {
        guard let text = tags.text(tag), text.contains(where: \.isNumber) else { return .absent }
        guard var stamp = Timestamp(exif: text), stamp.instant.isPossibleForPhoto(now: settings.now) else {
            return .unreadable
        }
        if stamp.instant.milliseconds % 1000 == 0, let digits = tags.text(fraction) {
            var index = 0
            stamp.instant.milliseconds += Int64(("." + digits).withByteView { $0.milliseconds(at: &index) })
        }
        if stamp.isFloating, let stated = tags.text(offset)?.withByteView({ UTCOffset($0) }) {
            stamp = Timestamp(stamp.instant - stated.span, offset: stated)
        }
        return .found(stamp)
    }

    private var satelliteTime: Instant? {
        let parts = tags.numbers(.satelliteClock)
        guard parts.count == 3, case let seconds = parts[0] * 3600 + parts[1] * 60 + parts[2],
            (0...86400).contains(seconds),
            let day = tags.text(.satelliteDate).flatMap({ Timestamp(exif: $0 + " 00:00") })
        else { return nil }
        let instant = day.instant + TimeSpan(milliseconds: (seconds * 1000).nearestInteger)
        return instant.isPossibleForPhoto(now: settings.now) ? instant : nil
    }
}

extension Timestamp {
    /// From such as `2024:03:01 08:00:00`.
    init?(exif text: String) {
        var bytes = Array(text.utf8)
        guard bytes.count >= 16 else { return nil }
        bytes[4] = ascii("-")
        bytes[7] = ascii("-")
        guard let stamp = bytes.withByteView({ Timestamp(iso: $0) }) else { return nil }
        self = stamp
    }
}

extension ExifTags.Tag {
    fileprivate static let make = image(0x10F)
    fileprivate static let model = image(0x110)
    fileprivate static let original = exif(0x9003)
    fileprivate static let digitized = exif(0x9004)
    fileprivate static let originalOffset = exif(0x9011)
    fileprivate static let digitizedOffset = exif(0x9012)
    fileprivate static let comment = exif(0x9286)
    fileprivate static let originalFraction = exif(0x9291)
    fileprivate static let digitizedFraction = exif(0x9292)
    fileprivate static let latitudeSide = gps(1)
    fileprivate static let latitude = gps(2)
    fileprivate static let longitudeSide = gps(3)
    fileprivate static let longitude = gps(4)
    fileprivate static let altitudeSide = gps(5)
    fileprivate static let altitude = gps(6)
    fileprivate static let satelliteClock = gps(7)
    fileprivate static let status = gps(9)
    fileprivate static let satelliteDate = gps(0x1D)
    fileprivate static let positioningError = gps(0x1F)
}
