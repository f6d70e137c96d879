import WendFormatCore

/// What paths in the Recorder's store say.
enum RecorderStore {
    /// `ana/phone` for `rec/ana/phone/2024-03.rec`.
    static func device(of path: String) -> Device? {
        let parts = Array(path.split(separator: "/").suffix(4))
        return parts.count == 4 && parts[0] == "rec" ? Device("\(parts[1])/\(parts[2])") : nil
    }

    /// Tells the pipeline whose device `user/device` is, so that it does not make one life of several.
    static func noteOwner(of device: Device, in input: Input) {
        input.batch.note(.owner(String(device.name.prefix { $0 != "/" }), device))
    }

    /// Whether the file is such as `last/ana/phone/ana-phone.json`, which only repeats the newest fix.
    static func isBookkeeping(_ path: String) -> Bool {
        let parts = Array(path.split(separator: "/").suffix(4))
        guard parts.count == 4 else { return false }
        switch parts[0] {
        case "last": return ["\(parts[1])-\(parts[2]).json", "extra.json", "http.json"].contains(String(parts[3]))
        case "waypoints", "cards", "config":
            return parts[3].hasPrefix("\(parts[1])-\(parts[2])") || parts[3].hasSuffix("Z.json")
        default: return false
        }
    }
}
