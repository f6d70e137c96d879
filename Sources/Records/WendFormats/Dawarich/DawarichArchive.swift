import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Dawarich's account archive: monthly files of points and of visits, or in older archives one `data.json`.
struct DawarichArchive: ReadableFormat {
    let name = "dawarich"
    let summary = "Dawarich's account archive"
    let capabilities = Capabilities(
        kinds: [.point, .visit],
        fields: [
            .milliseconds, .accuracy, .altitude, .verticalAccuracy, .speed, .course, .device, .outlier, .name,
            .confirmed,
        ])

    func recognise(_ probe: Probe) -> Confidence? {
        if !probe.isNamed, probe.path.isDawarichAttachment { return .certain }
        guard let json = probe.json else { return nil }
        if probe.path.hasSuffix("/" + Self.areaFile), json.has("radius"), json.has("latitude") { return .plausible }
        // In `data.json` the points may come long after the start.
        if json["counts"]?.has("points") == true, json.has("settings", "areas", "points") { return .certain }
        let entry = json.element ?? json["points"]?.element ?? json["visits"]?.element ?? json
        if entry.has("timestamp"), entry.has("lonlat", "tracker_id"), entry.has("lonlat", "latitude") {
            return .certain
        }
        if entry.has("started_at"), entry.has("place_reference") { return .certain }
        let folder = probe.path.split(separator: "/").dropLast(2).last
        guard probe.path.hasSuffix(".jsonl"), !entry.has("kind") else { return nil }
        return folder == "points" && entry.has("latitude") || folder == "visits" && entry.has("started_at")
            ? .plausible : nil
    }

    func read(_ input: Input) throws {
        if input.path.isDawarichAttachment { return Self.passOverAttachment(in: &input.batch) }
        // Points and visits lie two folders down, and the areas at the top.
        let isAreaFile = input.path.hasSuffix("/" + Self.areaFile)
        let export = input.path.split(separator: "/").dropLast(isAreaFile ? 1 : 3).joined(separator: "/")
        var areas = DawarichAreas(isAreaFile ? [] : input.settings.areas[export])
        if isAreaFile {
            try input.forEachRoot { try areas.readOne(from: input) }
            input.settings.areas[export] = areas.all
            return
        }
        let lists = ["points", "visits"]
        // Other lists of any length come before these two, so the look ahead of `readEntries` may not reach them.
        guard JSONOutline(input.reader.peek(4096))?.has("counts") == true else {
            return try input.readEntries(listedUnder: lists) { [areas] in
                try Self.readEntry(&$0, areas: areas, into: &$1)
            }
        }
        try input.forEachMember { key in
            if key == "areas" { try input.forEachElement { try areas.readOne(from: input) } }
            guard lists.contains(key) else { return }
            try input.readElements { [areas] in try Self.readEntry(&$0, areas: areas, into: &$1) }
        }
    }

    private static let areaFile = "areas.jsonl"

    /// The points of these files are in the archive already. Reading them would bring back those that were deleted.
    private static func passOverAttachment(in batch: inout RecordBatch) {
        batch.ignore("attached-file")
        batch.tally("Dawarich's old imports and exports under files/ were passed over; name one to have it read")
    }

    private static func readEntry(_ json: inout JSONCursor, areas: DawarichAreas, into batch: inout RecordBatch) throws
    {
        guard json.peek() == ascii("{") else { return batch.skip(.malformed) }
        var fix = PointDraft()
        var stay = SpanDraft()
        var place = Coordinates()
        var isDeclined = false
        var isInArea = false
        var isList = false
        try json.forEachMember { json, key in
            switch key {
            case "timestamp": fix.time = try json.requiredTime()
            case "latitude": place.latitude = try json.requiredNumber()
            case "longitude": place.longitude = try json.requiredNumber()
            case "lonlat": fix.position = try json.text().flatMap(wellKnownPoint).map(Required.found) ?? .absent
            case "accuracy": fix.point.accuracy = try json.number()
            case "altitude": fix.point.altitude = try json.number()
            case "vertical_accuracy": fix.point.verticalAccuracy = try json.number()
            case "velocity": fix.point.speed = try json.number()
            case "course": fix.point.course = try json.number()
            case "tracker_id": fix.point.device = batch.device(named: try json.textOrDigits())
            case "anomaly": fix.point.isOutlier = try json.bool() ?? false
            case "started_at": stay.start = try json.requiredTime()
            case "ended_at": stay.end = try json.requiredTime()
            case "name": stay.visit.name = try json.string()
            case "status":
                let status = try json.string()
                stay.visit.isConfirmed = status == "confirmed" || status == "1"
                isDeclined = status == "declined" || status == "2"
            case "area_id": isInArea = try json.textOrDigits() != nil
            case "place_reference", "place":
                stay.position = try json.position(latitude: "latitude", longitude: "longitude")
            case "points" where json.peek() == ascii("["), "visits" where json.peek() == ascii("["):
                isList = true
                try json.forEachElement { try readEntry(&$0, areas: areas, into: &batch) }
            default: batch.leaveUnread(key)
            }
        }
        if isList { return }
        if isDeclined { return batch.ignore("declined-visit") }
        guard !stay.start.isAbsent else {
            if place.position.value != nil || fix.position.isAbsent { fix.position = place.position }
            return batch.add(fix)
        }
        // The times are spelled in the server's zone, wherever the person was.
        stay.start.forgetOffset()
        stay.end.forgetOffset()
        if stay.position.isAbsent { stay.position = place.position }
        if isInArea, stay.position.isAbsent { areas.place(&stay) }
        batch.addVisit(stay)
    }

    /// `POINT (13.4 52.5)`. Every fix has one, so it is spared the lists that `WellKnownText` builds.
    private static func wellKnownPoint(_ text: ByteView) -> Position? {
        guard let open = text.find(ascii("(")), let space = text.find(ascii(" "), from: open), text.last == ascii(")"),
            let longitude = NumberText.parse(text.part(open + 1..<space)),
            let latitude = NumberText.parse(text.part(space + 1..<text.count - 1))
        else { return nil }
        return Position(latitude: latitude, longitude: longitude)
    }
}
