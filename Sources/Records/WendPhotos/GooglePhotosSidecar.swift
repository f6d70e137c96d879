import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The JSON file beside each picture and video in a Takeout of Google Photos.
struct GooglePhotosSidecar: PhotoFormat {
    let name = "google-photos"
    let summary = "The JSON files beside the pictures in a Takeout of Google Photos"
    let capabilities = Capabilities(kinds: [.point], fields: [.altitude, .source])

    func recognise(_ probe: Probe) -> Confidence? { probe.json?["photoTakenTime"]?.isObject == true ? .certain : nil }

    func read(_ input: Input) throws {
        let facts = PhotoFacts.orDamaged {
            try input.readValue { json, batch in
                try Self.facts(&json, path: input.path, now: batch.settings.now)
            }
        }
        input.batch.sourceLocation = 0
        input.batch.note(.photo(facts))
    }

    private static func facts(_ json: inout JSONCursor, path: String, now: Instant?) throws -> PhotoFacts {
        var facts = PhotoFacts()
        var shown = Place()
        var recorded = Place()
        var (title, folder): (String?, String?)
        try json.forEachMember { json, key in
            switch key {
            case "title": title = try json.string()
            case "photoTakenTime": facts.draft.time = try json.member("timestamp") { try $0.requiredTime() } ?? .absent
            case "geoData": shown = try Place(reading: &json)
            case "geoDataExif": recorded = try Place(reading: &json)
            case "googlePhotosOrigin":
                try json.forEachMember { json, origin in
                    if origin == "fromSharedAlbum" || origin == "fromPartnerSharing" { facts.exclusion = .sharedPhoto }
                    guard origin == "mobileUpload" else { return }
                    folder = try json.member("deviceFolder") { try $0.member("localFolderName") { try $0.string() } }
                }
            default: break
            }
        }
        // What Google Photos shows includes the person's corrections.
        let place = shown.position.value != nil || recorded.position.isAbsent ? shown : recorded
        facts.draft.position = place.position
        facts.draft.point.altitude = place.altitude
        if facts.draft.time.value?.instant.isPossibleForPhoto(now: now) == false { facts.draft.time = .unreadable }
        let name = pictureName(title: title, sidecar: path.fileName)
        facts.describedName = name
        facts.exclusion = facts.exclusion ?? PhotoOrigin.exclusion(name: name, folder: folder)
        return facts
    }

    /// The second `IMG_1.jpg` of a folder is saved as `IMG_1(1).jpg`, beside `IMG_1.jpg(1).json`.
    private static func pictureName(title: String?, sidecar: String) -> String {
        guard let title else { return sidecar.split(separator: ".").dropLast().prefix(2).joined(separator: ".") }
        var name = String(title.map { $0 == "/" ? "_" : $0 })
        if sidecar.hasSuffix(").json"), let open = sidecar.lastIndex(of: "(") {
            let number = sidecar[open...].dropLast(".json".count)
            let dot = name.lastIndex(of: ".") ?? name.endIndex
            if !name[..<dot].hasSuffix(number) { name.insert(contentsOf: number, at: dot) }
        }
        return name
    }

    private struct Place {
        var position = Required<Position>.absent
        var altitude: Double?

        init() {}

        init(reading json: inout JSONCursor) throws {
            let stated = try json.position(latitude: "latitude", longitude: "longitude") { json, key in
                if key == "altitude" { altitude = try json.number().flatMap { $0 == 0 ? nil : $0 } }
            }
            position = stated.unlessZero
        }
    }
}
