import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The two files of each trip in a Polarsteps export, `locations.json` and `trip.json`, and a trip as the web service
/// gives it, with the tracker's fixes among or beside its steps.
struct Polarsteps: ReadableFormat {
    let name = "polarsteps"
    let summary = "Polarsteps' export: a trip's locations and steps"
    let capabilities = Capabilities(kinds: [.point, .visit], fields: [.milliseconds, .name, .address, .notes])

    func recognise(_ probe: Probe) -> Confidence? {
        guard let json = probe.json else { return nil }
        if json["all_steps"]?.isArray == true || json.has("zelda_steps") { return .certain }
        // The steps may fill the whole look ahead.
        if json["steps"]?.element.map({ $0.has("trip_id") && $0["location"]?.has("lat") == true }) == true {
            return .certain
        }
        guard let entry = json["locations"]?.element, !entry.has("tst", "geometry", "latitudeE7") else { return nil }
        return entry.has("lat") && entry.has("lon") && entry.has("time") ? .certain : nil
    }

    func read(_ input: Input) throws {
        try input.forEachRootMember { key in
            if key == "locations" { try input.readElements(Self.readLocation) }
            if ["all_steps", "steps", "zelda_steps"].contains(key) { try input.readElements(Self.readStep) }
        }
    }

    private static func readLocation(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var draft = PointDraft()
        var place = Coordinates()
        try json.forEachMember { json, key in
            switch key {
            case "lat": place.latitude = try json.requiredNumber()
            case "lon": place.longitude = try json.requiredNumber()
            case "time": draft.time = try json.requiredTime()
            default: batch.leaveUnread(key)
            }
        }
        draft.position = place.position
        batch.add(draft)
    }

    /// A step that the person made has these keys, even where they are empty. A fix of the tracker has none.
    private static let stepKeys: [StaticString] = ["name", "display_name", "description", "end_time", "supertype"]

    private static func readStep(_ json: inout JSONCursor, into batch: inout RecordBatch) throws {
        var draft = SpanDraft()
        var (title, town, country): (String?, String?, String?)
        var isDeleted = false
        var isStep = false
        try json.forEachMember { json, key in
            isStep = isStep || stepKeys.contains { key == $0 }
            switch key {
            case "start_time", "time": draft.start = try json.requiredTime()
            case "end_time": draft.end = try json.requiredTime()
            case "display_name": draft.visit.name = try json.string()
            case "name": title = try json.string()
            case "description": draft.visit.notes = try json.string()
            case "is_deleted": isDeleted = try json.bool() ?? false
            case "location":
                draft.position = try json.position(latitude: "lat", longitude: "lon") { json, key in
                    if key == "name" { town = try json.string() }
                    if key == "detail" { country = try json.string() }
                }
            default: batch.leaveUnread(key)
            }
        }
        if isDeleted { return batch.ignore("deleted-step") }
        guard isStep else {
            var fix = PointDraft()
            fix.time = draft.start
            fix.position = draft.position
            return batch.add(fix)
        }
        draft.visit.name = draft.visit.name ?? title ?? town
        draft.visit.address = town.map { town in country.map { "\(town), \($0)" } ?? town }
        batch.addVisit(draft)
    }
}
