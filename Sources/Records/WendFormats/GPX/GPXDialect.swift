import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The programs whose GPX means more, or something else, than the schema says.
enum GPXDialect {
    /// Written by wend, even if another program has saved the file since.
    case wend
    case whereday
    /// A track's type is always a way of travelling.
    case arc
    /// OsmAnd and Locus write the accuracy in metres as `hdop`.
    case metresInHDOP
    /// An unknown elevation is 0.
    case dawarich
    /// A track's type may be a number.
    case strava
    /// Every track is one through a game's world.
    case virtual
    case standard

    init(root xml: XMLCursor) {
        let creator = xml.attribute("creator")?.string.lowercased() ?? ""
        let namespaces = xml.namespaces
        self =
            switch creator {
            case _ where namespaces.contains(GPX.namespace), "wend": .wend
            case _ where namespaces.contains { $0.hasPrefix("https://isome.") }, "iso.me", "whereday": .whereday
            case _ where creator.hasPrefix("arc "): .arc
            case _ where creator.hasPrefix("osmand") || creator.hasPrefix("locus"): .metresInHDOP
            case _ where creator.hasPrefix("dawarich"): .dawarich
            case _ where creator.hasPrefix("strava"): .strava
            case _ where VirtualWorkout.isCreator(creator): .virtual
            default: .standard
            }
    }

    /// The way of travelling that a track's `type` names. In wend's files the `move` extension makes the move instead.
    func mode(ofType type: String) -> TravelMode? {
        switch self {
        case .wend: nil
        case .arc: ["stationary", "bogus"].contains(type) ? nil : TravelMode(type)
        default: TravelMode.activity(word(forType: type))
        }
    }

    func isVirtual(type: String?) -> Bool {
        self == .virtual || self != .wend && word(forType: type ?? "").withByteView(VirtualWorkout.isType)
    }

    private func word(forType type: String) -> String {
        self == .strava ? Int(type).flatMap { Self.stravaTypes[$0] } ?? type : type
    }

    /// The numbers in Strava's older files, for the sports in which one gets somewhere or seems to.
    private static let stravaTypes = [
        1: "Ride", 2: "AlpineSki", 3: "BackcountrySki", 4: "Hike", 5: "IceSkate", 6: "InlineSkate", 7: "NordicSki",
        8: "RollerSki", 9: "Run", 10: "Walk", 12: "Snowboard", 13: "Snowshoe", 14: "Kitesurf", 15: "Windsurf",
        16: "Swim", 17: "VirtualRide", 18: "EBikeRide", 19: "Velomobile", 21: "Canoeing", 22: "Kayaking", 23: "Rowing",
        24: "StandUpPaddling", 25: "Surfing", 51: "Handcycle", 52: "Wheelchair", 53: "VirtualRun",
    ]
}

extension GPXDialect {
    /// Reads the `trkpt` that was just entered into `draft`.
    func readFix(_ xml: XMLCursor, into draft: inout PointDraft, noting batch: inout RecordBatch) throws {
        draft.position = xml.position
        try readValues(xml, into: &draft, noting: &batch)
        if self == .dawarich, draft.point.altitude == 0 { draft.point.altitude = nil }
    }

    /// wend writes no placeholders, so in its files the start of 1970 is a time.
    @inline(__always) func time(_ text: ByteView) -> Required<Timestamp> {
        self == .wend ? text.requiredTime : text.timeUnlessPlaceholder
    }

    /// Namespaces are not told apart, so an extension's `time` may be any time, and yields to the point's own.
    private func readValues(
        _ xml: XMLCursor, into draft: inout PointDraft, isExtension: Bool = false, noting batch: inout RecordBatch
    ) throws {
        try xml.forEachChild { name in
            switch name {
            case "ele": draft.point.altitude = try xml.number(noting: &batch)
            case "time" where !isExtension || draft.time.isAbsent: draft.time = try time(xml.text())
            case "extensions", "TrackPointExtension":
                try readValues(xml, into: &draft, isExtension: true, noting: &batch)
            case "speed": draft.point.speed = try xml.number(noting: &batch)
            case "course", "bearing", "heading": draft.point.course = try xml.number(noting: &batch)
            case "accuracy", "hAcc", "horizontalAccuracy", "accuracy_horizontal":
                draft.point.accuracy = try xml.number(noting: &batch)
            case "vAcc", "verticalAccuracy", "accuracy_vertical":
                draft.point.verticalAccuracy = try xml.number(noting: &batch)
            case "hdop" where self == .metresInHDOP && draft.point.accuracy == nil:
                draft.point.accuracy = try xml.number(noting: &batch)
            case "meta":
                // Geo Tracker's. Its course, `c`, is in radians or in degrees, depending on the version.
                if let speed = xml.attribute("s") { draft.point.speed = speed.decimal.value }
                batch.leaveUnread("meta")
            case "src":
                draft.point.source = try xml.text().fixSource
                if draft.point.source == nil { batch.leaveUnread("src") }
            case "outlier", "isOutlier": if try xml.text().isTrue { draft.point.isOutlier = true }
            case "fix":
                if try xml.text().trimmed == "none" { draft.point.isOutlier = true }
                batch.leaveUnread("fix")
            case "offset" where self == .wend: draft.point.offset = try xml.text().offsetMinutes
            case "inferred" where self == .wend: draft.point.isInferred = try xml.text().isTrue
            default: batch.leaveUnread(name)
            }
        }
    }
}

extension XMLCursor {
    /// Of the `wpt`, `rtept` or `trkpt` that was just entered.
    var position: Required<Position> {
        func degrees(_ name: StaticString) -> Required<Double> {
            attribute(name).map { $0.decimal } ?? .absent
        }
        return Required(latitude: degrees("lat"), longitude: degrees("lon"))
    }
}
